"""`--scheduler`, against a real Dask scheduler and workers on loopback."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
import pytest

from akari.service.batch.dispatch import TASKS_PER_WORKER
from tests.service.batch.batches import (
    MANY,
    PUZZLE,
    assert_each_once,
    last_words,
    lines_in,
    results,
    under_way,
    write,
)
from tests.service.puzzles import PIGEONHOLE
from tests.service.serving import AMPLE_SECONDS, PATIENCE_SECONDS, wait_until

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SETTINGS = {"DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False"}


@dataclass
class Dask:
    address: str
    scheduler: psutil.Process
    workers: list[psutil.Process]
    client: Any

    def address_of(self, worker: psutil.Process) -> str:
        return next(at for at, pid in self.client.run(os.getpid).items() if pid == worker.pid)

    def give_up_on(self, address: str) -> None:
        """What the scheduler does at its `worker-ttl`. A short one would drop sound workers too."""
        self.client.sync(self.client.scheduler.unregister, address=address, stimulus_id="ttl")


@pytest.fixture
def dask(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Dask]:
    """It runs in another folder, where the inputs' relative paths lead nowhere."""
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:

        def start(program: str, *arguments: str) -> psutil.Process:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments],
                cwd=folder,
                env=os.environ | SETTINGS | {"DASK_TEMPORARY_DIRECTORY": str(folder)},
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return psutil.Process(process.pid)

        card = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(card))
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, timeout=PATIENCE_SECONDS) as client:
            client.wait_for_workers(len(workers), PATIENCE_SECONDS)
            yield Dask(address, scheduler, workers, client)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_the_work_of_a_lost_worker_goes_to_the_other(akari_command, dask, tmp_path: Path, fault):
    lost, other = dask.workers
    address = dask.address_of(lost)
    with under_way(akari_command, tmp_path, "--scheduler", dask.address) as batch:
        wait_until(lost.children)
        lost.children()[0].suspend()  # so that it is sure to hold an input when it is lost
        wait_until(lambda: lines_in(tmp_path / "out") >= len(MANY) - TASKS_PER_WORKER * 2)
        assert dask.client.processing()[address]
        lost.send_signal(fault)
        if fault == signal.SIGSTOP:
            dask.give_up_on(address)
        last_words(batch)
        assert batch.returncode == 0
    assert_each_once(tmp_path / "out")
    wait_until(lambda: not other.children())


def test_a_hung_input_is_one_failed_row(run_akari, dask, tmp_path: Path):
    write(tmp_path / "in", {**dict.fromkeys(MANY[:8], PUZZLE), "002": PIGEONHOLE})
    limits = ("--timeout", "1000", "--deadline", str(AMPLE_SECONDS))
    done = run_akari("batch", "in", "-o", "out", "--scheduler", dask.address, *limits)
    assert "--deadline" in done.stdout + done.stderr
    lines = results(tmp_path / "out")
    assert len(lines) == 8
    failed = {line["source"]: line["error"]["code"] for line in lines if line["error"]}
    assert failed == {"in/002": "crashed"}


def test_a_lost_scheduler_stops_the_run_and_fails_no_input(akari_command, dask, tmp_path: Path):
    with under_way(akari_command, tmp_path, "--scheduler", dask.address) as batch:
        dask.scheduler.kill()
        assert "scheduler was lost" in last_words(batch)
        assert batch.returncode == 2
    assert {line["error"] for line in results(tmp_path / "out")} == {None}


def test_a_bad_address_or_pairing_is_refused_in_words(run_akari):
    done = run_akari("batch", "1../..#", "-o", "out", "--scheduler", "nonsense://127.0.0.1:1")
    assert done.returncode == 2 and "No Dask scheduler answers" in done.stderr
    both = run_akari("batch", "1../..#", "-o", "out", "--scheduler", "127.0.0.1:1", "--jobs", "2")
    assert both.returncode == 2 and "Leave --jobs out" in both.stderr
