"""From the probabilities of an Akari's cells to a board, with its doubts and corrections."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from akari.confidence import LEAST_ODDS, Changes, likely_readings, weight_of
from akari.encode.board import BULB, DIGITS, FLOORS, MARK, OPEN, WALL, Board, cell_name, named_cell
from akari.kinds.candidate import MOSTLY_DOUBTFUL, Candidate, framed, is_whole, looks_right
from akari.kinds.lightup.doubts import chances_of, doubt_of, print_chances, solver_for
from akari.options import Options
from akari.results.board import BoardResult, Correction, Doubt, noted
from akari.results.notes import notes_from
from akari.results.puzzles import grid_of
from akari.vision.cells.lightup import AkariCells
from akari.vision.outputs import SYMBOLS, UNREADABLE
from akari.vision.page import Floats
from akari.vision.reading import Reading

DOUBTFUL, DOUBTFUL_MARK = 0.005, 0.05
"""A cell is a doubt when it is this likely to be something else, or to have or lack a mark."""
LEGIBLE = 0.9
"""Pencil leaves many small doubts. Only those below this tell against its being a board."""
LEAST_SIDE = 3

_READABLE = SYMBOLS.replace(UNREADABLE, "")
_UNDER_A_COVER = np.array([symbol in OPEN + BULB + WALL + DIGITS for symbol in _READABLE])


def candidate_of(reading: Reading[AkariCells], options: Options) -> Candidate | None:
    cells, framing = reading.cells, reading.framing
    hidden = cells.probabilities[..., SYMBOLS.index(UNREADABLE)]
    seen = replace(_likeliest(cells, hidden), whole=is_whole(reading))
    grid, solved = grid_of(seen), solver_for(seen, options)
    proper = solved(()).status == "unique"
    illegible = {named_cell(d.cell) for d in seen.doubts if d.confidence < LEGIBLE}
    is_legible = len(illegible) < MOSTLY_DOUBTFUL * grid.height * grid.width
    if not (reading.vouched or _could_be_akari(reading, grid, proper, is_legible)):
        return None
    changes: Changes = ()
    if not proper and not framing.cut:
        readings = likely_readings(print_chances(seen))
        allowed = (each for each in readings if _may_correct(each, grid, hidden))
        changes = max(allowed, key=lambda c: readings[c] * weight_of(solved(c).status, seen.whole))
    if solved(changes).status != "unique":
        changes = ()
    odd = not grid.clues or not (proper or reading.vouched or any(grid.find(WALL)))
    board = framed(
        _corrected(seen, changes), reading, odd=odd, hidden=bool(hidden.max() > 0.5), proper=proper
    )
    return Candidate(
        noted(board, *notes_from("ocr", cells.second_opinion.warnings)),
        partial=framing.cut,
        convincing=bool(grid.clues.keys() - illegible)
        and (proper or (is_legible and looks_right(reading))),
        proper=proper or bool(changes),
    )


def _likeliest(cells: AkariCells, hidden: Floats) -> BoardResult:
    """Anything may lie under what hides a cell. Where Tesseract overrules, it gets even odds."""
    chances = cells.probabilities[..., : len(_READABLE)]
    chances = chances + hidden[..., None] * _UNDER_A_COVER / _UNDER_A_COVER.sum()
    for cell, digit in cells.second_opinion.digits.items():
        chances[cell] = (chances[cell] + np.array([s == digit for s in _READABLE])) / 2
    grid = Board(tuple(map("".join, np.array(list(_READABLE))[chances.argmax(axis=2)])))
    return BoardResult(grid=list(grid.rows), doubts=list(_doubts(grid, chances)))


def _doubts(grid: Board, chances: Floats) -> Iterator[Doubt]:
    for row, col in np.argwhere(chances.max(axis=2) < 1 - DOUBTFUL).tolist():
        read, own = grid[row, col], dict(zip(_READABLE, chances[row, col].tolist(), strict=True))
        mark = own[{OPEN: MARK, MARK: OPEN}[read]] if read in (OPEN, MARK) else 0
        if mark > DOUBTFUL_MARK or 1 - own[read] - mark > DOUBTFUL:
            likely = {symbol: chance for symbol, chance in own.items() if chance > LEAST_ODDS}
            yield from filter(None, [doubt_of(cell_name((row, col)), read, likely)])


def _could_be_akari(reading: Reading[AkariCells], grid: Board, proper: bool, legible: bool) -> bool:
    """A grid with neither clues nor a single solution is a crossword, a table or a pattern."""
    if min(grid.height, grid.width) < LEAST_SIDE:
        return proper and looks_right(reading)
    if reading.kind_confidence < 0.5:
        return proper and bool(grid.clues)
    plausible = legible or (looks_right(reading) and any(grid.find(WALL)))
    return proper or (bool(grid.clues) and plausible)


def _may_correct(changes: Changes, grid: Board, hidden: Floats) -> bool:
    """A plain wall gets no clue: almost any would leave one solution, which proves nothing.

    Nor is the player's work ever changed.
    """
    return all(
        grid[cell] not in (BULB, MARK)
        and (symbol not in DIGITS or grid[cell] in DIGITS or hidden[cell] > 0.5)
        for name, symbol in changes
        for cell in [named_cell(name)]
    )


def _corrected(seen: BoardResult, changes: Changes) -> BoardResult:
    """A wall that proves to be floor holds the likeliest of the things that floor may hold."""
    used, grid = dict(changes), grid_of(seen)
    for doubt in (doubt for doubt in seen.doubts if used.get(doubt.cell) == OPEN):
        used[doubt.cell] = max(FLOORS, key=lambda symbol: doubt.chances.get(symbol, 0))
    rows = list(grid.with_cells({named_cell(cell): used[cell] for cell in used}).rows)
    doubts = (doubt_of(d.cell, used.get(d.cell, d.read), chances_of(d)) for d in seen.doubts)
    fixes = [Correction(cell, grid[named_cell(cell)], used[cell]) for cell in used]
    return replace(
        seen, grid=rows, pictured=rows, doubts=[*filter(None, doubts)], corrections=fixes
    )
