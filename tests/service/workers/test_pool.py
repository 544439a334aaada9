"""The pool as an Executor, with real processes."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, wait
from functools import partial
from pathlib import Path

import psutil
import pytest

from akari import CrashedError
from akari.service.workers.pool import GRACE_SECONDS, WorkerPool
from akari.service.workers.process import DeadlineError, WorkerDiedError
from tests.service.serving import has_ended, wait_until

FOR_EVER_SECONDS = 1000


@pytest.fixture
def pool() -> Iterator[WorkerPool]:
    with WorkerPool(1) as pool:
        yield pool


def test_map_keeps_the_order() -> None:
    with WorkerPool(2) as pool:
        assert list(pool.map(abs, range(0, -50, -1))) == list(range(50))


def test_an_error_or_a_print_costs_no_worker(pool: WorkerPool) -> None:
    with pytest.raises(ValueError, match="invalid literal"):
        pool.submit(int, "one").result()
    with pytest.raises(TypeError, match="pickle"):
        pool.submit(threading.Lock).result()
    with pytest.raises(TypeError, match="pickle"):
        pool.submit(id, threading.Lock()).result()
    assert pool.submit(print, "noise", flush=True).result() is None
    assert pool.replaced == 0


def test_a_crash_spares_the_other_worker_and_the_queue(tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe")
    with WorkerPool(2) as pool:
        beside = pool.submit(pipe.read_text)
        doomed, queued = pool.submit(os._exit, 7), pool.submit(abs, -1)
        with pytest.raises(WorkerDiedError, match="exit status 7"):
            doomed.result()
        assert queued.result() == 1
        pipe.write_text("still here")
        assert beside.result() == "still here"
        assert pool.replaced == 1


def test_a_task_past_its_deadline_fails_alone() -> None:
    with WorkerPool(1, deadline_seconds=0.5) as pool:
        hung, queued = pool.submit(time.sleep, FOR_EVER_SECONDS), pool.submit(abs, -1)
        assert isinstance(hung.exception(), DeadlineError)
        assert queued.result() == 1


def test_a_worker_killed_while_idle_fails_no_task(pool: WorkerPool) -> None:
    first = pool.submit(os.getpid).result()
    os.kill(first, signal.SIGKILL)
    assert pool.submit(os.getpid).result() != first


def test_a_worker_ignores_ctrl_c(pool: WorkerPool) -> None:
    pool.submit(signal.raise_signal, signal.SIGINT).result()
    assert pool.replaced == 0


def test_each_new_worker_is_warmed_and_limited_to_one_thread(tmp_path: Path) -> None:
    with WorkerPool(1, warm=partial(os.chdir, tmp_path)) as pool:
        pool.submit(os._exit, 1)
        assert pool.submit(Path.cwd).result() == tmp_path.resolve()
        assert pool.submit(os.getenv, "OPENCV_FOR_THREADS_NUM").result() == "1"


def test_a_worker_killed_while_it_warms_fails_no_task(tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe")
    others = psutil.Process().children()
    with WorkerPool(1, warm=pipe.read_text) as pool:
        task = pool.submit(abs, -1)
        with pipe.open("w"):  # opens once the worker is warming
            (worker,) = set(psutil.Process().children()) - set(others)
            (tmp_path / "file").touch()
            (tmp_path / "file").replace(pipe)  # the next one finds nothing to wait for
            worker.kill()
        assert task.result() == 1


def test_workers_that_never_get_warm_say_so(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("akari.service.workers.pool.WARM_DEADLINE_SECONDS", 0.2)
    with (
        WorkerPool(1, warm=partial(time.sleep, FOR_EVER_SECONDS)) as pool,
        pytest.raises(CrashedError, match=r"could not start: It was not ready after 0\.2 s"),
    ):
        pool.wait_until_warm()


def test_a_pool_that_cannot_start_says_why() -> None:
    with WorkerPool(1, warm=partial(open, "no-such-model")) as pool:
        with pytest.raises(CrashedError, match="no-such-model"):
            pool.wait_until_warm()
        assert pool.broken
        assert isinstance(pool.submit(abs, 1).exception(), CrashedError)


def test_shutdown_finishes_the_queue_and_takes_no_more(pool: WorkerPool) -> None:
    tasks = [pool.submit(os.getpid) for _ in range(3)]
    pool.shutdown()
    assert not psutil.pid_exists(tasks[-1].result(timeout=0))
    with pytest.raises(RuntimeError):
        pool.submit(abs, 1)


def test_leaving_by_ctrl_c_waits_for_nothing() -> None:
    with pytest.raises(KeyboardInterrupt), WorkerPool(1) as pool:
        running, queued = (pool.submit(time.sleep, FOR_EVER_SECONDS) for _ in range(2))
        wait_until(running.running)
        raise KeyboardInterrupt
    assert not wait([running, queued], timeout=0).not_done
    assert queued.cancelled()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a worker stuck in C code")
def test_a_stuck_worker_dies_with_its_killed_parent() -> None:
    script = (
        "import os; from akari.service.workers.pool import WorkerPool; pool = WorkerPool(1); "
        "print(pool.submit(os.getpid).result(), flush=True); "
        "pool.submit(sum, range(10**11)).result()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        assert parent.stdout
        worker = psutil.Process(int(parent.stdout.readline()))
        idle_seconds = worker.cpu_times().user
        wait_until(lambda: worker.cpu_times().user > idle_seconds + 0.05)
        parent.kill()
    wait_until(lambda: has_ended(worker))


def test_an_abandoned_task_frees_its_worker(pool):
    running, waiting = (pool.submit(time.sleep, FOR_EVER_SECONDS) for _ in range(2))
    wait_until(lambda: pool.busy)
    pool.abandon(waiting)
    pool.abandon(running)
    assert pool.submit(abs, -1).result() == 1
    assert waiting.cancelled()
    assert isinstance(running.exception(), CancelledError)


def test_abandoning_a_finished_task_costs_nothing(pool):
    done = pool.submit(os.getpid)
    pid = done.result()
    pool.abandon(done)
    pool.submit(time.sleep, 2 * GRACE_SECONDS).result()
    assert pool.submit(os.getpid).result() == pid


def test_quick_tasks_pass_slow_ones_and_none_is_begun_twice(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with WorkerPool(1, spares=2) as pool:
        blocking = pool.submit(pipe.read_text)
        script = f"cd {tmp_path}; echo begun >> log; until [ -e go ]; do sleep 0.05; done"
        slow = pool.submit(os.system, script)
        wait_until((tmp_path / "log").exists)
        assert pool.submit(abs, -1).result() == 1
        assert not (blocking.done() or slow.done())
        pipe.write_text("go")
        (tmp_path / "go").touch()
    assert (blocking.result(), slow.result()) == ("go", 0)
    assert (tmp_path / "log").read_text() == "begun\n"
