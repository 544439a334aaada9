"""From JSON, perhaps edited by hand, back to the dataclasses. Past here, a board is valid."""

import operator
from collections.abc import Mapping
from dataclasses import MISSING, fields, replace
from functools import cache, partial, reduce
from types import UnionType
from typing import (
    Annotated,
    Any,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from pydantic import AfterValidator, TypeAdapter, ValidationError
from typing_extensions import NotRequired, TypedDict  # noqa: UP035  pydantic needs these in 3.11

from akari.encode.board import SYMBOLS, cell_name, parsed_cell
from akari.encode.chaos.edits import is_value
from akari.encode.formats import read_boards
from akari.errors import BadTextError
from akari.results.board import BoardResult, Doubt
from akari.results.older import lifted
from akari.results.puzzles import chaos_of, pictured_chaos_of, with_chaos
from akari.results.to_json import JsonObject

Loaded = TypeVar("Loaded", bound=JsonObject)


def loaded(cls: type[Loaded], data: Mapping[str, Any]) -> Loaded:
    try:
        result: Loaded = _adapter(cast(type, cls)).validate_python(lifted(data))
    except ValidationError as error:
        fault = error.errors()[0]
        label = ""
        match fault["loc"]:
            case "boards", int(index), *path:
                label = f"Board {index + 1}: "
            case [*path]:
                pass
        if cause := fault.get("ctx", {}).get("error"):
            raise BadTextError(f"{label}{cause}") from None
        where = "".join(f'"{step}": ' for step in path if str(step).isidentifier())
        raise BadTextError(f"{label}{where}{fault['msg']}.") from None
    return result


@cache
def _adapter(cls: type) -> TypeAdapter[Any]:
    return TypeAdapter(_json_type(cls))


def _json_type(declared: Any) -> Any:
    """The type as pydantic is to check it, with each of our dataclasses built from its keys."""
    origin, arguments = get_origin(declared), get_args(declared)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_json_type, arguments))
    if origin is list:
        return list[_json_type(arguments[0])]  # type: ignore[misc]
    if is_typeddict(declared):
        return dict[str, Any]  # a Chaos Construction's own parser has better messages
    if not (isinstance(declared, type) and issubclass(declared, JsonObject)):
        return declared
    types, keys = get_type_hints(declared, localns={"Lattice": Any, "Origin": Any}), {}
    for each in fields(declared):  # type: ignore[arg-type]
        if each.init and (how := declared.json_fields().get(each.name)):
            is_required = each.default is each.default_factory is MISSING
            value = _json_type(types[each.name])
            keys[how.name or each.name] = value if is_required else NotRequired[value]
    shape = TypedDict(declared.__name__, keys)  # type: ignore[misc]
    return Annotated[shape, AfterValidator(partial(_built, declared))]


def _built(cls: type[JsonObject], keys: dict[str, Any]) -> JsonObject:
    names = {how.name or name: name for name, how in cls.json_fields().items()}
    built = cls(**{names[key]: value for key, value in keys.items()})
    if not isinstance(built, BoardResult):
        return built
    try:
        return _valid(replace(built, _has_key="key" in keys, _has_repairs="repairs" in keys))
    except BadTextError as error:
        raise ValueError(error.message) from None  # so that pydantic says which board


def _valid(board: BoardResult) -> BoardResult:
    if board.puzzle is not None and (board.kind == "chaos" or not board.grid):
        now, seen = chaos_of(board), pictured_chaos_of(board)
        as_read = board.pictured if seen and seen.size == now.size else None
        board = with_chaos(replace(board, grid=[], pictured=as_read), now)
    elif board.grid and board.kind == "akari":
        grid = _rows(board.grid)
        pictured = _rows(board.pictured or grid) if isinstance(board.pictured, list) else None
        fits = pictured and list(map(len, pictured)) == list(map(len, grid))
        board = replace(board, grid=grid, pictured=pictured if fits else None, puzzle=None)
    else:
        raise BadTextError('It needs a "grid", or for a Chaos Construction a "puzzle".')
    if min(board.number, 1 if board.page is None else board.page) < 1:
        raise BadTextError('"number" and "page" count from 1.')
    return replace(
        board,
        doubts=[_valid_doubt(doubt, board) for doubt in board.doubts],
        corrections=[replace(fix, cell=_cell(fix.cell, board)) for fix in board.corrections],
    )


def _rows(rows: list[str]) -> list[str]:
    boards = read_boards("\n".join(rows), "text") if all(rows) else []
    if len(boards) != 1 or boards[0].height < len(rows):  # no row may pass for a title
        raise BadTextError('A "grid" must be the rows of one board, such as ["1..", "..#"].')
    return list(boards[0].rows)


def _valid_doubt(doubt: Doubt, board: BoardResult) -> Doubt:
    cell, readings = _cell(doubt.cell, board), {doubt.read, doubt.other, *doubt.chances}
    if not all(0 <= share <= 1 for share in (doubt.confidence, *doubt.chances.values())):
        raise BadTextError(f'The "confidence" and "chances" at {cell} must be from 0 to 1.')
    if board.grid and not readings <= set(SYMBOLS):
        raise BadTextError(f"The doubt at {cell} must be between some of: {' '.join(SYMBOLS)}")
    if board.puzzle and not all(map(is_value, doubt.chances)):
        raise BadTextError(f'The "chances" at {cell} must be of values that a cell can be set to.')
    if not "".join(readings).isprintable():
        raise BadTextError(f"The doubt at {cell} holds something that is not text.")
    return replace(doubt, cell=cell)


def _cell(name: str, board: BoardResult) -> str:
    cell = parsed_cell(name)
    if cell is None or cell[0] >= board.height or cell[1] >= board.width:
        raise BadTextError(f"{name!r:.30}, a doubt or correction, is no cell of it.")
    return cell_name(cell)
