"""What comes back for one input. Each field is declared here alone: JSON and OpenAPI follow it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from akari.encode.chaos.as_json import ProgressJson, PuzzleJson, SolutionJson
from akari.encode.chaos.check import BreachKind
from akari.encode.checking.check import MistakeKind, Verdict
from akari.encode.hints.step import Grade
from akari.encode.solver.solve import Status
from akari.errors import AkariError, UsageError
from akari.outputs import PICTURE_FORMATS, format_of, write_atomically
from akari.unsure import Unsure

if TYPE_CHECKING:
    from akari.kinds.answer import Answer
    from akari.vision.page import Pixels

View = Literal["picture", "board"]
VIEWS: tuple[View, ...] = get_args(View)


@dataclass(frozen=True)
class Key:
    """How a field stands in the JSON."""

    about: str = ""
    name: str | None = None
    """If it is not the field's own."""
    only_with: str | None = None
    """The key is left out when the field of this name is None or empty."""


def key(about: str = "", name: str | None = None, only_with: str | None = None) -> dict[str, Key]:
    return {"key": Key(about, name, only_with)}


class Keyed:
    """A dataclass whose fields are JSON keys, but for those that start with an underscore."""

    @classmethod
    def json_keys(cls) -> dict[str, Key]:
        own = (each for each in fields(cls) if not each.name.startswith("_"))  # type: ignore[arg-type]
        return {each.name: each.metadata.get("key", _PLAIN) for each in own}

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it."""
        return {
            how.name or name: _plain(getattr(self, name))
            for name, how in self.json_keys().items()
            if how.only_with is None or getattr(self, how.only_with)
        }


_PLAIN = Key()


def _plain(value: object) -> object:
    if isinstance(value, list) and value and isinstance(value[0], Keyed):
        return [item.to_dict() for item in value]
    return value.to_dict() if isinstance(value, Keyed) else value


@dataclass(frozen=True)
class Doubt(Keyed):
    """A cell that was read as `read`, and may be `other`."""

    cell: str
    read: str
    other: str = field(metadata=key(name="or"))
    confidence: float


@dataclass(frozen=True)
class Correction(Keyed):
    """A doubtful cell that looked like `seen`, but is taken as `used` so that the puzzle works."""

    cell: str
    seen: str
    used: str


@dataclass(frozen=True)
class Mistake(Keyed):
    """A broken rule, or work that fits no solution. If not `sure`, it is a question."""

    kind: MistakeKind | BreachKind
    cells: list[str]
    message: str
    sure: bool = True


@dataclass(frozen=True)
class Step(Keyed):
    """One deduction: the cells that get a bulb or stay empty, and those that it rests on."""

    rule: str
    bulbs: list[str]
    empty: list[str]
    because: list[str]
    message: str


@dataclass(frozen=True)
class ChaosStep(Keyed):
    """One deduction in a Chaos Construction: a digit, a border or a join, and what it rests on."""

    rule: str
    digits: dict[str, int]
    borders: list[list[str]]
    joins: list[list[str]]
    because: list[str]
    message: str


@dataclass(frozen=True)
class Score(Keyed):
    """The player's bulbs that are in the one solution, those that are not, and those it lacks."""

    right: int
    wrong: int
    missing: int


@dataclass(frozen=True)
class Repair(Keyed):
    """With the symbol `to` in this cell, and no other change, the puzzle has one solution."""

    cell: str
    to: str


@dataclass(frozen=True)
class BoardResult(Keyed):
    """One board. Cells are named r1c1 from the top left. What does not apply is null or empty."""

    kind: str
    grid: list[str] = field(
        metadata=key("The rows, with the player's bulbs and marks.", only_with="grid")
    )
    page: int | None = None
    corners: list[list[float]] | None = field(
        default=None, metadata=key("[x, y] of each, clockwise from the top left.")
    )
    sure: bool = field(
        default=True, metadata=key("Whether the reading can be trusted without a look.")
    )
    doubts: list[Doubt] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    status: Status | None = None
    solution: list[str] | SolutionJson | None = field(
        default=None, metadata=key("Only from `solve`: rows like those of `grid`, for an Akari.")
    )
    ambiguous: list[str] = field(
        default_factory=list, metadata=key("The cells on which solutions differ.")
    )
    conflict: list[str] = field(
        default_factory=list, metadata=key("Clues and cells that cannot all hold.")
    )
    verdict: Verdict | None = None
    mistakes: list[Mistake] = field(default_factory=list)
    unlit: list[str] = field(default_factory=list)
    steps: list[Step | ChaosStep] = field(default_factory=list)
    difficulty: Grade | None = None
    text: str | None = field(
        default=None, metadata=key("With `to`: the solution, or else the grid.", only_with="text")
    )
    puzzle: PuzzleJson | None = field(
        default=None,
        metadata=key("In place of `grid`, for a Chaos Construction.", only_with="puzzle"),
    )
    code: str | None = field(
        default=None, metadata=key("The solution code, if it is unique.", only_with="puzzle")
    )
    number: int = field(
        default=1,
        compare=False,
        metadata=key("From 1. The option `board`, with the same `page`, takes it."),
    )
    unsure: list[Unsure] = field(
        default_factory=list, metadata=key("Why it is not `sure`. Empty exactly when it is.")
    )
    pictured: list[str] | None = field(
        default=None,
        metadata=key("The rows as read from the picture, before any edit.", only_with="pictured"),
    )
    mesh: list[list[list[float]]] | None = field(
        default=None,
        metadata=key("With `mesh`: [x, y] of every line crossing, row by row.", only_with="mesh"),
    )
    progress: ProgressJson | None = field(
        default=None, metadata=key("The player's work on `puzzle`, if any.", only_with="puzzle")
    )
    score: Score | None = field(
        default=None, metadata=key("From `check`, for an Akari with one solution.")
    )
    repairs: list[Repair] = field(
        default_factory=list,
        metadata=key("With `repair`: up to three, the likeliest first.", only_with="_has_repairs"),
    )
    _has_key: bool = field(default=False, repr=False)
    _has_repairs: bool = field(default=False, repr=False)
    key: int | None = field(
        default=None,
        metadata=key("With `key`: the number of its puzzle there, or null.", only_with="_has_key"),
    )

    @property
    def repairs_sought(self) -> bool:
        return self._has_repairs

    @property
    def is_unmatched(self) -> bool:
        """Whether a key was given, and this is none of its puzzles."""
        return self._has_key and self.key is None


@dataclass(frozen=True)
class Origin:
    """What a result was made from: enough to draw it, or to go on without the reader."""

    answers: Sequence[Answer]
    picture: bytes | Pixels | None = None
    inputs: Sequence[Path] = ()
    """The files that it was made from."""
    view: View = "picture"


@dataclass(frozen=True)
class Result(Keyed):
    """The boards of one input, in reading order."""

    source: str = field(metadata=key("The input's name."))
    boards: list[BoardResult]
    warnings: list[str]
    _origin: Origin = field(repr=False, compare=False)
    summary: str = field(default="", metadata=key("For a person. It never holds a solution."))
    complete: bool = field(
        default=True, metadata=key("False if something that looks like a board was not reported.")
    )
    error: None = None

    def render(
        self, format: str = "png", *, overlay: bool = True, view: View | None = None
    ) -> bytes:
        """The answer drawn on the picture, or on a clean board for text: png, jpg, webp or pdf.

        Only a PDF holds several pages; the others show the first that has a board.
        With `overlay=False`, nothing is drawn on a picture. `view` overrides the option.
        """
        if format not in PICTURE_FORMATS:
            raise UsageError(f"Cannot draw {format!r}. Choose from: {', '.join(PICTURE_FORMATS)}.")
        if view not in (None, *VIEWS):
            raise UsageError(f"The view must be one of {', '.join(VIEWS)}, not {view!r}.")
        from akari.vision.draw import render, render_boards

        origin, format = self._origin, PICTURE_FORMATS[format]
        drawings = [answer.draw() for answer in origin.answers]
        page = None if format == "pdf" else self.boards[0].page
        if (view or origin.view) == "board":
            return render_boards(origin.picture, drawings, format, page, overlay=overlay)
        shown = drawings if overlay or origin.picture is None else []
        return render(origin.picture, shown, format, page)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the overlay, in the format that the suffix names. It never replaces an input."""
        target = Path(path)
        write_atomically(target, self.render(format_of(target)), never_over=self._origin.inputs)
        return target


def answers_of(result: Result) -> Sequence[Answer]:
    """For each board, the puzzle and its answer as the program holds them."""
    return result._origin.answers


def thumbnails_of(result: Result) -> list[bytes]:
    """A small JPEG of each board alone, with its answer; none if there is too much to draw."""
    from akari.vision.draw.board_view import thumbnails

    return thumbnails(result._origin.picture, [answer.draw() for answer in answers_of(result)])


def size_of(board: Mapping[str, Any]) -> str:
    """The width and height of a board in stored JSON, such as 10x14."""
    if grid := board.get("grid"):
        return f"{len(grid[0])}x{len(grid)}"
    return "{size}x{size}".format_map(board["puzzle"])


def failure_to_dict(source: str, error: AkariError) -> dict[str, Any]:
    """The JSON of an input that could not be read."""
    empty = Result(source, [], [], Origin([]), error.message, complete=False)
    return empty.to_dict() | {"error": {"code": error.code, "message": error.message}}
