"""The functions that Python programs call. A source may also be an earlier `Result`."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from akari.encode.hints.step import Grade
from akari.errors import UsageError
from akari.options import Options
from akari.options.keywords import (
    BookletOptions,
    CheckOptions,
    HintOptions,
    ReadOptions,
    SolveOptions,
)
from akari.pipeline import run
from akari.results.result import Result
from akari.source import Input, Source


def read(source: Input, /, **options: Unpack[ReadOptions]) -> Result:
    """Read the boards in a path, bytes, text or an RGB array, with the player's bulbs and marks.

    Raises a subclass of AkariError if the input cannot be read.
    """
    return run("read", Source.of(source), Options.of(options, "read"))


def solve(source: Input, /, **options: Unpack[SolveOptions]) -> Result:
    """Read the boards in a path, bytes, text or an RGB array, and solve each.

    Raises a subclass of AkariError if the input cannot be read. A puzzle with no solution is not
    an error: see each board's `status`.
    """
    return run("solve", Source.of(source), Options.of(options, "solve"))


def check(source: Input, /, **options: Unpack[CheckOptions]) -> Result:
    """Judge the player's bulbs and marks: see each board's `verdict`, `mistakes` and `unlit`.

    The result holds no solution. Raises a subclass of AkariError if the input cannot be read.
    """
    return run("check", Source.of(source), Options.of(options, "check"))


def hint(source: Input, /, **options: Unpack[HintOptions]) -> Result:
    """Find the easiest next step; with `all`, every step and the puzzle's `difficulty`.

    A position with mistakes gets those and no steps. Raises a subclass of AkariError if the input
    cannot be read.
    """
    return run("hint", Source.of(source), Options.of(options, "hint"))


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
    from akari.generating import gathered, make_puzzles

    return gathered(list(make_puzzles(size, difficulty, seed, count)))


def booklet(
    *sources: Input,
    format: str = "pdf",
    title: str = "Akari",
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = False,
    font: str | os.PathLike[str] | None = None,
    **options: Unpack[BookletOptions],
) -> bytes:
    """The puzzles of these inputs or earlier results, blank and numbered, as a vector pdf or svg.

    To see the warnings on a picture's reading, `read` it first. Raises a subclass of AkariError.
    """
    from akari.booklets import (  # fonts are slow to load
        Design,
        checked_for_print,
        distinct,
        print_booklet,
    )

    design = Design(format, title, paper, per_page, answers, Path(font) if font else None)
    checked = replace(Options.of(options, "print"), vouch_for_puzzle=True)
    if not sources:
        raise UsageError("There is no puzzle to print. Give one input or more.")
    results = [checked_for_print(run("solve", Source.of(source), checked)) for source in sources]
    return print_booklet(distinct(results), design, checked)
