"""From an option as a program or a person gives it, to its one form."""

from __future__ import annotations

import json
import math
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

from akari.encode.board import Cell, parsed_cell
from akari.encode.chaos import as_json
from akari.encode.chaos.position import Position
from akari.encode.chaos.puzzle import MAX_SIZE
from akari.encode.formats import read_boards
from akari.errors import DamagedError, NotFoundError, TooLargeError, UnsupportedError, UsageError
from akari.limits import MAX_PDF_PAGES, MAX_PICTURE_SIDE_CELLS
from akari.results.board import BoardResult
from akari.results.json_text import results_in
from akari.results.puzzles import with_chaos
from akari.results.result import Result
from akari.source import Source, as_text

Value = TypeVar("Value")
Point = tuple[float, float]

MAX_COORDINATE = 1e6  # far outside any picture, and still exact enough in 32-bit floats
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


def wants(what: str) -> Callable[[Callable[[Any], Value]], Callable[[Any], Value]]:
    """However the parser stumbles, it then raises a ValueError that says what it wants."""

    def decorate(parse: Callable[[Any], Value]) -> Callable[[Any], Value]:
        @wraps(parse)
        def checked(value: Any) -> Value:
            try:
                return parse(value)
            except (TypeError, ValueError, OverflowError):
                raise ValueError(what) from None

        return checked

    return decorate


def one_of(names: Collection[str], value: object) -> str:
    if not isinstance(value, str) or value not in names:
        raise ValueError(f"one of {', '.join(names)}")
    return str(value)


def yes_or_no(value: object) -> bool:
    answer = str(value).lower()
    if answer not in _YES + _NO:
        raise ValueError("true or false")
    return answer in _YES


@wants("a number of seconds above 0")
def seconds(value: float | str) -> float:
    if not float(value) > 0:
        raise ValueError
    return float(value)


@wants("a folder")
def folder(value: str | os.PathLike[str]) -> Path:
    return Path(value)


@wants("a whole number from 1")
def from_one(value: int | str) -> int:
    number = int(str(value))
    if number < 1:
        raise ValueError
    return number


@wants("a whole number from 1, or a range such as 2-4")
def pages(value: int | str | range) -> range:
    if isinstance(value, range) and value.step == 1:
        value = f"{value.start}-{value.stop - 1}"
    first, *rest = map(from_one, re.split("[-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}]", str(value)))
    (last,) = rest or [first]
    if not 0 <= last - first < MAX_PDF_PAGES:
        raise ValueError
    return range(first, last + 1)


@wants("width x height in cells, such as 10x14")
def size(value: str | Sequence[int]) -> tuple[int, int]:
    parts = re.split("[xX\N{MULTIPLICATION SIGN}]", value) if isinstance(value, str) else value
    width, height = map(from_one, parts)
    if max(width, height) > MAX_PICTURE_SIDE_CELLS:
        side = MAX_PICTURE_SIDE_CELLS
        raise TooLargeError(f"The size is over {side}x{side} cells, the limit for a picture.")
    return width, height


@wants("eight numbers, x,y for each of the four")
def corners(value: str | Iterable[float] | Iterable[Iterable[float]]) -> tuple[Point, ...]:
    items: list[Any] = re.findall(r"[^\s,;()\[\]]+", value) if isinstance(value, str) else [*value]
    numbers = [float(n) for n in (items if len(items) != 4 else (n for xy in items for n in xy))]
    if len(numbers) != 8 or not all(math.fabs(n) < MAX_COORDINATE for n in numbers):
        raise ValueError
    points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    if not all(_turns_right(points[i - 2], points[i - 1], points[i]) for i in range(4)):
        raise UsageError(
            "The corners must go clockwise round the grid: "
            "top left, top right, bottom right, bottom left."
        )
    return points


def _turns_right(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])


@wants("different digits from 1 to 9, such as 7,8,9")
def lights(value: str | Iterable[int]) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;]", value) if isinstance(value, str) else value
    digits = sorted(map(from_one, parts))
    if not digits or digits[-1] > MAX_SIZE or len(set(digits)) < len(digits):
        raise ValueError
    return tuple(digits)


@wants("one board, such as 1../..#")
def grid(value: str | Sequence[str] | Mapping[str, Any]) -> BoardResult:
    if isinstance(value, Mapping):
        value = json.dumps(dict(value))
    if isinstance(value, str) and value.lstrip().startswith("{"):
        (document,) = as_json.read_all(value)
        return with_chaos(BoardResult(), Position(document.puzzle, document.progress))
    (board,) = read_boards(value if isinstance(value, str) else "\n".join(value), "text")
    return BoardResult(grid=list(board.rows))


@wants("cells with their values, such as r3c4=2,r1c1=*")
def cells(value: str | Sequence[str] | Mapping[str, str | int]) -> tuple[tuple[Cell, str], ...]:
    """What a value may be is for the board's kind to say."""
    if isinstance(value, Mapping):
        value = [f"{name}={symbol}" for name, symbol in value.items()]
    text = unicodedata.normalize("NFKC", value if isinstance(value, str) else ",".join(value))
    pairs = []
    for item in re.findall(r"[^\s,;]+", "=".join(map(str.strip, text.lower().split("=")))):
        name, symbol = item.split("=")
        if not (symbol and (cell := parsed_cell(name))):
            raise ValueError
        pairs.append((cell, symbol))
    if not pairs:
        raise ValueError
    return tuple(sorted(pairs, key=lambda pair: pair[0]))


@wants("an earlier result, its JSON, or a file that holds it")
def reading(
    value: Result | Mapping[str, Any] | str | bytes | os.PathLike[str],
) -> tuple[Result, ...]:
    """A result for each input that it holds."""
    if isinstance(value, Result):
        return (value,)
    if isinstance(value, Mapping):
        return (Result.from_dict(value),)
    if isinstance(value, str) and value.lstrip("\N{BYTE ORDER MARK} \t\r\n").startswith("{"):
        return results_in(value)
    try:
        data = value if isinstance(value, bytes) else Source.from_file(os.fspath(value)).content
        assert isinstance(data, bytes)
        return results_in(as_text(data))
    except (NotFoundError, DamagedError) as error:
        raise UsageError(f"The reading cannot be used. {error}") from None
    except UnsupportedError:
        raise UsageError("The reading is not JSON. Give what an earlier command printed.") from None


@wants("a file, a text or an earlier result that holds the puzzles")
def key(value: Result | str | bytes | os.PathLike[str]) -> bytes | str:
    """Its content. It is read where the work is done, since that may take the picture reader."""
    try:
        content = Source.of(value).content
    except (NotFoundError, UnsupportedError) as error:
        raise UsageError(f"The key cannot be used. {error}") from None
    if isinstance(content, Result):
        return json.dumps(content.to_dict())
    if not isinstance(content, bytes | str):
        raise TypeError
    return content
