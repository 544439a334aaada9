"""Keep an Executor fed, with a bounded number of inputs in flight."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple, Self

from akari import AkariError, CrashedError
from akari.service.batch.corrections import Corrections
from akari.service.batch.listing import Entry
from akari.service.batch.settings import BatchSettings, digest
from akari.service.batch.work import Done, Reading, fulfil
from akari.service.workers.process import DeadlineError, WorkerDiedError

TASKS_PER_WORKER = 3  # so that no worker waits for the parent
MAX_BYTES_IN_FLIGHT = 512 * 1024 * 1024
WAKE_SECONDS = 1.0


class Ticket(NamedTuple):
    """What a result is made from, short of the input's bytes."""

    entry: Entry
    settings: BatchSettings
    content: str | None = None
    """The input's digest, if it could be read."""
    correction: Reading | None = None

    @classmethod
    def of(
        cls, entry: Entry, settings: BatchSettings, content: bytes | str, corrections: Corrections
    ) -> Self:
        digested = digest(content)
        return cls(entry, settings, digested, corrections.get(digested))

    @property
    def fingerprint(self) -> str | None:
        relative = self.entry.relative
        return self.content and self.settings.fingerprint(relative, self.content, self.correction)


_Flying = dict[Future[Done], tuple[Ticket, int]]
"""With the size of each input in bytes."""


def dispatch(
    entries: Iterable[Entry],
    settings: BatchSettings,
    corrections: Corrections,
    executor: Executor,
    workers: Callable[[], int],
) -> Iterator[tuple[Ticket, Done]]:
    """Each input's result, as it comes. `workers` is asked often, since a cluster may grow."""
    flying: _Flying = {}
    for entry in entries:
        try:
            content = entry.read()
            ticket = Ticket.of(entry, settings, content, corrections)
        except AkariError as error:
            yield Ticket(entry, settings), Done.failed(entry.source, error)
            continue
        future = executor.submit(fulfil, settings, entry, content, ticket.correction)
        flying[future] = ticket, len(content)
        while _is_full(flying, workers()):
            yield from _land(flying)
    while flying:
        workers()  # or the last tasks of a lost cluster would be awaited for ever
        yield from _land(flying)


def _is_full(flying: _Flying, workers: int) -> bool:
    size_bytes = sum(size for _, size in flying.values())
    return len(flying) >= TASKS_PER_WORKER * max(workers, 1) or size_bytes > MAX_BYTES_IN_FLIGHT


def _land(flying: _Flying) -> Iterator[tuple[Ticket, Done]]:
    """Any other error than these is no input's fault, and stops the run."""
    for future in wait(flying, WAKE_SECONDS, FIRST_COMPLETED).done:
        ticket, _ = flying.pop(future)
        try:
            done = future.result()
        except WorkerDiedError as error:
            done = Done.failed(ticket.entry.source, error)
        except DeadlineError as error:
            advised = CrashedError(f"{error.message} Or allow more with --deadline.")
            done = Done.failed(ticket.entry.source, advised)
        yield ticket, done
