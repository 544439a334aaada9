import numpy as np
import pytest

from training.fit_sure import INVENTED_MARK, MISREAD, RIGHT, fault_of, fit, outcome


def board(fault, print_risk=0, mark_risk=0):
    return fault, True, 1, 0, 0, print_risk, 0, mark_risk, 0


def test_the_threshold_stops_short_of_the_first_wrong_board():
    seen = np.array([board(RIGHT, 0.06), board(MISREAD, 0.12), board(RIGHT, 0.18)])
    assert outcome(seen, fit(seen, 0, 0)) == [1, 0, 0]
    assert outcome(seen, fit(seen, 1, 0)) == [2, 1, 0]


def test_invented_marks_have_a_rate_of_their_own():
    seen = np.array([board(INVENTED_MARK, mark_risk=0.04), board(RIGHT, mark_risk=0.06)])
    assert outcome(seen, fit(seen, 1, 0)) == [0, 0, 0]
    assert outcome(seen, fit(seen, 0, 1)) == [1, 0, 1]


@pytest.mark.parametrize(
    ("read", "fault"), [("1*..", RIGHT), ("1*xx", INVENTED_MARK), ("1xx.", MISREAD)]
)
def test_a_missed_mark_is_no_fault(read, fault):
    assert fault_of([read], [["1*x."]]) == fault


def test_a_rate_that_no_threshold_reaches_is_refused():
    with pytest.raises(SystemExit, match="confidently wrong"):
        fit(np.array([board(MISREAD, 0.0001)]), 0, 0)
