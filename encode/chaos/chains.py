"""Why a move is wrong: suppose it, and follow the named rules of the hints until a rule breaks."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.check import Breach, Link
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.digits import lacking, why_not, why_not_at
from akari.encode.chaos.hints.step import Reason, Step, a_digit, conclusion
from akari.encode.chaos.hints.walk import named_steps
from akari.encode.chaos.position import Position, region_name
from akari.encode.chaos.progress import Progress, border, join
from akari.encode.words import counted, named, sentence

MAX_ROUNDS = 3
"""Each round takes all the steps that the named rules show at once."""
MAX_LINKS = 5
GLANCE_WORDS = 36
"""A longer reason is told only on request."""

Shown = TypeVar("Shown")


class Explanation(NamedTuple):
    message: str
    """It gives away no digit of the solution, which a link may."""
    chain: tuple[Link, ...]


class _DeadEnd(NamedTuple):
    gist: str
    reason: Reason
    """Its first cell is where the rule breaks."""


def at_a_glance(right: Position, move: Progress) -> Explanation | None:
    """The shortest reason that needs no move but this one. `right` is all that is not wrong."""
    supposed = right.after(move)
    reasons = [
        Reason(f"with it, {_in_lower_case(end.reason.text)}", end.reason.cells)
        for end in _dead_ends(supposed)
    ]
    reasons += _objections(Candidates(right), move)
    reason = min(reasons, key=lambda each: len(each.text), default=None)
    if not reason or len(reason.text.split()) > GLANCE_WORDS:
        return None
    message = f"{sentence(f'{move.name} is wrong')} {sentence(reason.text)}"
    return Explanation(message, (Link(message, reason.cells),))


def by_a_chain(right: Position, move: Progress) -> Explanation | None:
    """For a move that is not wrong at a glance. None if no short chain shows it."""
    start, rounds = right.after(move), list[list[Progress]]()
    while not _dead_end(start, found := [each for moves in rounds for each in moves]):
        if len(rounds) == MAX_ROUNDS or not (moves := _forced(start.after(*found))):
            return None
        rounds.append(moves)
    needed, end = _fewest(found, partial(_dead_end, start))
    links = [Link(sentence(f"but then {_in_lower_case(end.reason.text)}"), end.reason.cells)]
    while rounds:
        latest = rounds.pop()
        earlier = [each for moves in rounds for each in moves]
        for forced in reversed([each for each in latest if each in needed]):
            # What the chain holds already comes first, so that it is used again.
            earlier.sort(key=lambda each: each not in needed)
            more, step = _fewest(earlier, partial(_step_to, forced, start))
            needed += more
            if len(set(needed)) >= MAX_LINKS:
                return None
            links.insert(0, Link(step.message, step.because, forced))
    suppose = sentence(f"suppose that {conclusion(move)}")
    if steps := len(links) - 1:
        links[0] = replace(links[0], message=f"{suppose} {links[0].message}")
        leads = f"it forces {counted(steps, 'more move')}, and then {end.gist}"
    else:
        links.insert(0, Link(suppose, move.cells))
        leads = f"with it, {end.gist}"
    return Explanation(f"{sentence(f'{move.name} is wrong')} {sentence(leads)}", tuple(links))


def _forced(position: Position) -> list[Progress]:
    """One move for each cell or side. Another for the same one is a dead end in the next round."""
    return list({s.move.cells: s.move for s in named_steps(Candidates(position))}.values())


def _fewest(
    moves: list[Progress], shows: Callable[[list[Progress]], Shown | None]
) -> tuple[list[Progress], Shown]:
    """Few of the moves that still show what all of them do, early ones by preference."""
    needed: list[Progress] = []
    while not (shown := shows(needed)):
        last = bisect_left(
            range(len(moves) - 1), True, key=lambda n: bool(shows(moves[: n + 1] + needed))
        )
        needed, moves = [moves[last], *needed], moves[:last]
    return needed, shown


def _step_to(forced: Progress, start: Position, moves: list[Progress]) -> Step | None:
    candidates = Candidates(start.after(*moves))
    if any(_dead_ends(candidates.position)):
        return None
    steps = (step for step in named_steps(candidates) if step.move == forced)
    return min(steps, key=lambda step: len(step.message), default=None)


def _dead_end(start: Position, moves: list[Progress]) -> _DeadEnd | None:
    ends = _dead_ends(start.after(*moves))
    return min(ends, key=lambda end: len(end.reason.text), default=None)


def _dead_ends(position: Position) -> Iterator[_DeadEnd]:
    """The rules that are broken, or else the cells and digits that have no choice left."""
    if broken := breaches(position):
        yield from (_as_dead_end(position, breach) for breach in broken)
        return
    candidates = Candidates(position)
    for cell in position.puzzle.cells:
        name = cell_name(cell)
        if not candidates.places_to_light(cell):
            yield _ending(f"no light could reach {name}", cell, candidates.only_light(cell))
        if cell in position.empty and not candidates.left(cell):
            none = Reason(f"that leaves no digit for {name}", (cell,))
            reasons = why_not(candidates, cell)
            yield _ending(f"no digit would be left for {name}", cell, *reasons, none)
    for house, cells, digit, places in lacking(candidates):
        if not places:
            empty = [cell for cell in cells if cell in position.empty]
            none = Reason(f"that leaves {house} no place for {a_digit(digit)}", (*empty,))
            gist = f"{house} would have no place for {a_digit(digit)}"
            yield _ending(gist, empty[0], *why_not_at(candidates, digit, empty), none)


def _ending(gist: str, where: Cell, *reasons: Reason) -> _DeadEnd:
    told = Reason.of(*reasons)
    return _DeadEnd(gist, Reason(told.text, tuple(dict.fromkeys((where, *told.cells)))))


def _as_dead_end(position: Position, breach: Breach) -> _DeadEnd:
    cells, first = breach.cells, cell_name(breach.cells[0])
    gists = {
        "repeat": f"a digit would be repeated at {named(cells)}",
        "region-size": f"{region_name(cells[0])} could not have {position.size} cells",
        "border": f"a region would have a border inside it, at {first}",
        "clash": "one light would shine on another",
        "dark": f"no light could reach {first}",
    }
    if breach.kind == "dark":
        cells += tuple(other for cell in cells for other in position.non_lights_facing(cell))
    gist = gists.get(breach.kind, f"the {breach.kind} at {first} could not keep its rule")
    return _DeadEnd(gist, Reason(breach.message.removesuffix("."), cells))


def _objections(candidates: Candidates, move: Progress) -> Iterator[Reason]:
    """What a hint would say against the move, without naming the right digit."""
    for cell, digit in move.digits.items():
        if cell in candidates.position.empty and digit in candidates.ruled_out(cell):
            yield from why_not(candidates, cell, [digit])
    if not move.digits:
        opposite = (join if move.borders else border)(*move.cells)
        for step in named_steps(candidates):
            if step.move == opposite:
                yield Reason(step.message.removesuffix("."), step.because)


def _in_lower_case(text: str) -> str:
    return text[0].lower() + text[1:]
