"""A misreading of a screenshot, set right by the flat colours of its cells."""

import numpy as np
import pytest

from training.plain import plain_sheet
from vision.flat import ask_colours
from vision.lattice import Lattice
from vision.outputs import SYMBOLS
from vision.straighten import Pyramid

GRID = ["#..*2..", "...##..", "#.2#.3.", "x......", ".2.#0.#", "..11...", "..2..*#"]


def after_asking(changes, light=1.0):
    """The grid and its least confidence, when the network was certain of GRID with `changes`."""
    sheet, seen = plain_sheet(GRID, 30), np.array([list(row) for row in GRID])
    for cell, symbol in changes.items():
        seen[cell] = symbol
    chances = (seen[..., None] == list(SYMBOLS)).astype("f")
    picture = Pyramid((np.array(sheet.image) * light).astype(np.uint8))
    ask_colours(picture, Lattice(sheet.mesh), chances)
    assert np.allclose(chances.sum(axis=2), 1)
    grid = ["".join(SYMBOLS[k] for k in row) for row in chances.argmax(axis=2)]
    return grid, chances.max(axis=2).min()


def test_a_right_reading_stays_certain():
    assert after_asking({}) == (GRID, 1)


@pytest.mark.parametrize(
    "changes",
    [{(1, 1): "*"}, {(0, 3): "0"}, {(1, 3): ".", (6, 6): "."}, {(1, 1): "#", (1, 6): "#"}],
    ids=["bare floor as a bulb", "a bulb as a 0", "walls as floor", "floor as walls"],
)
def test_a_misreading_is_overruled_but_left_in_doubt(changes):
    grid, confidence = after_asking(changes)
    assert grid == GRID
    assert confidence < 0.85


def test_marks_that_tint_their_rows_are_bulbs():
    grid, _ = after_asking({(0, 3): "x", (6, 5): "x", (3, 0): "."})
    assert grid == [row.replace("x", ".") for row in GRID]


def test_an_unevenly_lit_picture_is_left_alone():
    shade = np.linspace(0.6, 1, 270)[:, None, None]
    grid, confidence = after_asking({(1, 3): "."}, shade)
    assert (grid[1], confidence) == ("....#..", 1)


def test_a_clue_that_was_missed_leaves_a_doubt():
    assert after_asking({(4, 4): "#"})[1] < 0.85
