"""An Akari's puzzle in a key."""

from collections.abc import Sequence
from dataclasses import replace

from akari.encode.board import BULB, FLOORS, MARK, OPEN, named_cell
from akari.encode.checking import key
from akari.kinds.lightup.doubts import chances_of, doubt_of
from akari.results.board import BoardResult, Doubt
from akari.results.puzzles import grid_of


def match(sheet: BoardResult, puzzles: Sequence[BoardResult]) -> BoardResult | None:
    seen, doubts = grid_of(sheet), {named_cell(doubt.cell): doubt for doubt in sheet.doubts}
    found = key.match(seen, doubts, list(map(grid_of, puzzles)))
    if found is None:
        return None
    original, printed = puzzles[found.index], found.puzzle
    work = {cell: seen[cell] for cell in seen.find(BULB + MARK)}
    work |= {c: d.other for c, d in doubts.items() if d.read not in FLOORS and d.other in FLOORS}
    grid = printed.with_cells({cell: s for cell, s in work.items() if printed.is_open(cell)})
    left = [
        _left_of(doubt, grid[cell], original.sure and cell not in found.unsettled)
        for cell, doubt in doubts.items()
    ]
    return replace(
        sheet,
        grid=list(grid.rows),
        doubts=list(filter(None, left)),
        corrections=[],
        key=original.number,
    )


def _left_of(doubt: Doubt, symbol: str, is_print_known: bool) -> Doubt | None:
    """What is still in doubt about the cell, now that its puzzle is known."""
    chances = chances_of(doubt)
    if not is_print_known:
        return doubt_of(doubt.cell, symbol, chances)
    if symbol not in FLOORS:
        return None
    if doubt.read not in FLOORS:  # It looked like a wall, and is none: something dark was drawn.
        return doubt_of(doubt.cell, symbol, {symbol: 0.5, OPEN if symbol == BULB else BULB: 0.5})
    return doubt_of(doubt.cell, symbol, {s: p for s, p in chances.items() if s in FLOORS})
