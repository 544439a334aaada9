"""What comes back for one input. The fields are those of the JSON."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from akari.encode.chaos.check import BreachKind
from akari.encode.checking.check import MistakeKind, Verdict
from akari.encode.hints.step import Grade
from akari.encode.solver.solve import Status
from akari.errors import AkariError, UsageError
from akari.outputs import PICTURE_FORMATS, format_of, write_atomically

if TYPE_CHECKING:
    from akari.vision.draw import Drawable
    from akari.vision.page import Pixels


@dataclass(frozen=True)
class Doubt:
    """A cell that was read as `read`, and may be `other`."""

    cell: str
    read: str
    other: str
    confidence: float

    def to_dict(self) -> dict[str, Any]:
        return {
            "cell": self.cell,
            "read": self.read,
            "or": self.other,
            "confidence": self.confidence,
        }


@dataclass(frozen=True)
class Correction:
    """A doubtful cell that looked like `seen`, but is taken as `used` so that the puzzle works."""

    cell: str
    seen: str
    used: str

    def to_dict(self) -> dict[str, Any]:
        return {"cell": self.cell, "seen": self.seen, "used": self.used}


@dataclass(frozen=True)
class Mistake:
    """A broken rule, or bulbs and marks that fit no solution. If not `sure`, it is a question."""

    kind: MistakeKind | BreachKind
    cells: list[str]
    message: str
    sure: bool = True

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Step:
    """One deduction: the cells that get a bulb or stay empty, and those that it rests on."""

    rule: str
    bulbs: list[str]
    empty: list[str]
    because: list[str]
    message: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class BoardResult:
    """One board. A field that does not apply is None or empty."""

    kind: str
    grid: list[str]
    page: int | None = None
    corners: list[list[float]] | None = None
    sure: bool = True
    doubts: list[Doubt] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    status: Status | None = None
    solution: list[str] | dict[str, list[str]] | None = None
    """Rows like those of `grid`; with a `puzzle`, rows of "digits" and rows of "regions"."""
    ambiguous: list[str] = field(default_factory=list)
    conflict: list[str] = field(default_factory=list)
    verdict: Verdict | None = None
    mistakes: list[Mistake] = field(default_factory=list)
    unlit: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    difficulty: Grade | None = None
    text: str | None = None
    """With the option `to`: the solution if there is one, and else the grid, in that format."""
    puzzle: dict[str, Any] | None = None
    """In place of `grid`, for a kind whose clues do not fit in rows of text."""
    code: str | None = None
    """The solution code, for a kind that has one, if the solution is unique."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            **({"puzzle": self.puzzle, "code": self.code} if self.puzzle else {"grid": self.grid}),
            "page": self.page,
            "corners": self.corners,
            "sure": self.sure,
            "doubts": [doubt.to_dict() for doubt in self.doubts],
            "corrections": [correction.to_dict() for correction in self.corrections],
            "status": self.status,
            "solution": self.solution,
            "ambiguous": self.ambiguous,
            "conflict": self.conflict,
            "verdict": self.verdict,
            "mistakes": [mistake.to_dict() for mistake in self.mistakes],
            "unlit": self.unlit,
            "steps": [step.to_dict() for step in self.steps],
            "difficulty": self.difficulty,
            **({} if self.text is None else {"text": self.text}),
        }


@dataclass(frozen=True)
class Canvas:
    """What an overlay is made from. Drawings are made on demand, since they need OpenCV."""

    picture: bytes | Pixels | None
    drawings: Sequence[Callable[[], Drawable]]
    path: Path | None


@dataclass(frozen=True)
class Result:
    """The boards of one input, in reading order."""

    source: str
    boards: list[BoardResult]
    warnings: list[str]
    _canvas: Canvas = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        boards = [board.to_dict() for board in self.boards]
        return {"source": self.source, "error": None, "warnings": self.warnings, "boards": boards}

    def render(self, format: str = "png", *, overlay: bool = True) -> bytes:
        """The answer drawn on the picture, or on a clean board for text: png, jpg, webp or pdf.

        Only a PDF holds several pages; the others show the first that has a board.
        With `overlay=False`, a picture comes back upright with nothing drawn on it.
        """
        if format not in PICTURE_FORMATS:
            raise UsageError(f"Cannot draw {format!r}. Choose from: {', '.join(PICTURE_FORMATS)}.")
        from akari.vision.draw import render

        picture = self._canvas.picture
        drawings = [draw() for draw in self._canvas.drawings if overlay or picture is None]
        page = None if format == "pdf" else self.boards[0].page
        return render(picture, drawings, PICTURE_FORMATS[format], page)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the overlay, in the format that the suffix names. It never replaces the input."""
        target = Path(path)
        inputs = [self._canvas.path] if self._canvas.path else []
        write_atomically(target, self.render(format_of(target)), never_over=inputs)
        return target


def size_of(board: Mapping[str, Any]) -> str:
    """The width and height of a board in the JSON, such as 10x14."""
    if grid := board.get("grid"):
        return f"{len(grid[0])}x{len(grid)}"
    return "{size}x{size}".format_map(board["puzzle"])


def failure_to_dict(source: str, error: AkariError) -> dict[str, Any]:
    """The JSON of an input that could not be read."""
    problem = {"code": error.code, "message": error.message}
    return {"source": source, "error": problem, "warnings": [], "boards": []}
