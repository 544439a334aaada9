"""Why a digit cannot go in an empty cell, in reasons that a person sees at a glance."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.breaches import miscount, no_source
from akari.encode.chaos.hints.step import Reason, a_digit
from akari.encode.chaos.position import Position, in_line
from akari.encode.chaos.puzzle import DIRECTION_WORDS
from akari.encode.words import clue_name, listed, named


class Candidates:
    def __init__(self, position: Position) -> None:
        self.position, self.puzzle = position, position.puzzle
        self.digits = range(1, position.size + 1)
        self._ruled_out: dict[Cell, dict[int, Reason]] = {}

    @cached_property
    def seen(self) -> dict[Cell, dict[int, Cell]]:
        """For each cell, where each digit already stands in its row, column or region."""
        seen: dict[Cell, dict[int, Cell]] = {cell: {} for cell in self.puzzle.cells}
        digits = self.position.digits
        for _, house in self.position.houses():
            written = {digits[cell]: cell for cell in house if cell in digits}
            for cell in house:
                seen[cell] = written | seen[cell]
        return seen

    def in_sight(self, cell: Cell, digits: Iterable[int]) -> Reason:
        """Where these digits, which the cell sees, stand."""
        places = {digit: self.seen[cell][digit] for digit in digits}
        lines = {
            line: [str(digit) for digit, place in places.items() if place[axis] == cell[axis]]
            for axis, line in enumerate(("row", "column"))
        }
        has = [f"{listed(found)} in its {line}" for line, found in lines.items() if found]
        off_line = [clue_name(*each) for each in places.items() if not in_line(cell, each[1])]
        facts = [f"has {', and '.join(has)}"] if has else []
        facts += [f"shares a region with {listed(off_line)}"] if off_line else []
        return Reason(f"{cell_name(cell)} {', and '.join(facts)}", (cell, *places.values()))

    @cached_property
    def never_lights(self) -> dict[Cell, Reason]:
        """The empty cells that can hold no light."""
        position, reasons = self.position, {}
        for cell in position.empty:
            if all(digit in self.seen[cell] for digit in self.puzzle.lights):
                taken = self.in_sight(cell, self.puzzle.lights)
                reasons[cell] = Reason(f"{taken.text}, which are all the lights", taken.cells)
            for light in position.shone_on(cell, position.is_joined):
                if light in position.lights:
                    text = f"a light at {cell_name(cell)} would shine on the one at"
                    text += f" {cell_name(light)}, which shares its region"
                    reasons[cell] = Reason(text, (light,))
        for light in position.lights:
            for cell in position.shone_on(light, position.is_joined):
                text = f"the light at {cell_name(light)} shares a region with {cell_name(cell)}"
                reasons[cell] = Reason(f"{text} and shines on it", (light,))
        return reasons

    @cached_property
    def pointed_at(self) -> dict[Cell, Reason]:
        """The cells that the arrows of the digits so far need to be lights."""
        return {
            target: Reason(
                f"{clue_name(digit, cell)} points to a light at {cell_name(target)}", (cell,)
            )
            for cell, digit, _, target in self.arrows_of_non_lights()
        }

    @cached_property
    def always_lights(self) -> dict[Cell, Reason]:
        """The cells that must hold a light, whichever it is."""
        reasons = {
            places[0]: self.only_light(cell)
            for cell in self.puzzle.cells
            if len(places := self.places_to_light(cell)) == 1
        }
        kings = {k: Reason(f"{cell_name(k)} is a king", (k,)) for k in self.puzzle.kings}
        return reasons | self.pointed_at | kings

    def arrows_of_non_lights(self) -> Iterator[tuple[Cell, int, str, Cell]]:
        """The cell, digit, direction and target of each."""
        for cell, directions in self.puzzle.arrows.items():
            if (digit := self.position.digits.get(cell)) and digit not in self.puzzle.lights:
                for direction in directions:
                    yield cell, digit, direction, self.puzzle.ray(cell, direction)[digit - 1]

    def places_to_light(self, cell: Cell) -> list[Cell]:
        """Where a light that lights the cell may be, the cell itself included."""
        position = self.position
        own = [cell] if cell not in position.digits or cell in position.lights else []
        return [place for place in own + position.sources[cell] if place not in self.never_lights]

    def only_light(self, cell: Cell) -> Reason:
        """Why just one place, or none, is left from which to light the cell."""
        position, name, places = self.position, cell_name(cell), self.places_to_light(cell)
        barred = [
            self.never_lights[other].so(f"{cell_name(other)} is no light")
            for other in (cell, *position.sources[cell])
            if other in position.empty and other not in places
        ]
        text = f"no {'other ' * bool(places)}light can reach {name}"
        if places and places != [cell]:
            text = f"only a light at {named(places)} can light {name}"
        return Reason.of(*barred, Reason(text, (cell, *position.non_lights_facing(cell))))

    def ruled_out(self, cell: Cell) -> dict[int, Reason]:
        """The digits that arrows or light forbid in an empty cell, beyond those that it sees."""
        if cell not in self._ruled_out:
            unseen = (digit for digit in self.digits if digit not in self.seen[cell])
            reasons = ((d, self._by_light(cell, d) or self._by_arrows(cell, d)) for d in unseen)
            self._ruled_out[cell] = {digit: reason for digit, reason in reasons if reason}
        return self._ruled_out[cell]

    def left(self, cell: Cell) -> list[int]:
        barred = self.seen[cell].keys() | self.ruled_out(cell)
        return [digit for digit in self.digits if digit not in barred]

    def _by_light(self, cell: Cell, digit: int) -> Reason | None:
        return (self.never_lights if digit in self.puzzle.lights else self.always_lights).get(cell)

    def _by_arrows(self, cell: Cell, digit: int) -> Reason | None:
        if cell not in self.puzzle.arrows:
            return None
        if digit in self.puzzle.lights:
            most = 1 + self.puzzle.size - len(self.puzzle.lights)
            if digit > most:
                text = f"a light's arrows count only itself and its region's non-lights, {most}"
                return Reason(f"{text} cells at most", (cell,))
            why = miscount(self.position, cell, digit)
            text = f"a light at {cell_name(cell)} counts the cells along its arrows, and {why}"
            return Reason(text, (cell,)) if why else None
        reasons = (self._by_arrow(cell, digit, way) for way in self.puzzle.arrows[cell])
        return next(filter(None, reasons), None)

    def _by_arrow(self, cell: Cell, digit: int, direction: str) -> Reason | None:
        position, way = self.position, self.puzzle.ray(cell, direction)[:digit]
        going = f"the arrow at {cell_name(cell)} points {DIRECTION_WORDS[direction]}, where"
        if digit > len(way):
            return Reason(f"{going} the grid ends too soon", (cell,))
        for passed in way[:-1]:
            if passed in position.lights:
                return Reason(
                    f"{going} the light at {cell_name(passed)} comes first", (cell, passed)
                )
            if not position.is_open(passed, way[way.index(passed) + 1]):
                return Reason(f"{going} a border follows {cell_name(passed)}", (cell, passed))
        aim = f"{a_digit(digit)} at {cell_name(cell)} would point to a light at {named(way[-1:])}"
        if why := no_source(position, cell, direction, digit):
            return Reason(f"{aim}, but {why}", (cell, way[-1]))
        if reason := self.never_lights.get(way[-1]):
            return Reason(f"{aim}, but {reason.text}", (cell, way[-1], *reason.cells))
        region = sorted({other for passed in (cell, *way) for other in position.piece[passed]})
        if len(region) > position.size:
            text = f"{aim}, and {len(region)} cells would have to share its region"
            return Reason(text, tuple(region))
        written = {cell: digit} | {c: position.digits[c] for c in region if c in position.digits}
        for twice in self.digits:
            if len(same := [other for other in written if written[other] == twice]) > 1:
                text = f"{aim}, and the {twice}s at {named(same)} would have to share a region"
                return Reason(text, (cell, *same))
        return None
