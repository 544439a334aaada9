"""A lattice that began wrong is replaced by the one that fits."""

from dataclasses import replace

import numpy as np
import pytest

from akari.vision.find.refine import nudge
from akari.vision.find.rivals import best_of_rivals
from akari.vision.lattice import Lattice, crossings
from akari.vision.straighten import Pyramid
from training.draw.dice import Dice
from training.draw.positions import random_position
from training.plain import plain_sheet

SHEET = plain_sheet(random_position(Dice(5), 9, 9, played=0), 32)
TRUE = Lattice(SHEET.mesh)


@pytest.mark.parametrize("size", [(8, 9), (10, 9), (9, 8), (9, 10), (8, 8), (10, 10)])
def test_a_mesh_with_a_line_too_many_or_too_few_gives_way(size):
    picture = Pyramid(np.array(SHEET.image))
    wrong = nudge(picture, Lattice.from_corners(TRUE.corners, *size))
    best = best_of_rivals(picture, wrong).lattice
    assert (best.rows, best.cols) == (9, 9)
    assert np.abs(best.points - TRUE.points).max() < 4


def test_a_row_of_margin_is_trimmed_off():
    picture = Pyramid(np.array(SHEET.image))
    below = 2 * TRUE.points[-1:] - TRUE.points[-2:-1]
    wrong = nudge(picture, Lattice(np.concatenate([TRUE.points, below])), rounds=1)
    doubted = replace(wrong, misfit=0)  # so that no other rival is tried
    best = best_of_rivals(picture, doubted).lattice
    assert (best.rows, best.cols) == (9, 9)


def test_perspective_is_no_bend_but_a_bulge_is():
    assert Lattice.from_corners([(50, 40), (420, 70), (480, 460), (10, 400)], 9, 9).bend < 0.01
    points = crossings(6, 6) * 20
    points[3, 3] += (0, 10)
    assert Lattice(points).bend == pytest.approx(0.5)
