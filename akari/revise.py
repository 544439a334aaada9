"""An input's whole reading with one more correction in it, fit to be stored and handed back."""

from dataclasses import replace
from typing import Any

from akari.errors import NoBoardError, NotFoundError, UsageError
from akari.found import Findings, Found
from akari.kept import result_for
from akari.kinds import kind_of
from akari.kinds.answer import with_mesh
from akari.mend import mended
from akari.options import Options
from akari.pipeline import find_puzzles
from akari.sources import Source


def revised(source: Source, before: Options, change: Options) -> dict[str, Any]:
    """`before` gave the reading that the user saw, and `change` says what is wrong with it."""
    reader = Options(
        format=before.format,
        ocr=before.ocr,
        kind=change.kind or before.kind,
        lights=change.lights or before.lights,
    )
    if change.reading and (foreign := result_for(source, change.reading, is_file=True)[1]):
        raise UsageError(f'{foreign[0]} If the file was only renamed, change its "source".')
    whole = _as_seen(source, replace(reader, reading=change.reading) if change.reading else before)
    if before.reading and not change.reading:  # what was said when it was first read still holds
        whole = replace(whole, warnings=before.reading[0].get("warnings", []))
    if not whole.puzzles and not change.corners:
        raise UsageError("No board was found in it. Say where one is, with --corners.")
    if change.corners or change.size or change.grid or change.set:
        board = change.board or (None if change.page else before.board)
        old = _meant(whole, change.page or before.page, replace(change, board=board))
        whole = _with_change(source, whole, old, reader, change)
    return {
        "source": source.name,
        "boards": list(map(_stored, whole.puzzles)),
        "warnings": list(whole.warnings),
        "complete": whole.complete,
    }


def _as_seen(source: Source, options: Options) -> Findings:
    """Every board, so that a later run with other pages finds them all."""
    try:
        if options.corners:
            return find_puzzles(source, options)
        whole = find_puzzles(source, replace(options, page=None, board=None, grid=None, set=None))
    except NoBoardError:
        return Findings([])
    if options.grid or options.set:
        edit = Options(board=options.board, grid=options.grid, set=options.set)
        return _with_change(source, whole, _meant(whole, options.page, edit), options, edit)
    return whole


def _meant(whole: Findings, pages: range | None, change: Options) -> Found[Any] | None:
    """The board to correct; None for one that was missed, and is now placed by its corners."""
    shown = [found for found in whole.puzzles if pages is None or (found.page or 1) in pages]
    last = max((found.number for found in whole.puzzles), default=0)
    if change.corners and (not shown or change.board == last + 1):
        return None
    if change.board is None:
        if len(shown) == 1:
            return shown[0]
        adding = f", or give --board {last + 1} to add one" * bool(change.corners)
        raise UsageError(f"There are {len(shown)} boards. Say which with --board{adding}.")
    if pages and change.board <= len(shown):
        return shown[change.board - 1]
    for found in shown:
        if found.number == change.board:
            return found
    why = " on the pages that were asked for" if pages else f": the last is {last}"
    raise NotFoundError(f"There is no board {change.board}{why}.")


def _with_change(
    source: Source, whole: Findings, old: Found[Any] | None, reader: Options, change: Options
) -> Findings:
    size = (old.puzzle.width, old.puzzle.height) if old and old.lattice else None
    if change.corners or change.size not in (None, size):
        if any(found.lattice is None for found in whole.puzzles):
            raise UsageError("The corners and size are for pictures. Give --set or --grid.")
        page = (old and old.page) or (change.page or [1])[0]
        lattice = old and old.lattice
        corners = change.corners or tuple(map(tuple, lattice.corners.tolist() if lattice else ()))
        placing = replace(reader, corners=corners, size=change.size, page=range(page, page + 1))
        (new,) = find_puzzles(source, replace(placing, grid=change.grid, set=change.set)).puzzles
    else:
        assert old
        (new,) = mended(Findings([old]), change).puzzles
    if old:
        new = replace(new, number=old.number)
        return replace(whole, puzzles=[new if found is old else found for found in whole.puzzles])
    number = max((found.number for found in whole.puzzles), default=0) + 1
    puzzles = sorted([*whole.puzzles, replace(new, number=number)], key=lambda f: f.page or 1)
    return Findings(puzzles)


def _stored(found: Found[Any]) -> dict[str, Any]:
    board = kind_of(found).tasks["read"](found, Options()).board
    return with_mesh(board, found).to_dict()
