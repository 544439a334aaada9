"""A kept reading: the boards of an earlier result, used as they stand. No picture is read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from akari import option_values, unsure
from akari.encode.board import Cell, parsed_cell
from akari.errors import BadTextError, NotFoundError, UsageError
from akari.found import CellCorrection, CellDoubt, Findings, Found
from akari.kinds import KIND_NAMES, kind_named, kind_of, kinds
from akari.limits import MAX_PICTURE_SIDE_CELLS
from akari.mend import chosen, numbered
from akari.options import Options
from akari.result_json import results_in
from akari.sources import Source

if TYPE_CHECKING:
    from akari.vision.lattice import Lattice
    from akari.vision.page import Pixels

Json = Mapping[str, Any]

WAS_UNSURE = unsure.Reason("edge", "It was unsure when it was first read.")
"""For JSON that has `sure` but no reasons, as version 0.1.0 wrote it."""
WAS_INCOMPLETE = "When this was first read, something that looks like a board was left out."


def find_in_json(text: str, options: Options) -> Findings:
    """As an input, a result stands for its grids alone, as if they were typed."""
    boards = [board for result in results_in(text) for board in _boards(result)]
    if not boards:
        raise BadTextError("The JSON holds no board. Give that of an input that could be read.")
    puzzles = []
    for place, board in enumerate(boards, 1):
        with _naming_board(place):
            puzzles.append(replace(_puzzle(board, options), pictured=None))
    doubted = [n for n, board in enumerate(boards, 1) if board.get("sure") is False]
    warning = "Board {} came from an unsure reading, and is taken as it stands."
    return Findings(puzzles, list(map(warning.format, doubted)))


def find_in_reading(source: Source, picture: bytes | Pixels | None, options: Options) -> Findings:
    """The boards of `options.reading` that were asked for, with their doubts and places."""
    assert options.reading
    is_upload = picture is not None and bool(PurePath(source.name).suffix)
    result, warnings = result_for(source, options.reading, bool(source.path) or is_upload)
    try:
        boards, puzzles = _boards(result), []
        for place, board in enumerate(boards, 1):
            with _naming_board(place):
                found = _with_doubts(_puzzle(board, options), board)
                puzzles.append(found if picture is None else _placed(found, board))
    except BadTextError as error:
        raise UsageError(f"The reading is not valid. {error}") from None
    if not puzzles:
        raise UsageError("The reading holds no board. Give the JSON of an answer that has one.")
    puzzles = [replace(f, number=n) for f, n in zip(puzzles, _numbers(boards), strict=True)]
    if picture is not None:
        _check_pages(picture, max(found.page or 1 for found in puzzles))
    complete = result.get("complete") is not False
    findings = Findings(puzzles, warnings + [WAS_INCOMPLETE] * (not complete), complete)
    return chosen(_on_pages(findings, options), options.board)


def _on_pages(findings: Findings, options: Options) -> Findings:
    """Boards count within the pages, as in a picture, unless the board asked for is past them."""
    pages = options.page
    shown = [found for found in findings.puzzles if pages is None or (found.page or 1) in pages]
    if not shown:
        raise NotFoundError("The reading has no board on the pages that were asked for.")
    within = replace(findings, puzzles=shown)
    keeps_numbers = len(shown) == len(findings.puzzles) or (options.board or 0) > len(shown)
    return within if keeps_numbers else numbered(within)


def result_for(source: Source, results: Sequence[Json], is_file: bool) -> tuple[Json, list[str]]:
    """The result with this input's path, or else its name; a warning if it is another file's."""
    name = PurePath(source.name).name
    alike = [result for result in results if PurePath(str(result.get("source"))).name == name]
    alike = [result for result in alike if result.get("source") == source.name] or alike
    if len(alike) == 1:
        return alike[0], []
    if len(results) > 1:
        raise UsageError(
            f"The reading holds {len(results)} results, of which {len(alike)} have this input's "
            "name. Give only its own."
        )
    other = PurePath(str(results[0].get("source", "")))
    is_other = is_file and bool(other.suffix)
    return results[0], [f"The reading was made from {other.name:.80}, not this file."] * is_other


@contextmanager
def _naming_board(place: int) -> Iterator[None]:
    try:
        yield
    except BadTextError as error:
        raise BadTextError(f"Board {place}: {error}") from None


def _boards(result: Json) -> list[Json]:
    """A board by itself stands for a result of one."""
    return _objects(result, "boards") if "boards" in result else [result]


def _objects(holder: Json, name: str) -> list[Json]:
    items = holder.get(name) or []
    if not isinstance(items, list | tuple) or not all(isinstance(i, Mapping) for i in items):
        raise BadTextError(f'"{name}" must be a list of objects.')
    return list(items)


def _puzzle(board: Json, options: Options) -> Found[Any]:
    if board.get("kind") not in (None, *KIND_NAMES):
        raise BadTextError(f'"kind" must be one of {", ".join(KIND_NAMES)}.')
    possible = [kind_named(board["kind"])] if board.get("kind") else kinds()
    for kind in possible:
        if board.get(kind.json_key) is not None:
            return kind.from_json(board, options)
    wanted = " or ".join(f'"{kind.json_key}"' for kind in possible)
    raise BadTextError(f"It has no {wanted}.")


def _numbers(boards: Sequence[Json]) -> Sequence[int]:
    """Their own numbers, unless an edit has left some without one, or two alike."""
    numbers = [board["number"] for board in boards if _counts(board.get("number"))]
    return numbers if len(set(numbers)) == len(boards) else range(1, len(boards) + 1)


def _counts(value: object) -> bool:
    return type(value) is int and value >= 1


def _with_doubts(found: Found[Any], board: Json) -> Found[Any]:
    doubts = tuple(
        CellDoubt(_cell(found, each), _word(each, "read"), _word(each, "or"), _confidence(each))
        for each in _objects(board, "doubts")
    )
    corrections = tuple(
        CellCorrection(_cell(found, each), _word(each, "seen"), _word(each, "used"))
        for each in _objects(board, "corrections")
    )
    found = replace(found, doubts=doubts, corrections=corrections, unsure=_reasons(board, doubts))
    return kind_of(found).mend(found, {})


def _reasons(board: Json, doubts: Sequence[CellDoubt]) -> tuple[unsure.Reason, ...]:
    codes = board.get("unsure")
    if codes is None and board.get("sure") is False and not doubts:
        return (WAS_UNSURE,)
    known = list(unsure.REASONS)
    if not isinstance(codes, list | tuple | None) or any(c not in known for c in codes or ()):
        raise BadTextError(f'"unsure" must be a list of some of: {", ".join(known)}.')
    reasons = [unsure.REASONS[code] for code in codes or ()]
    return tuple(dict.fromkeys(reasons + [unsure.DOUBTS] * bool(doubts)))


def _cell(found: Found[Any], note: Json) -> Cell:
    cell = parsed_cell(note.get("cell"))
    if cell is None or cell[0] >= found.puzzle.height or cell[1] >= found.puzzle.width:
        raise BadTextError(f"{note.get('cell')!r:.30}, a doubt or correction, is no cell of it.")
    return cell


def _word(note: Json, name: str) -> str:
    word = note.get(name)
    if not isinstance(word, str) or not word.isprintable():
        raise BadTextError(f'The note on {note["cell"]} needs "{name}", as a string.')
    return word


def _confidence(doubt: Json) -> float:
    share = doubt.get("confidence", 0.5)
    if not isinstance(share, int | float) or not 0 <= share <= 1:
        raise BadTextError(f'The "confidence" at {doubt["cell"]} must be a number from 0 to 1.')
    return float(share)


def _placed(found: Found[Any], board: Json) -> Found[Any]:
    page = 1 if board.get("page") is None else board["page"]
    if not _counts(page):
        raise BadTextError('"page" must be a whole number from 1.')
    rows, cols = found.puzzle.height, found.puzzle.width
    if max(rows, cols) > MAX_PICTURE_SIDE_CELLS:
        side = MAX_PICTURE_SIDE_CELLS
        raise BadTextError(f"It is over {side}x{side} cells, the limit for a picture.")
    try:
        return replace(found, page=page, lattice=_lattice(board, rows, cols))
    except (TypeError, ValueError, OverflowError):
        raise BadTextError(
            'To lie on the picture it needs "corners", four of [x, y], or a "mesh", rows of them.'
        ) from None


def _lattice(board: Json, rows: int, cols: int) -> Lattice:
    import numpy as np  # a reading of a text must not pay for these

    from akari.vision.lattice import Lattice

    if board.get("mesh") is None:
        return Lattice.from_corners(option_values.corners(board.get("corners")), rows, cols)
    points = np.array(board["mesh"], float)
    if points.shape[2:] != (2,) or not np.abs(points).max() < option_values.MAX_COORDINATE:
        raise ValueError
    mesh = Lattice(points.astype(np.float32))
    corners = option_values.corners(mesh.corners.tolist())
    # A grid that has gained or lost a row since is laid evenly over the same outline.
    fits = (mesh.rows, mesh.cols) == (rows, cols)
    return mesh if fits else Lattice.from_corners(corners, rows, cols)


def _check_pages(picture: bytes | Pixels, last: int) -> None:
    from akari.vision.load.document import open_document

    with closing(open_document(picture)) as document:
        count = len(document)
    if last > count:
        raise UsageError(
            f"The reading has a board on page {last}, but the input ends at page {count}. "
            "Give the reading of this input."
        )
