"""From a typed or exported text to blocks of rows, a character a cell, in any dialect.

It sets aside titles, size lines, indentation and separators, and leaves the symbols as they are.
Other solvers' files have size lines, and spaces for open cells; spreadsheets have empty fields.
"""

import csv
import re
from typing import NamedTuple

from akari.encode.formats import grid
from akari.encode.formats.parsed import too_large
from akari.encode.formats.titles import (
    MAX_LINE_CHARACTERS,
    PADDING,
    SEPARATORS,
    Line,
    without_titles,
)
from akari.errors import BadTextError
from akari.limits import MAX_TEXT_SIDE_CELLS

BLANK = " "
"""An open cell that is written as a space, or as an empty field of a spreadsheet."""

_SIZE = re.compile(r"([0-9]{1,9})(?:(?: ?[xX] ?|[\s,;]+)([0-9]{1,9}))?")


class Row(NamedTuple):
    place: str
    cells: str


class Layout(NamedTuple):
    blocks: list[list[Row]]
    warnings: list[str]
    has_blanks: bool = False
    """Whether a space in a row is a cell, and not a slip."""


def lay_out(text: str) -> Layout:
    lines, between_rows = without_titles(text)
    warnings: list[str] = []
    filled = [line for _, line in lines if line.strip(PADDING)]
    if not filled:
        raise BadTextError(
            "There is no puzzle in this text. Give a puzzle link or game ID, or write a grid a "
            f"row a line. {grid.LEGEND}"
        )
    body = "\n".join(filled[1:] if _stated_size(filled[0]) else filled)
    separator = max((each for each in SEPARATORS if each in body), key=body.count, default="")
    if _has_blank_cells(body, separator):
        if between_rows:
            raise BadTextError(f"Line {between_rows} has words among the cells. Mend or delete it.")
        return Layout([_board_with_blanks(lines, separator, warnings)], warnings, has_blanks=True)
    if between_rows:
        warnings.append(
            f"Line {between_rows} is taken as a title between two boards. If it is a row, mend it."
        )
    blocks = [_board(paragraph, warnings) for paragraph in _paragraphs(lines)]
    if len(blocks) > 1 and separator and any(separator in line.strip() for line in filled):
        warnings.append(
            f"Empty rows are taken to part the sheet into {len(blocks)} boards. "
            "If it is one board, delete them, or write . for each open cell."
        )
    return Layout(blocks, warnings)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """A blank line ends one, unless it follows a size that nobody would mean as a row."""
    blocks: list[list[Line]] = [[]]
    for number, line in lines:
        last = blocks[-1]
        if line.strip(PADDING):
            last.append((number, line))
        elif last and not (len(last) == 1 and min(_stated_size(last[0][1]) or [0]) > 1):
            blocks.append([])
    return [block for block in blocks if block]


def _board(lines: list[Line], warnings: list[str]) -> list[Row]:
    """Formats differ on whether a size line has the width or the height first, so either fits."""
    (number, first), *rest = lines
    if not (rest and (size := _stated_size(first))):
        return _rows(lines)
    below, as_row = _rows(rest), _without_separators(first)
    width, height = len(below[0].cells), len(below)
    could_be_row = len(as_row) == width and grid.is_one_line_grid(as_row.lower())
    if sorted(size) == sorted((width, height)) and not (could_be_row and first.strip().isdigit()):
        if could_be_row:
            warnings.append(
                f"Line {number} is taken as the size. If it is a row, write the grid with no "
                "spaces, and name the format text."
            )
        return below
    if could_be_row or any(len(row.cells) != width for row in below):
        return _rows(lines)
    raise BadTextError(
        f"Line {number}, {first.strip()!r:.30}, is neither a row of {width} cells nor the size "
        f"of the {width}x{height} grid under it. Mend the line, or add the missing rows."
    )


def _rows(lines: list[Line]) -> list[Row]:
    rows: list[Row] = []
    for number, line in lines:
        for part in grid.rows_in(line.strip(PADDING)):
            place = f"Row {len(rows) + 1}" if grid.ROW_END in line else f"Line {number}"
            rows.append(Row(place, _without_separators(part)))
        if len(rows) > MAX_TEXT_SIDE_CELLS:
            raise too_large()
    return rows


def _without_separators(row: str) -> str:
    if len(row := row.strip(PADDING)) > MAX_LINE_CHARACTERS:
        raise too_large()
    cells = re.split(r"[ \"]*[,;\t|][ \"]*| +", row)
    return "".join(cells) if all(len(cell) == 1 for cell in cells) else row


def _stated_size(line: str) -> tuple[int, int] | None:
    match = _SIZE.fullmatch(line.replace('"', "").strip(PADDING))
    return (int(match[1]), int(match[2] or match[1])) if match else None


def _has_blank_cells(body: str, separator: str) -> bool:
    """Where nothing else stands for an open cell, gaps do, unless they only part the cells."""
    if re.search(f"[-._{grid.ROW_END}]", body):
        return False
    if separator:
        return bool(re.search(rf'(^|[{separator}]) *("")?([{separator}]|$)', body, re.MULTILINE))
    rows = [line.strip() for line in body.split("\n")]
    has_floor = any(symbol in body for symbol in "*oL") or ("W" in body and "B" in body)
    if BLANK not in "".join(rows):
        return BLANK in body and not has_floor and len(set(map(len, rows))) > 1
    return not (has_floor and all(re.fullmatch(r"\S( \S)*", row) for row in rows))


def _board_with_blanks(lines: list[Line], separator: str, warnings: list[str]) -> list[Row]:
    """The whole text is one board, since an empty line may be a row of open cells."""
    if len(lines) > 2 * MAX_TEXT_SIDE_CELLS or any(len(t) > MAX_LINE_CHARACTERS for _, t in lines):
        raise too_large()
    every = [Row(f"Line {number}", _fields(line, separator)) for number, line in lines]
    number, first = next(line for line in lines if line[1].strip(PADDING))
    rows, width = _without_margins(every[number:])
    if sorted(_stated_size(first) or []) != sorted((width, len(rows))) or not rows:
        rows, width = _without_margins(every)
    short = [row.place for row in rows if len(row.cells) < width]
    warnings.append(
        f"{'Empty fields' if separator else 'Spaces'} are taken as open cells, which makes the "
        f"board {width}x{len(rows)}. "
        + (f"{short[0]} is short, and is filled up with open cells. " if short else "")
        + "If that is wrong, write . for each open cell."
    )
    return [Row(row.place, row.cells.ljust(width)) for row in rows]


def _without_margins(rows: list[Row]) -> tuple[list[Row], int]:
    """With their width. A blank line above or below the board is a row only if it is as wide."""
    width = max((len(row.cells) for row in rows), default=0)
    inside = [i for i, row in enumerate(rows) if row.cells.strip() or 0 < len(row.cells) == width]
    return (rows[inside[0] : inside[-1] + 1] if inside else []), width


def _fields(line: str, separator: str) -> str:
    if not separator or not line:
        return line
    fields = [cell.strip() or BLANK for cell in next(csv.reader([line], delimiter=separator))]
    return "".join(fields) if all(len(cell) == 1 for cell in fields) else line
