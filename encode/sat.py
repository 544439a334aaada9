"""The SAT driver that every kind of puzzle shares: formulas, deadlines, models and cores."""

import time
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import Generic, Self, TypeVar

Clause = Sequence[int]
Name = TypeVar("Name", bound=Hashable)

MAX_PAIRWISE_LITERALS = 6  # above this, a chain takes fewer clauses than all the pairs
SLICE_CONFLICTS = 2000  # about 0.1 s: how long the clock and Ctrl-C may go unheard


class OutOfTime(Exception):
    """The deadline has passed."""


class Deadline:
    """One time limit, shared by all the searches that answer one question."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise OutOfTime

    def left(self) -> float:
        """In seconds."""
        return self._end - time.monotonic()

    def part(self, share: float) -> "Deadline":
        """An earlier deadline, which allows this share of the time that is left."""
        return Deadline(self.left() * share)

    def cut_to(self, share: float) -> None:
        """Keep only this share of the time that is left."""
        self._end = self.part(share)._end


class Formula(Generic[Name]):
    """Clauses over variables numbered from 1.

    In a switchable formula, each named demand holds only while its switch is assumed.
    That lets `Solver.shrink` say which demands are to blame when there is no model.
    """

    def __init__(self, variables: int = 0, *, switchable: bool = False) -> None:
        self.variables = variables
        self.clauses: list[Clause] = []
        self.switches: dict[Name, int] = {}
        self._switchable = switchable

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def demand(self, name: Name, clauses: Iterable[Clause]) -> None:
        if not self._switchable:
            self.clauses += clauses
            return
        if name not in self.switches:
            self.switches[name] = self.new_variable()
        self.clauses += ([-self.switches[name], *clause] for clause in clauses)

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= MAX_PAIRWISE_LITERALS:
            self.clauses += combinations([-literal for literal in literals], 2)
            return
        seen = literals[0]
        for literal in literals[1:]:
            before, seen = seen, self.new_variable()
            self.clauses += ((-before, -literal), (-before, seen), (-literal, seen))

    def any_of(self, literals: Sequence[int]) -> int:
        """A new variable that can be true only if one of the literals is."""
        variable = self.new_variable()
        self.clauses.append([-variable, *literals])
        return variable


def exactly(count: int, literals: Sequence[int]) -> list[Clause]:
    """Clauses for an exact count of a handful of literals, with no extra variable."""
    if not 0 <= count <= len(literals):
        return [()]
    return [
        *combinations([-literal for literal in literals], count + 1),
        *combinations(literals, len(literals) - count + 1),
    ]


class Solver:
    """An incremental solver that raises OutOfTime at its deadline, and hears Ctrl-C."""

    def __init__(self, formula: Formula[Name], deadline: Deadline) -> None:
        from pysat.solvers import Cadical195  # many boards are finished without it

        self._formula = formula
        self._deadline = deadline
        self._engine = Cadical195()
        self._engine.append_formula(formula.clauses)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.delete()

    def add(self, clause: Clause) -> None:
        self._engine.add_clause(clause)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """Whether there is a model in which the assumptions hold."""
        while (answer := self.solve_within(SLICE_CONFLICTS, assumptions)) is None:
            continue
        return answer

    def solve_within(self, conflicts: int, assumptions: Sequence[int]) -> bool | None:
        """None if that many conflicts do not settle it. Unlike a time, that is repeatable."""
        import pysolvers

        # CaDiCaL cannot be interrupted, so it runs in slices. PySAT's own solve_limited() would
        # take over SIGINT and jump out of the solver, losing every later Ctrl-C. The binding's
        # last argument leaves the signal with Python, which raises it between two slices.
        engine = self._engine
        self._deadline.check()
        engine.conf_budget(conflicts)
        answer = pysolvers.cadical195_solve_lim(engine.cadical, assumptions, 0)
        if not answer:
            return None
        engine.status, engine.prev_assumps = answer > 0, assumptions
        return bool(engine.status)

    def true_among(self, count: int) -> set[int]:
        """Which of the variables 1 to `count` are true in the model just found."""
        return {literal for literal in (self._engine.get_model() or [])[:count] if literal > 0}

    def core(self) -> set[int]:
        """Enough of the assumptions to explain the failure just met; maybe more than enough."""
        return set(self._engine.get_core() or ())

    def shrink(self, failed: Sequence[int]) -> tuple[list[int], bool]:
        """Cut assumptions that have just failed to a minimal set, dropping the last ones first.

        The flag is False if time ran out: the set still fails, but may not be minimal.
        """
        core = self.core()
        untried = [literal for literal in failed if literal in core]
        needed: list[int] = []
        try:
            while untried:
                if self.solve(needed + untried[:-1]):
                    needed.append(untried.pop())
                else:
                    core = self.core()
                    untried = [literal for literal in untried[:-1] if literal in core]
        except OutOfTime:
            return needed + untried, False
        return needed, True

    def varying(self, count: int, model: set[int], known: set[int]) -> tuple[set[int], bool]:
        """Which of the variables 1 to `count` differ from `model` in some other model.

        `known` are those already seen to. The flag is False if time ran out before all were found.
        """
        varying = set(known)
        try:
            while len(varying) < count:
                flips = [-v if v in model else v for v in range(1, count + 1) if v not in varying]
                switch = self._formula.new_variable()
                self.add([-switch, *flips])
                self._engine.set_phases(flips)  # so that one model settles many variables
                differs = self.solve([switch])
                if differs:
                    varying |= self.true_among(count) ^ model
                self.add([-switch])
                if not differs:
                    break
        except OutOfTime:
            return varying, False
        return varying, True
