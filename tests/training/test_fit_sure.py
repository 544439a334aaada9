import numpy as np
import pytest

from training.fit_sure import fit, outcome


def boards(*risks):
    """Each is whether the board is wrong, and the risk of its worst printed cell."""
    return np.array([(wrong, True, 1, 0, 0, risk, 0, 0, 0) for wrong, risk in risks])


def test_the_threshold_stops_short_of_the_first_wrong_board():
    seen = boards((False, 0.001), (False, 0.06), (True, 0.12), (False, 0.18))
    assert outcome(seen, fit(seen, most_wrong=0)) == (2, 0)
    assert outcome(seen, fit(seen, most_wrong=1)) == (3, 1)


def test_a_rate_that_no_threshold_reaches_is_refused():
    with pytest.raises(SystemExit, match="confidently wrong"):
        fit(boards((True, 0.0001)), most_wrong=0)
