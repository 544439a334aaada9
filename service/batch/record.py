"""One line of results.jsonl: what `--json` prints, and under "batch" what a later run needs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import PurePath
from typing import Any, Self

from akari import NoBoardError
from akari.options import Task

FORMAT_VERSION = 3
NO_BOARD, PRINTED_ANSWER = NoBoardError.code, "printed-answer"
OUTCOMES = {
    "unsure": "unsure",
    "failed": "failed",
    "unmatched": "not in the key",
    "timeout": "out of time",
    "none": "no solution",
    "mistakes": "mistakes",
    "multiple": "several solutions",
    "incomplete": "unfinished",
    "solved": "solved",
    NO_BOARD: "no puzzle",
    PRINTED_ANSWER: "printed answers",
}
"""With their words, those that most need a look first. An input has its worst board's."""
_SHOWN_OF_A_BOARD = {
    *("kind", "number", "page", "sure", "unsure", "doubts"),
    *("status", "verdict", "score", "mistakes"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardFacts:
    """What the tables and the gallery show beside a board's JSON. It is worked out once."""

    outcome: str
    summary: str
    puzzle: str
    """An id of the walls and clues, alike at any quarter turn."""
    difficulty: str | None
    link: str | None
    corrected: bool = False
    picture: str | None = None
    strip: str | None = None
    """A picture of the page above the board, where a pupil writes a name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    # The result stays text until it is asked for: parsed, it takes five times the memory.
    line: str = ""
    source: str = ""
    error: str | None = None
    complete: bool = True

    # The keys of "batch". Files are named by their paths in the folder.
    id: str = ""
    """A later line with the same id takes this one's place."""
    task: Task = "solve"
    settings: str | None = None
    fingerprint: str | None = None
    """Of all that decided the result. None if the next run should try again."""
    exit: int = 0
    path: str | None = None
    """The way from the folder to the input, if that is a file."""
    replaced: bool = False
    """Another file has since taken that path."""
    relative: str = ""
    """What the overlay is named after."""
    content: str | None = None
    """The digest of the input's bytes."""
    pixels: str | None = None
    """The digest of what a picture shows, which outlasts a change to its metadata."""
    correction: str | None = None
    """The digest of the correction that it was made with."""
    taken: str | None = None
    overlay: str | None = None
    overlay_digest: str = ""
    meshes: str | None = None
    boards: Sequence[BoardFacts] = ()
    pages: Mapping[str, str] = field(default_factory=dict)
    """By its number, a picture of each page on which no board was found."""

    @classmethod
    def loaded(cls, line: str, data: Mapping[str, Any]) -> Self:
        """From a line and its JSON. Raises what a wrong shape raises."""
        batch, error = dict(data["batch"]), data["error"] and data["error"]["code"]
        del batch["version"]
        batch["boards"] = [BoardFacts(**facts) for facts in batch["boards"]]
        complete = data.get("complete", True)
        record = cls(line=line, source=data["source"], error=error, complete=complete, **batch)
        boards = [b for b in data["boards"] if b.keys() >= _SHOWN_OF_A_BOARD and b["number"] > 0]
        if len(boards) != len(record.boards) or not data.keys() >= {"notes", "warnings", "summary"}:
            raise ValueError("an edit has taken out what the tables need")
        return record

    def changed(self, result: Mapping[str, Any] | None = None, **changes: Any) -> Self:
        """With a line that says so."""
        new, result = replace(self, **changes), result or self.result
        batch = {"version": FORMAT_VERSION} | {name: getattr(new, name) for name in _BATCH_KEYS}
        line = json.dumps({**result, "batch": batch}, default=asdict)
        return self.loaded(line, json.loads(line))

    @property
    def result(self) -> dict[str, Any]:
        result: dict[str, Any] = json.loads(self.line)
        del result["batch"]
        return result

    @property
    def outcome(self) -> str:
        if self.error:
            return NO_BOARD if self.error == NO_BOARD else "failed"
        return min((board.outcome for board in self.boards), key=list(OUTCOMES).index)

    @property
    def place(self) -> str:
        return self.path or self.source

    @property
    def name(self) -> str:
        return PurePath(self.source).name

    @property
    def previews(self) -> list[str]:
        pictures = (name for board in self.boards for name in (board.picture, board.strip))
        return [name for name in (self.meshes, *pictures, *self.pages.values()) if name]


_OF_THE_RESULT = ("line", "source", "error", "complete")
_BATCH_KEYS = [each.name for each in fields(Record) if each.name not in _OF_THE_RESULT]
