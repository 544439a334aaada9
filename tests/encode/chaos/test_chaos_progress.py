"""Verdicts and hints on a player's position, against brute force."""

import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from akari.encode.board import named_cell
from akari.encode.chaos import as_json, text
from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.step import Rule, conclusion
from akari.encode.chaos.hints.walk import named_steps, steps
from akari.encode.chaos.judge import judge
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, border, filled_in, join
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle
from akari.encode.chaos.questions import as_questions
from akari.encode.chaos.solve import solve
from akari.encode.chaos.to_penpa import link_to
from akari.encode.sat import Deadline
from akari.errors import BadTextError
from tests.encode.chaos.grids import solutions_of

SAMPLE = as_json.read_all(Path("samples/chaos.json").read_text())[0].puzzle
PLAIN = Puzzle(3, (3,))


@cache
def bare_solutions(puzzle):
    return solutions_of(puzzle)


@cache
def sample_outcome():
    return solve(SAMPLE)


def random_puzzle(dice):
    """With all its solutions: clues are added for as long as some are left."""
    puzzle = dice.choice(
        [PLAIN, Puzzle(4, (4,)), Puzzle(4, (3, 4)), Puzzle(4, (3, 4), kings=frozenset({(1, 1)}))]
    )
    solutions = bare_solutions(puzzle)
    for _ in range(dice.choice([2, 6, 14])):
        cell, edge = dice.choice(puzzle.cells), dice.choice(puzzle.edges)
        way = dice.choice(list(DIRECTIONS)[:: dice.choice([1, 2, 2])])
        trial = dice.choice(
            [replace(puzzle, arrows={**puzzle.arrows, cell: (way,)})] * 3
            + [replace(puzzle, givens={**puzzle.givens, cell: solutions[0].digit(cell)})]
            + [replace(puzzle, borders=puzzle.borders | {edge})]
        )
        fewer = cell not in puzzle.arrows and [s for s in solutions if not broken_rules(trial, s)]
        if fewer:
            puzzle, solutions = trial, fewer
    return puzzle, solutions


def fits(progress, grid):
    def apart(pair):
        return grid.region(pair[0]) != grid.region(pair[1])

    right = all(grid.digit(cell) == digit for cell, digit in progress.digits.items())
    return right and all(map(apart, progress.borders)) and not any(map(apart, progress.joins))


def random_progress(dice, puzzle, grid, slips):
    share, progress = dice.choice([0.1, 0.4, 0.9, 1]), Progress()
    for move in filled_in(puzzle, grid).moves():
        progress |= move if dice.random() < share else Progress()
    for pair in puzzle.edges:
        progress |= join(*pair) if fits(join(*pair), grid) and dice.random() < 0.2 else Progress()
    for _ in range(slips):
        digit, pair = dice.randint(1, puzzle.size), dice.choice(puzzle.edges)
        progress |= dice.choice([Progress({pair[0]: digit}), border(*pair), join(*pair)])
    return progress.beyond(puzzle)


def judged(puzzle, progress, outcome=None):
    return judge(Position(puzzle, progress), outcome or solve(puzzle, 60, 0), Deadline(60))


def test_every_verdict_agrees_with_brute_force():
    dice, seen = random.Random(1), set()
    for _ in range(40):
        puzzle, solutions = random_puzzle(dice)
        outcome = solve(puzzle, 60, 0)
        for _ in range(12):
            progress = random_progress(dice, puzzle, dice.choice(solutions), dice.choice([0, 1, 2]))
            fitting = [grid for grid in solutions if fits(progress, grid)]
            drawn = replace(progress, joins=frozenset())
            done = any(filled_in(puzzle, grid) == drawn for grid in fitting)
            judgement = judged(puzzle, progress, outcome)
            assert judgement.verdict == (
                "solved" if done else "incomplete" if fitting else "mistakes"
            )
            named = [m.moves for m in judgement.mistakes if m.moves]
            assert not any(fits(moves, grid) for moves in named for grid in solutions)
            for move in progress.moves():
                if not any(fits(move, grid) for grid in solutions):
                    assert move in named
            rest = Progress.of(m for m in progress.moves() if not any(m | n == n for n in named))
            assert any(fits(rest, grid) for grid in solutions)
            assert all(rule.causes for rule in judgement.mistakes[len(named) :])
            seen |= {judgement.verdict, outcome.status, *(m.kind for m in judgement.mistakes)}
    kinds = {"repeat", "region-size", "border", "given", "king", "dark", "clash", "arrow"}
    assert seen >= kinds | {"wrong-digit", "wrong-border", "wrong-join", "solved", "incomplete"}
    assert "multiple" in seen


def test_every_step_holds_in_all_solutions_and_none_is_missed():
    dice, rules = random.Random(2), set()
    for _ in range(60):
        puzzle, solutions = random_puzzle(dice)
        progress = random_progress(dice, puzzle, dice.choice(solutions), 0)
        progress = dice.choice([progress, Progress()])
        fitting = [grid for grid in solutions if fits(progress, grid)]
        for step in steps(Position(puzzle, progress), solve(puzzle, 60, 0), Deadline(60)):
            assert len(step.move) == 1 and step.because
            assert all(fits(step.move, grid) for grid in fitting), step.message
            assert step.message.endswith(f"So {conclusion(step.move)}.")
            assert len(progress | step.move) > len(progress)
            progress |= step.move
            rules.add(step.rule)
        end = Position(puzzle, progress)
        assert all(len({grid.digit(cell) for grid in fitting}) > 1 for cell in end.empty)
        assert all(len({fits(join(*e), grid) for grid in fitting}) > 1 for e in end.undecided)
    assert rules == set(Rule.__args__)


def test_a_step_without_a_named_rule_says_so_and_names_its_clues():
    walk = steps(Position(SAMPLE, Progress()), sample_outcome(), Deadline(60))
    step = next(step for step in walk if step.rule == "clues")
    assert step.message.startswith("No named rule applies")
    assert len(step.because) < len(SAMPLE.arrows)


def test_a_region_is_named_by_a_cell_in_it():
    corner = border((0, 0), (0, 1)) | border((0, 0), (1, 0))
    messages = [mistake.message for mistake in judged(PLAIN, corner).mistakes]
    assert "The region of r1c1 has 1 cell, but must have 3." in messages


def test_a_wrong_digit_is_named_without_the_right_one():
    (mistake,) = judged(SAMPLE, Progress({(0, 0): 2}), sample_outcome()).mistakes
    assert (mistake.kind, mistake.cells) == ("wrong-digit", ((0, 0),))
    assert str(sample_outcome().solution.digit((0, 0))) not in mistake.message


def proper_puzzle(dice, bare):
    """With its only solution: clues are added that one grid fits and some other does not."""
    puzzle, rivals = bare, list(bare_solutions(bare))
    grid = rivals.pop(dice.randrange(len(rivals)))
    while rivals:
        cell, way = dice.choice(puzzle.cells), dice.choice("NESW")
        given = replace(puzzle, givens={**puzzle.givens, cell: grid.digit(cell)})
        arrow = replace(puzzle, arrows={cell: (way,), **puzzle.arrows})
        edge = replace(puzzle, borders=puzzle.borders | {dice.choice(puzzle.edges)})
        trial = dice.choice([given, edge, *[arrow] * 6])
        if not broken_rules(trial, grid) and broken_rules(trial, rivals[0]):
            puzzle, rivals = trial, [each for each in rivals if not broken_rules(trial, each)]
    return puzzle, grid


def holds_by_brute_force(position, cells, conclusion=None):
    """With no digit or arrow but those in `cells`, every grid has the conclusion, or none fits."""
    puzzle, work = position.puzzle, position.progress
    digits = {cell: digit for cell, digit in position.digits.items() if cell in cells}
    arrows = {cell: ways for cell, ways in puzzle.arrows.items() if cell in cells}
    kept, loose = replace(work, digits=digits), replace(puzzle, givens={}, arrows=arrows)
    bare = Puzzle(puzzle.size, puzzle.lights, kings=puzzle.kings)
    grids = [g for g in bare_solutions(bare) if fits(kept, g) and not broken_rules(loose, g)]
    return all(conclusion and fits(conclusion, grid) for grid in grids)


def test_wrong_moves_come_first_with_true_reasons_and_broken_rules_point_back():
    dice, lengths = random.Random(5), set()
    for bare in [Puzzle(4, (4,)), Puzzle(4, (3, 4), kings=frozenset({(1, 1)}))] * 3:
        puzzle, grid = proper_puzzle(dice, bare)
        outcome = solve(puzzle, 60, 0)
        for _ in range(12):
            progress = random_progress(dice, puzzle, grid, dice.randint(1, 3))
            wrong = [move for move in progress.moves() if not fits(move, grid)]
            right = Progress.of(move for move in progress.moves() if move not in wrong)
            mistakes = judged(puzzle, progress, outcome).mistakes
            first, rules = mistakes[: len(wrong)], mistakes[len(wrong) :]
            assert [(m.moves, m.cells) for m in first] == [(move, move.cells) for move in wrong]
            for rule in rules:
                behind = [move for move in wrong if set(move.cells) <= set(rule.causes)]
                assert not rule.moves and behind and Progress.of(behind).cells == rule.causes
                again = breaches(Position(puzzle, Progress.of([right, *behind])))
                assert rule.kind in {breach.kind for breach in again}
            for mistake in first:
                lengths.add(len(mistake.chain))
                if mistake.moves.digits.keys() & puzzle.givens.keys():
                    continue
                position = Position(puzzle, right | mistake.moves)
                for link in mistake.chain:
                    if link.supposed or link is mistake.chain[-1]:
                        cells = {*link.because, *mistake.cells}
                        assert holds_by_brute_force(position, cells, link.supposed), link.message
                    position = position.after(link.supposed)
    assert lengths >= {1, 2, 3}


def test_a_broken_rule_points_only_to_the_moves_behind_it():
    grid = sample_outcome().solution
    twice = Progress({(8, 0): grid.digit((8, 0)), (8, 2): grid.digit((8, 0))})
    *wrong, repeat = judged(SAMPLE, twice | Progress({(0, 0): 2}), sample_outcome()).mistakes
    assert [mistake.cells for mistake in wrong] == [((0, 0),), ((8, 2),)]
    assert (repeat.kind, repeat.causes) == ("repeat", ((8, 2),))


def test_a_hint_that_rests_on_a_shared_region_says_so():
    bend = join((0, 0), (0, 1)) | join((0, 1), (1, 1))
    position = Position(Puzzle(4, (4,)), bend | Progress({(0, 0): 1, (1, 2): 2, (1, 3): 3}))
    told = {step.move: step.message for step in named_steps(Candidates(position))}
    assert "shares a region with the 1 at r1c1" in told[Progress({(1, 1): 4})]


@pytest.mark.parametrize(
    ("cell", "chances", "asked"),
    [
        ("r1c1", {"own-2": 0.6, "own-6": 0.4}, ["your 2", None]),
        ("r9c9", {".": 0.6, "own-3": 0.4}, [None, None]),
        ("r9c2", {"own-5": 0.6, ".": 0.4}, [None, "your 5"]),
        ("r5c5", {"no-arrow-up": 0.6, "arrow-up": 0.4}, ["no arrow up", None]),
        ("r9c1", {"own-5": 0.2}, ["your 5", "your 5"]),
    ],
)
def test_only_a_mistake_that_rests_on_a_doubt_is_a_question(cell, chances, asked):
    progress = Progress({(0, 0): 2, (8, 0): 5, (8, 1): 5})
    wrong, *_, repeat = judged(SAMPLE, progress, sample_outcome()).mistakes
    put = as_questions(Position(SAMPLE, progress), [wrong, repeat], {named_cell(cell): chances})
    for mistake, words in zip(put, asked, strict=True):
        assert mistake.sure == (words is None)
        assert mistake.sure or mistake.message.startswith(f"Is there really {words} at {cell}?")


def test_progress_survives_json_and_a_penpa_link():
    dice = random.Random(3)
    for _ in range(15):
        puzzle, solutions = random_puzzle(dice)
        progress = random_progress(dice, puzzle, solutions[0], 1)
        fields = {
            "puzzle": as_json.puzzle_to_dict(puzzle),
            "progress": as_json.progress_to_dict(progress, puzzle.size),
        }
        for written in (json.dumps(fields), link_to(puzzle, progress)):
            assert text.is_chaos(written)
            (document,), warnings = text.read(written, None, named=False)
            assert (document.puzzle, document.progress, warnings) == (puzzle, progress, [])


@pytest.mark.parametrize(
    ("progress", "cause"),
    [
        ({"digits": ["...", "..."]}, "must have 3 rows"),
        ({"digits": ["...", ".4.", "..."]}, "row 2 must be a string of 3 digits from 1 to 3"),
        ({"borders": [["r1c1", "r2c2"]]}, "r1c1 and r2c2 do not share a side"),
        ({"joins": [["r3c3", "r3c4"]]}, "on the 3x3 grid"),
        ({"regions": []}, 'no field "regions"'),
        ([], "must be an object"),
    ],
)
def test_bad_progress_is_refused_with_its_cause(progress, cause):
    with pytest.raises(BadTextError, match=cause):
        as_json.progress_from(progress, PLAIN)
