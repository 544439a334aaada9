"""CPU time of mending a misprint, and the time and size of a booklet.

    python -m benchmarks.book repair [--misprints 60]
    python -m benchmarks.book booklet

Each exits with 3 if it misses its bound.
"""

import random
import statistics
from functools import partial

import click

import akari
from akari.encode.board import DIGITS, WALL, Board
from benchmarks.exits import finish
from benchmarks.solver import solve, timed

MAX_REPAIR_SECONDS = 2
MAX_BOOKLET_BYTES = 1_000_000


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--misprints", default=60)
def repair(misprints: int) -> None:
    """One clue of a generated 25x25 becomes another number, or a plain wall."""
    dice = random.Random(1)
    made = [akari.generate("25x25", difficulty=grade, seed=1) for grade in ("medium", "hard")]
    puzzles = [Board(tuple(each.boards[0].grid)) for each in made]
    times: list[float] = []
    mended = 0
    while len(times) < misprints:
        puzzle = dice.choice(puzzles)
        broken = puzzle.with_cells({dice.choice(list(puzzle.clues)): dice.choice(DIGITS + WALL)})
        if solve(list(broken.rows)).status != "unique":
            result, seconds = timed(partial(akari.solve, "/".join(broken.rows), repair=True))
            times.append(seconds)
            mended += bool(result.boards[0].repairs)
    median, most = statistics.median(times), max(times)
    click.echo(f"{mended} of {misprints} mended: median {median:.3f} s, longest {most:.3f} s")
    finish(right=mended == misprints, within_bounds=most <= MAX_REPAIR_SECONDS)


@main.command()
@click.option("--count", default=100)
def booklet(count: int) -> None:
    """Generated puzzles of 10x10, with their answers."""
    made = akari.generate("10x10", seed=1, count=count)
    pdf, seconds = timed(partial(akari.booklet, made, answers=True))
    click.echo(f"{len(pdf) / 1000:.0f} KB in {seconds:.1f} s")
    finish(right=pdf.startswith(b"%PDF"), within_bounds=len(pdf) <= MAX_BOOKLET_BYTES)


if __name__ == "__main__":
    main()
