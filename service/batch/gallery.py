"""index.html: one file, with its data, style and script inside, so that it opens from a disk."""

import base64
import hashlib
import json
import os
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from urllib.parse import quote

from akari.service.batch.folder import RESUME, Folder
from akari.service.batch.record import NO_BOARD, Record
from akari.service.batch.table import Json, Row, spelled_out
from akari.service.shell.messages import shell_words

MAX_SHOWN_CELLS = 10_000  # a larger grid would swamp its card, and is in results.jsonl
MAX_PREFILLED_DOUBTS = 8
_ANY_CORNERS = ["--corners", "X,Y,X,Y,X,Y,X,Y"]

Card = dict[str, object]


class Gallery:
    """Its commands are for the folder that this run was started in."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._here = folder, os.getcwd()  # noqa: PTH109
        self._cards: list[str] = []
        self._inputs = self._boards = 0

    def add(self, record: Record, result: Json, rows: Sequence[Row]) -> None:
        file = self._folder.locate(record.path) if record.path and not record.replaced else ""
        is_there = os.path.isfile(file)  # noqa: PTH113 (for speed, as below)
        is_named = os.path.normpath(os.path.join(self._here, record.source)) == file  # noqa: PTH118
        name = is_there and shell_words(_argument(record.source if is_named else file))
        shared: Card = {
            "name": spelled_out(record.source),
            "overlay": _link(record.overlay),
            "input": is_there and _link(record.path),
            "gone": record.path and not is_there,
            "taken": record.taken,
            "checked": record.task == "check",
        }
        is_paged = bool(rows) and (rows[-1].board["page"] not in (None, 1) or bool(record.pages))
        cards = [_of_board(row, len(rows) > 1, is_paged) for row in rows]
        for page, picture in record.pages.items():
            adding = ["--page", page] * bool(rows) + _ANY_CORNERS
            card = {"outcome": NO_BOARD, "summary": "No puzzle was found.", "picture": picture}
            cards.append((card | {"place": rows and f"page {page}"}, adding))
        if not cards:
            card = {"outcome": record.outcome, "summary": spelled_out(result["summary"])}
            cards.append((dict(card), _ANY_CORNERS if record.outcome == NO_BOARD else []))
        for own, options in cards:
            command = name and options and f"{name} {shell_words(*options)}"
            shown = {k: v for k, v in (shared | own | {"correct": command}).items() if v}
            self._cards.append(_json(shown))
        self._inputs, self._boards = self._inputs + 1, self._boards + len(rows)

    def page(self, waiting: int) -> bytes:
        about = f"{_counted(self._boards, 'board')} from {_counted(self._inputs, 'input')}"
        if waiting:
            about += f", with {waiting:,} to do. If the run has stopped: {RESUME.lower()}"
        batch = {"about": about, "folder": shell_words(_argument(str(self._folder.path)))}
        page, style, script = (
            (files(__package__) / "page" / name).read_text(encoding="utf-8")
            for name in ("index.html", "gallery.css", "gallery.js")
        )
        script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        parts = {"style": style, "script": script, "script_hash": script_hash}
        cards = ",\n".join(self._cards)
        return Template(page).substitute(parts, batch=_json(batch), cards=cards).encode()


def as_typed(board: Json) -> str:
    """The puzzle and the player's work, as `--grid` takes them."""
    if grid := board.get("grid"):
        return "\n".join(grid)
    if progress := board.get("progress"):
        return json.dumps({"puzzle": board["puzzle"], "progress": progress})
    return json.dumps(board["puzzle"])


def _of_board(row: Row, is_one_of_several: bool, is_paged: bool) -> tuple[Card, list[str]]:
    """Its card, and the options that correct it."""
    board, facts, grid = row.board, row.facts, as_typed(row.board)
    number = str(board["number"]) if is_one_of_several or board["number"] > 1 else ""
    place = [f"page {board['page']}"] * is_paged + [f"board {number}"] * bool(number)
    card: Card = {
        "outcome": facts.outcome,
        "place": ", ".join(place),
        "size": row.size,
        "summary": facts.summary + (f" Code: {board['code']}." if board.get("code") else ""),
        "warnings": spelled_out(" ".join(row.warnings)),
        "score": board["score"],
        "puzzle": facts.puzzle,
        "difficulty": facts.difficulty,
        "corrected": facts.corrected,
        "picture": _link(facts.picture),
        "strip": facts.strip,
    }
    if len(grid) > MAX_SHOWN_CELLS:
        return card, []
    options = ["--board", number] * bool(number) + _correction(board, grid)
    return card | {"grid": grid, "play": facts.link}, options


def _correction(board: Json, grid: str) -> list[str]:
    """Filled in with the reading as it is, so that it confirms what the user does not edit."""
    doubts = [doubt for doubt in board["doubts"] if doubt["matters"]]
    only_cells = set(board["unsure"]) <= {"doubts", "hidden"} and (board["sure"] or doubts)
    if board.get("grid") and only_cells and len(doubts) <= MAX_PREFILLED_DOUBTS:
        return ["--set", ",".join(f"{d['cell']}={d['read']}" for d in doubts) or f"r1c1={grid[0]}"]
    return ["--grid", grid.replace("\n", "/")]


def _argument(name: str) -> str:
    return "./" * name.startswith("-") + spelled_out(name)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _link(path: str | None) -> str:
    return quote(os.fsencode(path or ""))


def _json(value: object) -> str:
    return json.dumps(value).replace("<", "\\u003c")
