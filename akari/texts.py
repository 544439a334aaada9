"""The puzzles in a text, whatever their kinds. A plain grid imports none of the other readers."""

import json
import re
from contextlib import suppress

from akari.encode.formats import read_boards
from akari.errors import BadTextError, NotFoundError
from akari.found import Findings
from akari.kinds import kind_named, kinds
from akari.limits import MAX_FREE_TEXT_CHARACTERS, MAX_JSON_CHARACTERS
from akari.options import Options
from akari.result_json import is_result

_OPENING = re.compile(r"^[ \t]*\{", re.MULTILINE)
_TWO_ROWS = re.compile(r"^([ \t]*[.#0-4?*x]{2,}[ \t\r]*(\n|\Z)){2}", re.MULTILINE)


def find_in_text(text: str, options: Options) -> Findings:
    if options.page and options.page[-1] != 1:
        raise NotFoundError(f"There is no page {options.page[-1]}: a text has one page.")
    if is_result(text):
        from akari.kept import find_in_json

        return find_in_json(text, options)
    if len(text) > min(MAX_FREE_TEXT_CHARACTERS, MAX_JSON_CHARACTERS):
        from akari.encode.formats.long_text import check_length

        check_length(text)
    if options.kind:
        return kind_named(options.kind).find_in_text(text, options)
    if not (parts := _parts_of_a_mix(text)):
        return _of_one_kind(text, options)
    findings = Findings([])
    for part in parts:
        try:
            findings += _of_one_kind(text[part], options)
        except BadTextError as error:
            line = text.count("\n", 0, part.start) + 1
            raise BadTextError(f"Counting from line {line}: {error}") from None
    return findings


def _of_one_kind(text: str, options: Options) -> Findings:
    return next(kind for kind in kinds() if kind.claims(text)).find_in_text(text, options)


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
