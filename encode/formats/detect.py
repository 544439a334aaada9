"""Work out the format of a text, and hand it to that format's reader."""

import re
from importlib import import_module
from itertools import filterfalse, islice

from akari.encode.board import Board
from akari.encode.formats import READERS, dialects, grid, signs
from akari.encode.formats.other_sites import why_unreadable
from akari.encode.formats.parsed import Claim, Parsed, Size
from akari.encode.formats.tidy import tidy
from akari.encode.formats.titles import is_title
from akari.errors import BadTextError, TooLargeError
from akari.limits import MAX_TEXT_CELLS, MAX_TEXT_LINKS

_GRID_ROW = re.compile(r"[-.#?*_xXoL0-4 \t]*")
_RULE = re.compile(r"[-_*\s]*")


def read_any(text: str, format: str | None, size: Size | None) -> Parsed:
    text = tidy(text)
    if not text.strip():
        raise grid.blank()
    if format in dialects.DIALECTS:
        return dialects.read(text, format)
    if format in signs.LINK_FORMATS:
        found = [link for line in text.split("\n") for _, link in signs.links_in(line)]
        return _read_links([(format, link) for link in found or [text.strip()]])
    if format := format or signs.document_format(text):
        return _read_as(format, text, size)
    try:
        return _read_unmarked(text, size)
    except BadTextError as error:
        raise BadTextError(reason) if (reason := _other_site(text)) else error from None


def _other_site(text: str) -> str | None:
    """A link to a site that cannot be read is the trouble only if it is all that there is."""
    lines = [line for line in text.split("\n") if line.strip() and not why_unreadable(line)]
    is_alone = all(is_title(line) and not signs.links_in(line) for line in lines)
    return why_unreadable(text) if is_alone else None


def _read_unmarked(text: str, size: Size | None) -> Parsed:
    """A text with no header holds links, a task string, triples or grids, perhaps among titles."""
    lines = text.split("\n")
    found = [signs.links_in(line) for line in lines]
    if links := [link for in_line in found for link in in_line]:
        rest = ["" if in_line else line for line, in_line in zip(lines, found, strict=True)]
        if sum(bool(_GRID_ROW.fullmatch(line)) and not _RULE.fullmatch(line) for line in rest) < 2:
            return _read_links(links)
        parsed = dialects.read("\n".join(rest), None)
        parsed.guesses.append(
            "The text has a grid and a link. The grid is read; "
            f"for the link, name the format {links[0][0]}."
        )
        return parsed
    words = [word for line in lines if (word := line.strip())]
    if signs.is_bare_task(words[-1]) and all(map(is_title, words[:-1])):
        return _read_as("task", words[-1], size)
    if signs.starts_triples(list(islice(filterfalse(is_title, words), 3))):
        return _read_as("text-triples", text)
    return dialects.read(text, None)


def _read_as(format: str, text: str, size: Size | None = None) -> Parsed:
    reader = import_module(f"akari.encode.formats.{READERS[format]}")
    parsed: Parsed = reader.read(text, size) if format == "task" else reader.read(text)
    return parsed


def _read_links(links: list[tuple[str, str]]) -> Parsed:
    if len(links) > MAX_TEXT_LINKS:
        raise TooLargeError(f"The text is over the limit of {MAX_TEXT_LINKS:,} links. Split it.")
    boards: list[Board] = []
    warnings = []
    claims: dict[int, Claim] = {}
    cells = 0
    for number, (format, link) in enumerate(links, 1):
        label = f"Link {number}: " if len(links) > 1 else ""
        try:
            parsed = _read_as(format, link)
        except BadTextError as error:
            raise error.labelled(label) from None
        claims |= {len(boards) + index: claim for index, claim in parsed.claims.items()}
        boards += parsed.boards
        warnings += [label + warning for warning in parsed.warnings]
        cells += sum(board.width * board.height for board in parsed.boards)
        if cells > MAX_TEXT_CELLS:  # a link of 16 characters can stand for a million cells
            raise TooLargeError(f"The links are over the limit of {MAX_TEXT_CELLS:,} cells in all.")
    return Parsed(links[0][0], boards, warnings, claims=claims)
