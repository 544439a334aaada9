"""index.html: one file, with its data, style and script inside, so that it opens from a disk."""

import base64
import hashlib
import json
import os
import textwrap
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from akari.service.batch.record import OUTCOMES, Record

MAX_MESSAGE_CHARACTERS = 400
_ROWS = "<!--rows-->"


def gallery(records: Iterable[Record], folder: Path, task: str, total: int) -> Iterator[bytes]:
    before, after = _frame(task, total).split(_ROWS)
    yield before.encode()
    real_folder = os.path.realpath(folder)
    for number, record in enumerate(records):
        yield ((",\n" if number else "") + _json(_row(record, real_folder))).encode()
    yield after.encode()


def _frame(task: str, total: int) -> str:
    page, style, script = (
        (files(__package__) / "page" / name).read_text(encoding="utf-8")
        for name in ("index.html", "gallery.css", "gallery.js")
    )
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        about=_json({"task": task, "total": total, "outcomes": OUTCOMES}),
    )


def _row(record: Record, folder: str) -> dict[str, str]:
    message = " ".join([*(f"Code: {code}." for code in record.codes), record.message]).strip()
    if len(message) > MAX_MESSAGE_CHARACTERS:
        message = textwrap.shorten(message, MAX_MESSAGE_CHARACTERS, placeholder=" …")
    sizes = record.sizes
    row = {
        "name": record.source.encode(errors="backslashreplace").decode(),
        "outcome": record.outcome,
        "size": f"{len(record.boards)} boards" if len(record.boards) > 1 else "".join(sizes),
        "message": message,
        "overlay": _link(record.stamp.overlay),
        "preview": _link(record.stamp.preview),
        "input": _link(_way_to(record.source, folder)),
    }
    return {name: value for name, value in row.items() if value}


def _way_to(source: str, folder: str) -> str | None:
    if not os.path.isfile(source):  # noqa: PTH113 (Path's test fails on a very long grid)
        return None
    try:
        return os.path.relpath(source, folder).replace(os.sep, "/")
    except ValueError:  # on another drive
        return None


def _link(path: str | None) -> str:
    return quote(os.fsencode(path or ""))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
