import io
from dataclasses import replace

import numpy as np
from PIL import Image

from akari.encode.board import Board
from akari.vision.draw import Drawing, Feedback, glyphs, render
from akari.vision.draw.feedback import DrawnLink
from akari.vision.lattice import Lattice, crossings

SIDE = 64
PLAIN = Feedback(Drawing(Board(("2..", "..*", "..1")), Lattice(crossings(3, 3) * SIDE)))


def cells_of(feedback):
    """The picture, as [row, column, y, x, band]."""
    png = render(np.full((3 * SIDE, 3 * SIDE, 3), 255, np.uint8), [feedback], "png")
    return np.asarray(Image.open(io.BytesIO(png))).reshape(3, SIDE, 3, SIDE, 3).swapaxes(1, 2)


def area_of(colour, feedback):
    return (np.abs(cells_of(feedback) - np.array(colour)).max(axis=-1) < 60).sum(axis=(2, 3))


def test_a_wrong_move_stands_out_from_the_rules_that_it_breaks():
    red = area_of(glyphs.RED, replace(PLAIN, wrong=[(1, 2)], involved=[(0, 0), (1, 2)]))
    assert red[1, 2] > 3 * red[0, 0] > 0
    assert np.count_nonzero(red) == 2


def test_a_chain_is_drawn_in_its_own_cells_and_its_last_link_is_red():
    chain = [DrawnLink([(2, 2)], [(2, 1)], [(0, 1)]), DrawnLink([(0, 0)], [], [])]
    told = replace(PLAIN, chain=chain)
    changed = (cells_of(told) != cells_of(PLAIN))[:, :, 6:-6, 6:-6].any(axis=(2, 3, 4))
    assert np.argwhere(changed).tolist() == [[0, 0], [0, 1], [2, 1], [2, 2]]
    assert np.argwhere(area_of(glyphs.RED, told)).tolist() == [[0, 0]]
