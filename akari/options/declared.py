"""Every option, declared once. The flags, the Python keywords and HTTP's parameters follow."""

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, get_args

from akari.encode.board import Cell
from akari.encode.formats import READERS, WRITERS
from akari.errors import BadTextError, UsageError
from akari.limits import DEFAULT_REPAIR_SECONDS, DEFAULT_TIMEOUT_SECONDS
from akari.options import parsers
from akari.results.board import BoardResult, KindName
from akari.results.result import Result, View

Value = TypeVar("Value")
Task = Literal["read", "solve", "check", "hint"]
Command = Literal[Task, "print"]
TASKS: tuple[Task, ...] = get_args(Task)
Group = Literal["Options", "Choosing boards", "Correcting the reading", "Advanced"]
Ocr = Literal["auto", "builtin", "tesseract"]
Crosses = Literal["marks", "bulbs"]


@dataclass(frozen=True)
class Option:
    """How an option is given and explained. With neither `parse` nor `choices`, it is a switch."""

    group: Group
    help: str
    metavar: str | None = None
    parse: Callable[[Any], object] | None = None
    """The annotation of its parameter is what a Python caller may give."""
    choices: Collection[str] = ()
    alias: str | None = None
    """The name of its flag and its HTTP parameter, if that is not the keyword."""
    commands: tuple[Command, ...] = get_args(Command)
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
                return parsers.one_of(self.choices, value)
            return (self.parse or parsers.yes_or_no)(value)
        except ValueError as wanted:
            raise UsageError(f"The {name} must be {wanted}, not {value!r:.60}.") from None
        except BadTextError as error:
            raise UsageError(f"The {name} is not valid. {error}") from None


def option(default: Value, how: Option) -> Value:
    return field(default=default, metadata={"option": how})


@dataclass(frozen=True)
class Options:
    """The checked values. They pickle, and their repr tells one set from another."""

    to: str | None = option(
        None,
        Option(
            "Options",
            "Write each solution, or else its grid, in this format.",
            "FORMAT",
            choices=WRITERS,
            commands=TASKS,
        ),
    )
    all: bool = option(
        False,
        Option("Options", "Give every step to the end, and grade the puzzle.", commands=("hint",)),
    )
    why: bool = option(
        False,
        Option(
            "Options",
            "Tell each step from a wrong move to a broken rule. It may show part of the solution.",
            commands=("check", "hint"),
        ),
    )
    key: bytes | str | None = option(
        None,
        Option(
            "Options",
            "The puzzles that were set. Each board is matched with one, and judged on that.",
            "INPUT",
            parsers.key,
            commands=("check",),
            is_file=True,
        ),
    )
    repair: bool = option(
        False,
        Option(
            "Options",
            "For a broken puzzle, find changes of one cell that leave one solution.",
            commands=("solve",),
        ),
    )
    view: View = option(
        "picture",
        Option(
            "Options",
            "What is drawn: the whole picture, or the board alone, upright.",
            choices=get_args(View),
            commands=TASKS,
        ),
    )
    page: range | None = option(
        None,
        Option(
            "Choosing boards", "Only this page, or a range such as 2-4.", "N[-M]", parsers.pages
        ),
    )
    board: int | None = option(
        None, Option("Choosing boards", "Only the board of this number.", "N", parsers.from_one)
    )
    accept: bool = option(
        False,
        Option("Correcting the reading", "You compared it with the picture, and it is right."),
    )
    set: tuple[tuple[Cell, str], ...] = option(
        (),
        Option(
            "Correcting the reading",
            "Correct single cells, as in r3c4=2,r1c1=*.",
            "CELL=VALUE,...",
            parsers.cells,
            repeats=True,
        ),
    )
    grid: BoardResult | None = option(
        None,
        Option(
            "Correcting the reading",
            "Your own reading of a whole board: 1../..#, or a Chaos Construction's JSON.",
            "ROW/ROW/...",
            parsers.grid,
        ),
    )
    corners: tuple[parsers.Point, ...] | None = option(
        None,
        Option(
            "Correcting the reading",
            "The grid's four corners, clockwise from its top left.",
            "X,Y,...",
            parsers.corners,
        ),
    )
    size: tuple[int, int] | None = option(
        None,
        Option("Correcting the reading", "Its width and height in cells.", "WxH", parsers.size),
    )
    kind: KindName | None = option(
        None, Option("Correcting the reading", "The kind of puzzle.", choices=get_args(KindName))
    )
    crosses: Crosses = option(
        "marks",
        Option(
            "Correcting the reading",
            "What the player's crosses stand for.",
            choices=get_args(Crosses),
            commands=TASKS,
        ),
    )
    reading: tuple[Result, ...] | None = option(
        None,
        Option(
            "Correcting the reading",
            "The JSON of an earlier answer, perhaps edited. Nothing is read again.",
            "FILE",
            parsers.reading,
            is_file=True,
        ),
    )
    format: str | None = option(
        None,
        Option("Advanced", "The format of a text.", "FORMAT", choices=READERS, alias="from"),
    )
    lights: tuple[int, ...] | None = option(
        None,
        Option(
            "Advanced",
            "The digits that shine in a Chaos Construction, if not 7,8,9 or its top two.",
            "D,D,...",
            parsers.lights,
        ),
    )
    timeout: float = option(
        DEFAULT_TIMEOUT_SECONDS,
        Option("Advanced", "The time allowed to solve a board.", "SECONDS", parsers.seconds),
    )
    repair_timeout: float = option(
        DEFAULT_REPAIR_SECONDS,
        Option(
            "Advanced",
            "The time allowed to find a board's repairs.",
            "SECONDS",
            parsers.seconds,
            commands=("solve",),
        ),
    )
    mesh: bool = option(
        False, Option("Advanced", "Add to the JSON where every line crossing lies.", commands=TASKS)
    )
    ocr: Ocr = option("auto", Option("Advanced", "Who reads the digits.", choices=get_args(Ocr)))
    debug: Path | None = option(
        None,
        Option(
            "Advanced",
            "Save a picture of each stage of the reading.",
            "DIR",
            parsers.folder,
            commands=TASKS,
            is_local=True,
        ),
    )
    vouch_for_puzzle: bool = False
    """No option itself: the puzzle is to be stored or printed, so `sure` covers it too."""
    files: tuple[Path, ...] = field(default=(), repr=False, compare=False)
    """No option itself: the files that options were read from, which no output may replace."""

    @classmethod
    def of(cls, given: Mapping[str, object], command: Command | None = None) -> Self:
        """Check the values and bring them to one form. None is the default. Raises UsageError."""
        given = {name: value for name, value in given.items() if value is not None}
        known = [name for name, how in OPTIONS.items() if command in (None, *how.commands)]
        for name in sorted(given.keys() - known):
            if name in OPTIONS:
                users = " and ".join(f"`{each}`" for each in OPTIONS[name].commands)
                raise UsageError(f"The option {name!r} is for {users}, not for `{command}`.")
            raise UsageError(f"There is no option {name!r}. Choose from: {', '.join(known)}.")
        checked = {name: OPTIONS[name].checked(name, value) for name, value in given.items()}
        paths = (v for n, v in given.items() if OPTIONS[n].is_file and isinstance(v, str | Path))
        # Unlike Path's, this test takes a text that is too long to be a name.
        return cls(**checked, files=tuple(map(Path, filter(os.path.isfile, paths))))

    def __post_init__(self) -> None:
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

    def check_fit(self, inputs: int) -> None:
        """One input's reading must not pass for that of several."""
        if inputs > 1 and self.reading and len(self.reading) == 1:
            raise UsageError(f"The reading is of one input, but there are {inputs}. Give that one.")


OPTIONS: Mapping[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Options) if each.metadata
}
