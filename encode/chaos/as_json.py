"""Puzzles, progress and solutions as JSON. Every error names the field that is wrong."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NotRequired, TypedDict, TypeVar

from akari.encode.board import Cell, cell_name, named_cell
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, pair_of
from akari.encode.chaos.puzzle import Border, KingDiagonal, Puzzle, Solution, default_lights
from akari.encode.formats.parsed import Claim
from akari.encode.words import listed, named
from akari.errors import BadTextError, TooLargeError
from akari.limits import MAX_JSON_CHARACTERS

Value = TypeVar("Value")

_NOT_SPACE = re.compile(r"\S")
_WANTED = {int: "a whole number", str: "a string", list: "a list", dict: "an object"}


class PuzzleJson(TypedDict):
    """`lights` are the digits that shine. An arrow is N, NE, E, SE, S, SW, W or NW."""

    size: int
    lights: list[int]
    givens: dict[str, int]
    kings: list[str]
    arrows: dict[str, list[str]]
    borders: list[list[str]]
    king_diagonal: NotRequired[KingDiagonal]


class ProgressJson(TypedDict):
    """The player's digits, "." where none; their borders; and neighbours that they have joined."""

    digits: list[str]
    borders: list[list[str]]
    joins: NotRequired[list[list[str]]]


class PositionJson(TypedDict):
    """A puzzle with the player's work on it."""

    puzzle: PuzzleJson
    progress: ProgressJson | None


class SolutionJson(TypedDict):
    """Rows of digits, and rows of regions, lettered in reading order."""

    digits: list[str]
    regions: list[str]


FIELDS = tuple(PuzzleJson.__annotations__)
PROGRESS_FIELDS = tuple(ProgressJson.__annotations__)


@dataclass(frozen=True)
class ChaosDocument:
    """A puzzle and the player's work: their progress, or else a whole grid as the solution."""

    puzzle: Puzzle
    solution: object = None
    """Not yet validated, since only `check` looks at it."""
    progress: Progress = field(default_factory=Progress)
    claim: Claim | None = None

    @property
    def width(self) -> int:
        return self.puzzle.size

    @property
    def height(self) -> int:
        return self.puzzle.size


def read_all(text: str, lights: tuple[int, ...] | None = None) -> list[ChaosDocument]:
    """Puzzles one after another, each bare or as {"puzzle": ..., "progress": ...}.

    `lights` overrides their own.
    """
    if len(text) > MAX_JSON_CHARACTERS:
        raise TooLargeError(
            f"The JSON is over the limit of {MAX_JSON_CHARACTERS:,} characters. Split it."
        )
    decoder, documents = json.JSONDecoder(object_pairs_hook=_without_repeats), []
    position = 0
    while start := _NOT_SPACE.search(text, position):
        data, position = decoded(decoder, text, start.start())
        fields = _typed(data, dict, "A puzzle")
        if "puzzle" in fields:
            nearest = get_close_matches("progress", fields, n=1, cutoff=0.8)
            if nearest not in ([], ["progress"]):
                raise BadTextError(f'Your work goes in "progress", not {_shown(nearest[0])}.')
            puzzle = puzzle_from(fields["puzzle"], lights)
            progress = progress_from(fields.get("progress"), puzzle)
            documents.append(ChaosDocument(puzzle, fields.get("solution"), progress))
        else:
            documents.append(ChaosDocument(puzzle_from(fields, lights)))
    return documents


def puzzle_from(data: object, lights: tuple[int, ...] | None = None) -> Puzzle:
    fields = _typed(data, dict, '"puzzle"')
    if unknown := [name for name in fields if name not in FIELDS]:
        raise BadTextError(f"A puzzle has no field {_shown(unknown[0])}, only {listed(FIELDS)}.")
    if "size" not in fields:
        raise BadTextError('The puzzle has no "size". Add one, such as "size": 9.')

    def field(name: str, kind: type[Value], default: Value) -> Value:
        return default if fields.get(name) is None else _typed(fields[name], kind, f'"{name}"')

    size = _typed(fields["size"], int, '"size"')
    own_lights = field("lights", list, list(default_lights(size)))
    diagonal: Any = field("king_diagonal", str, Puzzle.king_diagonal)
    return Puzzle(
        size,
        lights or tuple(_typed(digit, int, 'Each of "lights"') for digit in own_lights),
        {
            _cell(name, "givens"): _typed(digit, int, f'"givens": {name:.20}')
            for name, digit in field("givens", dict, {}).items()
        },
        frozenset(_cell(name, "kings") for name in field("kings", list, [])),
        {
            _cell(name, "arrows"): _directions(names, f'"arrows": {name:.20}')
            for name, names in field("arrows", dict, {}).items()
        },
        frozenset(_pair(pair, "borders") for pair in field("borders", list, [])),
        diagonal,
    )


def progress_from(data: object, puzzle: Puzzle) -> Progress:
    """Each field is optional, and so is the whole. What only repeats the print is dropped."""
    fields = {} if data is None else _typed(data, dict, '"progress"')
    if unknown := [name for name in fields if name not in PROGRESS_FIELDS]:
        only = listed(PROGRESS_FIELDS)
        raise BadTextError(f'"progress" has no field {_shown(unknown[0])}, only {only}.')
    size, digits = puzzle.size, {}
    if fields.get("digits") is not None:
        symbols = f"digits from 1 to {size} or dots"
        rows = _rows(fields["digits"], '"progress": "digits"', size, f"[.1-{size}]", symbols)
        digits = {(r, c): int(rows[r][c]) for r, c in puzzle.cells if rows[r][c] != "."}
    edges, pairs = set(puzzle.edges), []
    for name in ("borders", "joins"):
        given = [] if fields.get(name) is None else _typed(fields[name], list, f'"{name}"')
        pairs.append(frozenset(pair_of(*_pair(pair, name)) for pair in given))
        if apart := sorted(pairs[-1] - edges):
            raise BadTextError(
                f'"progress": "{name}": {named(apart[0])} do not share a side '
                f"on the {size}x{size} grid."
            )
    return Progress(digits, *pairs).beyond(puzzle)


def solution_from(data: object, size: int) -> Solution:
    """A full grid of this size, right or wrong. Any letters or digits may name its regions."""
    fields = _typed(data, dict, '"solution"')
    return Solution(
        _rows(
            fields.get("digits"),
            '"solution": "digits"',
            size,
            f"[1-{size}]",
            f"digits from 1 to {size}",
        ),
        _rows(fields.get("regions"), '"solution": "regions"', size, "[A-Za-z0-9]", "letters"),
    )


def puzzle_to_dict(puzzle: Puzzle) -> PuzzleJson:
    fields: PuzzleJson = {
        "size": puzzle.size,
        "lights": list(puzzle.lights),
        "givens": {cell_name(cell): digit for cell, digit in puzzle.givens.items()},
        "kings": list(map(cell_name, sorted(puzzle.kings))),
        "arrows": {cell_name(cell): list(names) for cell, names in puzzle.arrows.items()},
        "borders": pairs_to_list(puzzle.borders),
    }
    if puzzle.king_diagonal != Puzzle.king_diagonal:
        fields["king_diagonal"] = puzzle.king_diagonal
    return fields


def progress_to_dict(progress: Progress, size: int) -> ProgressJson | None:
    """None if the player has written nothing."""
    span = range(size)
    fields: ProgressJson = {
        "digits": ["".join(str(progress.digits.get((r, c), ".")) for c in span) for r in span],
        "borders": pairs_to_list(progress.borders),
    }
    if progress.joins:
        fields["joins"] = pairs_to_list(progress.joins)
    return fields if progress else None


def pairs_to_list(pairs: frozenset[Border]) -> list[list[str]]:
    return [list(map(cell_name, pair)) for pair in sorted(pairs)]


def position_to_dict(position: Position) -> PositionJson:
    work = progress_to_dict(position.progress, position.size)
    return {"puzzle": puzzle_to_dict(position.puzzle), "progress": work}


def solution_to_dict(solution: Solution) -> SolutionJson:
    return {"digits": list(solution.digits), "regions": list(solution.regions)}


def decoded(decoder: json.JSONDecoder, text: str, start: int) -> tuple[object, int]:
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BadTextError(
            f"The JSON is not valid at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (ValueError, RecursionError):
        raise BadTextError("The JSON is nested too deeply, or a number is too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, JSON would drop the first of two clues for one cell."""
    for name, count in Counter(name.lower() for name, _ in pairs).items():
        if count > 1:
            raise BadTextError(f"The JSON has {_shown(name)} twice in one object. Keep one.")
    return dict(pairs)


def _typed(value: object, kind: type[Value], what: str) -> Value:
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON has one type of number, and some programs write 9 as 9.0
    if not isinstance(value, kind) or isinstance(value, bool):
        raise BadTextError(f"{what} must be {_WANTED[kind]}, not {_shown(value)}.")
    return value


def _shown(value: object) -> str:
    return _WANTED[type(value)] if isinstance(value, list | dict) else f"{json.dumps(value):.30}"


def _cell(name: object, field: str) -> Cell:
    if not isinstance(name, str) or not re.fullmatch("[rR][0-9]{1,3}[cC][0-9]{1,3}", name):
        raise BadTextError(f'"{field}": {_shown(name)} is not a cell, such as "r1c2".')
    return named_cell(name.lower())


def _directions(names: object, what: str) -> tuple[str, ...]:
    return tuple(_typed(name, str, f"{what}: each").upper() for name in _typed(names, list, what))


def _pair(pair: object, field: str) -> Border:
    if not isinstance(pair, list) or len(pair) != 2:
        raise BadTextError(f'Each of "{field}" must be two cells, such as ["r1c1", "r1c2"].')
    return _cell(pair[0], field), _cell(pair[1], field)


def _rows(data: object, what: str, size: int, symbol: str, symbols: str) -> tuple[str, ...]:
    rows = _typed(data, list, what)
    if len(rows) != size:
        raise BadTextError(f"{what} must have {size} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str) or not re.fullmatch(symbol * size, row):
            raise BadTextError(
                f"{what}: row {number} must be a string of {size} {symbols}, not {_shown(row)}."
            )
    return tuple(rows)
