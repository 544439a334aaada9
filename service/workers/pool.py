"""An Executor whose tasks fail alone. In the standard one, one crash fails them all."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

from akari.errors import CrashedError
from akari.service.workers.process import DeadlineError, NeverStartedError, Worker, WorkerDiedError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

WARM_DEADLINE_SECONDS = 120.0
IDLE_CHECK_SECONDS = 0.25
GRACE_SECONDS = 0.25  # an abandoned task may end by itself in this time, which saves its worker
SLOW_SECONDS = 1.0  # when every worker has been at its task for this long, a spare one starts


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _Slot:
    """A place in the pool, with a thread of its own. One worker after another fills it."""

    worker: Worker | None = None
    future: Future[Any] | None = None
    """That of the task under way."""
    started: float = 0.0
    is_abandoned: bool = False
    has_tried: bool = False
    """Whether its first worker is warm, or has failed."""
    failure: CrashedError | None = None
    """Why the last worker did not start."""


class WorkerPool(Executor):
    """Each worker calls `warm` before its first task. Tasks and their results must pickle.

    A task whose worker dies raises WorkerDiedError, and one that runs for longer than
    `deadline_seconds` raises DeadlineError. Either way only that worker is replaced.

    While slow tasks hold every worker, `spares` more start one by one, and take the newest task
    first, so that quick ones can pass. No task is ever begun twice.
    """

    def __init__(
        self,
        workers: int,
        *,
        deadline_seconds: float = math.inf,
        spares: int = 0,
        warm: Callable[[], object] = os.getpid,
    ) -> None:
        if workers < 1:
            raise ValueError("A pool needs at least one worker.")
        self.replaced = 0
        self._warm = warm
        self._deadline_seconds = deadline_seconds
        self._waiting: dict[Future[Any], Callable[[], object]] = {}  # oldest first
        self._changed = threading.Condition()
        self._closed = self._killed = False
        self._slots = [_Slot() for _ in range(workers + spares)]
        self._ordinary = self._slots[:workers]
        self._threads = [
            threading.Thread(target=self._serve, args=(index,), daemon=True)
            for index in range(len(self._slots))
        ]
        for thread in self._threads:
            thread.start()

    @property
    def busy(self) -> int:
        return sum(slot.future is not None for slot in self._slots)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def broken(self) -> bool:
        """Whether no worker can be started."""
        return all(slot.failure for slot in self._ordinary)

    def wait_until_warm(self) -> None:
        """Raises CrashedError if a worker could not start."""
        with self._changed:
            self._changed.wait_for(lambda: all(slot.has_tried for slot in self._ordinary))
        for slot in self._ordinary:
            if failure := slot.failure:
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

    def abandon(self, future: Future[Any]) -> None:
        """Nobody wants the result any more: cancel the task, or stop it if it has begun."""
        with self._changed:
            future.cancel()
            for slot in self._slots:
                if slot.future is future:
                    slot.is_abandoned = True
                    timer = threading.Timer(GRACE_SECONDS, self._stop, (slot, future))
                    timer.daemon = True
                    timer.start()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._changed:
            self._closed = True
            for future in list(self._waiting) if cancel_futures else []:
                future.cancel()
            self._changed.notify_all()
        for thread in self._threads if wait else []:
            thread.join()

    def kill(self) -> None:
        """Shut down at once: waiting tasks are cancelled, and running ones fail."""
        self.shutdown(wait=False, cancel_futures=True)
        with self._changed:
            self._killed = True
            for slot in self._slots:
                if worker := slot.worker:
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

    def _stop(self, slot: _Slot, future: Future[Any]) -> None:
        with self._changed:
            if slot.future is future and slot.worker:
                slot.worker.expire()

    def _is_over(self) -> bool:
        return self._closed and not self._waiting

    def _is_wanted(self, index: int) -> bool:
        """A spare slot is wanted only while a task waits, and all before it are slow."""
        long_ago = time.monotonic() - SLOW_SECONDS
        are_slow = all(slot.future and slot.started < long_ago for slot in self._slots[:index])
        return index < len(self._ordinary) or (are_slow and bool(self._waiting))

    def _serve(self, index: int) -> None:
        slot = self._slots[index]
        while not self._is_over():
            if self._is_wanted(index):
                self._ensure_worker(slot)
            self._do_next_task(index)
        if slot.worker:
            slot.worker.close()

    def _ensure_worker(self, slot: _Slot) -> None:
        """See that the slot has a warm worker, or else the reason why not."""
        if slot.worker and slot.worker.alive:
            return
        try:
            try:
                self._start_worker(slot)
            except WorkerDiedError:  # once may be bad luck, and no task should pay for that
                self._start_worker(slot)
            slot.failure = None
        except Exception as error:
            slot.failure = CrashedError(f"A worker could not start: {error}")
            if slot.worker:
                slot.worker.close()
        with self._changed:
            slot.has_tried = True
            self._changed.notify_all()

    def _start_worker(self, slot: _Slot) -> None:
        if slot.worker:
            slot.worker.close()
        with self._changed:
            if self._killed:
                raise RuntimeError("the pool was stopped.")
            self.replaced += slot.has_tried
            slot.worker = Worker()
        try:
            slot.worker.run(self._warm, WARM_DEADLINE_SECONDS)
        except DeadlineError:
            raise WorkerDiedError(
                f"It was not ready after {WARM_DEADLINE_SECONDS:g} s. "
                "See that the machine has a core and memory to spare."
            ) from None

    def _next_task(self, index: int) -> Future[Any] | None:
        slot = self._slots[index]
        if index < len(self._ordinary):  # an empty slot fails a task only if no other could do it
            return next(iter(self._waiting), None) if not slot.failure or self.broken else None
        is_ready = slot.worker and slot.worker.alive and self._is_wanted(index)
        return next(reversed(self._waiting)) if is_ready else None

    def _do_next_task(self, index: int) -> None:
        slot = self._slots[index]
        with self._changed:
            self._changed.wait_for(
                lambda: self._next_task(index) or self._is_over(), IDLE_CHECK_SECONDS
            )
            if (future := self._next_task(index)) is None:
                return
            call = self._waiting.pop(future)
            if not future.set_running_or_notify_cancel():
                return
            slot.future, slot.started, slot.is_abandoned = future, time.monotonic(), False
        value, error = None, None
        try:
            value = self._run(slot, call)
        except Exception as raised:
            error = raised.with_traceback(None)  # its frames hold the input
        with self._changed:
            slot.future = None
        if error is None:
            future.set_result(value)
        else:
            future.set_exception(CancelledError() if slot.is_abandoned else error)

    def _run(self, slot: _Slot, call: Callable[[], object]) -> object:
        try:
            return self._attempt(slot, call)
        except NeverStartedError:  # the worker had died while it was idle
            self._ensure_worker(slot)
            return self._attempt(slot, call)

    def _attempt(self, slot: _Slot, call: Callable[[], object]) -> object:
        if slot.is_abandoned:
            raise CancelledError
        if slot.failure:
            raise CrashedError(slot.failure.message)
        assert slot.worker
        return slot.worker.run(call, self._deadline_seconds)
