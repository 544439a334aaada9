"""How quickly a large batch folder takes one more file or a correction, and opens for review.

python -m benchmarks.archive [--results 10000]

A few screenshots are solved, and their results copied to fill the folder. Each command runs in a
new process. It exits with 1 on a wrong answer, and 3 on a time over its bound.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL, PIPE

import click
import httpx

from akari.service.batch.folder import PREVIEWS, Folder
from akari.service.batch.overviews import write_overviews
from akari.service.batch.settings import digest
from akari.service.batch.store import Store
from benchmarks.batch import draw_screenshot
from benchmarks.exits import finish

DISTINCT = 6
AKARI = ("-m", "akari.service.main")


def fill(results: int) -> str:
    """Returns the id of one of them."""
    Path("in").mkdir()
    for seed in range(min(DISTINCT, results)):
        Path(f"in/{seed}.png").write_bytes(draw_screenshot(seed)[1])
    subprocess.run([sys.executable, *AKARI, "batch", "in", "-o", "out"], capture_output=True)
    store = Store(Folder(Path("out")))
    models = list(store.records.values())
    for number in range(len(models), results):
        model, name = models[number % len(models)], f"{number}.png"
        overlay, picture = f"{name}-solved.png", f"{PREVIEWS}/{number}.jpg"
        meshes = f"{PREVIEWS}/{number}.json"
        os.link(model.source, f"in/{name}")
        for old, new in zip(
            [model.overlay, *model.previews], [overlay, meshes, picture], strict=True
        ):
            os.link(f"out/{old}", f"out/{new}")
        record = model.changed(
            model.result | {"source": f"in/{name}"},
            id=digest(name),
            path=f"../in/{name}",
            relative=name,
            overlay=overlay,
            meshes=meshes,
            boards=[replace(model.boards[0], picture=picture)],
        )
        store.records[record.id] = record
    store.tidy()
    write_overviews(store)
    return models[0].id


def akari(*arguments: str) -> None:
    subprocess.run([sys.executable, *AKARI, *arguments], check=True, capture_output=True)


def open_review(id: str) -> None:
    """Up to the list, and one board with its picture."""
    command = [sys.executable, *AKARI, "review", "out", "--no-browser"]
    with subprocess.Popen(command, text=True, stdout=PIPE, stderr=DEVNULL) as server:
        try:
            assert server.stdout
            address, secret = server.stdout.readline().strip().split("#")
            headers = {"Authorization": f"Bearer {secret}"}
            with httpx.Client(
                base_url=address, headers=headers, timeout=60, trust_env=False
            ) as client:
                for route in ("/", "/v1/rows", f"/v1/inputs/{id}"):
                    client.get(route).raise_for_status()
                client.post("/v1/page", content=id).raise_for_status()
        finally:
            server.kill()


def is_quick(name: str, bound_seconds: float, work: Callable[[], None]) -> bool:
    started, before = time.monotonic(), sum(os.times()[2:4])
    work()
    seconds, cpu_seconds = time.monotonic() - started, sum(os.times()[2:4]) - before
    click.echo(f"| {name} | {seconds:.2f} s | {cpu_seconds:.2f} s | {bound_seconds:g} s |")
    return seconds < bound_seconds


@click.command(help=__doc__)
@click.option("--results", default=10_000, show_default=True)
def main(results: int) -> None:
    grid, new = draw_screenshot(DISTINCT)
    row, col = divmod("".join(grid).index("."), len(grid[0]))
    mark = ("--set", f"r{row + 1}c{col + 1}=x")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        id = fill(results)
        Path("new.png").write_bytes(new)
        click.echo("| | by the clock | CPU | bound |\n|---|---|---|---|")
        quick = [
            is_quick("add a file", 3, lambda: akari("batch", "new.png", "-o", "out", "--add")),
            is_quick("correct it", 3, lambda: akari("correct", "out", "new.png", *mark)),
            is_quick("open the review", 2, lambda: open_review(id)),
        ]
        with Path("out/boards.csv").open(encoding="utf-8-sig", newline="") as table:
            rows = [(each["outcome"], each["corrected"]) for each in csv.DictReader(table)]
    right = rows == [("solved", "no")] * results + [("solved", "yes")]
    finish(right=right, within_bounds=all(quick))


if __name__ == "__main__":
    main()
