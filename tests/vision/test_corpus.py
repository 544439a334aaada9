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
    "screens": {"right": 23, "marks": 22, "sure": 16},
    "screen-photos": {"right": 21, "marks": 21, "sure": 12},
    "photos": {"right": 26, "marks": 25, "sure": 21},
    "pencil": {"right": 27, "marks": 18, "sure": 9},
    "hand-drawn": {"right": 22, "marks": 18, "sure": 3},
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
    assert [number for number, one in enumerate(scores) if one["silent"]] == []
    total = sum(scores, Counter())
    assert all(total[figure] >= floor for figure, floor in FLOORS[kind].items()), total
