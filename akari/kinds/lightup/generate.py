"""New puzzles, as results that print and draw like any other."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace

from akari.encode.generate import generate
from akari.encode.hints.step import GRADES, Grade
from akari.errors import TooLargeError, UsageError
from akari.found import Found
from akari.kinds.lightup import solve as lightup
from akari.options import Options
from akari.results import Origin, Result, answers_of
from akari.summary import summary_of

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
        answer = lightup.read(Found(generate(width, height, difficulty, number)), Options())
        board = replace(answer.board, status="unique", difficulty=difficulty)
        name = f"{width}x{height}-{difficulty}-seed-{number}"
        yield Result(name, [board], [], Origin([replace(answer, board=board)]), summary_of([board]))


def gathered(puzzles: Sequence[Result]) -> Result:
    """One result with all the boards, named after the first."""
    answers = [
        replace(answer, board=replace(answer.board, number=number))
        for number, (answer,) in enumerate(map(answers_of, puzzles), 1)
    ]
    boards = [answer.board for answer in answers]
    return Result(puzzles[0].source, boards, [], Origin(answers), summary_of(boards))


def _size(size: str | tuple[int, int]) -> tuple[int, int]:
    try:
        checked = Options.of({"size": size or ""}).size
    except TooLargeError as error:
        raise UsageError(f"{error.message} Choose a smaller one.") from None
    assert checked
    return checked
