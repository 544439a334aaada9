"""Tell titles and remarks from rows. A row with a slip in it must stay, and get its error."""

import re

from akari.encode.formats.decode import UNKNOWN_LETTER
from akari.limits import MAX_TEXT_SIDE_CELLS

SEPARATORS = ",;\t|"
PADDING = ' "' + SEPARATORS
MAX_LINE_CHARACTERS = 8 * MAX_TEXT_SIDE_CELLS  # room for quotes and padding around each cell

_CELL = re.compile("[-._#*?]")
_LETTER = re.compile(rf"[^\W\d_]|{UNKNOWN_LETTER}")
_LETTER_OF_NO_GRID = re.compile(rf"[^\W\d_xXoLWB]|{UNKNOWN_LETTER}")
_HEADING = re.compile(
    r"```|~~~|={3}|//\s|sep=|no\.? ?\d|\d{4}-\d\d-\d\d\b|[\[({]\w+[\])}]$"
    r"|(?P<frame>[-_#*.])(?P=frame)++ ?[^-_#*.]*?[^\W\d_xolwb].* (?P=frame)++$"  # -- Daily --
    r"|[-_#*]{2,}+ ?[^\W\d_xolwb][^\W\d_]{2}",  # ***Daily
    re.IGNORECASE,
)
_ROW_LIKE = re.compile(r"[#?*0-4x]*\.[#?*0-4x]*\.|[#?*0-4x]*\.\S*$|(\S[ ,;\t|])+\S$")
_RULE = re.compile(r"-{3,}")

Line = tuple[int, str]
"""A line's number, from 1, and its text."""


def is_title(line: str) -> bool:
    line = line[:MAX_LINE_CHARACTERS].strip(PADDING)
    if _HEADING.match(line):
        return True
    if _ROW_LIKE.match(line) or len(_LETTER_OF_NO_GRID.findall(line)) < 2:
        return False
    return len(_LETTER.findall(line)) > len(_CELL.findall(line))


def without_titles(text: str) -> tuple[list[Line], int | None]:
    """Every line, with titles and their rules made blank; and the first title between two rows."""
    typed = text.split("\n")
    rows = ["", *(line.strip() for line in typed), ""]  # so that an index is a line's number
    titles = {number for number, row in enumerate(rows) if row and is_title(row)}
    for number in sorted(titles):
        row, above = rows[number], rows[number - 1]
        is_like_above = number - 1 not in titles and len(row) == len(above) and _CELL.search(row)
        if is_like_above and not _HEADING.match(row):
            titles.remove(number)
            continue
        for step in (-1, 1):
            rule, beyond = rows[number + step], rows[(number + 2 * step) % len(rows)]
            if _RULE.fullmatch(rule) and (len(beyond) != len(rule) or "." in beyond):
                titles.add(number + step)
    kept = ["" if number in titles else row.strip(PADDING) for number, row in enumerate(rows)]
    between = (number for number in sorted(titles) if kept[number - 1] and kept[number + 1])
    lines = [(number, "" if number in titles else line) for number, line in enumerate(typed, 1)]
    return lines, next(between, None)
