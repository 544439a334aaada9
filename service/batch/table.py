"""For spreadsheets: results.csv has a row an input, and boards.csv a row a board."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from akari.results import size_of
from akari.service.batch.boards import Row, rows_by_input
from akari.service.batch.record import Record

COLUMNS = (
    *("source", "outcome", "boards", "size", "status", "verdict"),
    *("sure", "error", "message", "overlay", "kind", "code"),
)
BOARD_COLUMNS = (
    *("source", "page", "board", "kind", "size", "outcome", "sure", "status", "verdict"),
    *("right", "wrong", "missing", "key", "same_as", "same_as_board", "corrected"),
    *("summary", "warnings", "code", "link", "text"),
)
MAX_CELL_CHARACTERS = 32_767  # Excel spills a longer cell over the next rows
_FORMULA_STARTS = ("=", "+", "-", "@")


def of_inputs(records: Iterable[Record]) -> Iterator[bytes]:
    yield _header(COLUMNS)
    yield from map(row, records)


def of_boards(records: Iterable[Record]) -> Iterator[bytes]:
    yield _header(BOARD_COLUMNS)
    yield from (_board_row(each) for _, rows in rows_by_input(records) for each in rows)


def row(record: Record) -> bytes:
    boards = record.boards
    return _line(
        [
            record.source,
            record.outcome,
            len(boards),
            " ".join(record.sizes),
            " ".join(board["status"] or "" for board in boards).strip(),
            " ".join(board["verdict"] or "" for board in boards).strip(),
            " ".join("yes" if board["sure"] else "no" for board in boards),
            (record.answer["error"] or {}).get("code", ""),
            record.message,
            record.stamp.overlay or "",
            " ".join(board["kind"] for board in boards),
            " ".join(record.codes),
        ]
    )


def _board_row(row: Row) -> bytes:
    board, score = row.board, row.board.get("score") or {}
    return _line(
        [
            row.record.source,
            board["page"] or "",
            row.number,
            board["kind"],
            size_of(board),
            row.outcome,
            "yes" if board["sure"] else "no",
            board["status"] or "",
            board["verdict"] or "",
            *(score.get(name, "") for name in ("right", "wrong", "missing")),
            board.get("key") or "",
            *((row.original.source, row.original.number) if row.is_repeat else ("", "")),
            "yes" if row.record.stamp.corrected else "no",
            row.summary,
            row.warnings,
            board.get("code") or "",
            *(t if len(t) < MAX_CELL_CHARACTERS else "" for t in (row.link, board.get("text", ""))),
        ]
    )


def _header(columns: Iterable[str]) -> bytes:
    return codecs.BOM_UTF8 + _line(columns)  # without the mark, Excel misreads every accent


def _line(cells: Iterable[str | int]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(
        _as_text(cell) if isinstance(cell, str) else cell for cell in cells
    )
    return text.getvalue().encode(errors="backslashreplace")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    plain = unicodedata.normalize("NFKC", cell)  # a full-width = starts one too
    risky = plain.lstrip().startswith(_FORMULA_STARTS) or plain.startswith(("\t", "\r"))
    return f"'{cell}" if risky else cell
