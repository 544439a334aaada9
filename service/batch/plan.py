"""What a run does with the results that are there: which it keeps, redoes and drops."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from akari import AkariError
from akari.service.batch.corrections import Corrections
from akari.service.batch.dispatch import Ticket
from akari.service.batch.journal import Identity, Journal, Line, identity
from akari.service.batch.listing import Entry, Listing, is_file
from akari.service.batch.settings import BatchSettings
from akari.service.cli.walk import is_clutter


@dataclass
class Plan:
    kept: list[tuple[Line, Entry | None]] = field(default_factory=list)
    """With its input, if this run names it."""
    left: list[Entry] = field(default_factory=list)
    order: list[Identity] = field(default_factory=list)
    reused: int = 0
    dropped: int = 0
    unopened: list[tuple[str, AkariError]] = field(default_factory=list)
    """Inputs that cannot be opened now, and keep the results that they had."""


def plan(
    listing: Listing,
    settings: BatchSettings,
    journal: Journal,
    add: bool,
    may_drop: Callable[[int], bool],
) -> Plan:
    """`may_drop` is asked about the results of files that exist, but are not named."""
    earlier = paired(listing.entries, journal)
    named = {line for line in earlier if line}
    others = [line for line in journal.lines.values() if line not in named]
    staying = {line for line in others if _is_under(line, listing.unreadable, journal)}
    if not add:
        alive = sum(_is_alive(line, journal) for line in others if line not in staying)
        add = bool(alive) and not may_drop(alive)
    if add:  # a failure is worth keeping only while there is a file to mend
        staying |= {o for o in others if _is_alive(o, journal) or journal.record(o).boards}

    made = Plan(dropped=len(others) - len(staying))
    corrections, now = Corrections(journal.folder), {}
    for entry, line in zip(listing.entries, earlier, strict=True):
        if line is None:
            made.left.append(entry)
            continue
        record = journal.record(line)
        if add:  # named alone, a file must not move to the top of the folder
            entry = replace(entry, relative=record.stamp.relative or entry.relative)
        try:
            ticket = Ticket.of(entry, settings, entry.read(), corrections)
            holds = ticket.fingerprint == record.stamp.fingerprint and journal.is_whole(record)
        except AkariError as error:
            if add and record.boards:
                made.unopened.append((entry.source, error))
                staying.add(line)
                continue
            holds = False
        made.reused += holds
        if not holds:
            made.left.append(entry)
        if holds or add:  # an archive keeps its old result until the new one is there
            now[line] = entry
    made.kept = [(o, now.get(o)) for o in journal.lines.values() if o in now or o in staying]
    kept = [identity(e.path, e.source) if e else line.identity for line, e in made.kept]
    listed = [identity(entry.path, entry.source) for entry in listing.entries]
    made.order = kept + listed if add else listed + kept
    return made


def paired(entries: Sequence[Entry], journal: Journal) -> list[Line | None]:
    """The result that each input has: that of its file, or else of its name, as after a move."""
    found = [journal.lines.get(identity(entry.path, entry.source)) for entry in entries]
    taken = set(found)
    by_name = {line.source: line for line in journal.lines.values() if line not in taken}
    by_file = {
        journal.folder.way_to(line.source): line for line in by_name.values() if not line.path
    }
    for index, entry in enumerate(entries):
        line = by_name.get(entry.source) or by_file.get(entry.path or "")
        if found[index] is None and line and line not in taken:
            is_another_file = line.path and is_file(journal.folder.locate(line.path, line.source))
            if not is_another_file:
                found[index] = line
                taken.add(line)
    return found


def _is_alive(line: Line, journal: Journal) -> bool:
    file = journal.folder.locate(line.path, line.source)
    return is_file(file) and not is_clutter(Path(file).name)


def _is_under(line: Line, folders: Iterable[str], journal: Journal) -> bool:
    file = journal.folder.locate(line.path, line.source)
    return any(Path(os.path.realpath(file)).is_relative_to(folder) for folder in folders)
