"""New puzzles, as results that print and draw like any other."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace

from akari.encode.generate import generate
from akari.encode.hints.step import GRADES, Grade
from akari.errors import TooLargeError, UsageError
from akari.options import Options
from akari.results.board import BoardResult, numbered
from akari.results.result import Result

MAX_COUNT = 500  # as many pages as a PDF may have and still be read back
RANDOM_SEEDS = 1_000_000


def make_puzzles(
    size: str | tuple[int, int], difficulty: Grade, seed: int | None, count: int
) -> Iterator[Result]:
    """A result for each puzzle. Each has the next seed, so any one can be made again alone."""
    width, height = _size(size)
    if difficulty not in GRADES:
        raise UsageError(f"The difficulty must be one of {', '.join(GRADES)}, not {difficulty!r}.")
    if not isinstance(count, int) or not 1 <= count <= MAX_COUNT:
        raise UsageError(f"The count must be a whole number from 1 to {MAX_COUNT}, not {count!r}.")
    if not isinstance(seed, int | None):
        raise UsageError(f"The seed must be a whole number, not {seed!r}.")
    first = secrets.randbelow(RANDOM_SEEDS) if seed is None else seed
    for number in range(first, first + count):
        rows = list(generate(width, height, difficulty, number).rows)
        board = BoardResult(grid=rows, status="unique", difficulty=difficulty)
        yield Result(source=f"{width}x{height}-{difficulty}-seed-{number}", boards=[board])


def gathered(puzzles: Sequence[Result]) -> Result:
    """One result with all the boards, named after the first."""
    return replace(puzzles[0], boards=numbered(puzzle.boards[0] for puzzle in puzzles))


def _size(size: str | tuple[int, int]) -> tuple[int, int]:
    try:
        checked = Options.of({"size": size or ""}).size
    except TooLargeError as error:
        raise UsageError(f"{error.message} Choose a smaller one.") from None
    assert checked
    return checked
