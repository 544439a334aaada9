"""The functions that Python programs call."""

from typing import Unpack

from akari.options import Keywords, Options
from akari.pipeline import run
from akari.results import Result
from akari.sources import Input, Source


def read(source: Input, /, **options: Unpack[Keywords]) -> Result:
    """Read the boards in a path, bytes, text or an RGB array, with the player's bulbs and marks.

    Raises a subclass of AkariError if the input cannot be read.
    """
    return run("read", Source.of(source), Options.of(options))


def solve(source: Input, /, **options: Unpack[Keywords]) -> Result:
    """Read the boards in a path, bytes, text or an RGB array, and solve each.

    Raises a subclass of AkariError if the input cannot be read. A puzzle with no solution is not
    an error: see each board's `status`.
    """
    return run("solve", Source.of(source), Options.of(options))
