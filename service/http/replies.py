"""A result in the format that was asked for, with its outcome in headers."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, takewhile
from urllib.parse import quote

import mimeparse

from akari import BoardResult, Result
from akari.results.mistakes import folded
from akari.service.grids import lines_of

MEDIA_TYPES = {
    "json": "application/json",
    "png": "image/png",
    "jpg": "image/jpeg",
    "pdf": "application/pdf",
    "text": "text/plain",
}
"""By `format`. Of two that are wanted equally, the earlier is given."""
MAX_NOTES_BYTES = 2000  # nginx allows all the headers of an answer 4 KB
RESULT_HEADERS = {
    "Akari-Status": "Each board's `status`, with commas between; `null` where it has none.",
    "Akari-Verdict": "Each board's `verdict`, in the same way.",
    "Akari-Sure": "For each board, `true` or `false`.",
    "Akari-Summary": "The `summary`, percent-encoded.",
    "Akari-Notes": "The warnings, mistakes and hints, a line each, percent-encoded. Cut at 2 KB.",
}
PAGE_HEADERS = {
    "Akari-Pages": "How many pages the file has.",
    "Akari-Page-Size": "The page's width and height in the units of `corners`, such as `595,842`.",
}


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str
    headers: Mapping[str, str] = field(default_factory=dict)


def format_accepted(accept: str) -> str:
    """The format that an `Accept` header prefers."""
    formats = {media: name for name, media in reversed(MEDIA_TYPES.items())}
    with suppress(ValueError):  # a malformed header states no preference
        return formats.get(mimeparse.best_match(formats, accept.lower()), "json")
    return "json"


def reply_of(result: Result, format: str, overlay: bool) -> Reply:
    if format == "json":  # it says all this itself, and a long book's headers can trouble a proxy
        return Reply(json.dumps(result.to_dict()).encode(), MEDIA_TYPES[format])
    if format == "text":
        body = _as_text(result).encode(errors="replace")
    else:
        body = result.render(format, overlay=overlay)
    # Without this, the docs page shows a PDF's bytes as text.
    download = (
        {"Content-Disposition": 'attachment; filename="akari.pdf"'} if format == "pdf" else {}
    )
    return Reply(body, MEDIA_TYPES[format], _headers(result) | download)


def _as_text(result: Result) -> str:
    """Paragraphs: the summary, each board with what is said of it, and the warnings."""
    paragraphs = [result.summary]
    for board in result.boards:
        grid = board.text or "\n".join(lines_of(board))
        paragraphs += [grid, "\n".join(_messages(board, len(result.boards) > 1))]
    paragraphs.append("\n".join(f"Warning: {warning}" for warning in result.warnings))
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _messages(board: BoardResult, among_others: bool) -> list[str]:
    label = f"Board {board.number}: " * among_others
    messages = [step.message for step in board.steps]
    for item, rules in folded(board.mistakes):
        messages.append(item.message)
        messages += [f"  {link.message}" for link in item.why if item.links > 1]
        messages += [f"  {rule.message}" for rule in rules]
    return [label + message for message in messages]


def _headers(result: Result) -> dict[str, str]:
    boards = result.boards
    messages = [line for board in boards for line in _messages(board, len(boards) > 1)]
    return {
        "Akari-Status": _words(board.status for board in boards),
        "Akari-Verdict": _words(board.verdict for board in boards),
        "Akari-Sure": _words(json.dumps(board.sure) for board in boards),
        "Akari-Summary": quote(result.summary, errors="replace"),
        "Akari-Notes": _cut("\n".join([*result.warnings, *messages])),
    }


def _words(words: Iterable[str | None]) -> str:
    return ",".join(word or "null" for word in words)


def _cut(text: str) -> str:
    """Percent-encoded, and cut between two characters."""
    pieces = (quote(character, errors="replace") for character in text)
    fitting = list(takewhile(lambda head: len(head) <= MAX_NOTES_BYTES, accumulate(pieces)))
    return "".join(fitting[-1:]) + "..." * (len(fitting) < len(text))
