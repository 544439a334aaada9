"""index.html: one file, with its data, style and script inside, so that it opens from a disk."""

import base64
import hashlib
import json
import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template
from urllib.parse import quote

from akari import NoBoardError
from akari.results import size_of
from akari.service.batch.boards import Row, as_typed, rows_by_input
from akari.service.batch.folder import Folder
from akari.service.batch.listing import is_file
from akari.service.batch.record import Record

MAX_SHOWN_CELLS = 10_000  # a larger grid would swamp its card, and is in results.jsonl
MAX_PREFILLED_DOUBTS = 8
GROUPS = {
    "unsure": "the reading needs a look. Compare the grid with the picture, and correct it.",
    "failed": "the input could not be read.",
    "unmatched": "the board is none of the key's puzzles.",
    "timeout": "the solver ran out of time.",
    "none": "the puzzle has no solution.",
    "mistakes": "the player's work has mistakes.",
    "multiple": "the puzzle has several solutions.",
    "incomplete": "the player's work is right so far, but not finished.",
    "solved": "the puzzle has one solution or, in a check, the player has solved it.",
    NoBoardError.code: "no puzzle was found in the picture.",
}
"""The tables' words in the gallery's order, with what they mean."""

Card = dict[str, object]
_ROWS = "<!--rows-->"


def gallery(records: Iterable[Record], folder: Folder, waiting: int = 0) -> Iterator[bytes]:
    """`waiting` inputs have no result yet, since the run was stopped."""
    before, after = _frame().split(_ROWS)
    yield before.encode()
    inputs = boards = 0
    for record, rows in rows_by_input(records):
        cards = [_of_board(row, folder) for row in rows] or [_of_failure(record, folder)]
        shared = _of_input(record, folder)
        for place, card in enumerate(cards):
            shown = {name: value for name, value in (shared | card).items() if value}
            yield ((",\n" if inputs or place else "") + _json(shown)).encode()
        inputs, boards = inputs + 1, boards + len(rows)
    about = f"{_counted(boards, 'board')} from {_counted(inputs, 'input')}"
    if waiting:
        about += f". Stopped with {waiting:,} to do: the same command goes on from here."
    yield after.replace("<!--about-->", _json({"about": about, "outcomes": GROUPS})).encode()


def _frame() -> str:
    page, style, script = (
        (files(__package__) / "page" / name).read_text(encoding="utf-8")
        for name in ("index.html", "gallery.css", "gallery.js")
    )
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(page).substitute(style=style, script=script, script_hash=script_hash)


def _of_input(record: Record, folder: Folder) -> Card:
    file = _file(record, folder)
    return {
        "name": _legible(record.source),
        "overlay": _link(record.stamp.overlay),
        "input": _link(file and folder.way_to(file)),
        "corrected": record.stamp.corrected,
    }


def _of_board(row: Row, folder: Folder) -> Card:
    board, boards = row.board, row.record.boards
    place = [f"board {row.number}"] * (len(boards) > 1 or row.number > 1)
    place += [f"page {board['page']}"] * (boards[-1]["page"] not in (None, 1))
    grid = as_typed(board)
    card: Card = {
        "outcome": row.outcome,
        "place": ", ".join(place),
        "size": size_of(board),
        "summary": row.summary + (f" Code: {board['code']}." if board.get("code") else ""),
        "warnings": _legible(row.warnings),
        "puzzle": row.original.index + 1,
        "picture": _link(row.picture),
    }
    if len(grid) <= MAX_SHOWN_CELLS:
        command = _command(row.record, folder, *_correction(row, grid))
        card |= {"grid": grid, "play": row.link, "command": command}
    return card


def _of_failure(record: Record, folder: Folder) -> Card:
    if record.answer["error"]["code"] != NoBoardError.code:
        return {"outcome": "failed", "summary": _legible(record.message)}
    command = _command(record, folder, "--corners", "X,Y,X,Y,X,Y,X,Y")
    return {"outcome": NoBoardError.code, "summary": "No puzzle was found.", "command": command}


def _correction(row: Row, grid: str) -> list[str]:
    """Filled in with the reading as it is, so that it confirms what the user does not edit."""
    board = row.board
    which = ["--board", str(row.number)] * (len(row.record.boards) > 1 or row.number > 1)
    doubts = [f"{doubt['cell']}={doubt['read']}" for doubt in board["doubts"]]
    only_cells = set(board.get("unsure", ())) <= {"doubts", "hidden"} and (board["sure"] or doubts)
    if board.get("grid") and only_cells and len(doubts) <= MAX_PREFILLED_DOUBTS:
        return [*which, "--set", ",".join(doubts) or f"r1c1={grid[0]}"]
    return [*which, "--grid", grid.replace("\n", "/")]


def _command(record: Record, folder: Folder, *options: str) -> str:
    """For the folder that this run was started in."""
    file = _file(record, folder)
    if file is None:
        return ""
    same = is_file(record.source) and os.path.samefile(record.source, file)  # noqa: PTH121
    names = [str(folder.path), record.source if same else file]
    words = ["akari", "correct", *(f"./{n}" if n.startswith("-") else n for n in names), *options]
    return _legible(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _file(record: Record, folder: Folder) -> str | None:
    file = folder.locate(record.stamp.path, record.source)
    return file if is_file(file) else None


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _legible(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _link(path: str | None) -> str:
    return quote(os.fsencode(path or ""))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
