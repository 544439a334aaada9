"""The functions that Python programs call. Their keywords are the fields of `Options`."""

from __future__ import annotations

import os
from pathlib import Path

from akari.encode.hints.step import Grade
from akari.errors import UsageError
from akari.kinds import kind_of
from akari.kinds.lightup.generate import gathered, make_puzzles
from akari.options import Options
from akari.pipeline import run
from akari.results import Result, answers_of
from akari.sources import Input, Source


def read(source: Input, /, **options: object) -> Result:
    """Read the boards in a path, bytes, text or an RGB array, with the player's bulbs and marks.

    Raises a subclass of AkariError if the input cannot be read.
    """
    return run("read", Source.of(source), Options.of(options))


def solve(source: Input, /, **options: object) -> Result:
    """Read the boards in a path, bytes, text or an RGB array, and solve each.

    Raises a subclass of AkariError if the input cannot be read. A puzzle with no solution is not
    an error: see each board's `status`.
    """
    return run("solve", Source.of(source), Options.of(options))


def check(source: Input, /, **options: object) -> Result:
    """Judge the player's bulbs and marks: see each board's `verdict`, `mistakes` and `unlit`.

    The result holds no solution. Raises a subclass of AkariError if the input cannot be read.
    """
    return run("check", Source.of(source), Options.of(options))


def hint(source: Input, /, *, all: bool = False, **options: object) -> Result:
    """Find the easiest next step; with `all`, every step and the puzzle's `difficulty`.

    A position with mistakes gets those and no steps. Raises a subclass of AkariError if the input
    cannot be read.
    """
    return run("hint", Source.of(source), Options.of({**options, "all": all}))


def generate(
    size: str | tuple[int, int],
    /,
    *,
    difficulty: Grade = "medium",
    seed: int | None = None,
    count: int = 1,
) -> Result:
    """Make symmetric puzzles with one solution each, of a size such as "10x14" or (10, 14).

    The same seed gives the same puzzles. Raises UsageError if the size has none of that grade.
    """
    return gathered(list(make_puzzles(size, difficulty, seed, count)))


def booklet(
    *sources: Input | Result,
    format: str = "pdf",
    title: str = "Akari",
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = False,
    font: str | os.PathLike[str] | None = None,
    **options: object,
) -> bytes:
    """The puzzles of these inputs or earlier results, blank and numbered, as a vector pdf or svg.

    To see the warnings on a picture's reading, `read` it first. Raises a subclass of AkariError.
    """
    from akari.printing import Design, check_printable, print_booklet  # fonts take time to load

    design = Design(format, title, paper, per_page, answers, Path(font) if font else None)
    checked = Options.of(options)
    if not sources:
        raise UsageError("There is no puzzle to print. Give one input or more.")
    solved = []
    for source in sources:
        result = source if isinstance(source, Result) else run("read", Source.of(source), checked)
        check_printable(answers_of(result))
        solved += [kind_of(a.found).tasks["solve"](a.found, checked) for a in answers_of(result)]
    return print_booklet(solved, design, checked)
