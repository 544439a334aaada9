"""How `akari batch` scales with cores and with inputs, on screenshots that it draws.

python -m benchmarks.batch [--inputs 2000] [--many 20000] [--jobs 2]

It exits with 1 on a wrong answer, and 3 on a poor speed-up or a cost that grows with the batch.
"""

import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from akari.generating import make_puzzles
from benchmarks.exits import finish
from training.plain import Plain, plain_sheet

DISTINCT = 36
SIZES = ("7x7", "10x10", "14x14")
STYLES = (Plain(), Plain(ground=(230, 230, 230), floor=(245, 245, 245), line=(110, 110, 110)))
FILES_A_FOLDER = 500
WATCH_SECONDS = 0.5
MIN_SPEED_UP_A_JOB = 0.85
MAX_GROWTH = 0.15
MAX_KILOBYTES_A_RESULT = 20

Shot = tuple[list[str], bytes]


@dataclass
class Run:
    inputs: int
    jobs: int
    seconds: float = 0
    cpu_seconds: float = 0
    parent_seconds: float = 0
    parent_megabytes: float = 0
    megabytes: float = 0
    right: int = 0

    def watch(self, parent: psutil.Process) -> None:
        with suppress(psutil.NoSuchProcess):
            sizes = [each.memory_info().rss / 1e6 for each in (parent, *parent.children())]
            self.parent_megabytes = max(self.parent_megabytes, sizes[0])
            self.megabytes = max(self.megabytes, sum(sizes))
            self.parent_seconds = sum(parent.cpu_times()[:2])

    def row(self) -> str:
        return (
            f"| {self.inputs:,} | {self.jobs} | {self.seconds:.1f} s "
            f"| {1000 * self.seconds / self.inputs:.1f} ms "
            f"| {1000 * self.cpu_seconds / self.inputs:.1f} ms | {self.parent_seconds:.1f} s "
            f"| {self.parent_megabytes:.0f} MB | {self.megabytes:.0f} MB | {self.right:,} |"
        )


def draw_screenshot(seed: int) -> Shot:
    dice = random.Random(seed)
    (puzzle,) = make_puzzles(SIZES[seed % len(SIZES)], "easy", seed, 1)
    grid, file = puzzle.boards[0].grid, io.BytesIO()
    plain_sheet(grid, dice.randint(28, 48), dice.choice(STYLES)).image.save(file, "PNG")
    return grid, file.getvalue()


def measure(shots: list[Shot], inputs: int, jobs: int) -> Run:
    run = Run(inputs, jobs)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(inputs):
            path = Path(folder, "in", str(number // FILES_A_FOLDER), f"{number}.png")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(shots[number % len(shots)][1])
        _time_batch(run, folder)
        with Path(folder, "out", "results.jsonl").open() as lines:
            for result in map(json.loads, lines):
                grid = shots[int(Path(result["source"]).stem) % len(shots)][0]
                boards = [(board["grid"], board["status"]) for board in result["boards"]]
                run.right += boards == [(grid, "unique")]
    click.echo(run.row())
    return run


def _time_batch(run: Run, folder: str) -> None:
    command = [
        sys.executable,
        "-m",
        "akari.service.main",
        "batch",
        f"{folder}/in",
        "-o",
        f"{folder}/out",
    ]
    started, before = time.monotonic(), sum(os.times()[2:4])
    with subprocess.Popen([*command, f"--jobs={run.jobs}"], stdout=subprocess.DEVNULL) as process:
        parent = psutil.Process(process.pid)
        while process.poll() is None:
            run.watch(parent)
            with suppress(subprocess.TimeoutExpired):
                process.wait(WATCH_SECONDS)
    run.seconds, run.cpu_seconds = time.monotonic() - started, sum(os.times()[2:4]) - before


@click.command(help=__doc__)
@click.option("--inputs", default=2_000, show_default=True)
@click.option("--many", default=20_000, show_default=True)
@click.option("--jobs", default=2, show_default=True)
def main(inputs: int, many: int, jobs: int) -> None:
    shots = [draw_screenshot(seed) for seed in range(min(DISTINCT, inputs))]
    click.echo(
        "| inputs | jobs | wall time | an input | its CPU | parent's CPU | parent's peak "
        f"| peak in all | right |\n{'|---' * 9}|"
    )
    runs = [measure(shots, inputs, 1), measure(shots, inputs, jobs), measure(shots, many, jobs)]
    alone, shared, large = runs
    speed_up = alone.seconds / shared.seconds
    time_ratio = (large.seconds / many) / (shared.seconds / inputs)
    kilobytes = 1000 * (large.parent_megabytes - shared.parent_megabytes) / max(1, many - inputs)
    click.echo(
        f"\n{jobs} jobs are {speed_up:.2f} times as fast as one. At {many:,}, an input takes "
        f"{time_ratio:.2f} times as long as at {inputs:,}, and {kilobytes:.0f} KB of memory."
    )
    scales = speed_up >= MIN_SPEED_UP_A_JOB * jobs
    is_flat = time_ratio <= 1 + MAX_GROWTH and kilobytes <= MAX_KILOBYTES_A_RESULT
    finish(right=all(run.right == run.inputs for run in runs), within_bounds=scales and is_flat)


if __name__ == "__main__":
    main()
