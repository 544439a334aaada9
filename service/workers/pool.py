"""An Executor whose tasks fail alone. In the standard one, one crash fails them all."""

import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

from akari.errors import CrashedError
from akari.service.workers.process import DeadlineError, NeverStartedError, Worker, WorkerDiedError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

WARM_DEADLINE_SECONDS = 120.0
IDLE_CHECK_SECONDS = 1.0


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _Seat:
    """A place in the pool, held by one worker after another."""

    worker: Worker | None = None
    busy: bool = False
    tried: bool = False
    failure: CrashedError | None = None
    """Why the last worker did not start."""


class WorkerPool(Executor):
    """Each worker calls `warm` before its first task. Tasks and their results must pickle.

    A task whose worker dies raises WorkerDiedError, and one that runs for longer than
    `deadline_seconds` raises DeadlineError. Either way only that worker is replaced.
    """

    def __init__(
        self,
        workers: int,
        *,
        deadline_seconds: float = math.inf,
        warm: Callable[[], object] = os.getpid,
    ) -> None:
        if workers < 1:
            raise ValueError("A pool needs at least one worker.")
        self.replaced = 0
        self._deadline_seconds = deadline_seconds
        self._warm = warm
        self._waiting: dict[Future[Any], Callable[[], object]] = {}  # oldest first
        self._changed = threading.Condition()
        self._closed = self._killed = False
        self._seats = [_Seat() for _ in range(workers)]
        self._keepers = [
            threading.Thread(target=self._keep, args=(seat,), daemon=True) for seat in self._seats
        ]
        for keeper in self._keepers:
            keeper.start()

    @property
    def busy(self) -> int:
        return sum(seat.busy for seat in self._seats)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def broken(self) -> bool:
        """Whether no worker can be started."""
        return all(seat.failure for seat in self._seats)

    def wait_until_warm(self) -> None:
        """Raises CrashedError if a worker could not start."""
        with self._changed:
            self._changed.wait_for(lambda: all(seat.tried for seat in self._seats))
        for seat in self._seats:
            if failure := seat.failure:
                raise failure

    def submit(
        self, fn: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = Future()
        future.add_done_callback(self._forget)
        with self._changed:
            if self._closed:
                raise RuntimeError("cannot schedule new futures after shutdown")
            self._waiting[future] = partial(fn, *args, **kwargs)
            self._changed.notify_all()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._changed:
            self._closed = True
            for future in list(self._waiting) if cancel_futures else []:
                future.cancel()
            self._changed.notify_all()
        for keeper in self._keepers if wait else []:
            keeper.join()

    def kill(self) -> None:
        """Shut down at once: waiting tasks are cancelled, and running ones fail."""
        self.shutdown(wait=False, cancel_futures=True)
        with self._changed:
            self._killed = True
            for seat in self._seats:
                if worker := seat.worker:
                    worker.kill()
        self.shutdown()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Leaving by an exception, such as Ctrl-C, waits for no task."""
        if kind is None:
            self.shutdown()
        else:
            self.kill()

    def _forget(self, future: Future[Any]) -> None:
        """A cancelled task gives up its place, and its input, at once."""
        with self._changed:
            if self._waiting.pop(future, None):
                future.set_running_or_notify_cancel()  # wakes concurrent.futures.wait

    def _keep(self, seat: _Seat) -> None:
        while self._waiting or not self._closed:
            self._fill(seat)
            self._take_a_task(seat)
        if seat.worker:
            seat.worker.close()

    def _fill(self, seat: _Seat) -> None:
        """See that the seat has a warm worker, or else the reason why not."""
        if seat.worker and seat.worker.alive:
            return
        try:
            try:
                self._start_warm(seat)
            except WorkerDiedError:  # once may be bad luck, and no task should pay for that
                self._start_warm(seat)
            seat.failure = None
        except Exception as error:
            seat.failure = CrashedError(f"A worker could not start: {error}")
            if seat.worker:
                seat.worker.close()
        with self._changed:
            seat.tried = True
            self._changed.notify_all()

    def _start_warm(self, seat: _Seat) -> None:
        try:
            self._start(seat).run(self._warm, WARM_DEADLINE_SECONDS)
        except DeadlineError:
            raise WorkerDiedError(
                f"It was not ready after {WARM_DEADLINE_SECONDS:g} s. "
                "See that the machine has a core and memory to spare."
            ) from None

    def _start(self, seat: _Seat) -> Worker:
        if seat.worker:
            seat.worker.close()
        with self._changed:
            if self._killed:
                raise RuntimeError("the pool was stopped.")
            self.replaced += seat.tried
            seat.worker = Worker()
            return seat.worker

    def _take_a_task(self, seat: _Seat) -> None:
        def may_take() -> bool:  # an empty seat fails a task only if no other could do it
            return bool(self._waiting) and (not seat.failure or self.broken)

        with self._changed:
            self._changed.wait_for(
                lambda: may_take() or (self._closed and not self._waiting), IDLE_CHECK_SECONDS
            )
            if not may_take():
                return
            future = next(iter(self._waiting))
            call = self._waiting.pop(future)
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(self._run(seat, call))
            except Exception as error:
                future.set_exception(error.with_traceback(None))  # its frames hold the input

    def _run(self, seat: _Seat, call: Callable[[], object]) -> object:
        seat.busy = True
        try:
            return self._attempt(seat, call)
        except NeverStartedError:
            self._fill(seat)
            return self._attempt(seat, call)
        finally:
            seat.busy = False

    def _attempt(self, seat: _Seat, call: Callable[[], object]) -> object:
        if seat.failure:
            raise CrashedError(seat.failure.message)
        assert seat.worker
        return seat.worker.run(call, self._deadline_seconds)
