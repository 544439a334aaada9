"""Tell which of the puzzles that were set a sheet shows, however it was turned."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from akari.encode.board import FLOORS, OPEN, UNKNOWN_CLUE, Board, Cell

MIN_SHARE_OF_WALLS_SEEN = 0.5  # or a sheet that is all in doubt would match any puzzle


@dataclass(frozen=True)
class Match:
    index: int
    puzzle: Board
    """Turned as the sheet is."""
    unsettled: frozenset[Cell]
    """Doubtful cells at which another of the puzzles, which fits too, differs from this one."""


def match(sheet: Board, doubtful: Collection[Cell], puzzles: Sequence[Board]) -> Match | None:
    """The puzzle that has the sheet's walls and clues, but for those in doubt. Of several, the
    nearest, and then the first."""
    printed = sheet.puzzle
    fits = [
        (len(differences), index, turned)
        for index, puzzle in enumerate(puzzles)
        if {puzzle.width, puzzle.height} == {sheet.width, sheet.height}
        for turned in quarter_turns(puzzle.puzzle)
        if (differences := _excused_differences(printed, doubtful, turned)) is not None
    ]
    if not fits:
        return None
    _, index, best = min(fits, key=lambda fit: fit[0])
    unsettled = {cell for *_, rival in fits for cell in _differences(best, rival)}
    return Match(index, best, frozenset(unsettled))


def quarter_turns(board: Board) -> Iterator[Board]:
    for _ in range(4):
        yield board
        board = Board(tuple(map("".join, zip(*board.rows[::-1], strict=True))))


def _excused_differences(
    printed: Board, doubtful: Collection[Cell], puzzle: Board
) -> list[Cell] | None:
    """None if a cell that was read clearly differs."""
    if printed.width != puzzle.width:
        return None
    differences = []
    for cell in _differences(printed, puzzle):
        pair = printed[cell] + puzzle[cell]
        if cell not in doubtful and (UNKNOWN_CLUE not in pair or OPEN in pair):
            return None
        differences.append(cell)
    walls = sum(symbol not in FLOORS for row in puzzle.rows for symbol in row)
    unseen = sum(printed.is_open(cell) for cell in differences)
    return differences if walls - unseen >= walls * MIN_SHARE_OF_WALLS_SEEN else None


def _differences(one: Board, other: Board) -> Iterator[Cell]:
    for row, (line, other_line) in enumerate(zip(one.rows, other.rows, strict=True)):
        if line != other_line:
            yield from ((row, col) for col, s in enumerate(line) if s != other_line[col])
