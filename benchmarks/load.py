"""Many clients against a real `akari serve` on loopback, beside the same work without HTTP.

python -m benchmarks.load [--clients 40] [--uploads 2000] [--workers N] [--queue N]

It exits with 1 on a wrong answer, and 3 on a missed health check, growing memory or low throughput.
"""

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from multiprocessing.synchronize import Barrier
from pathlib import Path

import click
import httpx
import psutil

import akari
from akari.service.workers import THREAD_LIMITS
from akari.service.workers.pool import usable_cores
from akari.service.workers.warm import warm
from benchmarks.exits import finish

SAMPLES = Path(__file__).parent.parent / "samples"
PHOTOS = ("photo.jpg", "pencil.jpg")
WATCH_SECONDS = 0.25
HEALTH_TIMEOUT_SECONDS = 2
MAX_MEMORY_GROWTH = 0.10
MIN_THROUGHPUT_SHARE = 0.80


@dataclass
class Load:
    outcomes: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    answer_seconds: list[float] = field(default_factory=list)
    health_seconds: list[float] = field(default_factory=list)
    health_misses: int = 0
    megabytes: list[float] = field(default_factory=list)


def boards_of(photo: bytes) -> object:
    return akari.solve(photo).to_dict()["boards"]


def _get_ready(everyone: Barrier) -> None:
    warm()
    everyone.wait()


def solve_directly(photos: list[bytes], workers: int) -> tuple[list[object], float]:
    """The answers, and the seconds that plain warm processes take over them."""
    context = multiprocessing.get_context("spawn")
    everyone = context.Barrier(workers + 1)
    with context.Pool(workers, _get_ready, [everyone]) as pool:
        everyone.wait()
        start = time.perf_counter()
        return pool.map(boards_of, photos, chunksize=1), time.perf_counter() - start


@contextmanager
def serving(options: list[str]) -> Iterator[tuple[psutil.Process, str]]:
    command = [sys.executable, "-m", "akari.service.main", "serve", "--port=0", *options]
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as stderr:
        server = subprocess.Popen(command, stderr=stderr, env=os.environ | {"AKARI_TOKEN": ""})
        try:
            while "\n" not in (said := log.read_text()) and server.poll() is None:
                time.sleep(WATCH_SECONDS)
            if not said.startswith("Listening on"):
                raise click.ClickException(f"The server did not start: {said}")
            yield psutil.Process(server.pid), said.split()[2]
        finally:
            server.terminate()
            server.wait()


def upload(client: httpx.Client, photo: bytes, expected: object, load: Load) -> list[str]:
    """Send it until it is answered, waiting as each 503 asks. Returns what each try got."""
    tries: list[str] = []
    while True:
        try:
            answer = client.post("/v1/solve", files={"file": photo})
        except httpx.TransportError:
            return [*tries, "failed"]
        if answer.status_code == HTTPStatus.OK:
            load.answer_seconds.append(answer.elapsed.total_seconds())
            return [*tries, "right" if answer.json()["boards"] == expected else "wrong"]
        if answer.status_code != HTTPStatus.SERVICE_UNAVAILABLE or answer.json()["code"] != "busy":
            return [*tries, "failed"]
        tries.append("busy")
        time.sleep(int(answer.headers["retry-after"]))


def watch(server: psutil.Process, client: httpx.Client, load: Load, over: threading.Event) -> None:
    while not over.wait(WATCH_SECONDS):
        try:
            answer = client.get("/healthz", timeout=HEALTH_TIMEOUT_SECONDS).raise_for_status()
            load.health_seconds.append(answer.elapsed.total_seconds())
        except httpx.HTTPError:
            load.health_misses += 1
        with suppress(psutil.NoSuchProcess):
            family = (server, *server.children())
            load.megabytes.append(sum(process.memory_info().rss for process in family) / 2**20)


def press(photos: list[bytes], expected: list[object], clients: int, options: list[str]) -> Load:
    load, over = Load(), threading.Event()
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=3)
    with (
        serving(options) as (server, address),
        httpx.Client(base_url=address, timeout=120, limits=limits, trust_env=False) as client,
        ThreadPoolExecutor(clients) as crowd,
    ):
        watcher = threading.Thread(target=watch, args=(server, client, load, over), daemon=True)
        watcher.start()
        start = time.perf_counter()
        for tries in crowd.map(lambda p, e: upload(client, p, e, load), photos, expected):
            load.outcomes.update(tries)
        load.seconds = time.perf_counter() - start
        over.set()
        watcher.join()
    return load


def report(load: Load, uploads: int, direct_seconds: float) -> bool:
    """Print the figures as a Markdown table. Returns whether all are within bounds."""
    quarter = len(load.megabytes) // 4
    if not (load.megabytes and load.answer_seconds and load.health_seconds):
        raise click.ClickException(f"Too little to measure: {dict(load.outcomes)}. Add uploads.")
    early = statistics.median(load.megabytes[quarter : 2 * quarter + 1])
    late = statistics.median(load.megabytes[3 * quarter :])
    share, outcomes = direct_seconds / load.seconds, load.outcomes
    rows = {
        "right, wrong, failed": f"{outcomes['right']}, {outcomes['wrong']}, {outcomes['failed']}",
        "503s, each sent again": outcomes["busy"],
        "uploads a second": f"{uploads / load.seconds:.1f}",
        "`akari.solve` a second, same processes": f"{uploads / direct_seconds:.1f}",
        "share of that": f"{share:.0%}",
        "median answer, with the wait": f"{statistics.median(load.answer_seconds):.1f} s",
        "`/healthz`: missed, slowest": f"{load.health_misses} of "
        f"{load.health_misses + len(load.health_seconds)}, {max(load.health_seconds) * 1e3:.0f} ms",
        "memory of all processes: second quarter, last, peak": f"{early:.0f}, {late:.0f}, "
        f"{max(load.megabytes):.0f} MB",
    }
    click.echo("| measure | result |\n|---|---|")
    click.echo("\n".join(f"| {measure} | {result} |" for measure, result in rows.items()))
    steady = not load.health_misses and late <= early * (1 + MAX_MEMORY_GROWTH)
    return steady and share >= MIN_THROUGHPUT_SHARE


def check_against_truth(answers: list[object]) -> None:
    """Agreeing with `akari.solve` means little unless that read the printed puzzle."""
    printed = str.maketrans("*x", "..")
    for name, boards in zip(PHOTOS, answers, strict=False):
        assert isinstance(boards, list)
        truth = (SAMPLES / name).with_suffix(".txt").read_text().translate(printed).split()
        if [row.translate(printed) for row in boards[0]["grid"]] != truth:
            raise click.ClickException(f"akari.solve misreads {name}.")


@click.command(help=__doc__)
@click.option("--clients", type=click.IntRange(min=1), default=40, show_default=True)
@click.option("--uploads", type=click.IntRange(min=1), default=2000, show_default=True)
@click.option("--workers", type=click.IntRange(min=1), default=usable_cores(), show_default=True)
@click.option("--queue", type=click.IntRange(min=0), help="A short one provokes 503s.")
def main(clients: int, uploads: int, workers: int, queue: int | None) -> None:
    os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))
    distinct = [(SAMPLES / name).read_bytes() for name in PHOTOS]
    photos = [distinct[number % len(distinct)] for number in range(uploads)]
    expected, direct_seconds = solve_directly(photos, workers)
    check_against_truth(expected)
    options = [f"--workers={workers}", *([] if queue is None else [f"--queue={queue}"])]
    load = press(photos, expected, clients, options)
    within_bounds = report(load, uploads, direct_seconds)
    finish(right=load.outcomes["right"] == uploads, within_bounds=within_bounds)


if __name__ == "__main__":
    main()
