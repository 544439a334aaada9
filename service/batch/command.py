"""A batch from start to end: list, resume, work, publish."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

import click

from akari import AkariError, UsageError
from akari.service.batch.cluster import Cluster
from akari.service.batch.dispatch import dispatch
from akari.service.batch.folder import GALLERY, Folder
from akari.service.batch.gallery import gallery
from akari.service.batch.journal import Journal
from akari.service.batch.listing import Entry, list_inputs
from akari.service.batch.summary import summarise
from akari.service.batch.work import BatchSettings
from akari.service.cli.exits import Exit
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

    def check(self, order: BatchSettings) -> None:
        if self.scheduler == "":
            raise UsageError("--scheduler is empty. Give the address that Dask printed.")
        if self.scheduler is not None and self.jobs:
            raise UsageError("With --scheduler, the cluster does the work. Leave --jobs out.")
        if self.scheduler is not None and order.options.debug:
            raise UsageError("--debug would write on the workers' disks. Leave --scheduler out.")

    def start(self, order: BatchSettings, inputs: int) -> tuple[Executor, Callable[[], int]]:
        """The Executor, and a way to count its workers."""
        seconds = self.deadline_seconds or max(
            MIN_DEFAULT_DEADLINE_SECONDS, DEADLINE_IN_TIMEOUTS * order.options.timeout
        )
        if self.scheduler is not None:
            cluster = Cluster(self.scheduler, seconds)
            return cluster, cluster.threads
        workers = min(self.jobs or usable_cores(), inputs)
        return WorkerPool(workers, deadline_seconds=seconds, warm=warm), lambda: workers


def run_batch(
    inputs: Sequence[str], output: str, order: BatchSettings, crew: Crew, as_json: bool
) -> Exit:
    started = time.monotonic()
    crew.check(order)
    entries = list_inputs(inputs, output)
    order.options.check_fit(len(entries))
    folder = Folder(Path(output))
    journal = Journal(folder, order)
    try:
        with folder.locked():
            left = journal.resume(entries)
            try:
                _work(left, len(entries), order, crew, journal)
            except (KeyboardInterrupt, AkariError):
                _publish(entries, order, folder, journal)
                raise
            _publish(entries, order, folder, journal)
            reused, seconds = len(entries) - len(left), time.monotonic() - started
            return summarise(journal.records(), reused, seconds, folder.path / GALLERY, as_json)
    except KeyboardInterrupt:
        click.echo(f"Interrupted. {RESUME}", err=True)
        return Exit.INTERRUPTED
    except BrokenPipeError:
        raise  # whoever read stdout has had enough, which click takes quietly
    except OSError as error:
        tell("error", f"Cannot write in {output}: {error.strerror}. Mend that. {RESUME}")
    except AkariError as error:
        tell("error", error.message)
    return Exit.USAGE


def _work(
    left: list[Entry], total: int, order: BatchSettings, crew: Crew, journal: Journal
) -> None:
    if not left:
        return
    executor, workers = crew.start(order, len(left))
    label = f"Resuming after {total - len(left):,}" if len(left) < total else "Working"
    progress = click.progressbar(
        length=len(left),
        label=label,
        show_pos=True,
        width=0,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    with executor, progress:
        for finished in dispatch(left, order, executor, workers):
            journal.add(finished)
            progress.update(1)


def _publish(entries: list[Entry], order: BatchSettings, folder: Folder, journal: Journal) -> None:
    journal.put_in_order(entries)
    folder.write(GALLERY, gallery(journal.records(), folder.path, order.task, len(entries)))
