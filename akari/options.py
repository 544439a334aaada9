"""The options that every door shares, checked once. Each may come typed, or as a person's text."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, TypeVar, get_args

from akari.encode.board import Board
from akari.encode.chaos import as_json
from akari.encode.chaos.puzzle import MAX_SIZE, Puzzle
from akari.encode.formats import READERS, WRITERS, read_boards
from akari.errors import BadTextError, NotFoundError, TooLargeError, UsageError
from akari.limits import DEFAULT_TIMEOUT_SECONDS, MAX_PICTURE_SIDE_CELLS

Item = TypeVar("Item")
Point = tuple[float, float]
Ocr = Literal["auto", "builtin", "tesseract"]
OCR_ENGINES: tuple[Ocr, ...] = get_args(Ocr)
KindName = Literal["akari", "chaos"]
KIND_NAMES: tuple[KindName, ...] = get_args(KindName)

MAX_COORDINATE = 1e6  # far outside any picture, and still exact enough in 32-bit floats


class Keywords(TypedDict, total=False):
    """The options as Python callers give them. None means the default."""

    timeout: float | None
    ocr: Ocr | None
    debug: str | os.PathLike[str] | None
    page: int | None
    board: int | None
    corners: str | Sequence[Sequence[float]] | Sequence[float] | None
    size: str | tuple[int, int] | None
    grid: str | Sequence[str] | Mapping[str, Any] | None
    kind: KindName | None
    lights: str | Sequence[int] | None
    format: str | None
    to: str | None


@dataclass(frozen=True)
class Options:
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    ocr: Ocr = "auto"
    debug: Path | None = None
    page: int | None = None
    board: int | None = None
    corners: tuple[Point, ...] | None = None
    size: tuple[int, int] | None = None
    """Width and height, in cells."""
    grid: Board | Puzzle | None = None
    format: str | None = None
    """The format of a text; None detects it."""
    to: str | None = None
    """The format of each board's `text`; None writes none."""
    kind: KindName | None = None
    """None detects it."""
    lights: tuple[int, ...] | None = None
    """The digits that shine in a Chaos Construction; None leaves it to the puzzle."""
    all: bool = False
    """For a hint: every step, and the grade."""

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """Check the values and bring them to one form. Raises UsageError."""
        values = {name: _parse(name, value) for name, value in given.items() if value is not None}
        options = cls(**values)
        if (grid := options.grid) and options.size not in (None, (grid.width, grid.height)):
            raise UsageError(
                f"The grid is {grid.width}x{grid.height}, which is not the size given. "
                "Leave the size out."
            )
        if options.lights and isinstance(grid, Puzzle):
            try:
                return replace(options, grid=replace(grid, lights=options.lights))
            except BadTextError as error:
                raise UsageError(f"The lights do not fit the grid. {error}") from None
        return options

    def chosen(self, boards: list[Item]) -> list[Item]:
        """The boards that were asked for. A corrected grid can stand for one only."""
        if self.board is None:
            if self.grid and len(boards) > 1:
                raise UsageError(
                    f"There are {len(boards)} boards. Say which the grid is for, with `board`."
                )
            return boards
        if self.board > len(boards):
            raise NotFoundError(f"There is no board {self.board}: the last is {len(boards)}.")
        return [boards[self.board - 1]]


def _parse(name: str, value: object) -> Any:
    if name not in _PARSERS:
        raise UsageError(f"There is no option {name!r}. Choose from: {', '.join(_PARSERS)}.")
    parse, wanted = _PARSERS[name]
    try:
        return parse(value)
    except (TypeError, ValueError, OverflowError):
        raise UsageError(f"The {name} must be {wanted}, not {value!r:.60}.") from None
    except BadTextError as error:
        raise UsageError(f"The {name} is not valid. {error}") from None


def _seconds(value: Any) -> float:
    seconds = float(value)
    if not seconds > 0:
        raise ValueError
    return seconds


def _yes_or_no(value: Any) -> bool:
    answer = str(value).lower()
    if answer not in ("true", "1", "yes", "on", "false", "0", "no", "off"):
        raise ValueError
    return answer in ("true", "1", "yes", "on")


def _from_one(value: Any) -> int:
    number = int(str(value))
    if number < 1:
        raise ValueError
    return number


def _one_of(names: Iterable[str]) -> tuple[Callable[[Any], str], str]:
    def parse(value: Any) -> str:
        if value not in names:
            raise ValueError
        return str(value)

    return parse, f"one of {', '.join(names)}"


def _size(value: Any) -> tuple[int, int]:
    parts = re.split("[xX\N{MULTIPLICATION SIGN}]", value) if isinstance(value, str) else value
    width, height = map(_from_one, parts)
    if max(width, height) > MAX_PICTURE_SIDE_CELLS:
        side = MAX_PICTURE_SIDE_CELLS
        raise TooLargeError(f"The size is over {side}x{side} cells, the limit for a picture.")
    return width, height


def _corners(value: Any) -> tuple[Point, ...]:
    if isinstance(value, str):
        value = re.findall(r"[^\s,;()\[\]]+", value)
    numbers = [float(n) for n in (value if len(value) != 4 else (n for xy in value for n in xy))]
    if len(numbers) != 8 or not all(math.fabs(n) < MAX_COORDINATE for n in numbers):
        raise ValueError
    corners = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    if not all(_turns_right(corners[i - 2], corners[i - 1], corners[i]) for i in range(4)):
        raise UsageError(
            "The corners must go clockwise round the grid: "
            "top left, top right, bottom right, bottom left."
        )
    return corners


def _turns_right(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])


def _lights(value: Any) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;]", value) if isinstance(value, str) else value
    digits = sorted(map(_from_one, parts))
    if not digits or digits[-1] > MAX_SIZE or len(set(digits)) < len(digits):
        raise ValueError
    return tuple(digits)


def _grid(value: Any) -> Board | Puzzle:
    if isinstance(value, Mapping):
        return as_json.puzzle_from(dict(value))
    if isinstance(value, str) and value.lstrip().startswith("{"):
        (document,) = as_json.read_all(value)
        return document.puzzle
    (board,) = read_boards(value if isinstance(value, str) else "\n".join(value), "text")
    return board


_PARSERS: Mapping[str, tuple[Callable[[Any], object], str]] = {
    "timeout": (_seconds, "a number of seconds above 0"),
    "ocr": _one_of(OCR_ENGINES),
    "debug": (Path, "a folder"),
    "page": (_from_one, "a whole number from 1"),
    "board": (_from_one, "a whole number from 1"),
    "corners": (_corners, "eight numbers, x,y for each of the four"),
    "size": (_size, "width x height in cells, such as 10x14"),
    "grid": (_grid, "one board, such as 1../..#"),
    "kind": _one_of(KIND_NAMES),
    "lights": (_lights, "different digits from 1 to 9, such as 7,8,9"),
    "format": _one_of(READERS),
    "to": _one_of(WRITERS),
    "all": (_yes_or_no, "true or false"),
}
