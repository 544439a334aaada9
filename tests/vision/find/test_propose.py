"""The search of the pyramid is cut short, but never at the cost of a board."""

import numpy as np
import pytest

from akari.vision.find.heatmap import Heatmap
from akari.vision.find.propose import propose
from akari.vision.straighten import Pyramid
from training.draw.dice import Dice
from training.draw.positions import random_position
from training.plain import plain_sheet


def screen(*cells_px):
    """A 1280x960 screen, with a board for each size of cell along its diagonal."""
    pixels, at = np.full((960, 1280, 3), 255, np.uint8), 0
    for cell_px in cells_px:
        board = np.array(plain_sheet(random_position(Dice(2), 8, 8, played=0), cell_px).image)
        pixels[at : at + len(board), at : at + len(board)] = board
        at += len(board) + 150
    return Pyramid(pixels)


@pytest.mark.parametrize("small_px", [11, 14])
def test_a_tiny_board_is_proposed_beside_a_large_one(small_px):
    sizes = [one.cell_px for one in propose(screen(56, small_px)).patches if one.is_clear]
    assert (min(sizes), max(sizes)) == pytest.approx((small_px, 56), rel=0.15)


def test_nothing_finer_is_searched_once_a_lone_board_is_complete(monkeypatch):
    searched, heatmap_of = [], Heatmap.of
    monkeypatch.setattr(Heatmap, "of", lambda tile: searched.append(tile.size) or heatmap_of(tile))
    assert propose(screen(80)).patches[0].is_clear
    assert sum(searched) / 3 < 240 * 320
