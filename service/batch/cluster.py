"""A Dask cluster as an Executor whose tasks fail alone, as those of the local pool do.

Dask cannot stop a task that hangs, and blames a crash on every task that the worker held. So each
Dask thread hands its task to a local pool of one, and a bad input costs only that process.
"""

import logging
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar

from akari import AkariError, UsageError
from akari.service.batch.settings import code_version
from akari.service.shell.messages import tell
from akari.service.workers.pool import WorkerPool
from akari.service.workers.process import WorkerDiedError
from akari.service.workers.warm import warm

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 5.0
RELEASE_SECONDS = 2
LOST = "The Dask scheduler was lost. Once it is back, the same command goes on from here."


class Cluster(Executor):
    def __init__(self, address: str, deadline_seconds: float) -> None:
        self._client = _connect(address)
        self._executor = self._client.get_executor(pure=False)
        self._isolated = partial(_run_isolated, code_version(), deadline_seconds)
        self._threads: int | None = None
        self._counted_at = 0.0

    def threads(self) -> int:
        """How many tasks the cluster can run at once. Raises if the scheduler is lost."""
        if self._client.status != "running":
            raise UsageError(LOST)
        if self._threads is None or time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            try:
                threads: int = sum(self._client.nthreads().values())
            except Exception:
                raise UsageError(LOST) from None
            if threads == 0 and self._threads != 0:
                tell("warning", "The cluster has no workers. Waiting for one.")
            self._threads, self._counted_at = threads, time.monotonic()
        return self._threads

    def submit(
        self, fn: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = Future()
        future.set_running_or_notify_cancel()
        try:
            remote = self._executor.submit(self._isolated, partial(fn, *args, **kwargs))
        except Exception:
            raise UsageError(LOST) from None
        remote.add_done_callback(partial(_relay, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Tasks still in flight are dropped. The cluster itself is left running."""
        with suppress(Exception):
            if self._client.status == "running":
                self._client.run(_release, callback_timeout=RELEASE_SECONDS)
        with suppress(Exception):
            self._client.close(timeout=RELEASE_SECONDS)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            "--scheduler needs Dask. Install akari-vision with its extra `cluster`, "
            "or: pip install 'dask[distributed]'"
        ) from None
    logging.disable()  # Dask and Tornado log a traceback for each connection that closes
    warnings.filterwarnings("ignore", "Sending large graph")  # the input must travel
    # In two steps, since a client that fails to start and is not closed stalls the exit.
    client = Client.__new__(Client)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except BaseException as error:
        with suppress(Exception):
            client.close(timeout=RELEASE_SECONDS)
        if not isinstance(error, Exception):
            raise
        raise UsageError(
            f"No Dask scheduler answers at {address} ({error}). "
            "Give the address that `dask scheduler` printed."
        ) from None
    return client


def _relay(future: Future[Any], remote: Future[Any]) -> None:
    try:
        future.set_result(remote.result())
    except Exception as error:
        future.set_exception(_translated(error))


def _translated(error: Exception) -> AkariError:
    from distributed import KilledWorker

    if isinstance(error, AkariError):
        return error
    if isinstance(error, KilledWorker):
        return WorkerDiedError("Each Dask worker that took this input stopped. Try again.")
    if isinstance(error, CancelledError | OSError):
        return UsageError(LOST)
    return UsageError(
        f"The cluster cannot do the work ({type(error).__name__}: {error}). "
        "See that it is up, and that the scheduler and workers have this version of akari-vision."
    )


# The rest runs in Dask's workers.

_idle: SimpleQueue[tuple[float, WorkerPool]] = SimpleQueue()


def _run_isolated(version: str, deadline_seconds: float, call: Callable[[], Value]) -> Value:
    if version != code_version():
        raise UsageError(
            "A Dask worker has other code or models than this. "
            "Install the same version of akari-vision on both."
        )
    pool = _borrow(deadline_seconds)
    try:
        return pool.submit(call).result()
    finally:
        _idle.put((deadline_seconds, pool))


def _borrow(deadline_seconds: float) -> WorkerPool:
    with suppress(Empty):
        its_deadline_seconds, pool = _idle.get_nowait()
        if its_deadline_seconds == deadline_seconds:
            return pool
        pool.kill()
    return WorkerPool(1, deadline_seconds=deadline_seconds, warm=warm)


def _release() -> None:
    """Give back the memory of the processes that are not at work."""
    with suppress(Empty):
        while True:
            _idle.get_nowait()[1].kill()
