"""From the probabilities of a Chaos Construction's cells to a puzzle, the work on it, and doubts.

The player's work is read from the pixels alone, and no solution changes how anything is read.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from akari.encode.board import Cell, cell_name
from akari.encode.chaos import doubts as words
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import DIRECTIONS, KING_DIGIT, Border, Puzzle, from_drawing
from akari.errors import BadTextError, UsageError
from akari.kinds.candidate import MOSTLY_DOUBTFUL, Candidate, framed, looks_right
from akari.options import Options
from akari.results.board import BoardResult, Doubt, noted
from akari.results.notes import notes_from
from akari.results.puzzles import with_chaos
from akari.vision.cells.chaos import outputs
from akari.vision.cells.chaos.cells import ChaosCells
from akari.vision.reading import Reading

SURE_PART = 0.9
"""A digit, arrow, king or border is doubtful when it is less likely."""
IDLE_ARROW_ODDS = 0.1
"""No setter needs an arrow that light cannot follow, while a digit's stroke can pass for one."""
LEGIBLE_PART = 0.6
"""Handwriting leaves many small doubts. Only those below this tell against its being a board."""


def candidate_of(reading: Reading[ChaosCells], options: Options) -> Candidate | None:
    cells, size = _wary_of_idle_arrows(reading.cells), reading.lattice.rows
    digits = cells.digits[..., : size + 1].argmax(axis=2)
    puzzle, progress, warnings = _likeliest(cells, digits, options)
    if not (puzzle.arrows or reading.vouched):
        return None  # Without arrows it is a sudoku, or an empty grid.
    doubts = list(filter(None, (_doubt(cells, c, int(digits[c])) for c in puzzle.cells)))
    hidden = bool((cells.flags[..., outputs.HIDDEN] > 0.5).any())
    board = with_chaos(BoardResult(doubts=doubts), puzzle, progress)
    board = noted(board, *notes_from("other", warnings))
    illegible = sum(each.confidence < LEGIBLE_PART for each in doubts)
    is_legible = illegible < MOSTLY_DOUBTFUL * size**2
    if not (is_legible or reading.vouched):
        return None
    board = framed(board, reading, odd=not puzzle.arrows, hidden=hidden)
    return Candidate(board, reading.framing.cut, is_legible and looks_right(reading))


def _wary_of_idle_arrows(cells: ChaosCells) -> ChaosCells:
    """Those that point off the grid, or diagonally with no king at either end, must be clearer."""
    flags, span = cells.flags.copy(), range(len(cells.flags))
    eights = (cells.digits.argmax(axis=2) == KING_DIGIT) & (flags[..., outputs.OWN_DIGIT] < 0.5)
    kings = (flags[..., outputs.KING] > 1 - SURE_PART) | eights
    arrows = flags[..., outputs.ARROWS]
    for row, col, (way, (down, right)) in product(span, span, enumerate(DIRECTIONS.values())):
        inside = row + down in span and col + right in span
        royal = inside and (kings[row, col] or kings[row + down, col + right])
        if not inside or (down and right and not royal):
            there = arrows[row, col, way]
            arrows[row, col, way] = there * IDLE_ARROW_ODDS / (there * IDLE_ARROW_ODDS + 1 - there)
    return replace(cells, flags=flags)


def _cells(chosen: np.ndarray) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(chosen).tolist()]


def _likeliest(
    cells: ChaosCells, digits: np.ndarray, options: Options
) -> tuple[Puzzle, Progress, list[str]]:
    flags, authors = cells.flags > 0.5, cells.borders.argmax(axis=3)

    def written(own: bool) -> dict[Cell, int]:
        chosen = (digits > 0) & (flags[..., outputs.OWN_DIGIT] == own)
        return {cell: int(digits[cell]) for cell in _cells(chosen)}

    def drawn(author: int) -> frozenset[Border]:
        sides = np.argwhere(authors == author).tolist()
        return frozenset(((r, c), (r + below, c + 1 - below)) for r, c, below in sides)

    pointing = flags[..., outputs.ARROWS]
    arrows = {
        cell: [name for name, on in zip(DIRECTIONS, pointing[cell], strict=True) if on]
        for cell in _cells(pointing.sum(axis=2) > 0)
    }
    kings, borders = _cells(flags[..., outputs.KING]), drawn(outputs.PRINTED)
    try:
        puzzle, warnings = from_drawing(
            len(digits), written(False), kings, arrows, borders, options.lights
        )
    except BadTextError as error:  # All else comes from the lattice, so it is the user's lights.
        raise UsageError(error.message) from None
    return puzzle, Progress(written(True), drawn(outputs.OWN)), warnings


def _doubt(cells: ChaosCells, cell: Cell, digit: int) -> Doubt | None:
    """It names every part of the cell that is unclear, and no other."""
    if not (
        unclear := [part for part in _parts(cells, cell, digit) if part.confidence < SURE_PART]
    ):
        return None
    read = words.BETWEEN_PARTS.join(part.read for part in unclear)
    other = words.BETWEEN_PARTS.join(part.other for part in unclear)
    return doubt(cell, read, other, min(part.confidence for part in unclear))


def _parts(cells: ChaosCells, cell: Cell, digit: int) -> Iterator[Doubt]:
    """Each part of the cell as read, its likeliest other reading, and how likely the first is."""
    flags, shares = cells.flags[cell], cells.digits[cell]
    on, margins = (flags > 0.5).tolist(), np.maximum(flags, 1 - flags)
    own = on[outputs.OWN_DIGIT]
    read = words.digit_words(digit, own)
    if (hidden := flags[outputs.HIDDEN]) > 0.5:  # Its other parts are guesses, not worth a word.
        yield doubt(cell, read, words.HIDDEN, 1 - hidden)
        return
    rival = max((d for d in range(len(cells.digits) + 1) if d != digit), key=shares.__getitem__)
    rivals = [(shares[digit], words.digit_words(rival, own)), (1 - hidden, words.HIDDEN)]
    rivals += [(margins[outputs.OWN_DIGIT], words.digit_words(digit, not own))] * bool(digit)
    confidence, other = min(rivals)
    yield doubt(cell, read, other, confidence)
    for below, side in enumerate(cells.borders[cell]):
        second, first = (words.border_words(words.AUTHORS[k], below) for k in side.argsort()[1:])
        yield doubt(cell, first, second, side.max())
    for name, there, margin in zip(DIRECTIONS, on[outputs.ARROWS], margins, strict=False):
        yield doubt(
            cell, words.arrow_words(name, there), words.arrow_words(name, not there), margin
        )
    king = on[outputs.KING]
    yield doubt(cell, words.king_words(king), words.king_words(not king), margins[outputs.KING])


def doubt(cell: Cell, read: str, other: str, confidence: float) -> Doubt:
    return Doubt(cell_name(cell), read, other, round(float(confidence), 2))
