from itertools import product

import pytest

from akari.encode.sat import Deadline, Formula, OutOfTime, Solver, exactly


def allowed_counts(formula: Formula[str], count: int) -> dict[int, set[bool]]:
    """For each number of true variables, the solver's answers to such assignments."""
    answers: dict[int, set[bool]] = {}
    with Solver(formula, Deadline(60)) as solver:
        for values in product((False, True), repeat=count):
            literals = [v if value else -v for v, value in enumerate(values, 1)]
            answers.setdefault(sum(values), set()).add(solver.solve(literals))
    return answers


@pytest.mark.parametrize("count", [2, 6, 7, 9])
def test_at_most_one_allows_none_or_one(count: int) -> None:
    formula: Formula[str] = Formula(count)
    formula.at_most_one(range(1, count + 1))
    assert allowed_counts(formula, count) == {n: {n <= 1} for n in range(count + 1)}


@pytest.mark.parametrize("wanted", range(-1, 6))
def test_exactly_allows_one_count(wanted: int) -> None:
    formula: Formula[str] = Formula(4)
    formula.demand("count", exactly(wanted, [1, 2, 3, 4]))
    assert allowed_counts(formula, 4) == {n: {n == wanted} for n in range(5)}


def test_a_core_leaves_out_the_demands_that_do_not_matter() -> None:
    formula: Formula[str] = Formula(3, switchable=True)
    for name, clause in {"a": [1], "idle": [3], "a gives b": [-1, 2], "not b": [-2]}.items():
        formula.demand(name, [clause])
    switches = list(formula.switches.values())
    with Solver(formula, Deadline(60)) as solver:
        assert not solver.solve(switches)
        core, minimal = solver.shrink(switches)
    assert minimal
    assert set(core) == set(switches) - {formula.switches["idle"]}


def test_no_search_starts_after_the_deadline() -> None:
    with Solver(Formula[str](1), Deadline(0)) as solver, pytest.raises(OutOfTime):
        solver.solve()
