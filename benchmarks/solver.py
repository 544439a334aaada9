"""CPU time and memory of `akari.solve` on text.

    python -m benchmarks.solver corpus PUZZLES.jsonl   against akari-sat, if that is installed
    python -m benchmarks.solver tiled PUZZLES.jsonl    one 1000x1000 board made of the puzzles
    python -m benchmarks.solver open                   boards with very many solutions
    python -m benchmarks.solver start                  the whole command, on a small text

A line of PUZZLES.jsonl has `grid` (rows), `solutions` (0, 1, or 2 for more) and `solution`.
"""

import importlib
import json
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, TypeVar

import click

import akari
from akari.encode.board import Board

Value = TypeVar("Value")

STATUS_OF_COUNT = ("none", "unique", "multiple")
SAMPLE = Path(__file__).parent.parent / "samples" / "puzzle.txt"

puzzles_argument = click.argument("path", type=click.Path(exists=True, path_type=Path))


def timed(work: Callable[[], Value]) -> tuple[Value, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def load(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def solve(rows: list[str], timeout: float | None = None) -> akari.BoardResult:
    return akari.solve("\n".join(rows) + "\n", timeout=timeout).boards[0]


def find_peer() -> Callable[[list[str]], object] | None:
    try:
        module = importlib.import_module("akari_sat")
    except ImportError:
        return None
    return lambda rows: module.solve_akari(len(rows), len(rows[0]), rows)


@click.group(help=__doc__)
def main() -> None:
    solve(["..", ".."])  # leaves imports out of the timings


@main.command()
@puzzles_argument
@click.option("--timeout", type=float)
def corpus(path: Path, timeout: float | None) -> None:
    puzzles, peer = load(path), find_peer()
    ours, theirs, right = [], [], 0
    for puzzle in puzzles:
        board, seconds = timed(partial(solve, puzzle["grid"], timeout))
        ours.append(seconds)
        same = board.status != "unique" or board.solution == puzzle["solution"]
        right += same and board.status == STATUS_OF_COUNT[puzzle["solutions"]]
        if peer and puzzle["solutions"] == 1:
            rows = [row.replace("?", "#") for row in puzzle["grid"]]
            theirs.append(timed(partial(peer, rows))[1])
    print(f"right: {right} of {len(puzzles)}")
    print(f"akari: {sum(ours):.2f} s, median {1000 * statistics.median(ours):.2f} ms")
    if len(theirs) == len(ours):
        print(f"akari-sat: {sum(theirs):.2f} s, {sum(theirs) / sum(ours):.2f} times as long")


@main.command()
@puzzles_argument
@click.option("--side", default=1000, help="Of the board, in cells.")
@click.option("--tile", default=17, help="Use the square puzzles with this side.")
def tiled(path: Path, side: int, tile: int) -> None:
    grids = (puzzle["grid"] for puzzle in load(path) if puzzle["solutions"] == 1)
    tiles = cycle(grid for grid in grids if len(grid) == len(grid[0]) == tile)
    across, rows = (side + 1) // (tile + 1), []
    for _ in range(across):
        band = [next(tiles) for _ in range(across)]
        rows += ["#".join(parts).ljust(side, "#") for parts in zip(*band, strict=True)]
        rows.append("#" * side)
    board, seconds = timed(partial(solve, (rows + ["#" * side] * side)[:side]))
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{side}x{side}: {board.status}, {seconds:.1f} s, peak {peak_mb:.0f} MB")


@main.command("open")
@click.option("--timeout", type=float)
@click.option("--side", default=100, help="Of the random board.")
def open_boards(timeout: float | None, side: int) -> None:
    boards = {"no walls": ["." * 30] * 30, "random": random_board(side, random.Random(1))}
    for name, rows in boards.items():
        board, seconds = timed(partial(solve, rows, timeout))
        size = f"{len(rows[0])}x{len(rows)}"
        print(f"{name} {size}: {board.status}, {len(board.ambiguous)} ambiguous, {seconds:.2f} s")


def random_board(side: int, rng: random.Random) -> list[str]:
    """A fifth of the cells are walls, and 60% of those are numbered after one solution."""
    walls = ["".join(rng.choices("#.", (1, 4), k=side)) for _ in range(side)]
    filled = Board(tuple(solve(walls).solution or ()))
    clues = {
        wall: str(len(filled.bulbs.intersection(filled.neighbours(wall))))
        for wall in filled.find("#")
        if rng.random() < 0.6
    }
    return list(filled.puzzle.with_cells(clues).rows)


@main.command()
@click.option("--runs", default=15)
def start(runs: int) -> None:
    command = [str(Path(sys.executable).with_name("akari")), "solve", str(SAMPLE)]
    for _ in range(runs):
        subprocess.run(command, check=True, capture_output=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"akari solve {SAMPLE.name}: {(used.ru_utime + used.ru_stime) / runs:.3f} s")


if __name__ == "__main__":
    main()
