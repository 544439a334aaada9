"""Plain grids: which dialect a text is in, and what its symbols mean there."""

from collections.abc import Mapping
from dataclasses import dataclass

from akari.encode.board import BULB, DIGITS, MARK, OPEN, SYMBOLS, UNKNOWN_CLUE, WALL, Board
from akari.encode.formats import grid
from akari.encode.formats.decode import UNKNOWN_LETTER
from akari.encode.formats.layout import BLANK, Row, lay_out
from akari.encode.formats.parsed import Parsed
from akari.encode.formats.titles import SEPARATORS
from akari.errors import BadTextError


@dataclass(frozen=True)
class Dialect:
    symbols: Mapping[str, str]
    """Theirs -> ours."""
    legend: str


_CLUES = {clue: clue for clue in DIGITS + UNKNOWN_CLUE}
DIALECTS = {
    "text": Dialect({s: s for s in SYMBOLS} | {"_": OPEN, "L": BULB, "X": MARK}, grid.LEGEND),
    "text-dash": Dialect(
        _CLUES | {"-": OPEN, "o": BULB} | dict.fromkeys("xX#", WALL),
        "In text-dash, - is an open cell, x a wall and o a bulb.",
    ),
    "text-x": Dialect(
        _CLUES
        | dict.fromkeys("._", OPEN)
        | dict.fromkeys("XxWB", WALL)
        | dict.fromkeys("*Lo", BULB),
        "In text-x, . is an open cell, X, W or B a wall, and *, L or o a bulb.",
    ),
}
_BLACK_AND_WHITE = Dialect(
    {**DIALECTS["text-x"].symbols, "W": OPEN},
    "With no other sign for an open cell, W is a white cell and B a wall.",
)


def read(text: str, format: str | None) -> Parsed:
    layout = lay_out(text)
    used = {symbol for block in layout.blocks for row in block for symbol in set(row.cells)}
    blanks = {BLANK: OPEN} if layout.has_blanks else {}
    name = format or _dialect_of(used)
    dialect = DIALECTS[name]
    if name == "text-x" and used >= {"B", "W"} and not used & set(" ._"):
        dialect = _BLACK_AND_WHITE
    symbols = {**dialect.symbols, **blanks}
    boards = [_board(block, symbols, dialect.legend) for block in layout.blocks]
    return Parsed(name, boards, layout.warnings, [] if format else _guesses(name, dialect, used))


def _dialect_of(used: set[str]) -> str:
    if "-" in used:
        if OPEN in used or used >= {WALL, MARK}:
            raise BadTextError(
                "The grid has - beside . or #, so - may be an open cell or a wall. Name the format "
                "text-dash (- open, x wall, o bulb) or pzprv3 (. open, - wall, # bulb).",
                option="format",
            )
        return "text-dash"
    if WALL in used or not used & set("XWB"):
        return "text"
    if BULB in used:
        raise BadTextError(
            "The grid has * beside X, W or B, where * may be a bulb, a lit cell or an open one. If "
            "it is a bulb, name the format text-x (X is a wall) or text (X is a mark). "
            "Otherwise write . in its place.",
            option="format",
        )
    if used >= {"X", MARK} or (used >= {"B", "W"} and used & set(" ._")):
        raise BadTextError(
            "The grid has both X and x, or both B and W, and only one of them may be a wall. If "
            "both are, name the format text-x. Otherwise write # for each wall.",
            option="format",
        )
    return "text-x"


def _guesses(name: str, dialect: Dialect, used: set[str]) -> list[str]:
    """What was decided for the user."""
    if name != "text":
        return [f"The grid is read as {name}. {dialect.legend} If that is wrong, name its format."]
    if "X" in used:
        return [
            "X is taken as a no-bulb mark, as # is the wall. To confirm it, name the format text."
        ]
    if grid.has_doubtful_x("".join(used)):
        return [
            "The grid has x but no #, so x may be a mark or a wall. It is taken as a no-bulb mark. "
            "If it is a wall, name the format text-x."
        ]
    return []


def _board(block: list[Row], symbols: Mapping[str, str], legend: str) -> Board:
    table = str.maketrans(dict(symbols))
    rows: list[str] = []
    for row in block:
        if UNKNOWN_LETTER in row.cells:
            raise BadTextError(f"{row.place} is not in Unicode. Save the file as UTF-8.")
        if foreign := set(row.cells) - symbols.keys():
            first = min(foreign, key=row.cells.index)
            if first in SEPARATORS:  # it was left in because a field is no single cell
                first = next((field for field in row.cells.split(first) if field[1:]), first)
            raise BadTextError(
                f"{row.place} has {first!r:.30}, which is not part of a puzzle. {legend}"
            )
        grid.check_fit(row.cells, rows, row.place)
        rows.append(row.cells.translate(table))
    return Board(tuple(rows))
