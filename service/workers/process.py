"""One worker process, as its parent sees it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from akari.errors import CrashedError
from akari.service.workers import THREAD_LIMITS, wire

Value = TypeVar("Value")


class WorkerDiedError(CrashedError):
    """The worker ended while it was at this task."""


class NeverStartedError(WorkerDiedError):
    """The worker had ended before it took this task, so another may safely try."""


class DeadlineError(CrashedError):
    """The task ran past its deadline, and its worker was killed."""


class Worker:
    """On Linux it dies with the thread that made it, so that thread must outlive it."""

    def __init__(self) -> None:
        # Not multiprocessing: forking is unsafe beside threads, and spawning runs the caller's
        # main module again. With -P, no file in the current folder can pose as a module.
        paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "akari.service.workers.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | dict.fromkeys(THREAD_LIMITS, "1") | paths,
            start_new_session=True,  # out of Ctrl-C's reach, even while Python starts
        )
        self._overdue = False

    @property
    def alive(self) -> bool:
        return not self._overdue and self._process.poll() is None

    def run(self, call: Callable[[], Value], deadline_seconds: float) -> Value:
        """What the call returns or raises in the worker."""
        message = pickle.dumps(call)
        timer = threading.Timer(min(deadline_seconds, threading.TIMEOUT_MAX), self.expire)
        timer.daemon = True
        timer.start()
        try:
            outcome = self._exchange(message, deadline_seconds)
        finally:
            timer.cancel()
            timer.join()  # if it is firing just now, the next task must not pay for it
        value: Value
        value, error = pickle.loads(outcome)
        if error is not None:
            raise error
        return value

    def kill(self) -> None:
        """End it, and any program that it has started."""
        if self._process.returncode is not None:
            return  # its number may be another process's by now
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def expire(self) -> None:
        """End it now, as at its deadline."""
        self._overdue = True
        self.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes the pipes, and waits
            pass

    def _exchange(self, message: bytes, deadline_seconds: float) -> bytes:
        assert self._process.stdin and self._process.stdout
        failure: type[WorkerDiedError] = NeverStartedError
        with suppress(EOFError, OSError):
            wire.send(self._process.stdin, message)
            wire.receive(self._process.stdout)
            failure = WorkerDiedError
            return wire.receive(self._process.stdout)
        self.close()
        if self._overdue:
            raise DeadlineError(
                f"The work was stopped after {deadline_seconds:g} s. "
                "Try one page or one board at a time."
            )
        raise failure(
            f"The worker stopped ({self._ending()}), perhaps for lack of memory. "
            "Try again, or try a smaller copy."
        )

    def _ending(self) -> str:
        status = self._process.returncode
        return f"signal {-status}" if status < 0 else f"exit status {status}"
