"""The keywords of each function. `make format` writes this from `declared`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from akari.results.result import Result


class BookletOptions(TypedDict, total=False):
    page: int | str | range | None
    board: int | str | None
    accept: bool | None
    set: str | Sequence[str] | Mapping[str, str | int] | None
    grid: str | Sequence[str] | Mapping[str, Any] | None
    corners: str | Iterable[float] | Iterable[Iterable[float]] | None
    size: str | Sequence[int] | None
    kind: Literal["akari", "chaos"] | None
    reading: Result | Mapping[str, Any] | str | bytes | os.PathLike[str] | None
    lights: str | Iterable[int] | None
    timeout: float | str | None
    ocr: Literal["auto", "builtin", "tesseract"] | None


class ReadOptions(BookletOptions, total=False):
    to: str | None
    view: Literal["picture", "board"] | None
    crosses: Literal["marks", "bulbs"] | None
    format: str | None
    mesh: bool | None
    debug: str | os.PathLike[str] | None


class TaskOptions(ReadOptions, total=False):
    pass


class SolveOptions(TaskOptions, total=False):
    repair: bool | None
    repair_timeout: float | str | None


class CheckOptions(TaskOptions, total=False):
    why: bool | None
    key: Result | str | bytes | os.PathLike[str] | None


class HintOptions(TaskOptions, total=False):
    all: bool | None
    why: bool | None
