"""A batch from start to end: list, plan, work, publish."""

import json
import sys
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import click

from akari import AkariError, UsageError
from akari.outputs import refuse_to_debug_over
from akari.service.batch import summary
from akari.service.batch.cluster import Cluster
from akari.service.batch.dispatch import dispatch
from akari.service.batch.folder import GALLERY, RESUME, Folder
from akari.service.batch.listing import list_inputs
from akari.service.batch.overviews import write_overviews
from akari.service.batch.record import Record
from akari.service.batch.run import Run
from akari.service.batch.settings import Settings
from akari.service.batch.store import Store
from akari.service.batch.work import Job
from akari.service.shell.exits import Exit
from akari.service.shell.messages import advised, printable, shell_words, tell
from akari.service.shell.walk import Walk
from akari.service.workers.pool import WorkerPool, usable_cores
from akari.service.workers.warm import warm

DEADLINE_IN_TIMEOUTS = 5  # an input may hold several boards
MIN_DEFAULT_DEADLINE_SECONDS = 60
OVERVIEW_PAUSE_SECONDS = 0.005  # for each result: the tables keep up, in 2% of a run's time


@dataclass(frozen=True)
class Workers:
    """Who does the work, and how long one input may take them. It changes no result."""

    jobs: int | None
    scheduler: str | None
    deadline_seconds: float | None

    def check(self, settings: Settings) -> None:
        if self.scheduler == "":
            raise UsageError("--scheduler is empty. Give the address that Dask printed.")
        if self.scheduler is not None and self.jobs:
            raise UsageError("With --scheduler, the cluster does the work. Leave --jobs out.")
        if self.scheduler is not None and "debug" in settings.given:
            raise UsageError("--debug would write on the workers' disks. Leave --scheduler out.")

    def start(self, jobs: Sequence[Job]) -> tuple[Executor, Callable[[], int]]:
        """The Executor, and a way to count its workers."""
        longest = DEADLINE_IN_TIMEOUTS * max(job.settings.options.timeout for job in jobs)
        seconds = self.deadline_seconds or max(MIN_DEFAULT_DEADLINE_SECONDS, longest)
        if self.scheduler is not None:
            cluster = Cluster(self.scheduler, seconds)
            return cluster, cluster.threads
        workers = min(self.jobs or usable_cores(), len(jobs))
        return WorkerPool(workers, deadline_seconds=seconds, warm=warm), lambda: workers


@dataclass(frozen=True)
class Batch:
    inputs: Sequence[str]
    output: str
    settings: Settings
    workers: Workers
    add: bool
    prune: bool
    as_json: bool

    def run(self) -> Exit:
        started, folder = time.monotonic(), Folder(Path(self.output))
        self.workers.check(self.settings)
        walk = Walk(skipped=folder.real_path)
        entries = list_inputs(self.inputs, folder, walk)
        if debug := self.settings.given.get("debug"):
            refuse_to_debug_over(Path(debug), (Path(e.source) for e in entries if e.path))
        if not self.add:  # before the folder is made
            self.settings.options.check_fit(len(entries))
        try:
            with folder.locked():
                store = Store(folder)
                if store.records and all(isinstance(each.held, AkariError) for each in entries):
                    raise UsageError(  # a slip in a name must not clear away a finished batch
                        f"{entries[0].source}: {entries[0].held!s} "
                        f"The results in {folder.path} are left as they were."
                    )
                run = Run(store, entries, self.settings, self.add)
                run.begin(_confirmed(run.needless(walk.unreadable)))
                to_do = len(run.jobs)
                self._work(run, store, reused=len(entries) - to_do)
                for note in walk.notes():
                    tell("note", note)
                return self._close(run, store, to_do, time.monotonic() - started)
        except (KeyboardInterrupt, click.Abort):
            click.echo(f"Interrupted. {RESUME}", err=True)
            return Exit.INTERRUPTED
        except AkariError as error:
            tell("error", advised(error))
            return Exit.USAGE

    def _work(self, run: Run, store: Store, reused: int) -> None:
        """Whether it ends or is stopped, what is done is published."""
        waiting, written = len(run.jobs), time.monotonic()
        label = f"Resuming after {reused:,}" if reused else "Working"
        hidden = not (waiting and sys.stderr.isatty())
        bar = click.progressbar(
            length=waiting, label=label, show_pos=True, width=0, file=sys.stderr, hidden=hidden
        )
        try:
            with bar, closing(self._finish(run)) as finished:
                for _ in finished:
                    waiting -= 1
                    bar.update(1)
                    pause_seconds = 1 + OVERVIEW_PAUSE_SECONDS * len(store.records)
                    if waiting and time.monotonic() > written + pause_seconds:
                        with suppress(UsageError):  # an open table may be closed by the end
                            write_overviews(store, waiting)
                        written = time.monotonic()
        except (KeyboardInterrupt, AkariError):
            _publish(run, store, waiting)
            raise
        if self.prune and (pruned := run.prune()):
            tell("note", f"Dropped the results whose files are gone: {pruned:,}.")
        _publish(run, store)

    def _finish(self, run: Run) -> Generator[Job, None, None]:
        """Do the jobs, and any that they lead to. Yields each input's last."""
        if not (jobs := run.jobs):
            return
        executor, count = self.workers.start(jobs)
        with executor:
            while jobs:
                finished, jobs = dispatch(run.loaded(jobs), executor, count), []
                for job, done in finished:
                    if further := run.accept(job, done):
                        jobs.append(further)
                    else:
                        yield job

    def _close(self, run: Run, store: Store, done: int, seconds: float) -> Exit:
        """It counts earlier results too, so a resumed run ends as an unbroken one would."""
        named = run.named
        records = [r for r in store.records.values() if not r.replaced] if self.add else named
        if self.as_json:
            for record in records:
                click.echo(json.dumps(record.result))
        summary.tell_problems(named)
        for each in run.set_back:
            kept_too = " Its earlier result is kept." * (not self.prune)
            tell("error", each.source, each.result["summary"] + kept_too)
        lines = summary.counts(records, len(records) - done + len(run.set_back), seconds)
        if kept := len(store.records) - len(records):
            lines.append(
                f"{kept:,} more kept from former inputs. --prune drops those whose files are gone."
            )
        lines.append(f"Open {printable(str(store.folder.path / GALLERY))}")
        if any(record.outcome == "unsure" for record in records):
            command = printable(shell_words("akari", "review", self.output))
            lines.append(f"To go through the unsure boards: {command}")
        click.echo("\n".join(lines), err=self.as_json)
        return Exit(max(record.exit for record in (*records, *run.set_back)))


def _confirmed(needless: list[Record]) -> list[Record]:
    count = len(needless)
    if count and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        question = (
            f"This folder has the results of {count:,} other file{'s' * (count > 1)}, which this "
            "command does not name. Answer no to keep them, as --add does.\nDrop them?"
        )
        if not click.confirm(question, err=True):
            return []
    if count:
        tell("warning", f"Dropping the results of files that are not named: {count:,}.")
    return needless


def _publish(run: Run, store: Store, waiting: int = 0) -> None:
    run.put_in_order()
    store.tidy()
    write_overviews(store, waiting)
