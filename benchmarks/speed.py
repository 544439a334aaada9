"""CPU time of reading, on one thread.

python -m benchmarks.speed stages FOLDER...   each stage, beside the time to decode alone
python -m benchmarks.speed photo              a drawn 12-megapixel JPEG, and the command's memory
python -m benchmarks.speed sizes              drawn screenshots, up to 100x100
"""

import io
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import cv2
from PIL import Image
from pillow_heif import register_heif_opener

import akari
from akari.vision.cells.lightup import read_cells
from akari.vision.find.detect import detect
from akari.vision.find.propose import propose
from akari.vision.load.document import load_pages
from akari.vision.straighten import Pyramid
from training import scenes
from training.draw.dice import Dice
from training.draw.positions import random_position
from training.plain import plain_sheet
from training.scoring import pictures_in


@contextmanager
def timed(totals: Counter[str], stage: str) -> Iterator[None]:
    start = time.process_time_ns()
    try:
        yield
    finally:
        totals[stage] += time.process_time_ns() - start


def best_ms(job: Callable[[], object], repeats: int = 5) -> float:
    runs: Counter[str] = Counter()
    for run in range(repeats):
        with timed(runs, str(run)):
            job()
    return min(runs.values()) / 1e6


def decode(data: bytes) -> None:
    Image.open(io.BytesIO(data)).load()


@click.group(help=__doc__)
def main() -> None:
    cv2.setNumThreads(1)
    register_heif_opener()


@main.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(True, False, path_type=Path))
def stages(folders: tuple[Path, ...]) -> None:
    for folder in folders:
        totals: Counter[str] = Counter()
        pictures = [path for path in pictures_in(folder) if path.suffix != ".pdf"]
        for data in map(Path.read_bytes, pictures):
            with timed(totals, "decode alone"):
                decode(data)
            with timed(totals, "load"):
                page = next(load_pages(data))
            with timed(totals, "propose"):
                picture = Pyramid(page.pixels)
                proposals = propose(picture)
            with timed(totals, "detect"):
                grids = detect(picture, proposals.patches).grids
            with timed(totals, "cells"):
                for grid in grids:
                    read_cells(picture, grid, "builtin", keep_turn=False)
            with timed(totals, "all"), suppress(akari.NoBoardError):
                akari.read(data)
        means = (f"{stage} {ns / 1e6 / len(pictures):.0f} ms" for stage, ns in totals.items())
        click.echo(f"{folder.name}: {', '.join(means)}")


@main.command()
def photo() -> None:
    dice, grid = Dice(1), Path("samples/screenshot.txt").read_text().split()
    pixels = scenes.photograph(dice, plain_sheet(grid, 200), scenes.Pose(20, 8), (3000, 4000))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        Image.fromarray(pixels).save(path, quality=90)
        data = path.read_bytes()
        alone, whole = best_ms(lambda: decode(data)), best_ms(lambda: akari.read(data))
        # A child starts with the peak of its parent, so a small process in between does the asking.
        probe = (
            "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
            f"print(resource.getrusage({resource.RUSAGE_CHILDREN}).ru_maxrss // 1024)"
        )
        command = [
            sys.executable,
            "-c",
            probe,
            str(Path(sys.executable).with_name("akari")),
            "read",
            str(path),
        ]
        megabytes = int(subprocess.check_output(command))
    right = akari.read(data).boards[0].grid == grid
    times = f"decode {alone:.0f} ms, read {whole:.0f} ms ({whole / alone:.1f}x)"
    click.echo(f"{times}, {megabytes} MB, right: {right}")


@main.command()
@click.option("--side", "sides", multiple=True, default=(10, 25, 50, 100))
def sizes(sides: tuple[int, ...]) -> None:
    for side in sides:
        grid, png = random_position(Dice(3), side, side, played=0), io.BytesIO()
        plain_sheet(grid, 18).image.save(png, "PNG")
        right = akari.read(png.getvalue()).boards[0].grid == grid
        ms = best_ms(lambda png=png: akari.read(png.getvalue()), 3)  # type: ignore[misc]
        click.echo(
            f"{side}x{side}: {ms:.0f} ms, {1000 * ms / side**2:.0f} µs a cell, right: {right}"
        )


if __name__ == "__main__":
    main()
