"""Judge a position: the moves that fit no solution and why, then the rules that they break."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.chains import at_a_glance, by_a_chain
from akari.encode.chaos.check import Breach, BreachKind, broken_rules
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, filled_in, join
from akari.encode.chaos.puzzle import Solution
from akari.encode.chaos.rules import encode
from akari.encode.chaos.solve import Solutions
from akari.encode.checking.check import Verdict
from akari.encode.sat import Deadline, Solver
from akari.encode.words import listed, sentence

MAX_CHAINS = 5
"""So many wrong moves are followed up, at some tenths of a second each. The rest get a glance."""


@dataclass(frozen=True)
class Check:
    verdict: Verdict
    mistakes: tuple[Breach, ...] = ()


def judge(
    position: Position, solved: Solutions, deadline: Deadline, lettered: Solution | None = None
) -> Check:
    """`solved` is that of the puzzle, which has a solution. Raises OutOfTime.

    `lettered` is the position as a full grid, if it came so: its letters say what is joined too.
    """
    broken = broken_rules(position.puzzle, lettered) if lettered else breaches(position)
    if lettered:
        alike = (e for e in position.puzzle.edges if len(set(map(lettered.region, e))) == 1)
        position = position.after(*(join(*e) for e in alike if not position.is_joined(*e)))
    if not (broken or position.empty or position.undecided):
        return Check("solved")
    moves = list(position.progress.moves())
    if solved.status == "unique" and solved.solution:
        whole = filled_in(position.puzzle, solved.solution)
        misfits = [move for move in moves if not _fits(move, whole, position)]
    else:
        misfits = list(_misfits(position, moves, deadline))
    if not (misfits or broken):
        return Check("incomplete")
    wrong = {move for misfit in misfits for move in misfit.moves()}
    right = Position(position.puzzle, Progress.of(move for move in moves if move not in wrong))
    return Check(
        "mistakes", (*_explained(right, misfits, deadline), *_traced(broken, right, misfits))
    )


def _fits(move: Progress, whole: Progress, position: Position) -> bool:
    digits, borders = {**whole.digits, **position.puzzle.givens}, position.puzzle.borders
    borders |= whole.borders
    written = move.digits.items() <= digits.items()
    return written and move.borders <= borders and move.joins.isdisjoint(borders)


def _misfits(position: Position, moves: list[Progress], deadline: Deadline) -> Iterator[Progress]:
    """Each move that fits no solution, then minimal sets of the others that no one solution has."""
    cnf = encode(position.puzzle)
    played = [(literal, move) for move in moves for literal in cnf.literals(move)]
    with Solver(cnf, deadline) as solver:
        rest, fitting = [literal for literal, _ in played], set[int]()
        if solver.solve(rest):
            return
        for literal, move in played:
            if literal not in fitting:
                if solver.solve([literal]):
                    model = solver.true_among(cnf.unknowns)
                    fitting |= {other for other in rest if (abs(other) in model) == (other > 0)}
                else:
                    yield move
        rest = [literal for literal in rest if literal in fitting]
        while not solver.solve(rest):
            core, _ = solver.shrink(rest)
            deadline.check()  # a core that was cut short may blame a move that is right
            yield Progress.of(move for literal, move in played if literal in core)
            rest = [literal for literal in rest if literal not in core]


def _explained(right: Position, misfits: list[Progress], deadline: Deadline) -> Iterator[Breach]:
    """Past the deadline the verdict stands, and the reasons are left out."""
    followed = 0
    for misfit in misfits:
        kind: BreachKind = "wrong-digit" if misfit.digits else "wrong-border"
        if len(misfit) > 1:
            things = listed(move.name for move in misfit.moves())
            together = sentence(f"{things} cannot {'both' if len(misfit) == 2 else 'all'} be right")
            message = f"{together} Each fits a solution, but not together."
            yield Breach(kind, misfit.cells, message, misfit)
            continue
        has_time, plain = deadline.left() > 0, f"{misfit.name} is wrong: no solution has it"
        why = at_a_glance(right, misfit) if has_time else None
        if has_time and not why and (followed := followed + 1) <= MAX_CHAINS:
            why = by_a_chain(right, misfit)
            plain += ". No short reason was found, so only a search shows that"
        message, chain = why or (sentence(plain), ())
        yield Breach("wrong-join" if misfit.joins else kind, misfit.cells, message, misfit, chain)


def _traced(broken: list[Breach], right: Position, misfits: list[Progress]) -> Iterator[Breach]:
    """Each broken rule with the wrong moves that break it alone, or without which it would not."""
    if not broken:
        return
    now = breaches(right.after(*misfits))
    alone = [breaches(right.after(misfit)) for misfit in misfits]
    without = [breaches(right.after(*(m for m in misfits if m != misfit))) for misfit in misfits]
    for breach in broken:
        same = [each for each in now if _is_part_of(each, breach)]
        causes = [
            misfit
            for misfit, its, others in zip(misfits, alone, without, strict=True)
            if any(each not in others for each in same) or any(_is_part_of(b, breach) for b in its)
        ]
        near = [misfit for misfit in misfits if set(misfit.cells) & set(breach.cells)]
        yield replace(breach, causes=Progress.of(causes or near or misfits).cells)


def _is_part_of(part: Breach, whole: Breach) -> bool:
    return part.kind == whole.kind and set(part.cells) <= set(whole.cells)
