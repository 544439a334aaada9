"""The boards in a text, whatever their kinds. A plain grid imports none of the other readers."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from akari.encode.formats import read_boards
from akari.errors import BadTextError
from akari.inputs.earlier import as_read
from akari.kinds import KINDS
from akari.limits import MAX_FREE_TEXT_CHARACTERS, MAX_JSON_CHARACTERS
from akari.options import Options
from akari.results.board import numbered
from akari.results.json_text import is_result, results_in
from akari.results.notes import Note
from akari.results.result import Result
from akari.source import Source, as_text

_OPENING = re.compile(r'^[ \t]*\{(?=\s*"[^"\n]*"\s*:)', re.MULTILINE)  # not a title in braces
_TWO_ROWS = re.compile(r"^([ \t]*[.#0-4?*x]{2,}[ \t\r]*(\n|\Z)){2}", re.MULTILINE)


def boards_in_text(source: Source, options: Options) -> Result:
    assert isinstance(source.content, bytes | str)
    text = as_text(source.content)
    result = _in_results(text) if is_result(text) else _in_puzzles(text, options)
    sizes = {(board.width, board.height) for board in result.boards}
    if options.corners or (options.size and sizes != {options.size}):
        note = Note("ignored", "The corners and size are ignored: they are for pictures.")
        return replace(result, notes=[*result.notes, note])
    return result


def _in_results(text: str) -> Result:
    """Without their pictures the boards lie nowhere, but their doubts remain."""
    results = results_in(text)
    boards = [replace(board, page=None, corners=None) for each in results for board in each.boards]
    if not boards:
        raise BadTextError("The JSON holds no board. Give that of an input that could be read.")
    return as_read(Result(boards=boards, complete=all(each.complete for each in results)))


def _in_puzzles(text: str, options: Options) -> Result:
    if len(text) > min(MAX_FREE_TEXT_CHARACTERS, MAX_JSON_CHARACTERS):
        from akari.encode.formats.long_text import check_length

        check_length(text)
    boards, notes = [], []
    parts = [] if options.kind else _parts_of_a_mix(text)
    if not (parts or options.kind) and _TWO_ROWS.search(text) and _is_chaos_link(text):
        raise BadTextError("There is a grid beside a Chaos Construction's link. Give each alone.")
    for part in parts or [slice(0, None)]:
        name = options.kind or next(name for name in KINDS if KINDS[name].claims(text[part]))
        try:
            result = KINDS[name].from_text(text[part], options)
        except BadTextError as error:
            line = text.count("\n", 0, part.start) + 1
            raise error.labelled(f"Counting from line {line}: " * bool(parts)) from None
        boards += result.boards
        notes += result.notes
    return Result(boards=numbered(boards), notes=notes)


def _is_chaos_link(text: str) -> bool:
    return "{" not in text and KINDS["chaos"].claims(text)


def _parts_of_a_mix(text: str) -> list[slice]:
    """`read` writes a book of both kinds as grids or links, with JSON between them."""
    if "{" not in text or not (objects := _json_objects(text)):
        return []
    if not all('"size"' in text[each] for each in objects):
        return []  # a saved web page has JSON too
    starts, stops = [0, *(each.stop for each in objects)], [*(each.start for each in objects), None]
    others = [gap for gap in map(slice, starts, stops) if _holds_an_akari(text[gap])]
    return sorted(objects + others, key=lambda part: part.start) if others else []


def _json_objects(text: str) -> list[slice]:
    """Empty if one is malformed or there is too much, which the reader of JSON then says."""
    decoder, position, objects = json.JSONDecoder(), 0, []
    while opening := _OPENING.search(text, position):
        if len(text) - opening.start() > MAX_JSON_CHARACTERS:
            return []
        try:
            _, position = decoder.raw_decode(text, opening.end() - 1)
        except (ValueError, RecursionError):
            return []
        objects.append(slice(opening.start(), position))
    return objects


def _holds_an_akari(text: str) -> bool:
    """A board in any format, or rows with a slip in them. Anything else beside JSON is a title."""
    with suppress(BadTextError):
        if any(min(board.height, board.width) > 1 for board in read_boards(text)):
            return True
    return bool(_TWO_ROWS.search(text))
