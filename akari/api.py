"""The functions that Python programs call. Their keywords are the fields of `Options`."""

from akari.encode.hints.step import Grade
from akari.kinds.lightup.generate import gathered, make_puzzles
from akari.options import Options
from akari.pipeline import run
from akari.results import Result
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
