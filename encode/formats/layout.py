"""From a typed or exported text to blocks of rows, a character a cell, in any dialect.

It sets aside titles, size lines, indentation and separators, and leaves the symbols as they are.
"""

import csv
import re
from dataclasses import dataclass, field

from akari.encode.formats import grid
from akari.encode.formats.decode import UNKNOWN_LETTER
from akari.encode.formats.parsed import too_large
from akari.errors import BadTextError
from akari.limits import MAX_TEXT_SIDE_CELLS

BLANK = " "
"""An open cell that is written as a space, or as an empty field of a spreadsheet."""
SEPARATORS = ",;\t|"
MAX_LINE_CHARACTERS = 8 * MAX_TEXT_SIDE_CELLS  # room for quotes and padding around each cell

_OPEN_SYMBOL = re.compile("[-._]")
_CELL_SYMBOL = re.compile("[-._#*?]")
_LETTER = re.compile(rf"[^\W\d_]|{UNKNOWN_LETTER}")
_FOREIGN_LETTER = re.compile(rf"[^\W\d_xXoLWB]|{UNKNOWN_LETTER}")
_HEADING = re.compile(r"(```|~~~|={3}|//\s|sep=|no\.? ?\d|\d{4}-\d\d-\d\d\b)", re.IGNORECASE)
_ROW_LIKE = re.compile(r"[#?*0-4x]*\.[#?*0-4x]*\.|[#?*0-4x]*\.\S*$|(\S[ ,;\t|])+\S$")
_SIZE = re.compile(r"([0-9]{1,9})(?:(?: ?[xX] ?|[\s,;]+)([0-9]{1,9}))?")
_PADDING = ' "' + SEPARATORS


@dataclass(frozen=True)
class Row:
    place: str
    cells: str


@dataclass
class Layout:
    blocks: list[list[Row]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    has_blanks: bool = False
    """Whether a space in a row is a cell, and not a slip."""


Line = tuple[int, str]
"""A line's number, from 1, and its text."""


def is_prose(line: str) -> bool:
    """Whether a line is a title or a remark. A row with a slip in it is neither."""
    line = line[:MAX_LINE_CHARACTERS].strip(_PADDING)
    if _HEADING.match(line):
        return True
    if _ROW_LIKE.match(line):
        return False
    letters = len(_LETTER.findall(line))
    return len(_FOREIGN_LETTER.findall(line)) >= 2 and letters > len(_CELL_SYMBOL.findall(line))


def lay_out(text: str) -> Layout:
    lines = _without_prose(text.split("\n"))
    filled = [line for _, line in lines if line.strip(_PADDING)]
    if not filled:
        raise BadTextError(
            "There is no puzzle in this text. Give a puzzle link or game ID, or write a grid a "
            f"row a line. {grid.LEGEND}"
        )
    layout = Layout(warnings=_titles_between_rows(text, lines))
    body = "\n".join(filled[1:] if _stated_size(filled[0]) else filled)
    if _has_blank_cells(body):
        _add_board_with_blanks(layout, lines, _separator(body))
        return layout
    stated: Line | None = None
    for block in _paragraphs(lines):
        if stated is None and len(block) == 1 and _cannot_be_a_row(block[0][1]):
            stated = block[0]  # a size, with a blank line under it
        else:
            _add_board(layout, [stated, *block] if stated else block)
            stated = None
    if stated:
        _add_board(layout, [stated])
    if len(layout.blocks) > 1 and any(_separator(line.strip()) for line in filled):
        layout.warnings.append(
            f"Empty rows are taken to part the sheet into {len(layout.blocks)} boards. "
            "If it is one board, delete them, or write . for each open cell."
        )
    return layout


def _without_prose(typed: list[str]) -> list[Line]:
    """Titles and their underlines made blank. Words that could be a board's last row are kept."""
    prose = [is_prose(line) for line in typed]
    rows = [line.strip() for line in typed]
    for at in range(1, len(rows)):
        above, below = rows[at - 1], "".join(rows[at + 1 : at + 2])
        if prose[at - 1]:
            ruled = len(rows[at]) > 2 and not rows[at].strip("-")
            prose[at] |= ruled and (len(below) != len(rows[at]) or "." in below)
        elif prose[at] and len(rows[at]) == len(above) and _CELL_SYMBOL.search(rows[at]):
            prose[at] = bool(_HEADING.match(rows[at]))
    return [(at + 1, "" if prose[at] else line) for at, line in enumerate(typed)]


def _titles_between_rows(text: str, lines: list[Line]) -> list[str]:
    """Words with a row right above and below may be a title, or a row that went wrong."""
    threes = zip(lines, text.split("\n")[1:], lines[1:], lines[2:], strict=False)
    for (_, above), typed, (number, kept), (_, below) in threes:
        if typed != kept and above.strip(_PADDING) and below.strip(_PADDING):
            return [
                f"Line {number} is taken as a title between two boards. If it is a row, mend it."
            ]
    return []


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = [[]]
    for number, line in lines:
        if line.strip(_PADDING):
            blocks[-1].append((number, line))
        elif blocks[-1]:
            blocks.append([])
        if len(blocks[-1]) > MAX_TEXT_SIDE_CELLS + 1:
            raise too_large()
    return [block for block in blocks if block]


def _add_board(layout: Layout, block: list[Line]) -> None:
    if len(block) > 1 and _stated_size(block[0][1]):
        below = _rows(block[1:])
        if _is_size_line(layout, block[0], below):
            layout.blocks.append(below)
            return
    layout.blocks.append(_rows(block))


def _rows(block: list[Line]) -> list[Row]:
    rows: list[Row] = []
    for number, line in block:
        line = line.strip(_PADDING)
        for part in grid.rows_in(line):
            place = f"Row {len(rows) + 1}" if grid.ROW_END in line else f"Line {number}"
            rows.append(Row(place, _without_separators(part.strip(_PADDING))))
        if len(rows) > MAX_TEXT_SIDE_CELLS:
            raise too_large()
    return rows


def _without_separators(row: str) -> str:
    if len(row) > MAX_LINE_CHARACTERS:
        raise too_large()
    cells = re.split(r"[ \"]*[,;\t|][ \"]*| +", row)
    return "".join(cells) if all(len(cell) == 1 for cell in cells) else row


def _stated_size(line: str) -> tuple[int, int] | None:
    match = _SIZE.fullmatch(line.replace('"', "").strip(_PADDING))
    return (int(match[1]), int(match[2] or match[1])) if match else None


def _cannot_be_a_row(line: str) -> bool:
    """Whether it is a size that nobody would mean as a board of one row."""
    size = _stated_size(line)
    return size is not None and min(size) > 1


def _is_size_line(layout: Layout, line: Line, below: list[Row]) -> bool:
    """Formats differ on whether width or height comes first, so either order fits."""
    number, text = line
    width, height = len(below[0].cells), len(below)
    as_row = _without_separators(text.strip(_PADDING))
    could_be_row = len(as_row) == width and grid.is_one_line_grid(as_row.lower())
    if _stated_size(text) not in ((width, height), (height, width)):
        if could_be_row or any(len(row.cells) != width for row in below):
            return False
        raise BadTextError(
            f"Line {number}, {text.strip()!r:.30}, is neither a row of {width} cells nor the size "
            f"of the {width}x{height} grid under it. Mend the line, or add the missing rows."
        )
    if could_be_row and as_row == text.strip() and as_row.isdigit():
        return False
    if could_be_row:
        layout.warnings.append(
            f"Line {number} is taken as the size. If it is a row, write the grid with no spaces "
            "and use --from text."
        )
    return True


def _has_blank_cells(body: str) -> bool:
    """Where nothing else stands for an open cell, gaps do, unless they only part the cells."""
    if _OPEN_SYMBOL.search(body) or grid.ROW_END in body:
        return False
    if any(separator in body for separator in SEPARATORS):
        return any(re.search(rf'(^|[{s}]) *("")?([{s}]|$)', body, re.M) for s in _separator(body))
    rows = [line.strip() for line in body.split("\n")]
    is_even = len(set(map(len, rows))) == 1
    is_spaced_out = all(not row[1::2].strip() and BLANK not in row[::2] for row in rows)
    has_floor = any(symbol in body for symbol in "*oL") or ("W" in body and "B" in body)
    if BLANK not in "".join(rows):
        return BLANK in body and not (is_even or has_floor)
    return not (is_spaced_out and has_floor)


def _separator(body: str) -> str:
    """The one that parts the cells of a spreadsheet, or nothing."""
    commonest = max(SEPARATORS, key=body.count)
    return commonest if commonest in body else ""


def _add_board_with_blanks(layout: Layout, lines: list[Line], separator: str) -> None:
    """The whole text is one board, since an empty line may be a row of open cells."""
    if len(lines) > 2 * MAX_TEXT_SIDE_CELLS or any(len(t) > MAX_LINE_CHARACTERS for _, t in lines):
        raise too_large()
    rows = [Row(f"Line {number}", _fields(line, separator)) for number, line in lines]
    number, first = next(line for line in lines if line[1].strip(_PADDING))
    below = _without_margins(rows[number:])
    sides = (_width(below), len(below))
    rows = (
        below if below and _stated_size(first) in (sides, sides[::-1]) else _without_margins(rows)
    )
    width = _width(rows)
    short = [row.place for row in rows if len(row.cells) < width]
    gaps = "Empty fields" if separator else "Spaces"
    layout.warnings.append(
        f"{gaps} are taken as open cells, which makes the board {width}x{len(rows)}. "
        + (f"{short[0]} is short, and is filled up with open cells. " if short else "")
        + "If that is wrong, write . for each open cell."
    )
    layout.has_blanks = True
    layout.blocks.append([Row(row.place, row.cells.ljust(width)) for row in rows])


def _width(rows: list[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _without_margins(rows: list[Row]) -> list[Row]:
    """A blank line above or below the board is a row only if it has the board's full width."""
    width = _width(rows)
    inside = [i for i, row in enumerate(rows) if row.cells.strip() or 0 < len(row.cells) == width]
    return rows[inside[0] : inside[-1] + 1] if inside else []


def _fields(line: str, separator: str) -> str:
    if not separator or not line:
        return line
    fields = [cell.strip() or BLANK for cell in next(csv.reader([line], delimiter=separator))]
    return "".join(fields) if all(len(cell) == 1 for cell in fields) else line
