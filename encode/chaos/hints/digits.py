"""The named rules that settle a digit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.step import Reason, Rule, Step, a_digit, step
from akari.encode.chaos.position import Cells, in_line
from akari.encode.chaos.progress import Progress
from akari.encode.words import listed, named


def last_place(candidates: Candidates) -> Iterator[Step]:
    for house, cells, digit, places in lacking(candidates):
        if len(places) == 1:
            move = Progress({places[0]: digit})
            if others := [c for c in candidates.position.empty if c in cells and c != places[0]]:
                needs = f"{house} needs {a_digit(digit)}"
                yield step("last-place", move, (), needs, *why_not_at(candidates, digit, others))
            else:
                yield step("last-place", move, cells, f"{house} lacks only {a_digit(digit)}")


def lacking(candidates: Candidates) -> Iterator[tuple[str, Cells, int, list[Cell]]]:
    """Each row, column and whole region, with each digit that it lacks and where that may go."""
    position = candidates.position
    left = {cell: candidates.left(cell) for cell in position.empty}
    for house, cells in position.houses():
        written = {position.digits.get(cell) for cell in cells}
        for digit in candidates.digits if len(cells) == position.size else ():
            if digit not in written:
                yield house, cells, digit, [cell for cell in cells if digit in left.get(cell, ())]


def why_not_at(candidates: Candidates, digit: int, cells: Iterable[Cell]) -> list[Reason]:
    """Why none of these empty cells holds the digit."""
    blocker_of, reasons = {}, []
    for cell in cells:
        if (other := candidates.seen[cell].get(digit)) and in_line(cell, other):
            blocker_of[cell] = other
        else:
            why = candidates.in_sight(cell, [digit]) if other else candidates.ruled_out(cell)[digit]
            why = why.so(f"{cell_name(cell)} is not {digit}")
            reasons.append(Reason(why.text, (cell, *why.cells)))
    if blockers := sorted(set(blocker_of.values())):
        rule = f"s at {named(blockers)} rule" if blockers[1:] else f" at {named(blockers)} rules"
        reasons.insert(0, Reason(f"the {digit}{rule} out {named(blocker_of)}", (*blockers,)))
    return reasons


def last_digit(candidates: Candidates) -> Iterator[Step]:
    """The rule is named for an arrow or for light where that is what narrows the cell down."""
    for cell in candidates.position.empty:
        if len(left := candidates.left(cell)) == 1:
            rule = _rule_for(candidates, cell) if candidates.ruled_out(cell) else "last-digit"
            yield step(rule, Progress({cell: left[0]}), (), *why_not(candidates, cell))


def _rule_for(candidates: Candidates, cell: Cell) -> Rule:
    if cell in candidates.pointed_at or cell in candidates.puzzle.arrows:
        return "arrow-target"
    alone = cell in candidates.always_lights and cell not in candidates.puzzle.kings
    return "only-light" if alone else "last-digit"


def why_not(candidates: Candidates, cell: Cell, among: Iterable[int] | None = None) -> list[Reason]:
    """Why an empty cell holds none of the digits `among`, as far as they are ruled out."""
    digits = sorted(candidates.digits if among is None else among)
    by_reason: dict[Reason, list[str]] = defaultdict(list)
    for digit, reason in candidates.ruled_out(cell).items():
        if digit in digits:
            by_reason[reason].append(str(digit))
    seen = [digit for digit in digits if digit in candidates.seen[cell]]
    return [candidates.in_sight(cell, seen)] * bool(seen) + [
        reason.so(f"{cell_name(cell)} is not {listed(barred, 'or')}")
        for reason, barred in by_reason.items()
    ]
