"""Keep an Executor fed, with a bounded number of inputs in flight."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple

from akari import AkariError, CrashedError
from akari.service.batch.listing import Entry
from akari.service.batch.work import BatchSettings, Done, fulfil
from akari.service.workers.process import DeadlineError, WorkerDiedError

TASKS_PER_WORKER = 3  # so that no worker waits for the parent
MAX_BYTES_IN_FLIGHT = 512 * 1024 * 1024
WAKE_SECONDS = 1.0


class Finished(NamedTuple):
    entry: Entry
    fingerprint: str | None
    """None if the next run should try again."""
    done: Done


class _Sent(NamedTuple):
    entry: Entry
    fingerprint: str
    size_bytes: int


def dispatch(
    entries: Iterable[Entry], order: BatchSettings, executor: Executor, workers: Callable[[], int]
) -> Iterator[Finished]:
    """Each input's result, as it comes. `workers` is asked often, since a cluster may grow."""
    flying: dict[Future[Done], _Sent] = {}
    for entry in entries:
        try:
            content = entry.read()
        except AkariError as error:
            yield Finished(entry, None, Done.failed(entry.source, error))
            continue
        sent = _Sent(entry, order.fingerprint(entry, content), len(content))
        flying[executor.submit(fulfil, order, entry, content)] = sent
        while _is_full(flying, workers()):
            yield from _land(flying)
    while flying:
        workers()  # or the last tasks of a lost cluster would be awaited for ever
        yield from _land(flying)


def _is_full(flying: dict[Future[Done], _Sent], workers: int) -> bool:
    size_bytes = sum(sent.size_bytes for sent in flying.values())
    return len(flying) >= TASKS_PER_WORKER * max(workers, 1) or size_bytes > MAX_BYTES_IN_FLIGHT


def _land(flying: dict[Future[Done], _Sent]) -> Iterator[Finished]:
    """Any other error than these is no input's fault, and stops the run."""
    for future in wait(flying, WAKE_SECONDS, FIRST_COMPLETED).done:
        entry, fingerprint, _ = flying.pop(future)
        try:
            done = future.result()
        except WorkerDiedError as error:
            done = Done.failed(entry.source, error)
        except DeadlineError as error:
            advised = CrashedError(f"{error.message} Or allow more with --deadline.")
            done = Done.failed(entry.source, advised)
        crashed = (done.answer["error"] or {}).get("code") == CrashedError.code
        yield Finished(entry, None if crashed else fingerprint, done)
