"""What a person should know beside an answer. Programs and doors go by the code, not the words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from akari.results.to_json import JsonObject, about

NoteCode = Literal[
    "unsure", "corrected", "other-rules", "grid-size", "grid-omits-bulbs", "ocr",
    "missed-board", "blank-page", "bad-page", "too-large",
    "several-solutions", "out-of-time", "repairs-out-of-time", "no-repair", "no-forced-step",
    "crosses", "unmatched", "key-unsure",
    "text", "guessed-format", "not-written", "ignored", "other-file", "other",
]  # fmt: skip


@dataclass(frozen=True)
class Note(JsonObject):
    """One of the `warnings`, as data."""

    code: NoteCode
    message: str
    board: int | None = field(default=None, metadata=about("Its board's `number`."))
    page: int | None = None
    cells: list[str] = field(default_factory=list)


def notes_from(code: NoteCode, messages: Iterable[str], page: int | None = None) -> list[Note]:
    return [Note(code, message, page=page) for message in messages]
