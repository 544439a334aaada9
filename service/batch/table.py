"""For spreadsheets: results.csv has a row an input, and boards.csv a row a board."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from akari.service.batch.record import BoardFacts, Record

Json = Mapping[str, Any]

COLUMNS = (
    *("source", "outcome", "boards", "size", "status", "verdict"),
    *("sure", "error", "message", "overlay", "kind", "code"),
)
BOARD_COLUMNS = (
    *("source", "page", "board", "kind", "size", "outcome", "sure", "status", "verdict"),
    *("right", "wrong", "missing", "key", "same_as", "same_as_board", "corrected"),
    *("summary", "warnings", "code", "link", "text", "taken", "puzzle", "difficulty"),
)
REPLACED = "This is of an earlier file: another has since taken its name."
MAX_CELL_CHARACTERS = 32_767  # Excel spills a longer cell over the next rows
_FORMULA_STARTS = ("=", "+", "-", "@")
# Controls, line and paragraph ends, marks that turn the writing round, and bytes that are not UTF-8
_UNSEEN = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Row(NamedTuple):
    """One board, as boards.csv and the gallery both show it."""

    board: Json
    facts: BoardFacts
    size: str
    warnings: list[str]


def rows_of(record: Record, result: Json) -> list[Row]:
    notes: dict[int | None, list[str]] = {None: [REPLACED] * record.replaced}
    for note in result["notes"]:
        notes.setdefault(note["board"], []).append(note["message"])
    return [  # those on the whole input go with its first board
        Row(board, facts, _size(board), notes.pop(None, []) + notes.get(board["number"], []))
        for board, facts in zip(result["boards"], record.boards, strict=True)
    ]


def spelled_out(text: str) -> str:
    """With what cannot be seen or typed as an escape. `akari correct` takes a name so spelled."""
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], text)


class Tables:
    def __init__(self) -> None:
        self._inputs, self._boards = _Table(COLUMNS), _Table(BOARD_COLUMNS)
        self.inputs, self.boards = self._inputs.encoded, self._boards.encoded
        self._firsts: dict[str, tuple[str, int]] = {}

    def add(self, record: Record, result: Json, rows: Sequence[Row]) -> None:
        source, boards = _as_text(record.source), result["boards"]
        mistakes = [
            m["message"] for board in boards for m in board["mistakes"] if not m.get("from")
        ]
        message = result["summary"] if record.error else " ".join(result["warnings"] + mistakes)
        self._inputs.add(
            (
                source,
                "failed" if record.error else record.outcome,
                len(boards),
                " ".join(row.size for row in rows),
                " ".join(board["status"] or "" for board in boards).strip(),
                " ".join(board["verdict"] or "" for board in boards).strip(),
                " ".join("yes" if board["sure"] else "no" for board in boards),
                record.error or "",
                _as_text(message),
                _as_text(record.overlay or ""),
                " ".join(board["kind"] for board in boards),
                " ".join(board["code"] for board in boards if board.get("code")),
            )
        )
        for board, facts, size, warnings in rows:
            score, same_as = board["score"] or {}, self._firsts.get(facts.puzzle, ("", ""))
            self._firsts.setdefault(facts.puzzle, (source, board["number"]))
            link, text = facts.link or "", board.get("text", "")
            self._boards.add(
                (
                    source,
                    board["page"] or "",
                    board["number"],
                    board["kind"],
                    size,
                    facts.outcome,
                    "yes" if board["sure"] else "no",
                    board["status"] or "",
                    board["verdict"] or "",
                    score.get("right", ""),
                    score.get("wrong", ""),
                    score.get("missing", ""),
                    board.get("key") or "",
                    *same_as,
                    "yes" if facts.corrected else "no",
                    facts.summary,
                    _as_text(" ".join(warnings)),
                    board.get("code") or "",
                    link if len(link) < MAX_CELL_CHARACTERS else "",
                    _no_formula(text) if len(text) < MAX_CELL_CHARACTERS else "",
                    record.taken or "",
                    facts.puzzle,
                    facts.difficulty or "",
                )
            )


class _Table:
    def __init__(self, columns: Iterable[str]) -> None:
        self._text = io.StringIO()
        self.add = csv.writer(self._text, quoting=csv.QUOTE_NONNUMERIC).writerow
        self.add(columns)

    def encoded(self) -> bytes:
        """Without the byte order mark, Excel misreads every accent."""
        return self._text.getvalue().encode("utf-8-sig", "backslashreplace")


def _size(board: Json) -> str:
    if grid := board.get("grid"):
        return f"{len(grid[0])}x{len(grid)}"
    return "{size}x{size}".format_map(board["puzzle"])


def _as_text(cell: str) -> str:
    return cell and _no_formula(spelled_out(cell))


def _no_formula(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running it. A full-width = starts a formula too."""
    is_risky = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_risky else cell
