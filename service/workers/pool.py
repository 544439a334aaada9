"""An Executor whose tasks fail alone. In the standard one, one crash fails them all."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, ParamSpec, TypeVar

from akari.errors import CrashedError
from akari.service.workers.process import DeadlineError, NeverStartedError, Worker, WorkerDiedError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

WARM_DEADLINE_SECONDS = 120.0
IDLE_CHECK_SECONDS = 0.25
GRACE_SECONDS = 0.25  # an abandoned task may end by itself in this time, which saves its worker
SLOW_SECONDS = 1.0  # when every worker has been at its task for this long, the spare one starts


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _Task:
    future: Future[Any]
    call: Callable[[], object]
    submitted: float = field(default_factory=time.monotonic)
    slow: bool = False
    """The spare worker gave it up, so it waits for an ordinary one."""
    abandoned: bool = False


@dataclass
class _Seat:
    """A place in the pool, held by one worker after another."""

    deadline_seconds: float
    spare: bool = False
    worker: Worker | None = None
    task: _Task | None = None
    since: float = 0.0
    """When it took the task."""
    tried: bool = False
    failure: CrashedError | None = None
    """Why the last worker did not start."""


class WorkerPool(Executor):
    """Each worker calls `warm` before its first task. Tasks and their results must pickle.

    A task whose worker dies raises WorkerDiedError, and one that runs for longer than
    `deadline_seconds` raises DeadlineError. Either way only that worker is replaced.

    With `quick_seconds`, slow tasks cannot starve quick ones. While they hold every worker, a
    spare worker tries each waiting task, the newest first, for that long. A task that needs
    longer starts again in its turn, so tasks must be safe to run twice.
    """

    def __init__(
        self,
        workers: int,
        *,
        deadline_seconds: float = math.inf,
        quick_seconds: float | None = None,
        warm: Callable[[], object] = os.getpid,
    ) -> None:
        if workers < 1:
            raise ValueError("A pool needs at least one worker.")
        self.replaced = 0
        self._warm = warm
        self._waiting: dict[Future[Any], _Task] = {}  # oldest first
        self._changed = threading.Condition()
        self._closed = self._killed = False
        self._ordinary = [_Seat(deadline_seconds) for _ in range(workers)]
        self._seats = list(self._ordinary)
        if quick_seconds is not None:
            self._seats.append(_Seat(min(quick_seconds, deadline_seconds), spare=True))
        self._keepers = [
            threading.Thread(target=self._keep, args=(seat,), daemon=True) for seat in self._seats
        ]
        for keeper in self._keepers:
            keeper.start()

    @property
    def busy(self) -> int:
        return sum(seat.task is not None for seat in self._seats)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def broken(self) -> bool:
        """Whether no worker can be started."""
        return all(seat.failure for seat in self._ordinary)

    def wait_until_warm(self) -> None:
        """Raises CrashedError if a worker could not start."""
        with self._changed:
            self._changed.wait_for(lambda: all(seat.tried for seat in self._ordinary))
        for seat in self._ordinary:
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
            self._waiting[future] = _Task(future, partial(fn, *args, **kwargs))
            self._changed.notify_all()
        return future

    def abandon(self, future: Future[Any]) -> None:
        """Nobody wants the result any more: cancel the task, or stop it if it has begun."""
        with self._changed:
            if future.cancel():
                return
            if self._waiting.pop(future, None):
                future.set_exception(CancelledError())
            for seat in self._seats:
                if seat.task and seat.task.future is future:
                    seat.task.abandoned = True
                    timer = threading.Timer(GRACE_SECONDS, self._stop, (seat, seat.task))
                    timer.daemon = True
                    timer.start()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._changed:
            self._closed = True
            for future in list(self._waiting) if cancel_futures else []:
                self.abandon(future)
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

    def _stop(self, seat: _Seat, task: _Task) -> None:
        with self._changed:
            if seat.task is task and seat.worker:
                seat.worker.expire()

    def _is_jammed(self) -> bool:
        long_ago = time.monotonic() - SLOW_SECONDS
        return all(seat.task and seat.since < long_ago for seat in self._ordinary)

    def _is_over(self) -> bool:
        """The spare worker may still hand its task back."""
        on_trial = any(seat.spare and seat.task for seat in self._seats)
        return self._closed and not (self._waiting or on_trial)

    def _keep(self, seat: _Seat) -> None:
        while not self._is_over():
            if not seat.spare or self._is_jammed():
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

    def _next_for(self, seat: _Seat) -> _Task | None:
        if not seat.spare:  # an empty seat fails a task only if no other could do it
            may_take = not seat.failure or self.broken
            return next(iter(self._waiting.values()), None) if may_take else None
        if seat.worker and seat.worker.alive and self._is_jammed():
            return next((task for task in reversed(self._waiting.values()) if not task.slow), None)
        return None

    def _take_a_task(self, seat: _Seat) -> None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._next_for(seat) or self._is_over(), IDLE_CHECK_SECONDS
            )
            task = self._next_for(seat)
            if task is None:
                return
            del self._waiting[task.future]
            if not (task.slow or task.future.set_running_or_notify_cancel()):
                return
            seat.task, seat.since = task, time.monotonic()
        value, error = None, None
        try:
            value = self._run(seat, task)
        except Exception as raised:
            error = raised.with_traceback(None)  # its frames hold the input
        with self._changed:
            seat.task = None
            self._changed.notify_all()
            if seat.spare and isinstance(error, DeadlineError) and not task.abandoned:
                task.slow = True
                line = sorted([task, *self._waiting.values()], key=attrgetter("submitted"))
                self._waiting = {each.future: each for each in line}
                return
        if error is None:
            task.future.set_result(value)
        else:
            task.future.set_exception(CancelledError() if task.abandoned else error)

    def _run(self, seat: _Seat, task: _Task) -> object:
        try:
            return self._attempt(seat, task)
        except NeverStartedError:
            self._fill(seat)
            return self._attempt(seat, task)

    def _attempt(self, seat: _Seat, task: _Task) -> object:
        if task.abandoned:
            raise CancelledError
        if seat.failure:
            raise CrashedError(seat.failure.message)
        assert seat.worker
        return seat.worker.run(task.call, seat.deadline_seconds)
