"""Verdicts, mistakes and steps against brute force, on small random boards and positions."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import pytest

from akari.encode.board import Board, Cell
from akari.encode.checking.check import judge
from akari.encode.checking.doubtful_mistakes import as_questions
from akari.encode.generate import generate
from akari.encode.hints import lookahead
from akari.encode.hints.step import GRADE_OF_RULE
from akari.encode.hints.walk import Step, walk
from akari.encode.sat import Deadline
from akari.encode.solver.solve import solve

Bulbs = frozenset[Cell]
AMPLE = Deadline(3600)
CONCLUSION = r"\b[Ss]o r\d+c\d+[^.]* (stays? empty|gets? a bulb|needs a bulb of its own)\.$"


def placements(board: Board) -> list[Bulbs]:
    """Every set of bulbs in which no two see each other."""
    sight = {cell: board.lit_by([cell]) for cell in board.puzzle.find(".")}

    def extend(bulbs: Bulbs, free: list[Cell]) -> Iterator[Bulbs]:
        yield bulbs
        for index, cell in enumerate(free):
            yield from extend(
                bulbs | {cell}, [c for c in free[index + 1 :] if c not in sight[cell]]
            )

    return list(extend(frozenset(), list(sight)))


def holding(board: Board, bulbs: Bulbs) -> frozenset[Cell]:
    """The clues that these bulbs meet, and the cells that they light."""
    met = (c for c, n in board.clues.items() if len(bulbs.intersection(board.neighbours(c))) == n)
    return board.lit_by(bulbs).union(met)


def fitting(board: Board, cells: Iterable[Cell], candidates: list[Bulbs]) -> list[Bulbs]:
    cells = list(cells)
    return [b for b in candidates if all((cell in b) == (cell in board.bulbs) for cell in cells)]


def random_game(rng: random.Random) -> tuple[Board, list[Bulbs]]:
    """A position on a board that has a solution, and all its solutions."""
    height, width = rng.choice([(1, 6), (2, 5), (3, 3), (3, 4), (4, 4), (5, 4)])
    board = Board(tuple("".join(rng.choices(".#", (5, 1), k=width)) for _ in range(height)))
    floor = list(board.find("."))
    lighting = [bulbs for bulbs in placements(board) if len(board.lit_by(bulbs)) == len(floor)]
    meant = rng.choice(lighting)
    walls = [wall for wall in board.find("#") if rng.random() < 0.7]
    board = board.with_cells({w: str(len(meant.intersection(board.neighbours(w)))) for w in walls})
    share, slips = rng.choice([0, 0.2, 0.5, 1]), rng.choice([0, 0, 0.1, 0.3])
    played = [cell for cell in floor if rng.random() < share]
    board = board.with_cells({c: "x*"[(c in meant) != (rng.random() < slips)] for c in played})
    return board, [bulbs for bulbs in lighting if holding(board, bulbs) >= board.clues.keys()]


@pytest.fixture(scope="module")
def games() -> list[tuple[Board, list[Bulbs]]]:
    rng = random.Random(4)
    return [random_game(rng) for _ in range(700)]


def after(board: Board, step: Step) -> Board:
    return board.with_cells(dict.fromkeys(step.bulbs, "*") | dict.fromkeys(step.empty, "x"))


def test_verdicts_and_mistakes_agree_with_brute_force(games) -> None:
    seen: Counter[str] = Counter()
    for board, solutions in games:
        judged, played = judge(board, AMPLE), board.bulbs | board.marks
        extends = fitting(board, played, solutions)
        verdict = "solved" if board.bulbs in solutions else "incomplete" if extends else "mistakes"
        assert judged.verdict == verdict, board
        assert set(judged.unlit) == set(board.find(".x")) - board.lit_by(board.bulbs)
        seen.update([verdict, *(mistake.kind for mistake in judged.mistakes)])
        if verdict != "mistakes":
            assert not judged.mistakes
            continue
        wrong = [m.cells for m in judged.mistakes if m.kind.startswith("wrong")]
        alone = {cell for cell in played if not fitting(board, [cell], solutions)}
        assert {cells[0] for cells in wrong if len(cells) == 1} == alone, board
        for cells in wrong:
            assert not fitting(board, cells, solutions)
            assert all(fitting(board, s, solutions) for s in combinations(cells, len(cells) - 1))
            seen["together"] += len(cells) > 1
        blamed = {cell for cells in wrong for cell in cells}
        assert fitting(board, played - blamed, solutions), board
    assert len(seen) == 9
    assert min(seen.values()) >= 5, seen


def test_every_broken_rule_is_named(games) -> None:
    for board, _ in games:
        judged = judge(board, AMPLE)
        named = {
            kind: {
                cell
                for mistake in judged.mistakes
                if mistake.kind == kind
                for cell in (mistake.cells if kind == "clash" else mistake.cells[:1])
            }
            for kind in ("clash", "too-many", "too-few")
        }
        usable = board.bulbs | set(board.find(".")) - board.lit_by(board.bulbs)
        sides = {clue: set(board.neighbours(clue)) for clue in board.clues}
        assert named == {
            "clash": {bulb for bulb in board.bulbs if bulb in board.lit_by(board.bulbs - {bulb})},
            "too-many": {c for c, n in board.clues.items() if len(sides[c] & board.bulbs) > n},
            "too-few": {c for c, n in board.clues.items() if len(sides[c] & usable) < n},
        }


@pytest.mark.parametrize("rounds", [lookahead.SEARCH_ROUNDS, ()], ids=["chains", "cores alone"])
def test_each_step_is_forced_and_they_stop_only_when_nothing_is(games, monkeypatch, rounds) -> None:
    monkeypatch.setattr(lookahead, "SEARCH_ROUNDS", rounds)
    rules = set()
    for board, solutions in games:
        left = fitting(board, board.bulbs | board.marks, solutions)
        for step in list(walk(board, AMPLE)) if left else []:
            assert step == next(walk(board, AMPLE)), "a replayed position gets the same step"
            assert step.because
            assert len(step.bulbs) <= 4
            assert re.search(CONCLUSION, step.message), step.message
            assert {board[cell] for cell in step.bulbs + step.empty} == {"."}
            assert all(b.issuperset(step.bulbs) and b.isdisjoint(step.empty) for b in left), board
            board = after(board, step)
            rules.add(step.rule)
        if left and board.bulbs not in left:
            assert all({c in bulbs for bulbs in left} == {True, False} for c in board.find("."))
    unused = {"cases"} if rounds else {"blocking", "lookahead"}
    assert rules >= GRADE_OF_RULE.keys() - unused


@pytest.mark.parametrize("rounds", [lookahead.SEARCH_ROUNDS, ()], ids=["chains", "cores alone"])
def test_a_lookahead_rests_on_a_minimal_core(monkeypatch, rounds) -> None:
    monkeypatch.setattr(lookahead, "SEARCH_ROUNDS", rounds)
    checked = 0
    for seed in range(4):
        board = generate(5, 5, "hard", seed)
        everything = placements(board)
        for step in list(walk(board, AMPLE)):
            if step.rule in ("blocking", "lookahead", "cases"):
                fits = fitting(board, board.bulbs | board.marks, everything)
                held = [holding(board, bulbs) for bulbs in fits if step.empty[0] in bulbs]
                unmet = {frozenset(step.because) - cells for cells in held}
                assert frozenset() not in unmet
                assert all(frozenset([demand]) in unmet for demand in step.because)
                assert step.message.startswith("If a bulb stood at")
                checked += 1
            board = after(board, step)
    assert checked >= 4


def test_of_several_solutions_solve_gives_one_with_the_players_bulbs(games) -> None:
    for board, solutions in games:
        played = board.bulbs | board.marks
        best = fitting(board, played, solutions) or fitting(board, board.bulbs, solutions)
        assert solve(board).bulbs in (best or solutions), board


@pytest.mark.parametrize(
    ("grid", "others", "question"),
    [
        ("*.*", {(0, 2): "."}, "Is r1c3 really a bulb? If so, the bulbs at r1c1 and r1c3"),
        ("1*./..#", {(0, 1): "x"}, "Is r1c2 really a bulb?"),
        ("1.x/..#", {(0, 2): "."}, "Is r1c3 really a no-bulb mark?"),
        ("1*./*../...", {(0, 0): "2"}, "Is r1c1 really a 1?"),
        ("***", {(0, 1): ".", (0, 2): "x"}, "Is r1c2 really a bulb and r1c3 really a bulb?"),
        ("***", {(0, 2): "."}, None),
        ("*.*/.x.", {(1, 1): "."}, None),
    ],
)
def test_a_mistake_is_a_question_only_if_it_rests_on_a_doubt(grid, others, question) -> None:
    board = Board(tuple(grid.split("/")))
    *_, last = as_questions(board, judge(board, AMPLE).mistakes, others, AMPLE)
    assert last.sure == (question is None)
    assert last.message.startswith(question or "The bulbs")


def test_a_mistake_names_the_bulb_that_lights_a_cell_once():
    *_, mistake = judge(Board(("2..", ".*.", "...")), AMPLE).mistakes
    assert "the bulb at r2c2 lights r1c2 and r2c1." in mistake.message


def test_a_hint_gives_its_premises_before_its_conclusion():
    step = next(walk(Board(("*.##", ".1.#", "####")), AMPLE))
    assert "and the bulb at r1c1 lights r1c2 and r2c1. The 1 at r2c2 needs" in step.message
    assert step.message.endswith("so r2c3 gets a bulb.")
