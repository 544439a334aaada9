"""The named rules that settle a digit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.step import Reason, Rule, Step, step
from akari.encode.chaos.progress import Progress
from akari.encode.words import listed, named


def last_place(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    for house, cells in position.houses():
        empty = [cell for cell in cells if cell not in position.digits]
        written = {position.digits.get(cell) for cell in cells}
        for digit in candidates.digits if len(cells) == position.size else ():
            places = [cell for cell in empty if digit in candidates.left(cell)]
            if digit not in written and len(places) == 1:
                others = [cell for cell in empty if cell != places[0]]
                yield _last_place(candidates, house, digit, places[0], others, cells)


def _last_place(
    candidates: Candidates, house: str, digit: int, place: Cell, others: list[Cell],
    cells: Iterable[Cell],
) -> Step:  # fmt: skip
    move = Progress({place: digit})
    if not others:
        return step(
            "last-place", move, cells, f"{house} lacks only a {digit}".replace("a 8", "an 8")
        )
    seeing = [cell for cell in others if digit in candidates.seen[cell]]
    blockers = sorted({candidates.seen[cell][digit] for cell in seeing})
    reasons = {cell: candidates.ruled_out(cell)[digit] for cell in others if cell not in seeing}
    premises = [f"{house} has just one place for its {digit}"]
    if seeing:
        those = f"{digit}s at {named(blockers)} rule" if blockers[1:] else None
        premises.append(f"the {those or f'{digit} at {named(blockers)} rules'} out {named(seeing)}")
    premises += [f"it is not at {cell_name(cell)}: {why.text}" for cell, why in reasons.items()]
    because = [*blockers, *(cell for reason in reasons.values() for cell in reason.cells)]
    return step("last-place", move, because, *premises)


def last_digit(candidates: Candidates) -> Iterator[Step]:
    """The rule is named for an arrow or for light where that is what narrows the cell down."""
    for cell in candidates.position.empty:
        if len(left := candidates.left(cell)) == 1:
            reasons, rule = candidates.ruled_out(cell).values(), _rule_for(candidates, cell)
            premises, because = why_only(candidates, cell)
            yield step(
                rule if reasons else "last-digit", Progress({cell: left[0]}), because, *premises
            )


def _rule_for(candidates: Candidates, cell: Cell) -> Rule:
    if cell in candidates.pointed_at or cell in candidates.puzzle.arrows:
        return "arrow-target"
    alone = cell in candidates.always_lights and cell not in candidates.puzzle.kings
    return "only-light" if alone else "last-digit"


def why_only(
    candidates: Candidates, cell: Cell, among: Iterable[int] | None = None
) -> tuple[list[str], list[Cell]]:
    """Sentences on why an empty cell holds none of the digits `among`, and the cells they name."""
    digits = [*(candidates.digits if among is None else among)]
    seen = {d: candidates.seen[cell][d] for d in digits if d in candidates.seen[cell]}
    by_reason: dict[Reason, list[str]] = defaultdict(list)
    for digit, reason in candidates.ruled_out(cell).items():
        if digit in digits:
            by_reason[reason].append(str(digit))
    name, premises = cell_name(cell), []
    if seen:
        premises.append(f"{name} already has {listed(map(str, seen))} in its row, column or region")
    for reason, barred in by_reason.items():
        premises.append(
            f"{'it' if premises else name} is not {listed(barred, 'or')}: {reason.text}"
        )
    return premises, [*seen.values(), *(cell for reason in by_reason for cell in reason.cells)]
