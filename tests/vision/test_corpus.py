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
    "screens": {"right": 24, "marks": 23, "sure": 17},
    "screen-photos": {"right": 22, "marks": 21, "sure": 15},
    "photos": {"right": 26, "marks": 25, "sure": 24},
    "pencil": {"right": 27, "marks": 19, "sure": 16},
    "hand-drawn": {"right": 22, "marks": 18, "sure": 9},
}
KNOWN_SILENT = {("screens", 14)}
"""Two black walls are read as floor where every clue stands on a pale or green one."""


def score(picture):
    try:
        boards = akari.read(picture.data, ocr="builtin").boards
    except akari.NoBoardError:
        boards = []
    return judge("read", boards, [picture.grid])


@pytest.mark.parametrize("kind", FLOORS)
def test_accuracy_holds_and_nothing_new_is_wrong_and_sure(kind):
    scores = [score(corpus.draw(kind, SEED, number)) for number in range(COUNT)]
    assert {(kind, number) for number, one in enumerate(scores) if one["silent"]} <= KNOWN_SILENT
    total = sum(scores, Counter())
    assert all(total[figure] >= floor for figure, floor in FLOORS[kind].items()), total
