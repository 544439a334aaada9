"""The solver against brute force, and on boards of the shapes that stress it."""

import random
from collections import Counter
from collections.abc import Iterator

import pytest

from akari.encode.board import Board, Cell
from akari.encode.solver import conflict, propagate, regions
from akari.encode.solver import solve as solver
from akari.encode.solver.solve import solve, status_of
from akari.encode.solver.verify import broken_rule
from akari.errors import CrashedError, TooLargeError


def board_of(text: str) -> Board:
    return Board(tuple(text.split("/")))


def pigeonhole(columns: int) -> Board:
    """One more row than there are columns that can take a bulb."""
    return Board(("0" + "." * (columns + 1),) * (columns + 1))


def placements(board: Board) -> Iterator[frozenset[Cell]]:
    """Every set of bulbs in which no two see each other."""
    sight = {cell: board.lit_by([cell]) for cell in board.find(".")}

    def extend(bulbs: frozenset[Cell], free: list[Cell]) -> Iterator[frozenset[Cell]]:
        yield bulbs
        for index, cell in enumerate(free):
            rest = [other for other in free[index + 1 :] if other not in sight[cell]]
            yield from extend(bulbs | {cell}, rest)

    return extend(frozenset(), list(sight))


def holding(board: Board, bulbs: frozenset[Cell]) -> frozenset[Cell]:
    """The clues that these bulbs meet, and the cells that they light."""
    met = (c for c, n in board.clues.items() if len(bulbs.intersection(board.neighbours(c))) == n)
    return board.lit_by(bulbs).union(met)


def random_board(rng: random.Random) -> Board:
    height, width = rng.choice([(1, 9), (10, 1), (2, 10), (3, 3), (3, 5), (4, 4), (5, 4)])
    weights = (rng.choice([12, 25, 60]), 2, 0.3, 1, 2, 1, 0.3, 0.1)
    return Board(tuple("".join(rng.choices(".#?01234", weights, k=width)) for _ in range(height)))


@pytest.mark.parametrize("tuning", ["as shipped", "many regions", "short pre-pass"])
def test_agrees_with_brute_force(tuning: str, monkeypatch: pytest.MonkeyPatch) -> None:
    # Small thresholds make small boards take the paths of huge ones.
    if tuning != "as shipped":
        monkeypatch.setattr(regions, "REGION_CELLS", 1)
        monkeypatch.setattr(conflict, "FIRST_RADIUS_CELLS", 1)
    if tuning == "short pre-pass":
        monkeypatch.setattr(propagate, "MAX_ROUNDS", 1)
    rng, statuses = random.Random(tuning), Counter[str]()
    for board in (random_board(rng) for _ in range(300)):
        held = {bulbs: holding(board, bulbs) for bulbs in placements(board)}
        demands = {*board.clues, *board.find(".")}
        solutions = [bulbs for bulbs in held if held[bulbs] == demands]
        outcome = solve(board)
        statuses[outcome.status] += 1
        expected = ("none", "unique", "multiple")[min(len(solutions), 2)]
        assert outcome.status == status_of(board) == expected, board
        if solutions:
            assert outcome.bulbs in solutions, board
            differing = frozenset.union(*solutions) - frozenset.intersection(*solutions)
            assert set(outcome.ambiguous) == differing, board
        else:
            blamed = set(outcome.conflict)
            assert not any(blamed <= cells for cells in held.values()), board
            for spared in blamed:
                assert any(blamed - {spared} <= cells for cells in held.values()), board
    assert min(statuses[status] for status in ("none", "unique", "multiple")) >= 10


def test_a_conflict_between_clues_names_both_and_nothing_else() -> None:
    assert solve(board_of("2../.../..1")).conflict == ((0, 0), (2, 2))


def test_the_players_work_does_not_change_the_answer() -> None:
    assert solve(board_of("1*x/x.#")).solution == board_of("1.*/*.#")


def test_a_board_of_walls_is_solved_by_no_bulbs() -> None:
    outcome = solve(board_of("#0/?#"))
    assert (outcome.status, outcome.bulbs) == ("unique", frozenset())


def test_every_cell_of_an_open_board_is_ambiguous() -> None:
    outcome = solve(Board(("." * 30,) * 30))
    assert (len(outcome.ambiguous), outcome.complete) == (900, True)


def test_one_bad_clue_in_a_big_board_gives_a_local_conflict() -> None:
    tiles = ("1..#" * 50, "..##" * 50, "####" * 50) * 50
    assert solve(Board(tiles)).status == "unique"
    outcome = solve(Board(tiles).with_cells({(75, 103): "0"}))
    assert outcome.status == "none"
    assert (75, 103) in outcome.conflict
    assert all(75 <= row < 77 and 100 <= col < 104 for row, col in outcome.conflict)


def test_a_chain_longer_than_the_pre_pass_is_finished_by_search() -> None:
    assert status_of(Board(("0.." + "1.." * 330 + "0",))) == "none"
    assert solve(Board(("1.." * 330 + "0",))).status == "unique"


def test_a_hard_board_stops_at_the_time_limit() -> None:
    assert solve(pigeonhole(20), timeout=0.2).status == "timeout"
    assert status_of(pigeonhole(20), timeout=0.2) == "timeout"


def test_a_wrong_answer_never_gets_out(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(solver, "_search", lambda *_: ([0], []))
    with pytest.raises(CrashedError, match="not lit"):
        solve(board_of("../.."))


def test_the_verifier_agrees_with_the_rules() -> None:
    rng, accepted = random.Random(1), 0
    for board in (random_board(rng) for _ in range(100)):
        apart, cells = list(placements(board)), list(board.find("."))
        scattered = [frozenset(rng.sample(cells, rng.randint(0, len(cells)))) for _ in range(20)]
        for bulbs in apart[:100] + scattered:
            right = bulbs in apart and holding(board, bulbs) == {*board.clues, *cells}
            filled = board.with_cells(dict.fromkeys(bulbs, "*"))
            assert (broken_rule(filled.rows) is None) == right, filled
            accepted += right
    assert accepted > 50


def test_only_cells_that_are_searched_together_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(regions, "MAX_REGION_CELLS", 1000)
    room = ("." * 40,) * 20
    assert status_of(Board((*room, "#" * 40, *room))) == "multiple"
    with pytest.raises(TooLargeError, match="1,600 cells"):
        solve(Board((*room, *room)))
