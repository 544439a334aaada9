"""A Penpa+ drawing as an Akari: shaded cells are walls, and the numbers on them are clues."""

from akari.encode.board import BULB, DIGITS, MARK, OPEN, UNKNOWN_CLUE, WALL, Board, Cell, cell_name
from akari.encode.formats import pzpr_url, signs
from akari.encode.formats.claims import claim_in
from akari.encode.formats.parsed import Claim, Parsed
from akari.encode.formats.penpa_link import (
    Layer,
    PenpaDrawing,
    damaged,
    decode,
    drawn_in_cells,
    other_tools,
    payload_of,
    warning_on,
)
from akari.encode.formats.penpa_writer import PenpaBoard
from akari.errors import BadTextError

_WALL_SHADES = (1, 3, 4, 8)  # black, and the greys
_BLACK, _WHITE_DIGIT = 4, 7
_SHAPES = ((BULB, [3, "sun_moon"]), (MARK, [8, "ox_B"]))
_READ_TOOLS = ("surface", "number", "symbol")


def read(link: str) -> Parsed:
    payload = payload_of(link)
    if any(format == "pzpr-url" for format, _ in signs.links_in(payload)):
        return pzpr_url.read(payload)
    drawing = decode(link)
    left_out = other_tools(drawing, _READ_TOOLS)
    walls = _walls(drawing, left_out)
    clues = _clues(drawing, left_out)
    work = _work(drawing, drawing.puzzle, left_out) | _work(drawing, drawing.player, left_out)
    board = Board((OPEN * drawing.width,) * drawing.height).with_cells(work | walls | clues)

    warnings = list(drawing.warnings)
    if not clues:
        warnings.append("The Penpa+ drawing has no clues, so it may be another kind of puzzle.")
    if unshaded := sorted(clues.keys() - walls.keys()):
        warnings.append(
            f"Numbers on unshaded cells, first at {cell_name(unshaded[0])}, are taken as walls "
            "with clues. Check that this is an Akari."
        )
    if left_out:
        warnings.append(warning_on(left_out))
    claim = claim_in(drawing.title, drawing.rules, drawing.tags)
    if claim is None and (left_out or unshaded or not clues):
        claim = Claim("a drawing that is unlike an Akari's", is_firm=False)
    return Parsed("penpa-url", [board], warnings, claims={0: claim} if claim else {})


def write(board: Board) -> str:
    sheet = PenpaBoard(board.width, board.height, "combi", ("akari", 3))
    clues = DIGITS + UNKNOWN_CLUE
    printed = {
        "surface": {sheet.centre(cell): _BLACK for cell in board.find(WALL + clues)},
        "number": {sheet.centre(c): [board[c], _WHITE_DIGIT, "1"] for c in board.find(clues)},
    }
    shapes = {sheet.centre(c): [*shape, 2] for sign, shape in _SHAPES for c in board.find(sign)}
    return sheet.link(printed, {"symbol": shapes})


def _walls(drawing: PenpaDrawing, left_out: set[str]) -> dict[Cell, str]:
    shades = dict(drawn_in_cells(drawing, drawing.puzzle, "surface", left_out))
    walls = {cell: WALL for cell, shade in shades.items() if shade in _WALL_SHADES}
    if len(walls) < len(shades):
        left_out.add("coloured cells")
    return walls


def _clues(drawing: PenpaDrawing, left_out: set[str]) -> dict[Cell, str]:
    clues = {}
    for cell, number in drawn_in_cells(drawing, drawing.puzzle, "number", left_out):
        if not isinstance(number, list) or not number or not isinstance(number[0], int | str):
            raise damaged()
        if clue := str(number[0]).strip():
            if clue not in (*DIGITS, UNKNOWN_CLUE):
                raise BadTextError(
                    f"The Penpa+ drawing has {clue!r:.30} at {cell_name(cell)}. "
                    "An Akari's clues are 0-4 and ?, so this is another kind of puzzle."
                )
            clues[cell] = clue
    return clues


def _work(drawing: PenpaDrawing, layer: Layer, left_out: set[str]) -> dict[Cell, str]:
    work = {}
    for cell, shape in drawn_in_cells(drawing, layer, "symbol", left_out):
        if not isinstance(shape, list):
            raise damaged()
        if known := [symbol for symbol, drawn in _SHAPES if shape[:2] == drawn]:
            work[cell] = known[0]
        else:
            left_out.add("shapes that are neither bulbs nor marks")
    return work
