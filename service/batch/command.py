"""A batch from start to end: list, plan, work, publish."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

import click

from akari import AkariError, UsageError
from akari.service.batch.cluster import Cluster
from akari.service.batch.corrections import Corrections
from akari.service.batch.dispatch import dispatch
from akari.service.batch.folder import GALLERY, Folder
from akari.service.batch.journal import Journal
from akari.service.batch.listing import Listing, list_inputs
from akari.service.batch.plan import Plan, plan
from akari.service.batch.settings import BatchSettings
from akari.service.batch.summary import summarise
from akari.service.cli.exits import Exit, exit_of_error
from akari.service.cli.terminal import tell
from akari.service.workers.pool import WorkerPool, usable_cores
from akari.service.workers.warm import warm

DEADLINE_IN_TIMEOUTS = 5  # an input may hold several boards
MIN_DEFAULT_DEADLINE_SECONDS = 60
RESUME = "The same command goes on from here."


@dataclass(frozen=True)
class Crew:
    """Who does the work, and how long one input may take them. It changes no result."""

    jobs: int | None
    scheduler: str | None
    deadline_seconds: float | None

    def check(self, settings: BatchSettings) -> None:
        if self.scheduler == "":
            raise UsageError("--scheduler is empty. Give the address that Dask printed.")
        if self.scheduler is not None and self.jobs:
            raise UsageError("With --scheduler, the cluster does the work. Leave --jobs out.")
        if self.scheduler is not None and settings.options.debug:
            raise UsageError("--debug would write on the workers' disks. Leave --scheduler out.")

    def start(self, settings: BatchSettings, inputs: int) -> tuple[Executor, Callable[[], int]]:
        """The Executor, and a way to count its workers."""
        seconds = self.deadline_seconds or max(
            MIN_DEFAULT_DEADLINE_SECONDS, DEADLINE_IN_TIMEOUTS * settings.options.timeout
        )
        if self.scheduler is not None:
            cluster = Cluster(self.scheduler, seconds)
            return cluster, cluster.threads
        workers = min(self.jobs or usable_cores(), inputs)
        return WorkerPool(workers, deadline_seconds=seconds, warm=warm), lambda: workers


def run_batch(
    inputs: Sequence[str],
    output: str,
    settings: BatchSettings,
    crew: Crew,
    *,
    add: bool,
    as_json: bool,
) -> Exit:
    started = time.monotonic()
    crew.check(settings)
    folder = Folder(Path(output))
    listing = list_inputs(inputs, folder)
    settings.options.check_fit(len(listing.entries))
    try:
        with folder.locked():
            journal = Journal(folder)
            planned = _resume(listing, settings, journal, add)
            _work(planned, settings, crew, journal)
            seconds = time.monotonic() - started
            for note in listing.passed_over:
                tell("note", note)
            for source, error in planned.unopened:
                tell("error", source, f"{error.message} Its earlier result is kept.")
            reused = len(journal.lines) - len(planned.left)
            worst = summarise(journal.records(), reused, seconds, folder.path / GALLERY, as_json)
            return max([worst, *(exit_of_error(error) for _, error in planned.unopened)])
    except (KeyboardInterrupt, click.Abort):
        click.echo(f"Interrupted. {RESUME}", err=True)
        return Exit.INTERRUPTED
    except BrokenPipeError:
        raise  # whoever read stdout has had enough, which click takes quietly
    except OSError as error:
        tell("error", f"Cannot write in {output}: {error.strerror}. Mend that. {RESUME}")
    except AkariError as error:
        tell("error", error.message)
    return Exit.USAGE


def _resume(listing: Listing, settings: BatchSettings, journal: Journal, add: bool) -> Plan:
    """Keep the results that still hold, clear away the rest, and say what is left to do."""
    entries = listing.entries
    if journal.lines and all(isinstance(entry.held, AkariError) for entry in entries):
        raise UsageError(  # a slip in a name must not clear away a finished batch
            f"{entries[0].source}: {entries[0].held!s} "
            f"The results in {journal.folder.path} are left as they were."
        )
    planned = plan(listing, settings, journal, add, _may_drop)
    if planned.dropped:
        tell("warning", f"Dropping the results of former inputs: {planned.dropped:,}.")
    if len(planned.kept) < len(journal.lines):
        journal.folder.withdraw_overviews()
    journal.keep_only(planned.kept)
    return planned


def _may_drop(count: int) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return True
    return click.confirm(
        f"This folder has the results of {count:,} other file{'s' * (count > 1)}, which this "
        "command does not name. Answer no to keep them, as --add does.\nDrop them?",
        err=True,
    )


def _work(planned: Plan, settings: BatchSettings, crew: Crew, journal: Journal) -> None:
    """Whether it ends or is stopped, what is done is published."""
    waiting = len(planned.left)
    progress = click.progressbar(
        length=waiting,
        label=f"Resuming after {planned.reused:,}" if planned.reused else "Working",
        show_pos=True,
        width=0,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    try:
        if planned.left:
            executor, workers = crew.start(settings, waiting)
            corrections = Corrections(journal.folder)
            with executor, progress:
                for finished in dispatch(planned.left, settings, corrections, executor, workers):
                    journal.add(*finished)
                    waiting -= 1
                    progress.update(1)
    except (KeyboardInterrupt, AkariError):
        Journal(journal.folder).publish(planned.order, waiting)  # as the disk has it, mid-result
        raise
    journal.publish(planned.order)
