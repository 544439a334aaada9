"""Accuracy on a seeded corpus, partly in styles that training never sees.

Each floor is two pictures below what the shipped models reach, since processors round apart.
"""

from collections import Counter

import pytest

import akari
from training import corpus
from training.scoring import judge

SEED, COUNT = 3, 30
FLOORS = {
    "screens": {"right": 25, "marks": 22, "sure": 19},
    "screen-photos": {"right": 22, "marks": 22, "sure": 16},
    "photos": {"right": 26, "marks": 26, "sure": 25},
    "pencil": {"right": 27, "marks": 20, "sure": 12},
    "hand-drawn": {"right": 25, "marks": 21, "sure": 13},
}


def score(picture):
    try:
        boards = akari.read(picture.data, ocr="builtin").boards
    except akari.NoBoardError:
        boards = []
    return judge("read", boards, [picture.grid])


@pytest.mark.parametrize("kind", FLOORS)
def test_accuracy_holds_and_nothing_is_wrong_and_sure(kind):
    scores = [score(corpus.draw(kind, SEED, number)) for number in range(COUNT)]
    assert not [number for number, one in enumerate(scores) if one["silent"]]
    total = sum(scores, Counter())
    assert all(total[figure] >= floor for figure, floor in FLOORS[kind].items()), total
