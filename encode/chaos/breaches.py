"""The rules that a position already breaks, however it is filled in from here."""

from collections import defaultdict
from collections.abc import Iterator

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.check import Breach, breach
from akari.encode.chaos.position import Position, region_name
from akari.encode.chaos.puzzle import DIRECTION_WORDS
from akari.encode.words import clue_name, listed, named


def breaches(position: Position) -> list[Breach]:
    rules = (_clues, _repeats, _region_sizes, _clashes, _dark_cells, _arrows)
    return [found for rule in rules for found in rule(position)]


def _clues(position: Position) -> Iterator[Breach]:
    puzzle = position.puzzle
    for cell, digit in sorted(position.progress.digits.items()):
        if (given := puzzle.givens.get(cell, digit)) != digit:
            message = f"{cell_name(cell)} is given as {given}, but holds {digit}"
            yield breach("given", [cell], message)
    for pair in sorted(position.borders):
        if position.is_joined(*pair):
            message = f"the border between {named(pair)} lies inside {region_name(pair[0])}"
            yield breach("border", list(pair), message)
    for king in sorted(puzzle.kings.difference(position.lights)):
        lights = listed(map(str, puzzle.lights), "or")
        yield breach("king", [king], f"the king at {cell_name(king)} must hold {lights}")


def _repeats(position: Position) -> Iterator[Breach]:
    for house, cells in position.houses():
        places = defaultdict(list)
        for cell in filter(position.digits.__contains__, cells):
            places[position.digits[cell]].append(cell)
        for digit, same in places.items():
            if len(same) > 1:
                yield breach("repeat", same, f"{house} has more than one {digit}: {named(same)}")


def _region_sizes(position: Position) -> Iterator[Breach]:
    """Where one room is the wrong size, so is the rest of the grid, which is not worth saying."""
    size = position.size
    uneven = sorted((room for room in position.rooms if len(room) % size), key=len)
    rooms = [room for room in uneven if len(room) < 2 * size] or uneven[:1]
    overgrown = [piece for piece in position.pieces if len(piece) > size and piece not in rooms]
    for cells in sorted(rooms + overgrown):
        has = f"{len(cells)} cell{'s' * (len(cells) > 1)}"
        message = f"{region_name(cells[0])} has {has}, but must have {size}"
        if len(cells) > size and cells in rooms:
            around = f"the {len(cells)} cells within the borders around {cell_name(cells[0])}"
            message = f"{around} cannot be divided into regions of {size}"
        yield breach("region-size", list(cells), message)


def _clashes(position: Position) -> Iterator[Breach]:
    shines = {
        (light, cell)
        for light in position.lights
        for cell in position.shone_on(light, position.is_joined)
        if cell in position.lights
    }
    for light, cell in sorted(shines):
        if light < cell or (cell, light) not in shines:
            message = f"the light at {cell_name(light)} shines on the light at {cell_name(cell)}"
            yield breach("clash", [light, cell], f"{message}, which shares its region")


def _dark_cells(position: Position) -> Iterator[Breach]:
    others = sorted(position.digits.keys() - position.lights)
    if dark := [cell for cell in others if not position.sources[cell]]:
        yield breach("dark", dark, f"no light can reach {named(dark, 'or')}")


def _arrows(position: Position) -> Iterator[Breach]:
    for cell, directions in position.puzzle.arrows.items():
        if (digit := position.digits.get(cell)) is None:
            continue
        clue = clue_name(digit, cell)
        if digit in position.puzzle.lights:
            if why := miscount(position, cell, digit):
                message = f"{clue} must light {digit} cells along its arrows, itself included"
                yield breach("arrow", [cell], f"{message}, but {why}")
            continue
        for direction in directions:
            if why := no_source(position, cell, direction, digit):
                target = position.puzzle.ray(cell, direction)[digit - 1 : digit]
                points = f"{clue} points {DIRECTION_WORDS[direction]} to its light"
                yield breach("arrow", [cell, *target], f"{points}, but {why}")


def miscount(position: Position, light: Cell, digit: int) -> str | None:
    """Why a light there cannot count `digit` cells along its arrows."""
    if (most := len(position.counted(light, position.is_open))) < digit:
        return f"there is room for only {most}"
    if (least := len(position.counted(light, position.is_joined))) > digit:
        return f"{least} of them already share its region"
    return None


def no_source(position: Position, cell: Cell, direction: str, distance: int) -> str | None:
    """Why no light at that distance can shine on the cell."""
    ray = position.puzzle.ray(cell, direction)
    if distance > len(ray):
        return "the grid ends too soon"
    target = ray[distance - 1]
    if target in position.sources[cell]:
        return None
    if target in position.digits and target not in position.lights:
        return f"{clue_name(position.digits[target], target)} is no light"
    if cell in position.shone_on(target, lambda *_: True):
        return f"a border lies on the way to {cell_name(target)}"
    if target in position.puzzle.kings:
        return f"the king at {cell_name(target)} lights only its neighbours"
    return "only a king shines diagonally"
