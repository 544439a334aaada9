"""Marking against a key: the puzzles that were set, which a sheet must be one of."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from akari.encode.words import listed
from akari.errors import AkariError, UnsupportedError, UsageError
from akari.found import Found
from akari.kinds import Task, kind_of
from akari.kinds.answer import Answer
from akari.options import Options
from akari.result_json import is_result, results_in
from akari.sources import Source, as_text

NO_MATCH = "It is none of the key's puzzles, so it is not marked."
PERHAPS_MISREAD = " If it should be one, correct the reading."


@dataclass(frozen=True)
class AnswerKey:
    puzzles: Sequence[Found[Any]]
    complete: bool

    @property
    def warnings(self) -> list[str]:
        unsure = [str(found.number) for found in self.puzzles if not found.sure]
        warnings = ["A board of the key may have been missed."] * (not self.complete)
        if unsure:
            warnings.append(
                f"The key's reading is unsure on board {listed(unsure)}. "
                "Check it with `read`, and give that text as the key."
            )
        return warnings

    def mark(self, sheet: Found[Any], options: Options) -> Answer:
        """Judge the work on the walls and clues of its puzzle. With none, give no verdict."""
        kind = kind_of(sheet)
        same_kind = [found for found in self.puzzles if kind_of(found) is kind]
        if matched := kind.match(sheet, same_kind):
            number, as_set = matched
            answer = kind.tasks["check"](as_set, options)
        else:
            number, answer = None, kind.tasks["read"](sheet, options)
            answer = replace(answer, warnings=[NO_MATCH + PERHAPS_MISREAD * bool(sheet.lattice)])
        return replace(answer, board=replace(answer.board, key=number, _has_key=True))


def check_key_fits(task: Task, options: Options) -> None:
    if options.key is not None and task != "check":
        raise UsageError("A key is for marking. Give it to `check`, or to `batch --check`.")


@lru_cache(maxsize=1)  # one key serves every input of a command
def read_key(content: bytes | str) -> AnswerKey:
    from akari.pipeline import find_puzzles  # which marks with what is read here

    try:
        findings = find_puzzles(Source("<key>", content), Options(reading=_own_result(content)))
    except AkariError as error:
        raise UsageError(f"The key cannot be read. {error}") from None
    return AnswerKey(findings.puzzles, findings.complete)


def as_json_text(content: bytes | str) -> str:
    """The key as read, which is small, and quick to read again."""
    key = read_key(content)
    boards = [kind_of(f).tasks["read"](f, Options()).board.to_dict() for f in key.puzzles]
    return json.dumps({"boards": boards, "complete": key.complete})


def _own_result(content: bytes | str) -> tuple[dict[str, Any], ...] | None:
    """The JSON of one result is taken with its numbers and doubts, as a reading is."""
    with suppress(UnsupportedError):
        text = content if isinstance(content, str) else as_text(content)
        if is_result(text) and len(results := results_in(text)) == 1:
            return results
    return None
