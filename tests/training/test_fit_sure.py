import shutil

import numpy as np

from training.fit_sure import CANDIDATES, evidence, fit, sure_counts


def solved(right, needs):
    return [0, right, needs] + [0] * (len(CANDIDATES) - 1)


def test_a_threshold_stops_short_of_the_wrong_answers_that_the_rate_forbids():
    seen = np.array([solved(True, 1), solved(False, 2), solved(True, 3)])
    assert sure_counts(seen, fit(seen, np.zeros(3)))[0].tolist() == [0, 1]
    assert sure_counts(seen, fit(seen, np.ones(3)))[0].tolist() == [1, 2]


def test_an_error_that_no_threshold_stops_does_not_use_up_the_rate():
    seen = np.array([solved(False, 0), solved(False, 2), solved(True, 3)])
    assert sure_counts(seen, fit(seen, np.ones(3)))[0].tolist() == [2, 1]


def test_each_task_is_judged_on_its_own_answer(samples, tmp_path):
    picture = shutil.copy(samples / "screenshot.png", tmp_path / "board.png")
    truth = (samples / "screenshot.txt").read_text()
    (tmp_path / "board.txt").write_text(truth.replace(".", "*", 1))
    assert [row[:2] for row in evidence(picture)] == [[0, True], [1, False], [2, False]]
