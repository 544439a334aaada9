"""results.csv: a row an input, for spreadsheets."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from akari.service.batch.record import Record

COLUMNS = (
    *("source", "outcome", "boards", "size", "status", "verdict"),
    *("sure", "error", "message", "overlay", "kind", "code"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def whole(records: Iterable[Record]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _line(COLUMNS)  # without the mark, Excel misreads every accent
    yield from map(row, records)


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
