import numpy as np

from akari.vision.cells.same_colour import ask_twins
from akari.vision.lattice import Lattice
from akari.vision.outputs import SYMBOLS
from akari.vision.straighten import Pyramid
from training.plain import plain_sheet

GRID = ["#...", ".#..", "..#.", "#..#"]


def after_asking(cell, shares):
    sheet = plain_sheet(GRID, 24)
    chances = (np.array([list(row) for row in GRID])[..., None] == list(SYMBOLS)).astype("f")
    chances[cell] = [shares.get(symbol, 0) for symbol in SYMBOLS]
    ask_twins(Pyramid(np.array(sheet.image)), Lattice(sheet.mesh), chances)
    return dict(zip(SYMBOLS, chances[cell], strict=True))


def test_a_torn_cell_follows_the_cells_of_its_colour():
    assert after_asking((1, 1), {".": 0.6, "#": 0.4})["#"] > 0.99
    assert after_asking((0, 1), {".": 0.4, "#": 0.6})["."] > 0.99


def test_twins_have_no_say_about_the_players_marks():
    assert after_asking((0, 1), {".": 0.5, "*": 0.5})["*"] == 0.5
