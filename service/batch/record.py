"""One line of results.jsonl: what `--json` prints, and under "batch" what a later run needs."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import PurePath
from typing import Any, Self

from akari import UsageError
from akari.results import size_of

FORMAT_VERSION = 2

OUTCOMES = {
    "failed": "failed",
    "unsure": "unsure",
    "unmatched": "not in the key",
    "timeout": "out of time",
    "none": "no solution",
    "mistakes": "mistakes",
    "multiple": "several solutions",
    "incomplete": "unfinished",
    "solved": "solved",
}
"""With their words, those that most need a look first. An input has its worst board's."""

_ON_A_BOARD = re.compile(r"Board \d+: ")
_OVERLAY_OF_FORMAT_1 = re.compile(r"(.*)-(?:solved|checked)(?:-\d+)?\.\w+", re.DOTALL)


@dataclass(frozen=True)
class Stamp:
    fingerprint: str | None
    """None if the next run should try again."""
    exit: int
    overlay: str | None = None
    overlay_digest: str = ""
    preview: str | None = None
    """A small copy of the overlay. Only a result that was made in format 1 has one."""
    pictures: list[str] = field(default_factory=list)
    """Each board alone."""
    path: str | None = None
    """The way from the folder to the input, if that is a file."""
    relative: str | None = None
    """What the overlay is named after."""
    content: str | None = None
    """The input's digest."""
    settings: str | None = None
    """The name under which the task and options are stored."""
    corrected: bool = False

    @property
    def small_pictures(self) -> list[str]:
        return [*self.pictures, self.preview] if self.preview else self.pictures


@dataclass(frozen=True)
class Record:
    answer: dict[str, Any]
    stamp: Stamp

    @classmethod
    def parse(cls, line: bytes) -> Self | None:
        """None for a line that is torn or damaged."""
        try:
            answer = json.loads(line)
            record = cls(answer, Stamp(**_migrated(answer.pop("batch"))))
            overlay = PurePath(record.stamp.overlay or "")
            whole = line.endswith(b"\n") and isinstance(answer["source"], str) and record.outcome
        except (ValueError, TypeError, KeyError, AttributeError):
            return None
        return record if whole and not overlay.anchor and ".." not in overlay.parts else None

    def line(self) -> bytes:
        batch = {"version": FORMAT_VERSION, **asdict(self.stamp)}
        return json.dumps({**self.answer, "batch": batch}).encode() + b"\n"

    @property
    def source(self) -> str:
        return str(self.answer["source"])

    @property
    def boards(self) -> list[dict[str, Any]]:
        return list(self.answer["boards"])

    @property
    def outcome(self) -> str:
        if self.answer["error"]:
            return "failed"
        return min(map(outcome_of, self.boards), key=list(OUTCOMES).index)

    @property
    def message(self) -> str:
        if error := self.answer["error"]:
            return str(error["message"])
        mistakes = [mistake["message"] for board in self.boards for mistake in board["mistakes"]]
        return " ".join([*self.answer["warnings"], *mistakes])

    def warnings_on(self, number: int | None) -> list[str]:
        """Those on the board of that number; with None, on an input of several as a whole."""
        warnings = self.answer["warnings"]
        if len(self.answer["boards"]) < 2:
            return list(warnings) if number else []
        if number is None:
            return [warning for warning in warnings if not _ON_A_BOARD.match(warning)]
        label = f"Board {number}: "
        return [warning.removeprefix(label) for warning in warnings if warning.startswith(label)]

    @property
    def sizes(self) -> Sequence[str]:
        return list(map(size_of, self.boards))

    @property
    def codes(self) -> Sequence[str]:
        return [board["code"] for board in self.boards if board.get("code")]


def outcome_of(board: Mapping[str, Any]) -> str:
    if not board["sure"]:
        return "unsure"
    if "key" in board and board["key"] is None:
        return "unmatched"
    outcome = board["verdict"] or board["status"]
    return str(outcome) if outcome in OUTCOMES else "solved"


def _migrated(fields: dict[str, Any]) -> dict[str, Any]:
    """The "batch" of any format as today's. Format 1 knew nothing of the input but its name."""
    version = fields.pop("version")
    if version > FORMAT_VERSION:
        raise UsageError(
            f"These results are in format {version}, from a newer akari; this one reads format "
            f"{FORMAT_VERSION}. Upgrade akari-vision, or give -o another folder."
        )
    if version == 1 and (named := _OVERLAY_OF_FORMAT_1.fullmatch(fields.get("overlay") or "")):
        fields["relative"] = named[1]
    return fields
