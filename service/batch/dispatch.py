"""Keep an Executor fed, with a bounded number of inputs in flight."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from akari import CrashedError
from akari.service.batch.work import Done, Job, work
from akari.service.workers.process import DeadlineError, WorkerDiedError

TASKS_PER_WORKER = 3  # so that no worker waits for the parent
MAX_BYTES_IN_FLIGHT = 512 * 1024 * 1024
WAKE_SECONDS = 1.0


def dispatch(
    jobs: Iterable[Job], executor: Executor, workers: Callable[[], int]
) -> Iterator[tuple[Job, Done]]:
    """Each job's result, as it comes. `workers` is asked often, since a cluster may grow."""
    running: dict[Future[Done], Job] = {}
    for job in jobs:
        running[executor.submit(work, job)] = job
        while _is_full(running, workers()):
            yield from _finished(running)
    while running:
        workers()  # or the last tasks of a lost cluster would be awaited for ever
        yield from _finished(running)


def _is_full(running: dict[Future[Done], Job], workers: int) -> bool:
    size_bytes = sum(len(job.content) for job in running.values())
    return len(running) >= TASKS_PER_WORKER * max(workers, 1) or size_bytes > MAX_BYTES_IN_FLIGHT


def _finished(running: dict[Future[Done], Job]) -> Iterator[tuple[Job, Done]]:
    """Any other error than these is no input's fault, and stops the run."""
    for future in wait(running, WAKE_SECONDS, FIRST_COMPLETED).done:
        job = running.pop(future)
        try:
            done = future.result()
        except WorkerDiedError as error:
            done = Done.failed(job, error)
        except DeadlineError as error:
            done = Done.failed(job, CrashedError(f"{error.message} Or allow more with --deadline."))
        yield job, done
