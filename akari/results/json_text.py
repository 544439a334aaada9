"""Our own JSON as text: one result, or a line for each of several inputs."""

import json
import re

from akari.encode.chaos.as_json import decoded
from akari.errors import BadTextError, TooLargeError
from akari.limits import MAX_READING_CHARACTERS
from akari.results.result import Result

_FILLER = re.compile(r"(?:[\ufeff\s\x1a]++|(?:```|//)[^\r\n]*+)*+")  # with fences and comments
_OWN_KEY = re.compile(r'"(boards|grid)"\s{0,9}:')


def is_result(text: str) -> bool:
    """Whether a text is meant as a result or as {"grid": rows}, even if it is malformed."""
    return text.startswith("{", _next_value(text, 0)) and bool(_OWN_KEY.search(text))


def results_in(text: str) -> tuple[Result, ...]:
    if len(text) > MAX_READING_CHARACTERS:
        raise TooLargeError(
            f"The JSON is over the limit of {MAX_READING_CHARACTERS:,} characters. Split it."
        )
    results, position, decoder = [], 0, json.JSONDecoder()
    while (start := _next_value(text, position)) < len(text):
        data, position = decoded(decoder, text, start)
        if not isinstance(data, dict):
            raise BadTextError('The JSON must be an object, with "boards" or a "grid".')
        results.append(Result.from_dict(data))
    if not results:
        raise BadTextError("The JSON is blank. Give what an earlier command printed.")
    return tuple(results)


def _next_value(text: str, position: int) -> int:
    filler = _FILLER.match(text, position)
    assert filler
    return filler.end()
