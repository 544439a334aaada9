"""Every option, declared once. The flags, the Python keywords and HTTP's parameters follow."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, get_args

from akari import option_values as values
from akari.encode.board import Board, Cell
from akari.encode.chaos.as_json import ChaosDocument
from akari.encode.formats import READERS, WRITERS
from akari.errors import BadTextError, UsageError
from akari.kinds import KIND_NAMES
from akari.limits import DEFAULT_REPAIR_SECONDS, DEFAULT_TIMEOUT_SECONDS
from akari.results import VIEWS, View

Value = TypeVar("Value")
Ocr = Literal["auto", "builtin", "tesseract"]
Crosses = Literal["marks", "bulbs"]


@dataclass(frozen=True)
class Option:
    """How an option is given and explained. With neither `parse` nor `choices`, it is a switch."""

    help: str
    metavar: str | None = None
    parse: Callable[[Any], object] | None = None
    """From a typed value or a person's text. Its ValueError says what is wanted instead."""
    choices: Collection[str] = ()
    alias: str | None = None
    """The name of its flag and its HTTP parameter, if that is not the keyword."""
    commands: Collection[str] | None = None
    """The commands that have the flag; None for all."""
    repeats: bool = False
    """It may be given several times, and `parse` then gets them all."""
    is_file: bool = False
    """It names a file to read. Over HTTP it is the file's content, and `parse` gets bytes."""
    is_local: bool = False
    """It acts on this machine, so HTTP does not have it."""

    @property
    def is_switch(self) -> bool:
        return not (self.parse or self.choices)

    def checked(self, name: str, value: object) -> Any:
        try:
            if self.choices:
                return values.one_of(self.choices, value)
            return (self.parse or values.yes_or_no)(value)
        except ValueError as wanted:
            raise UsageError(f"The {name} must be {wanted}, not {value!r:.60}.") from None
        except BadTextError as error:
            raise UsageError(f"The {name} is not valid. {error}") from None


def option(default: Value, how: Option) -> Value:
    return field(default=default, metadata={"option": how})


@dataclass(frozen=True)
class Options:
    """The checked values. They pickle, and their repr tells one set from another."""

    format: str | None = option(
        None,
        Option(
            "The format of a text, if it is not to be detected.",
            "FORMAT",
            choices=READERS,
            alias="from",
        ),
    )
    to: str | None = option(
        None,
        Option(
            "Write each solution, or else its grid, in this format.",
            "FORMAT",
            choices=WRITERS,
            commands=("solve", "read", "batch"),
        ),
    )
    all: bool = option(
        False, Option("Hint at every step to the end, and grade the puzzle.", commands=("hint",))
    )
    timeout: float = option(
        DEFAULT_TIMEOUT_SECONDS,
        Option("The time allowed to solve a board.", "SECONDS", values.seconds),
    )
    ocr: Ocr = option("auto", Option("Who reads the digits.", choices=get_args(Ocr)))
    debug: Path | None = option(
        None,
        Option("Save a picture of each stage of the reading.", "DIR", values.folder, is_local=True),
    )
    page: range | None = option(
        None, Option("Only this page, from 1, or a range such as 2-4.", "N[-M]", values.pages)
    )
    board: int | None = option(
        None, Option("Only the board of this number, from 1.", "N", values.from_one)
    )
    corners: tuple[values.Point, ...] | None = option(
        None,
        Option("The grid's four corners, clockwise from its top left.", "X,Y,...", values.corners),
    )
    size: tuple[int, int] | None = option(
        None, Option("The grid's width and height in cells, such as 10x14.", "WxH", values.size)
    )
    kind: str | None = option(
        None, Option("The kind of puzzle, if it is not to be detected.", choices=KIND_NAMES)
    )
    lights: tuple[int, ...] | None = option(
        None,
        Option(
            "The digits that shine in a Chaos Construction, if not 7,8,9 or its top two.",
            "D,D,...",
            values.lights,
        ),
    )
    mesh: bool = option(False, Option("Add to the JSON where every line crossing lies."))
    reading: tuple[Mapping[str, Any], ...] | None = option(
        None,
        Option(
            "The JSON of an earlier answer, perhaps edited. Nothing is read again.",
            "FILE",
            values.reading,
            is_file=True,
        ),
    )
    set: Mapping[Cell, str] | None = option(
        None,
        Option(
            "Correct single cells of an Akari, as in r3c4=2,r1c1=*.",
            "CELL=SYMBOL,...",
            values.cells,
            repeats=True,
        ),
    )
    grid: Board | ChaosDocument | None = option(
        None,
        Option(
            "Your own reading of a whole board: 1../..#, or a Chaos Construction's JSON.",
            "ROW/ROW/...",
            values.grid,
        ),
    )
    view: View = option(
        "picture",
        Option("What is drawn: the whole picture, or the board alone, upright.", choices=VIEWS),
    )
    key: bytes | str | None = option(
        None,
        Option(
            "The puzzles that were set. Each board is matched with one, and judged on that.",
            "INPUT",
            values.key,
            commands=("check", "batch"),
            is_file=True,
        ),
    )
    crosses: Crosses = option(
        "marks", Option("What the player's crosses stand for.", choices=get_args(Crosses))
    )
    repair: bool = option(
        False,
        Option(
            "For a broken puzzle, find changes of one cell that leave one solution.",
            commands=("solve", "batch"),
        ),
    )
    repair_timeout: float = option(
        DEFAULT_REPAIR_SECONDS,
        Option(
            "The time allowed to find a board's repairs.",
            "SECONDS",
            values.seconds,
            commands=("solve", "batch"),
        ),
    )
    files: tuple[Path, ...] = field(default=(), repr=False, compare=False)
    """No option itself: the files that options were read from, which no output may replace."""

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """Check the values and bring them to one form. None is the default. Raises UsageError."""
        given = {name: value for name, value in given.items() if value is not None}
        if unknown := [name for name in given if name not in OPTIONS]:
            known = ", ".join(OPTIONS)
            raise UsageError(f"There is no option {unknown[0]!r}. Choose from: {known}.")
        checked = {name: OPTIONS[name].checked(name, value) for name, value in given.items()}
        named = (value for name, value in given.items() if OPTIONS[name].is_file)
        options = cls(**checked, files=values.existing_files(named))
        options._refuse_contradictions()
        if options.lights and isinstance(grid := options.grid, ChaosDocument):
            try:
                puzzle = replace(grid.puzzle, lights=options.lights)
                return replace(options, grid=replace(grid, puzzle=puzzle))
            except BadTextError as error:
                raise UsageError(f"The lights do not fit the grid. {error}") from None
        return options

    def check_fit(self, inputs: int) -> None:
        """One input's reading must not pass for that of several."""
        if inputs > 1 and self.reading and len(self.reading) == 1:
            raise UsageError(f"The reading is of one input, but there are {inputs}. Give that one.")

    def _refuse_contradictions(self) -> None:
        if (grid := self.grid) and self.size not in (None, (grid.width, grid.height)):
            raise UsageError(
                f"The grid is {grid.width}x{grid.height}, which is not the size given. "
                "Leave the size out."
            )
        if self.reading and (self.corners or self.size):
            raise UsageError(
                "A reading says where its boards are. Leave out the corners and size, or it."
            )
        if self.corners and self.page and len(self.page) > 1:
            raise UsageError("The corners place one board, so give one page and not a range.")


OPTIONS: Mapping[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Options) if each.metadata
}
