"""A worker: it takes calls on stdin, one at a time, and gives their outcomes on stdout."""

import ctypes
import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import IO, NoReturn

from akari.service.workers import wire

PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>


def main() -> NoReturn:
    _leave_stopping_to_the_parent()
    calls_pipe, outcomes_pipe = _take_the_pipes()
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls_pipe, calls), daemon=True).start()
    while True:
        call = calls.get()
        wire.send(outcomes_pipe, b"")  # from here on, a death is this call's doing
        wire.send(outcomes_pipe, _outcome(call))
        del call  # an idle worker keeps no input


def _leave_stopping_to_the_parent() -> None:
    # A service manager signals every process at once, but the work under way must finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        # Unlike `_listen`, this also ends a worker that is stuck in C code.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the input


def _take_the_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move them out of the way of libraries that print, and of the programs that those run."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    return pipes


def _listen(pipe: IO[bytes], calls: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and the worker then ends too."""
    try:
        while True:
            calls.put(wire.receive(pipe))
    finally:
        os._exit(0)


def _outcome(call: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except Exception as error:
        return pickle.dumps((None, _portable(error)))


def _portable(error: Exception) -> Exception:
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"{type(error).__name__}: {error}")
    return error


if __name__ == "__main__":
    main()
