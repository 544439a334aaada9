"""A Penpa+ drawing as a Chaos Construction: the setter's layer, and the player's."""

import math
import re
from collections.abc import Iterator

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.as_json import ChaosDocument
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import MAX_SIZE, MIN_SIZE, Border, from_drawing
from akari.encode.formats.claims import claim_against_chaos
from akari.encode.formats.penpa_link import (
    Layer,
    PenpaDrawing,
    damaged,
    drawn_in_cells,
    drawn_with,
    other_tools,
    warning_on,
)
from akari.errors import BadTextError

ARROW_FLAGS = {  # by shape, the direction of each of its flags
    "arrow_eight": ("W", "NW", "N", "NE", "E", "SE", "S", "SW"),
    "arrow_cross": ("W", "N", "E", "S", "NW", "NE", "SE", "SW"),
}
_CIRCLED_STYLES = (6, 7, 11)  # of a number
_BOLD_STYLES = (2, 3, 5, 8, 9, 21)  # of an edge; the others are thin or dotted
_CROSS = 98  # a note that an edge is no border
_BLACK = 4  # the shade of an Akari's walls
_FULL_SIZE = "1"  # of a number; the smaller ones are candidates
_LIGHTS = re.compile(r"\bLights: ([1-9](?:, ?[1-9]){0,8})\b")
_READ_TOOLS = ("surface", "number", "symbol", "lineE")


def is_chaos(drawing: PenpaDrawing) -> bool:
    """Arrows or its title tell it from a sudoku, and the lack of walls from an Akari."""
    shapes = drawn_with(drawing.puzzle, "symbol").values()
    has_arrows = any(isinstance(s, list) and s[1:] and str(s[1]) in ARROW_FLAGS for s in shapes)
    has_walls = _BLACK in drawn_with(drawing.puzzle, "surface").values()
    titled = "chaos construction: akari" in drawing.title.lower()
    return (has_arrows or titled) and not has_walls and _fits(drawing)


def read(
    drawing: PenpaDrawing, lights: tuple[int, ...] | None = None
) -> tuple[ChaosDocument, list[str]]:
    if not _fits(drawing):
        raise BadTextError(
            f"The Penpa+ board is {drawing.width}x{drawing.height}. A Chaos Construction is "
            f"square, from {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}."
        )
    left_out = other_tools(drawing, _READ_TOOLS)
    givens, circled = _numbers(drawing, left_out)
    arrows, ringed = _shapes(drawing, left_out)
    shaded = [
        cell
        for cell, shade in drawn_in_cells(drawing, drawing.puzzle, "surface", left_out)
        if shade
    ]
    borders = list(_borders(drawing, drawing.puzzle, left_out))
    if not lights and (stated := _LIGHTS.search(drawing.rules)):
        lights = tuple(map(int, stated[1].split(",")))
    puzzle, warnings = from_drawing(
        drawing.width, givens, circled + ringed + shaded, arrows, borders, lights
    )
    if left_out:
        warnings.append(warning_on(left_out))
    unread: set[str] = set()
    progress = _progress(drawing, unread).beyond(puzzle)
    if unread:
        warnings.append(f"Left out of the player's work: {', '.join(sorted(unread))}.")
    claim = claim_against_chaos(drawing.title, drawing.rules)
    return ChaosDocument(puzzle, progress=progress, claim=claim), [*drawing.warnings, *warnings]


def _progress(drawing: PenpaDrawing, left_out: set[str]) -> Progress:
    """Candidates, shading and shapes are the player's notes, and mean nothing here."""
    digits = {}
    for cell, number in drawn_in_cells(drawing, drawing.player, "number", set()):
        if not isinstance(number, list) or len(number) < 3:
            raise damaged()
        if str(number[2]) == _FULL_SIZE and (text := str(number[0]).strip()):
            if re.fullmatch(f"[1-{drawing.width}]", text):
                digits[cell] = int(text)
            else:
                left_out.add(f"{text!r:.12} at {cell_name(cell)}")
    borders = _borders(drawing, drawing.player, left_out)
    return Progress(digits, frozenset(borders), frozenset(_joins(drawing)))


def _joins(drawing: PenpaDrawing) -> Iterator[Border]:
    """A line from the middle of a cell to that of its neighbour."""
    for key in drawn_with(drawing.player, "line"):
        ends = sorted(filter(None, map(drawing.cell, key.split(",", 1))))
        if len(ends) == 2 and math.dist(*ends) == 1:
            yield ends[0], ends[1]


def _fits(drawing: PenpaDrawing) -> bool:
    return MIN_SIZE <= drawing.width == drawing.height <= MAX_SIZE


def _numbers(drawing: PenpaDrawing, left_out: set[str]) -> tuple[dict[Cell, int], list[Cell]]:
    givens, circled = {}, []
    for cell, number in drawn_in_cells(drawing, drawing.puzzle, "number", left_out):
        if not isinstance(number, list) or len(number) < 2:
            raise damaged()
        if text := str(number[0]).strip():
            if not re.fullmatch(f"[1-{drawing.width}]", text):
                raise BadTextError(
                    f"The Penpa+ drawing has {text!r:.30} at {cell_name(cell)}. The digits of "
                    f"a Chaos Construction of this size are 1-{drawing.width}."
                )
            givens[cell] = int(text)
        if number[1] in _CIRCLED_STYLES:
            circled.append(cell)
    return givens, circled


def _shapes(drawing: PenpaDrawing, left_out: set[str]) -> tuple[dict[Cell, list[str]], list[Cell]]:
    arrows, ringed = {}, []
    for cell, shape in drawn_in_cells(drawing, drawing.puzzle, "symbol", left_out):
        if not isinstance(shape, list) or len(shape) < 2:
            raise damaged()
        flags, name = shape[0], str(shape[1])
        if name in ARROW_FLAGS:
            if not isinstance(flags, list):
                raise damaged()
            arrows[cell] = [
                way for way, flag in zip(ARROW_FLAGS[name], flags, strict=False) if flag
            ]
        elif name.startswith("circle_"):
            ringed.append(cell)
        else:
            left_out.add(f"shapes of the kind {name!r:.30}")
    return arrows, ringed


def _borders(drawing: PenpaDrawing, layer: Layer, left_out: set[str]) -> Iterator[Border]:
    """An edge joins two corners, and a corner's place is the cell above it on the left."""
    for key, style in drawn_with(layer, "lineE").items():
        if style == _CROSS:
            continue
        points = sorted(map(int, key.split(","))) if re.fullmatch(r"\d{1,9},\d{1,9}", key) else []
        corners = [point for point in points if point // drawing.points == 1]
        step = corners[1] - corners[0] if len(corners) == 2 else None
        if step not in (1, drawing.stride) or style not in _BOLD_STYLES:
            left_out.add("lines that are not bold sides of cells")
            continue
        row, col = drawing.place(corners[1])
        beyond = (row + 1, col) if step == 1 else (row, col + 1)
        if min(row, col) >= 0 and max(beyond) < drawing.width:  # or else it is the frame
            yield (row, col), beyond
