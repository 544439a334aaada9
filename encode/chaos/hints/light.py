"""The named rules that settle a border or a join from arrows and light."""

from collections.abc import Iterator
from itertools import pairwise

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.digits import why_not
from akari.encode.chaos.hints.step import Step, sharing, step
from akari.encode.chaos.position import Link, Position
from akari.encode.chaos.progress import Progress, border, join, pair_of
from akari.encode.chaos.puzzle import DIRECTION_WORDS, DIRECTIONS, Border
from akari.encode.words import clue_name, named


def arrow_way(candidates: Candidates) -> Iterator[Step]:
    """No border lies between an arrow and its light."""
    position = candidates.position
    for cell, digit, _, target in candidates.arrows_of_non_lights():
        for move in _joins_for(position, target, cell):
            lit = f"{clue_name(digit, cell)} points to its light, at {cell_name(target)}"
            yield step("arrow-way", move, (cell, target), lit, "light crosses no border")


def lone_arrow(candidates: Candidates) -> Iterator[Step]:
    """Light runs along a cell's only arrow, one way or the other, unless a 1 may be a light."""
    position, puzzle = candidates.position, candidates.puzzle
    for cell in filter(puzzle.arrows.__contains__, position.empty):
        way, *others = puzzle.arrows[cell]
        if others or all(DIRECTIONS[way]) or 1 in puzzle.lights:
            continue
        for beside in puzzle.ray(cell, way)[:1]:
            if not position.is_joined(cell, beside):
                runs = f"whether {cell_name(cell)} is a light or is lit, light runs along its arrow"
                yield step("arrow-way", join(cell, beside), [cell], runs, "light crosses no border")


def arrow_sets_out(candidates: Candidates) -> Iterator[Step]:
    """The arrow of an empty cell that holds no light reaches at least as far as its least digit."""
    position, puzzle = candidates.position, candidates.puzzle
    for cell in filter(puzzle.arrows.__contains__, position.empty):
        if not set(puzzle.lights).isdisjoint(left := candidates.left(cell)):
            continue
        for direction in (way for way in puzzle.arrows[cell] if not all(DIRECTIONS[way])):
            way = pairwise([cell, *puzzle.ray(cell, direction)[: left[0]]])
            for distance, pair in enumerate(way, 1):
                if not position.is_joined(*pair):
                    reasons = why_not(candidates, cell, {*range(distance), *puzzle.lights})
                    far = f" at least {distance} cells away" * (distance > 1)
                    points = f"the arrow at {cell_name(cell)} points {DIRECTION_WORDS[direction]}"
                    points += f" to a light{far}, with no border on the way"
                    yield step("arrow-way", join(*pair), [cell], *reasons, points)


def arrow_count(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    for light in filter(position.puzzle.arrows.__contains__, position.lights):
        if (digit := position.digits.get(light)) is None:
            continue
        must = f"{clue_name(digit, light)} lights just {digit} cells along its arrows"
        for pair in position.undecided:
            if (most := len(position.counted(light, _parting(position, pair)))) < digit:
                cut = f"a border between {named(pair)} would leave room for only {most}"
                yield step("arrow-count", join(*pair), [light], must, cut)
            elif len(lit := position.counted(light, _joining(position, pair))) > digit:
                more = f"with {named(pair)} in one region it would light {len(lit)}"
                joined = sharing(position, pair, lit)
                yield step("arrow-count", border(*pair), [light], must, *joined, more)


def lights_apart(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    reasons = {c: why for c, why in candidates.pointed_at.items() if c not in position.lights}
    lights = sorted({*position.lights, *reasons})
    for pair in position.undecided:
        link, merged = (
            _joining(position, pair),
            {*position.piece[pair[0]], *position.piece[pair[1]]},
        )
        for light in filter(merged.__contains__, lights):
            for other in filter(lights.__contains__, position.shone_on(light, link)):
                known = [reasons[cell] for cell in (light, other) if cell in reasons]
                clash = f"with {named(pair)} in one region, the light at {cell_name(light)}"
                clash += f" would shine on the one at {cell_name(other)}"
                joined = sharing(position, pair, (light, other))
                yield step("lights-apart", border(*pair), (light, other), *known, *joined, clash)


def only_light(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    for cell in position.puzzle.cells:
        places = candidates.places_to_light(cell)
        if len(places) == 1 and places != [cell]:
            for move in _joins_for(position, places[0], cell):
                only = candidates.only_light(cell)
                yield step("only-light", move, places, only, "light crosses no border")


def _joins_for(position: Position, light: Cell, cell: Cell) -> Iterator[Progress]:
    """The joins without which a light there could not shine on the cell."""
    rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(light, cell, strict=True))
    for pair in position.undecided:
        between = all(row in rows and col in cols for row, col in pair)
        if between and cell not in position.shone_on(light, _parting(position, pair)):
            yield join(*pair)


def _parting(position: Position, pair: Border) -> Link:
    """Which neighbours could still share a region if these two did not."""
    return lambda one, other: pair_of(one, other) != pair and position.is_open(one, other)


def _joining(position: Position, pair: Border) -> Link:
    """Which neighbours would share a region if these two did."""
    merged = {*position.piece[pair[0]], *position.piece[pair[1]]}
    return lambda one, other: {one, other} <= merged or position.is_joined(one, other)
