"""A batch that is stopped, killed or starved of disk, or whose workers are."""

import resource
import signal
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from akari.service.batch.dispatch import TASKS_PER_WORKER, dispatch
from akari.service.batch.listing import Entry
from akari.service.batch.settings import Settings
from akari.service.batch.work import Job
from tests.service.batch.batches import (
    MANY,
    assert_each_once,
    files_in,
    last_words,
    lines_in,
    results,
    under_way,
    write,
)
from tests.service.puzzles import PIGEONHOLE
from tests.service.serving import AMPLE_SECONDS, has_ended, wait_until

ONE = ("--jobs", "1")


def test_ctrl_c_leaves_a_gallery_and_the_same_command_resumes(akari_command, run_akari, tmp_path):
    out = tmp_path / "out"
    with under_way(akari_command, tmp_path, *ONE) as batch:
        batch.send_signal(signal.SIGINT)
        assert "goes on from here" in last_words(batch)
        assert batch.returncode == 130
    done = len(results(out))
    assert done < len(MANY) and (out / "index.html").exists()
    assert f" {done} of them done before" in run_akari("batch", "in", "-o", "out", *ONE).stdout
    assert_each_once(out)


def test_a_live_run_keeps_the_folder_and_a_killed_one_does_not(akari_command, run_akari, tmp_path):
    out = tmp_path / "out"
    with under_way(akari_command, tmp_path, *ONE) as batch:
        batch.send_signal(signal.SIGSTOP)
        second = run_akari("batch", "in", "-o", "out")
        assert second.returncode == 2 and "in use by another batch" in second.stderr
        (worker,) = psutil.Process(batch.pid).children()
    wait_until(lambda: has_ended(worker))
    journal = out / "results.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    whole = lines_in(out)

    assert f" {whole} of them done before" in run_akari("batch", "in", "-o", "out", *ONE).stdout
    assert_each_once(out)


@pytest.mark.parametrize("limit_bytes", [3_000, 30_000], ids=["line", "overlay"])
def test_a_full_disk_loses_nothing(here, akari_command, limit_bytes):
    undrawn, out = MANY[:9], Path("out")
    write(Path("in"), {**dict.fromkeys(undrawn, ""), "z": "1......\n" + ".......\n" * 6})
    here("batch", "in/000", "-o", out, status=3)
    full = subprocess.run(
        [akari_command, "batch", "in", "-o", "out", *ONE],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit_bytes, limit_bytes)),
    )
    assert full.returncode == 2 and full.stderr.startswith("error: Cannot write in out: File too")
    done = min(lines_in(out), len(undrawn))
    assert not files_in(out)

    assert f" {done} of them done before" in here("batch", "in", "-o", out, status=3).stdout
    assert [line["source"] for line in results(out)] == [f"in/{n}" for n in [*undrawn, "z"]]
    assert files_in(out) == {"z-solved.png"}


@pytest.mark.parametrize("hang", [False, True], ids=["crash", "hang"])
def test_a_lost_worker_is_one_failed_row_until_the_next_run(
    akari_command, run_akari, tmp_path, hang
):
    out = tmp_path / "out"
    write(tmp_path / "in", {"slow": PIGEONHOLE})  # it comes last, and holds the worker
    limits = ("--timeout", "1000", "--deadline", str(AMPLE_SECONDS if hang else 1000))
    with under_way(akari_command, tmp_path, *ONE, *limits) as batch:
        (worker,) = psutil.Process(batch.pid).children()
        wait_until(lambda: lines_in(out) == len(MANY))
        busy_seconds = worker.cpu_times().user
        wait_until(lambda: worker.cpu_times().user > busy_seconds + 0.2)
        worker.send_signal(signal.SIGSTOP if hang else signal.SIGKILL)
        words = last_words(batch)
    failed = {line["source"]: line["error"]["code"] for line in results(out) if line["error"]}
    assert failed == {"in/slow": "crashed"}
    assert ("--deadline" in words) == hang and ("signal 9" in words) != hang
    assert results(out)[-1]["batch"]["fingerprint"] is None

    (tmp_path / "in/slow").unlink()
    assert run_akari("batch", "in", "-o", "out", *ONE, *limits).returncode == 0
    assert_each_once(out)


def test_only_a_few_inputs_are_in_flight():
    sent: list[Future] = []

    class Counting(ThreadPoolExecutor):
        def submit(self, *arguments):
            sent.append(super().submit(*arguments))
            return sent[-1]

    jobs = [Job(Entry(name, name), Settings("solve"), content="no puzzle") for name in MANY]
    with Counting(2) as executor:
        finished = dispatch(jobs, executor, lambda: 2)
        in_flight = [len(sent) - landed for landed, _ in enumerate(finished)]
    assert len(in_flight) == len(MANY)
    assert max(in_flight) == 2 * TASKS_PER_WORKER
