"""`akari correct`: store the user's reading of one input, and redo its result."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from akari.revise import revised

from akari import AkariError, UsageError
from akari.options import Options
from akari.pipeline import run
from akari.service.batch.boards import as_typed
from akari.service.batch.corrections import Corrections
from akari.service.batch.dispatch import Ticket
from akari.service.batch.folder import GALLERY, JOURNAL, OWN, Folder
from akari.service.batch.journal import Journal, Line
from akari.service.batch.listing import Entry, is_file, named_input
from akari.service.batch.plan import paired
from akari.service.batch.record import Record
from akari.service.batch.settings import MENDING_OPTIONS, BatchSettings, digest
from akari.service.batch.work import Reading, fulfil
from akari.service.cli.exits import Exit, exit_of_error
from akari.service.cli.terminal import TextReport, printable, tell
from akari.source import Source

AGAIN = "Mend that, and give the same command again."


def correct(output: str, name: str, flags: Mapping[str, Any], undo: bool, as_json: bool) -> Exit:
    change, folder = Options.of(flags), Folder(Path(output))
    if undo == any(flags[each] for each in MENDING_OPTIONS):
        raise UsageError("Give --set, --grid, --corners, --size or --reading, or else --undo.")
    if not ((folder.path / OWN).is_dir() and (folder.path / JOURNAL).is_file()):
        raise UsageError(f"{output} is no batch's folder. Give the one that `batch -o` wrote to.")
    try:
        with folder.locked():
            return _correct(Journal(folder), named_input(name, folder), change, undo, as_json)
    except BrokenPipeError:
        raise  # whoever read stdout has had enough, which click takes quietly
    except OSError as error:
        tell("error", f"Cannot write in {output}: {error.strerror}. {AGAIN}")
        return Exit.USAGE
    except AkariError as error:
        tell("error", name, error.message)
        return exit_of_error(error)


def _correct(journal: Journal, entry: Entry, change: Options, undo: bool, as_json: bool) -> Exit:
    content, corrections = entry.read(), Corrections(journal.folder)
    digested = digest(content)
    line, entry = _result_of(entry, digested, journal)
    record = journal.record(line)
    settings = _settings(record, journal)
    entry = replace(entry, relative=record.stamp.relative or entry.relative)
    if undo and not corrections.has(digested):
        raise UsageError("It has no correction to take back.")
    source, reading = Source(entry.source, content), None
    if not undo:
        reading = revised(source, settings.options_with(corrections.get(digested)), change)
    done = fulfil(settings, entry, content, reading)
    if reading and done.answer["error"]:
        raise UsageError(f"{done.answer['error']['message']} Nothing was changed.")

    journal.keep_only((each, entry if each == line else None) for each in journal.lines.values())
    if reading:
        corrections.put(digested, reading)
    else:
        corrections.remove(digested)
    copies = [r for r in journal.records() if r.stamp.content == digested]
    journal.add(Ticket(entry, settings, digested, reading), done)
    for copy in copies:
        if copy.stamp.path != entry.path:
            _redo(copy, content, reading, journal)
    journal.publish(())

    if as_json:
        click.echo(json.dumps(done.answer))
    elif reading:
        _show(source, settings, reading, record)
    tell("saved", printable(str(journal.folder.path / GALLERY)))
    return done.exit


def _result_of(entry: Entry, digested: str, journal: Journal) -> tuple[Line, Entry]:
    """The input's own result, or else that of the same content, with the input as it knows it."""
    (line,) = paired([entry], journal)
    if line:
        return line, replace(entry, source=line.source)
    for line in journal.lines.values():
        if journal.record(line).stamp.content == digested:
            is_a_copy = is_file(journal.folder.locate(line.path, line.source))
            return line, replace(entry, source=line.source, path=line.path) if is_a_copy else entry
    raise UsageError(
        f"It is not among the results in {journal.folder.path}. Add it with `akari batch --add`."
    )


def _settings(record: Record, journal: Journal) -> BatchSettings:
    """Those that it was done with. Of format 1, only the task can be told."""
    if settings := journal.settings_of(record):
        return settings
    witness = record if record.boards else next((r for r in journal.records() if r.boards), record)
    ending = Path(witness.stamp.overlay or "").stem.removeprefix(
        Path(witness.stamp.relative or "").name
    )
    was_check = ending.startswith("-checked") or any(b["verdict"] for b in witness.boards)
    return BatchSettings("check" if was_check else "solve")


def _redo(copy: Record, content: bytes | str, reading: Reading | None, journal: Journal) -> None:
    entry = Entry(copy.source, copy.stamp.relative or "", copy.stamp.path)
    settings = _settings(copy, journal)
    done = fulfil(settings, entry, content, reading)
    journal.add(Ticket(entry, settings, copy.stamp.content, reading), done)


def _show(source: Source, settings: BatchSettings, reading: Reading, before: Record) -> None:
    """Each board that is not as it was, so that a change of the reader's shows too."""
    result = run(settings.task, source, settings.options_with(reading))
    old = {(as_typed(board), board["sure"]) for board in before.boards}
    changed = [b.number for b in result.boards if (as_typed(b.to_dict()), b.sure) not in old]
    TextReport(settings.task).result(result, only=changed or None)
