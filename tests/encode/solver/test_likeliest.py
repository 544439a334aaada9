from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from akari.encode.solver.likeliest import MOST_CHANGES, Alternative, cheapest_first


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 9)), max_size=7), st.integers(0, 20))
def test_every_affordable_set_of_changes_comes_once_and_cheapest_first(drawn, budget):
    options = [Alternative((0, col), str(k), cost) for k, (col, cost) in enumerate(drawn)]
    expected = [
        sorted(option.symbol for option in chosen)
        for count in range(1, MOST_CHANGES + 1)
        for chosen in combinations(options, count)
        if len({option.cell for option in chosen}) == count
        and sum(option.cost for option in chosen) <= budget
    ]
    found = [sorted(changes.values()) for changes in cheapest_first(options, budget)]
    costs = [sum(options[int(symbol)].cost for symbol in symbols) for symbols in found]
    assert sorted(found) == sorted(expected)
    assert costs == sorted(costs)
