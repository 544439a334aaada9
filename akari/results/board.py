"""One board. It is made by an input, and each later stage returns a copy with more filled in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Final, Literal

from akari.encode.board import Cell, cell_name, named_cell
from akari.encode.chaos.as_json import PositionJson, ProgressJson, PuzzleJson, SolutionJson
from akari.encode.chaos.check import BreachKind
from akari.encode.checking.check import MistakeKind, Verdict
from akari.encode.formats.parsed import Claim
from akari.encode.hints.step import Grade
from akari.encode.solver.solve import Status
from akari.results.notes import Note
from akari.results.to_json import JsonObject, about

if TYPE_CHECKING:
    from akari.vision.lattice import Lattice

KindName = Literal["akari", "chaos"]
Reason = Literal["cut", "edge", "fit", "small", "kind", "hidden", "doubts", "improper"]
Side = Literal["top", "right", "bottom", "left"]
GUTTER_AXES: Final = ("rows", "columns")


@dataclass(frozen=True)
class Doubt(JsonObject):
    """A cell that was read as `read`, and may be `other`."""

    cell: str
    read: str
    other: str = field(metadata=about(name="or"))
    confidence: float = 0.5
    matters: bool = field(default=True, metadata=about("Whether this answer hangs on it."))
    chances: dict[str, float] = field(
        default_factory=dict, metadata=about("The probability of each value for `set`.")
    )


@dataclass(frozen=True)
class Correction(JsonObject):
    """A doubtful cell that looked like `seen`, but is taken as `used` so that the puzzle works."""

    cell: str
    seen: str
    used: str


@dataclass(frozen=True)
class Link(JsonObject):
    """A link of a wrong move's chain: the clue or cell that it is about, and what that forces."""

    message: str
    because: list[str]
    bulbs: list[str]
    empty: list[str]


@dataclass(frozen=True)
class ChaosLink(JsonObject):
    """The same, in a Chaos Construction."""

    message: str
    because: list[str]
    digits: dict[str, int]
    borders: list[list[str]]
    joins: list[list[str]]


@dataclass(frozen=True)
class Mistake(JsonObject):
    """A move that fits no solution, or a broken rule. If not `sure`, it is a question."""

    kind: MistakeKind | BreachKind
    cells: list[str]
    message: str
    sure: bool = True
    because: list[str] = field(
        default_factory=list, metadata=about("The cells of a move's chain, its end first.")
    )
    causes: list[str] = field(
        default_factory=list, metadata=about("The wrong moves that break this rule.", name="from")
    )
    links: int = field(default=0, metadata=about("The chain's length; 0 if none is short."))
    why: list[Link | ChaosLink] = field(
        default_factory=list, metadata=about("With `why`: the chain, a link at a time.")
    )

    @property
    def is_move(self) -> bool:
        return self.kind.startswith("wrong-")


@dataclass(frozen=True)
class Step(JsonObject):
    """One deduction: the cells that get a bulb or stay empty, and those that it rests on."""

    rule: str
    bulbs: list[str]
    empty: list[str]
    because: list[str]
    message: str


@dataclass(frozen=True)
class ChaosStep(JsonObject):
    """One deduction in a Chaos Construction: a digit, a border or a join, and what it rests on."""

    rule: str
    digits: dict[str, int]
    borders: list[list[str]]
    joins: list[list[str]]
    because: list[str]
    message: str


@dataclass(frozen=True)
class Score(JsonObject):
    """The player's bulbs or digits that the one solution has, that it has not, and to come."""

    right: int
    wrong: int
    missing: int


@dataclass(frozen=True)
class Repair(JsonObject):
    """With the symbol `to` in this cell, and no other change, the puzzle has one solution."""

    cell: str
    to: str


@dataclass(frozen=True)
class Gutter(JsonObject):
    """The gap in a board across two pages. `mesh` has that line in the middle of the gap."""

    between: Literal["rows", "columns"]
    after: int = field(metadata=about("How many of those come before it."))
    edges: list[list[list[float]]] = field(
        metadata=about("That line's crossings as the first half has them, and as the second has.")
    )


@dataclass(frozen=True, kw_only=True)
class BoardResult(JsonObject):
    """One board. Cells are named r1c1 from the top left. What does not apply is null or empty."""

    # What is on it.
    kind: KindName = "akari"
    grid: list[str] = field(
        default_factory=list,
        metadata=about("The rows, with the player's bulbs and marks.", only_with="grid"),
    )
    puzzle: PuzzleJson | None = field(
        default=None,
        metadata=about("In place of `grid`, for a Chaos Construction.", only_with="puzzle"),
    )
    progress: ProgressJson | None = field(
        default=None, metadata=about("The player's work on `puzzle`, if any.", only_with="puzzle")
    )

    # Where it is.
    number: int = field(
        default=1,
        compare=False,
        metadata=about("From 1. The option `board`, with the same `page`, takes it."),
    )
    page: int | None = None
    corners: list[list[float]] | None = field(
        default=None, metadata=about("[x, y] of each, clockwise from the top left.")
    )
    mesh: list[list[list[float]]] | None = field(
        default=None,
        metadata=about("With `mesh`: [x, y] of every line crossing, row by row.", only_with="mesh"),
    )
    gutter: Gutter | None = field(
        default=None, metadata=about("With `mesh`, for a spread.", only_with="gutter")
    )
    printed_answer: bool = field(
        default=False, metadata=about("The publisher's answer, on its puzzle's page.")
    )

    # How well it was read.
    sure: bool = field(
        init=False, metadata=about("Whether this answer can be trusted without a look.")
    )
    unsure: list[Reason] = field(
        default_factory=list, metadata=about("Why it is not `sure`. Empty exactly when it is.")
    )
    doubts: list[Doubt] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    open_sides: list[Side] = field(
        default_factory=list, metadata=about("With `cut`: where more of the board may lie.")
    )
    whole: bool = field(
        default=False, metadata=about("The picture shows beyond doubt that this is all of it.")
    )
    accepted: bool = field(
        default=False, metadata=about("The user vouched for the reading, by `accept` or `grid`.")
    )
    pictured: list[str] | PositionJson | None = field(
        default=None,
        metadata=about("What was read from the picture, before any edit.", only_with="pictured"),
    )

    # The answer.
    status: Status | None = None
    solution: list[str] | SolutionJson | None = field(
        default=None, metadata=about("Only from `solve`: rows like those of `grid`, for an Akari.")
    )
    code: str | None = field(
        default=None, metadata=about("The solution code, if it is unique.", only_with="puzzle")
    )
    ambiguous: list[str] = field(
        default_factory=list, metadata=about("The cells on which solutions differ.")
    )
    conflict: list[str] = field(
        default_factory=list, metadata=about("Clues and cells that cannot all hold.")
    )
    repairs: list[Repair] = field(
        default_factory=list,
        metadata=about("With `repair`: the likeliest three.", only_with="_has_repairs"),
    )
    key: int | None = field(
        default=None,
        metadata=about("With `key`: its puzzle's number there, or null.", only_with="_has_key"),
    )
    verdict: Verdict | None = None
    score: Score | None = field(
        default=None, metadata=about("From `check`, for a puzzle with one solution.")
    )
    mistakes: list[Mistake] = field(default_factory=list)
    unlit: list[str] = field(default_factory=list)
    steps: list[Step | ChaosStep] = field(default_factory=list)
    difficulty: Grade | None = None
    text: str | None = field(
        default=None,
        metadata=about("With `to`: the solution, or else the grid.", only_with="text"),
    )

    # What the stages hand on beside the JSON.
    _has_key: bool = field(default=False, repr=False)
    _has_repairs: bool = field(default=False, repr=False)
    _lattice: Lattice | None = field(default=None, repr=False, compare=False)
    _notes: tuple[Note, ...] = field(default=(), repr=False, compare=False)
    _claim: Claim | None = field(default=None, repr=False, compare=False)
    _lettered_grid: object = field(default=None, repr=False, compare=False)
    """A Chaos Construction's "solution" as a player typed it, which only a check validates."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "sure", not self.unsure)

    @property
    def width(self) -> int:
        return self.puzzle["size"] if self.puzzle else len(self.grid[0])

    @property
    def height(self) -> int:
        return self.puzzle["size"] if self.puzzle else len(self.grid)

    @property
    def doubtful(self) -> list[str]:
        """The cells to look at: those whose doubts matter."""
        return [doubt.cell for doubt in self.doubts if doubt.matters]

    @property
    def is_unmatched(self) -> bool:
        """Whether a key was given, and this is none of its puzzles."""
        return self._has_key and self.key is None


def noted(board: BoardResult, *notes: Note) -> BoardResult:
    return replace(board, _notes=(*board._notes, *notes)) if notes else board


def numbered(boards: Iterable[BoardResult]) -> list[BoardResult]:
    return [replace(board, number=number) for number, board in enumerate(boards, 1)]


def placed(board: BoardResult, lattice: Lattice) -> BoardResult:
    return replace(board, corners=_rounded(lattice.corners.tolist()), _lattice=lattice)


def with_mesh(board: BoardResult) -> BoardResult:
    lattice = board._lattice
    if lattice is None:
        return board
    board = replace(board, mesh=list(map(_rounded, lattice.points.tolist())), gutter=None)
    if gap := lattice.gutter:
        edges = list(map(_rounded, gap.edges.tolist()))
        return replace(board, gutter=Gutter(GUTTER_AXES[gap.axis], gap.line, edges))
    return board


def _rounded(points: list[list[float]]) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in points]


def names_of(cells: Iterable[Cell]) -> list[str]:
    return list(map(cell_name, cells))


def cells_of(names: Iterable[str]) -> tuple[Cell, ...]:
    return tuple(map(named_cell, names))
