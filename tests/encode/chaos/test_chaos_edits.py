"""Setting the parts of a cell, and the chances of an unclear one."""

import random

import pytest

from akari.encode.chaos.chances import MAX_READINGS, in_words, print_risk, together
from akari.encode.chaos.edits import TERMS, edited
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, border, join
from akari.encode.chaos.puzzle import Puzzle
from akari.errors import UsageError

GIVEN, OWN, EMPTY = (0, 0), (1, 1), (2, 2)
PRINTED_BORDER = (GIVEN, (0, 1))
START = Position(
    Puzzle(4, (3, 4), {GIVEN: 1}, arrows={OWN: ("N",)}, borders=frozenset({PRINTED_BORDER})),
    Progress({OWN: 2}) | join(OWN, (1, 2)),
)


@pytest.mark.parametrize(
    ("cell", "value", "givens", "own"),
    [
        (GIVEN, "3", {GIVEN: 3}, {OWN: 2}),
        (OWN, "3", {GIVEN: 1}, {OWN: 3}),
        (EMPTY, "3", {GIVEN: 1}, {OWN: 2, EMPTY: 3}),
        (GIVEN, ".", {}, {OWN: 2}),
        (OWN, ".", {GIVEN: 1}, {}),
        (GIVEN, "own-1", {}, {GIVEN: 1, OWN: 2}),
        (OWN, "printed-2", {GIVEN: 1, OWN: 2}, {}),
    ],
)
def test_a_digit_stays_whose_it_was_unless_the_value_says(cell, value, givens, own):
    after = edited(START, cell, value)
    assert (after.puzzle.givens, after.progress.digits) == (givens, own)


def test_a_border_is_set_from_either_side_and_a_new_one_is_the_players():
    assert edited(START, (0, 1), "border-left").puzzle == START.puzzle
    assert not edited(START, (0, 1), "no-border-left").borders
    taken_over = edited(START, GIVEN, "own-border-right")
    assert (taken_over.puzzle.borders, taken_over.progress.borders) == (set(), {PRINTED_BORDER})
    parted = edited(START, OWN, "border-right")
    assert parted.progress == Progress({OWN: 2}) | border(OWN, (1, 2))
    assert edited(parted, (1, 2), "join-left").progress == START.progress


@pytest.mark.parametrize("value", ["no-arrow-up+arrow-down-left+king", "no-arrow-n+arrow-sw+king"])
def test_several_parts_are_set_at_once(value):
    after = edited(START, OWN, value)
    assert (after.puzzle.arrows, after.puzzle.kings) == ({OWN: ("SW",)}, {OWN})
    assert after.progress == START.progress


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        (OWN, "5", "digits go up to 4"),
        (OWN, "", "Say a digit"),
        (OWN, "2+own-king", 'cannot be set to "own-king"'),
        (GIVEN, "border-above", "the grid's edge"),
        ((4, 0), "1", "r5c1 is off the 4x4 grid"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(cell, value, cause):
    with pytest.raises(UsageError, match=cause):
        edited(START, cell, value)


def test_setting_twice_is_setting_once():
    dice, position = random.Random(1), Position(Puzzle(9, (7, 8, 9)), Progress())
    for _ in range(150):
        cell, term = (dice.randint(1, 2), dice.randint(1, 2)), dice.choice(list(TERMS))
        position = edited(position, cell, term)
        again = edited(position, cell, term)
        assert (again.puzzle, again.progress) == (position.puzzle, position.progress)


def test_a_cells_readings_start_with_the_one_that_was_taken():
    digit, side = {"own-2": 0.7, "own-3": 0.3}, {"no-border-below": 0.8, "own-border-below": 0.2}
    assert list(together([digit, side]).items()) == [
        ("own-2+no-border-below", 0.56),
        ("own-3+no-border-below", 0.24),
        ("own-2+own-border-below", 0.14),
        ("own-3+own-border-below", 0.06),
    ]
    assert len(together([digit] * 8)) == MAX_READINGS
    assert in_words("own-2+no-border-right+king") == (
        "your 2, no border on the right, a printed king"
    )


@pytest.mark.parametrize(
    ("chances", "risk"),
    [
        ({"own-2": 0.5, "own-3": 0.3, ".": 0.2}, 0),
        ({"own-2": 0.7, "printed-2": 0.3}, 0.3),
        ({"arrow-up": 0.6, "no-arrow-up": 0.4}, 0.4),
        ({"own-2": 0.2}, 0.8),
    ],
)
def test_only_another_print_or_something_unseen_puts_the_print_at_risk(chances, risk):
    assert print_risk(START, OWN, chances) == pytest.approx(risk)
