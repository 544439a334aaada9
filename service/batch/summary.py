"""The closing words of a batch, and its exit status."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from akari.kinds.lightup.marking import CROSSES_ARE_A_SOLUTION
from akari.service.batch.record import OUTCOMES, Record, outcome_of
from akari.service.cli.exits import Exit
from akari.service.cli.terminal import printable, tell

MAX_LISTED_FAILURES = MAX_LISTED_WARNINGS = 10


def summarise(
    records: Iterable[Record], reused: int, seconds: float, gallery: Path, as_json: bool
) -> Exit:
    """It counts every result in the folder, so a resumed run ends as an unbroken one would."""
    counts: Counter[str] = Counter()
    boards: Counter[str] = Counter()
    worst, warnings = Exit.DONE, 0
    for record in records:
        counts[record.outcome] += 1
        boards.update(map(outcome_of, record.boards))
        worst = max(worst, Exit(record.stamp.exit))
        if as_json:
            click.echo(json.dumps(record.answer))
        if record.outcome == "failed" and counts["failed"] <= MAX_LISTED_FAILURES:
            tell("error", record.source, record.message)
        for warning in _pressing(record):
            if (warnings := warnings + 1) <= MAX_LISTED_WARNINGS:
                tell("warning", record.source, warning)
    if warnings > MAX_LISTED_WARNINGS:
        tell("warning", f"{warnings - MAX_LISTED_WARNINGS:,} more are in the gallery.")
    if counts["failed"] > MAX_LISTED_FAILURES:
        tell("error", f"{counts['failed'] - MAX_LISTED_FAILURES:,} more are in the gallery.")

    total = counts.total()
    earlier = f", {reused:,} of them done before" if reused else ""
    lines = [f"{total:,} input{'s' * (total != 1)} in {seconds:,.1f} s{earlier}:"]
    width = len(f"{total:,}")
    lines += [f"  {counts[key]:>{width},} {OUTCOMES[key]}" for key in OUTCOMES if counts[key]]
    if boards.total() > total - counts["failed"]:  # some input has several
        parts = (f"{boards[key]:,} {OUTCOMES[key]}" for key in OUTCOMES if boards[key])
        lines.append(f"{boards.total():,} boards: {', '.join(parts)}")
    click.echo("\n".join([*lines, f"Open {printable(str(gallery))}"]), err=as_json)
    return worst


def _pressing(record: Record) -> list[str]:
    """The warnings that no outcome hints at: a page with no row, or a sheet marked unfairly."""
    crossed = [each for each in record.answer["warnings"] if each.endswith(CROSSES_ARE_A_SOLUTION)]
    return record.warnings_on(None) + crossed
