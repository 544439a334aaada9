"""`akari batch` and `akari correct`. Each imports its work late, so that others start quickly."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from akari import AkariError, UsageError
from akari.options import Options
from akari.service.cli.flags import INPUT_HELP, GroupedCommand, flags, input_options
from akari.service.cli.terminal import TextReport
from akari.service.http.settings import MAX_DEADLINE_SECONDS
from akari.service.shell.exits import exit_of_error
from akari.service.shell.messages import advised, tell

CHANGES = ("accept", "set", "grid", "corners", "size", "reading")


@click.command(cls=GroupedCommand, epilog=INPUT_HELP)
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder for the results.")
@click.option("--check", is_flag=True, help="Check the player's work, and solve nothing.")
@click.option("--add", is_flag=True, help="Keep the folder's other results, and use its options.")
@click.option("--prune", is_flag=True, help="Drop the results whose files are gone.")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes.  [default: one a core]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
@click.option(
    "--deadline",
    type=click.IntRange(1, MAX_DEADLINE_SECONDS),
    metavar="SECONDS",
    help="The most spent on one input.  [default: 5 times --timeout, at least 60]",
)
@input_options("solve", "check")
def batch(check: bool, **given: Any) -> None:
    """Solve or check whole folders, into tables and a gallery. Run it again to resume."""
    from akari.service.batch.command import Batch, Workers
    from akari.service.batch.settings import Settings

    workers = Workers(*map(given.pop, ("jobs", "scheduler", "deadline")))
    own = {name: given.pop(name) for name in ("inputs", "output", "add", "prune", "as_json")}
    settings = Settings.of("check" if check else "solve", given)
    sys.exit(Batch(settings=settings, workers=workers, **own).run())


@click.command(cls=GroupedCommand)
@click.argument("folder", metavar="DIR")
@click.argument("name", metavar="INPUT")
@flags("board", "page", *CHANGES, "kind", "lights")
@click.option("--undo", is_flag=True, help="Take back all the corrections of this input.")
@click.option("--json", "as_json", is_flag=True, help="Print the new result as JSON.")
def correct(folder: str, name: str, undo: bool, as_json: bool, **given: Any) -> None:
    """Correct how an input of the batch in DIR was read. Every later run keeps to that."""
    from akari.service.batch.archive import Archive
    from akari.service.batch.folder import GALLERY

    change = Options.of(given)
    if undo == any(given[each] for each in CHANGES):
        raise UsageError("Give --accept, --set, --grid, --corners, --size, --reading or --undo.")
    if undo and (change.board or change.page):
        raise UsageError("--undo takes back the corrections of every board. Leave out which.")
    archive = Archive(Path(folder))
    try:
        id = archive.find(name)
        before = archive.record(id).result["boards"]
        result = None if undo else archive.correct(id, change)
        if undo:
            archive.clear(id)
        archive.publish()
    except AkariError as error:
        tell("error", name, advised(error))
        sys.exit(exit_of_error(error))
    record = archive.record(id)
    if as_json:
        click.echo(json.dumps(record.result))
    elif result:
        changed = [board["number"] for board in record.result["boards"] if board not in before]
        TextReport(record.task).result(result, only=changed or None)
    tell("saved", str(archive.folder.path / GALLERY))
    sys.exit(record.exit)
