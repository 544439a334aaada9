"""Refuse a text that is over a limit by its length and its start, before anything reads it all."""

import re

from akari.encode.formats import signs
from akari.encode.formats.tidy import LINE_ENDS, tidy
from akari.errors import TooLargeError
from akari.limits import MAX_FREE_TEXT_CHARACTERS, MAX_JSON_CHARACTERS, MAX_TEXT_LINES

HEAD_CHARACTERS = 64_000
LEAST_PUZZLE_SHARE = 0.5  # of the head; the rest may be titles

_JSON_LIST = re.compile(r'\[\s*([\[{"]|-?[0-9.]+\s*,)')
_ROW = re.compile(r'[-.#?*_xXoOLWB0-4/ \t,;|"]*')


def check_length(text: str) -> None:
    """Only grids, links and the files of puzzle programs may be long. Raises TooLargeError."""
    others = sum(map(text.count, LINE_ENDS.replace("\r", "")))
    if max(text.count("\n"), text.count("\r") - text.count("\r\r\n")) + others > MAX_TEXT_LINES:
        raise TooLargeError(f"The text is over the limit of {MAX_TEXT_LINES:,} lines. Split it.")
    head = tidy(text[:HEAD_CHARACTERS]).lstrip()
    if signs.JSON_OPENING.match(head) or _JSON_LIST.match(head):
        if len(text) > MAX_JSON_CHARACTERS:
            raise TooLargeError(
                f"The JSON is over the limit of {MAX_JSON_CHARACTERS:,} characters. Split it."
            )
    elif len(text) > MAX_FREE_TEXT_CHARACTERS and not (
        _is_mostly_puzzles(head) or _is_puzzle_page(text)
    ):
        raise TooLargeError(
            f"The text is over {MAX_FREE_TEXT_CHARACTERS:,} characters, the limit for one that "
            "does not start with grids or puzzle links. Copy the puzzle into a file of its own."
        )


def _is_puzzle_page(text: str) -> bool:
    """A saved web page may have its puzzle far down."""
    return bool(re.match(r"\s*<", text) and signs.document_format(text))


def _is_mostly_puzzles(head: str) -> bool:
    lines = [line for line in map(str.strip, head.split("\n")) if line]
    if signs.document_format(head) or any(
        signs.starts_triples(lines[at : at + 3]) for at in range(len(lines))
    ):
        return True
    puzzles = (
        line
        for line in lines
        if _ROW.fullmatch(line) or signs.links_in(line) or signs.is_bare_task(line)
    )
    return sum(map(len, puzzles)) >= LEAST_PUZZLE_SHARE * sum(map(len, lines))
