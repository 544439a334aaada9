import pytest

from akari import BoardResult
from training.scoring import judge

TRUTH = ["1*x", "..#"]


@pytest.mark.parametrize(
    ("grid", "sure", "earned"),
    [
        (TRUTH, True, "right marks upright sure"),
        (["#..", "x*1"], False, "right marks"),
        (["1*.", "..#"], True, "right upright sure"),
        (["1*x", "x.#"], True, "right upright sure silent"),
        (["2*x", "..#"], True, "silent"),
        (["2*x", "..#"], False, ""),
    ],
)
def test_a_reading_earns_what_it_should(grid, sure, earned):
    board = BoardResult(grid=grid, unsure=[] if sure else ["doubts"])
    assert set(+judge("read", [board], [TRUTH])) == {"pictures", *earned.split()}
