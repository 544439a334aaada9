"""The closing words of a batch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

from akari.service.batch.record import OUTCOMES, Record
from akari.service.shell.messages import tell

MAX_LISTED = 10
PRESSING = ("missed-board", "blank-page", "bad-page", "too-large", "crosses", "key-unsure")
"""The notes that no outcome hints at: a board or a page with no row, or an unfair mark."""


def tell_problems(records: Sequence[Record]) -> None:
    failed = (record for record in records if record.outcome == "failed")
    _tell_some("error", ((record.source, record.result["summary"]) for record in failed))
    notes = ((record.source, note) for record in records for note in record.result["notes"])
    _tell_some("warning", ((at, n["message"]) for at, n in notes if n["code"] in PRESSING))


def counts(records: Sequence[Record], reused: int, seconds: float) -> list[str]:
    inputs = Counter(record.outcome for record in records)
    boards = Counter(board.outcome for record in records for board in record.boards)
    earlier = f", {reused:,} of them done before" if reused else ""
    lines = [f"{len(records):,} input{'s' * (len(records) != 1)} in {seconds:,.1f} s{earlier}:"]
    width = len(f"{len(records):,}")
    lines += [f"  {inputs[key]:>{width},} {OUTCOMES[key]}" for key in OUTCOMES if inputs[key]]
    if any(len(record.boards) > 1 for record in records):
        parts = (f"{boards[key]:,} {OUTCOMES[key]}" for key in OUTCOMES if boards[key])
        lines.append(f"{boards.total():,} boards: {', '.join(parts)}")
    return lines


def _tell_some(level: Literal["error", "warning"], problems: Iterable[tuple[str, str]]) -> None:
    problems = iter(problems)
    for source, message in islice(problems, MAX_LISTED):
        tell(level, source, message)
    if more := sum(1 for _ in problems):
        tell(level, f"{more:,} more are in the gallery.")
