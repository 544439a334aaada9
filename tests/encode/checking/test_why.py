"""Wrong moves, the rules that they break, and their chains, against a checker of plain sets."""

import random
import re
from collections import Counter

import pytest

from akari.encode.board import Board, cell_name
from akari.encode.checking import why
from akari.encode.checking.check import judge
from akari.encode.checking.doubtful_mistakes import as_questions
from akari.encode.generate import generate
from akari.encode.sat import Deadline
from akari.encode.solver.solve import solve

AMPLE = Deadline(3600)
WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Pencil:
    """Replays a chain by the rules alone. It shares no code with what finds the chains."""

    def __init__(self, rows, moves):
        self.text = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row)}
        self.floor = {cell for cell, symbol in self.text.items() if symbol in ".*x"}
        self.bulbs = {cell for cell in moves if self.text[cell] == "*"}
        self.closed = set(moves) - self.bulbs

    def sight(self, cell):
        seen = set()
        for down, right in WAYS:
            at = cell
            while (at := (at[0] + down, at[1] + right)) in self.floor:
                seen.add(at)
        return seen

    def demand(self, cell):
        """The cells that can meet it, and how many bulbs they must hold at least and at most."""
        if cell in self.floor:
            return {cell} | self.sight(cell), 1, len(self.floor)
        sides = {(cell[0] + down, cell[1] + right) for down, right in WAYS} & self.floor
        return sides, int(self.text[cell]), int(self.text[cell])

    def confirm(self, move, links):
        """`move` holds from the first link that is supposed; the cells it closes must be named."""
        self.closed |= {seen for bulb in self.bulbs for seen in self.sight(bulb)}
        shining = set()
        for link in links:
            if re.search(r"\b[wc]ould\b", link.message) and move:
                shining = {cell for cell in move if self.text[cell] == "*"}
                self.bulbs |= shining
                self.closed |= set(move) - shining
                move = ()
            assert all(cell_name(c) in link.message for c in link.bulbs + link.empty), link
            if any(self.sight(bulb) & self.bulbs for bulb in shining):
                assert set(link.because) <= self.bulbs and links == (link,)
                return
            lit = {seen for bulb in shining for seen in self.sight(bulb)}
            self.closed |= lit & set(link.empty)
            [about] = link.because
            assert cell_name(about) in link.message
            cells, least, most = self.demand(about)
            has, free = len(cells & self.bulbs), cells - self.bulbs - self.closed
            if link is links[-1]:
                assert not (move or link.bulbs) and (has > most or has + len(free) < least)
                return
            if link.bulbs:
                assert has + len(free) == least and set(link.bulbs) == free
                self.bulbs |= set(link.bulbs)
                barred = {seen for bulb in link.bulbs for seen in self.sight(bulb)}
            else:
                assert has == most
                barred = free
            assert set(link.empty) <= barred | lit
            self.closed |= set(link.empty)


def mistakes_of(board, doubtful=()):
    return why.explained(board, judge(board, AMPLE).mistakes, doubtful)


def grid(text):
    return Board(tuple(text.split("/")))


@pytest.fixture(scope="module")
def games():
    """Positions with one to three wrong moves, their solutions, and those moves."""
    rng, found = random.Random(23), []
    for seed in range(18):
        puzzle = generate(7 + seed % 3, 7, ("easy", "medium", "hard")[seed // 6], seed)
        solution, floor = solve(puzzle).bulbs, list(puzzle.find("."))
        for _ in range(25):
            share = rng.choice([0, 0.1, 0.3, 0.7])
            played = {cell: "x*"[cell in solution] for cell in floor if rng.random() < share}
            wrong = {cell: "*x"[cell in solution] for cell in rng.sample(floor, rng.randint(1, 3))}
            board = puzzle.with_cells(played | wrong)
            found.append((board, solution, set(wrong), mistakes_of(board)))
    return found


def test_wrong_moves_come_first_and_each_rule_points_back_to_them(games):
    rules = Counter()
    for board, _, wrong, mistakes in games:
        assert [(m.cells, m.is_move) for m in mistakes[: len(wrong)]] == [
            ((cell,), True) for cell in sorted(wrong)
        ]
        for rule in mistakes[len(wrong) :]:
            assert not rule.is_move and rule.causes and set(rule.causes) <= wrong, board
            left = judge(board.with_cells(dict.fromkeys(rule.causes, ".")), AMPLE).mistakes
            assert not any(m.kind == rule.kind and m.cells == rule.cells for m in left), board
            rules[rule.kind] += 1
    assert len(rules) == 3 and min(rules.values()) > 30, rules


def test_each_chain_holds_by_the_print_and_the_right_moves_alone(games):
    lengths = Counter()
    for board, _, wrong, mistakes in games:
        for move in mistakes[: len(wrong)]:
            lengths[min(len(move.why), 4)] += 1
            assert (why.NO_SHORT_CHAIN in move.message) == (not move.why)
            if move.why:
                Pencil(board.rows, (board.bulbs | board.marks) - wrong).confirm(
                    move.cells, move.why
                )
            named = {cell for link in move.why for cell in link.because + link.empty}
            assert set(move.because) == named
            assert not move.why or move.because[0] in move.why[-1].because
    assert len(lengths) == 5 and min(lengths.values()) > 10, lengths


def test_the_checker_refuses_a_chain_that_lacks_a_link(games):
    for board, _, wrong, [move, *_] in games:
        for index in range(len(move.why) if len(move.why) > 1 else 0):
            pencil = Pencil(board.rows, (board.bulbs | board.marks) - wrong)
            with pytest.raises(AssertionError):
                pencil.confirm(move.cells, move.why[:index] + move.why[index + 1 :])


def test_a_message_speaks_of_no_bulb_but_the_players(games):
    for board, _, _, mistakes in games:
        for mistake in mistakes:
            for cells in re.findall(r"bulbs? at ((?:r\d+c\d+(?:, | and )?)+)", mistake.message):
                played = set(map(cell_name, board.bulbs | board.marks))
                assert set(re.findall(r"r\d+c\d+", cells)) <= played, mistake.message


def test_a_wrong_bulb_says_what_it_would_do():
    move, rule = mistakes_of(grid("2../..*/..."))
    assert move.message == (
        "The bulb at r2c3 is wrong: it would light r2c1, so no bulb could go there, "
        "and then the 2 at r1c1 could not get two bulbs."
    )
    assert (move.because, rule.causes) == (((0, 0), (1, 0)), ((1, 2),))


@pytest.mark.parametrize("text", ["*.*", "*./.x", "1x./x..", "1*./*../..."])
def test_moves_that_are_wrong_only_together_have_a_chain_too(text):
    board = grid(text)
    move, *rules = mistakes_of(board)
    assert set(move.cells) == board.bulbs | board.marks
    assert all(rule.causes == move.cells for rule in rules)
    Pencil(board.rows, ()).confirm(move.cells, move.why)


def test_a_chain_rests_on_no_move_that_may_be_misread():
    board, others = grid("2*./.../.*."), {(0, 1): "."}
    assert mistakes_of(board)[0].because == ((0, 1),)
    move, *rules = as_questions(board, mistakes_of(board, others), others, AMPLE)
    assert move.sure and "the 2 at r1c1 could not get two bulbs" in move.message
    assert [rule.sure for rule in rules] == [False]


def test_past_the_limit_wrong_moves_are_named_without_a_chain(monkeypatch):
    monkeypatch.setattr(why, "MAX_MOVES_TIMES_CELLS", 9)
    first, second, _ = mistakes_of(grid("2*./..*/*.."))
    assert first.why and not second.why and why.NO_SHORT_CHAIN not in second.message
