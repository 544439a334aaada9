"""The boards of an earlier result, used as they stand. No picture is read."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING

from akari.errors import UsageError
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.options import parsers
from akari.results.board import GUTTER_AXES, BoardResult, numbered, placed
from akari.results.notes import Note
from akari.results.result import Result
from akari.source import Source

if TYPE_CHECKING:
    from akari.vision.lattice import Lattice
    from akari.vision.page import Floats

_OF_THE_READING = (
    "kind", "grid", "puzzle", "progress", "number", "page", "corners", "printed_answer",
    "unsure", "doubts", "corrections", "open_sides", "whole", "accepted", "pictured",
)  # fmt: skip
_MISSED = Note("missed-board", "When this was first read, something like a board was left out.")


def as_read(result: Result) -> Result:
    """Without its answers, which are worked out anew. An edit may have left two numbers alike."""
    boards = [BoardResult(**{n: getattr(b, n) for n in _OF_THE_READING}) for b in result.boards]
    if len({board.number for board in boards}) < len(boards):
        boards = numbered(boards)
    notes = [note for note in result.notes if note.code in ("missed-board", "bad-page")]
    return replace(result, boards=boards, notes=[] if result.complete else notes or [_MISSED])


def reading_of(source: Source, results: Sequence[Result]) -> Result:
    """The source's own among these results, with its boards laid on its picture, if any."""
    stored = _own(source, results)
    if not stored.boards:
        raise UsageError("The reading holds no board. Give the JSON of an answer that has one.")
    result, other = as_read(stored), PurePath(stored.source)
    is_array = source.picture is not None and not source.sha256
    if stored.sha256 not in (None, source.sha256) and not is_array:
        raise UsageError(
            f"The reading is of another picture, {stored.source:.80}, or this input has changed. "
            'Read it again; or, if the boards lie where they did, take "sha256" out of the reading.'
        )
    is_named = other.suffix and PurePath(source.name).suffix and not source.is_result
    if is_named and not stored.sha256 and other.name != PurePath(source.name).name:
        note = Note("other-file", f"The reading was made from {other.name:.80}, not this file.")
        result = replace(result, notes=[note, *result.notes])
    if source.picture is None:
        return result
    boards = list(map(_on_picture, result.boards, stored.boards))
    _check_pages(source, max(board.page or 1 for board in boards))
    return replace(result, boards=boards)


def _own(source: Source, results: Sequence[Result]) -> Result:
    """The only one, or the one with this input's path, or else with its name."""
    name = PurePath(source.name).name
    alike = [result for result in results if PurePath(result.source).name == name]
    alike = [result for result in alike if result.source == source.name] or alike
    if len(alike) != 1 and len(results) > 1:
        raise UsageError(
            f"The reading holds {len(results)} results, of which {len(alike)} have this input's "
            "name. Give only its own."
        )
    return (alike or results)[0]


def _on_picture(board: BoardResult, stored: BoardResult) -> BoardResult:
    from akari.vision.lattice import Lattice  # a reading of a text must not pay for OpenCV

    rows, cols, side = board.height, board.width, MAX_PICTURE_SIDE_CELLS
    if max(rows, cols) > side:
        raise UsageError(
            f"Board {board.number} is over {side}x{side} cells, too many for a picture."
        )
    try:
        lattice = stored._lattice or _lattice_of(stored)
        corners = parsers.corners(lattice.corners.tolist() if lattice else stored.corners)
    except ValueError:
        raise UsageError(
            f'To lie on the picture, board {board.number} of the reading needs "corners", '
            'four of [x, y], or a "mesh", rows of them, which any "gutter" must fit.'
        ) from None
    # A grid that has gained or lost a row since is laid evenly over the same outline.
    if lattice is None or (lattice.rows, lattice.cols) != (rows, cols):
        lattice = Lattice.from_corners(corners, rows, cols)
    return placed(replace(board, page=board.page or 1), lattice)


def _lattice_of(board: BoardResult) -> "Lattice | None":
    """From its `mesh` and `gutter`. Raises ValueError if they are malformed."""
    import numpy as np

    from akari.vision.lattice import Gutter, Lattice

    def points(lines: list[list[list[float]]], count: int, length: int) -> "Floats":
        array = np.array(lines)
        if array.shape != (count, length, 2) or not np.abs(array).max() < parsers.MAX_COORDINATE:
            raise ValueError
        return array.astype(np.float32)

    if not board.mesh:
        return None
    mesh = points(board.mesh, len(board.mesh), len(board.mesh[0]))
    if not board.gutter:
        return Lattice(mesh)
    axis, line = GUTTER_AXES.index(board.gutter.between), board.gutter.after
    if not 0 < line < mesh.shape[axis] - 1:
        raise ValueError
    return Lattice(mesh, Gutter(axis, line, points(board.gutter.edges, 2, mesh.shape[1 - axis])))


def _check_pages(source: Source, last: int) -> None:
    from akari.vision.load.document import open_document

    assert source.picture is not None
    with closing(open_document(source.picture)) as document:
        if last > len(document):
            raise UsageError(
                f"The reading has a board on page {last}, but the input ends at page "
                f"{len(document)}. Give the reading of this input."
            )
