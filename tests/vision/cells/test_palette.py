"""A misreading of a screenshot, set right by the flat colours of its cells."""

import numpy as np
import pytest

from akari.vision.cells.palette import ask_colours
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS
from akari.vision.straighten import Pyramid
from training.plain import plain_sheet

GRID = ["#..*2..", "...##..", "#.2#.3.", "x......", ".2.#0.#", "..11...", "..2..*#"]


def after_asking(changes, light=1.0, sheet=None):
    """The grid and its least confidence, when the network was certain of it with `changes`."""
    sheet = sheet or plain_sheet(GRID, 30)
    seen = np.array([list(row) for row in sheet.grid])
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


def test_a_dot_in_a_corner_is_kept():
    sheet = plain_sheet(GRID, 30)
    sheet.fill((1.05, 1.05, 1.15, 1.15), (0, 0, 0))
    grid, confidence = after_asking({(1, 1): "x"}, sheet=sheet)
    assert (grid[1], confidence) == (".x.##..", 1)


def test_a_wall_under_the_pointer_stays_a_wall():
    sheet = plain_sheet(GRID, 30)
    sheet.fill((3, 1, 4, 2), (60, 60, 64))
    assert after_asking({}, sheet=sheet) == (GRID, 1)


@pytest.mark.parametrize(
    ("grid", "selected"),
    [
        (["x..#", ".x.#", "..x#", "#1#."], (3, 3, 4, 4)),
        (["xx.#", "xx.#", "#1##", "..##"], (0, 3, 2, 4)),
    ],
    ids=["one cell", "two cells, and marks that see each other"],
)
def test_a_selection_turns_no_marks_into_bulbs(grid, selected):
    sheet = plain_sheet(grid, 30)
    sheet.fill(selected, (190, 215, 255))
    assert after_asking({}, sheet=sheet) == (grid, 1)


def test_a_ring_of_walls_read_as_floor_is_overruled():
    grid = ["#######", "#..1..#", "#.....#", "#.2.#.#", "#.....#", "#..0..#", "#######"]
    assert after_asking({(0, 3): ".", (4, 0): "."}, sheet=plain_sheet(grid, 30))[0] == grid
