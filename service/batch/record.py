"""One line of results.jsonl: what `--json` prints, and under "batch" what a later run needs."""

import json
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any, Self

from akari import UsageError
from akari.results import size_of

FORMAT_VERSION = 1

OUTCOMES = {
    "failed": "failed",
    "unsure": "unsure",
    "timeout": "out of time",
    "none": "no solution",
    "mistakes": "mistakes",
    "multiple": "several solutions",
    "incomplete": "unfinished",
    "solved": "solved",
}
"""With their words, those that most need a look first. An input has its worst board's."""


@dataclass(frozen=True)
class Stamp:
    fingerprint: str | None
    exit: int
    overlay: str | None = None
    overlay_digest: str = ""
    preview: str | None = None


@dataclass(frozen=True)
class Record:
    answer: dict[str, Any]
    stamp: Stamp

    @classmethod
    def parse(cls, line: bytes) -> Self | None:
        """None for a line that is torn or damaged."""
        try:
            answer = json.loads(line)
            fields = answer.pop("batch")
            _refuse_newer(fields.pop("version"))
            record = cls(answer, Stamp(**fields))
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
        return min(map(_outcome_of, self.boards), key=list(OUTCOMES).index)

    @property
    def message(self) -> str:
        if error := self.answer["error"]:
            return str(error["message"])
        mistakes = [mistake["message"] for board in self.boards for mistake in board["mistakes"]]
        return " ".join([*self.answer["warnings"], *mistakes])

    @property
    def sizes(self) -> list[str]:
        return list(map(size_of, self.boards))

    @property
    def codes(self) -> list[str]:
        return [board["code"] for board in self.boards if board.get("code")]


def _outcome_of(board: dict[str, Any]) -> str:
    if not board["sure"]:
        return "unsure"
    outcome = board["verdict"] or board["status"]
    return str(outcome) if outcome in OUTCOMES else "solved"


def _refuse_newer(version: int) -> None:
    if version > FORMAT_VERSION:
        raise UsageError(
            f"These results are in format {version}, from a newer akari; this one reads format "
            f"{FORMAT_VERSION}. Upgrade akari-vision, or give -o another folder."
        )
