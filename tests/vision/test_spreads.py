"""A board across a gutter: its halves are paired, and whatever is drawn follows both."""

import io

import numpy as np
import pytest
from PIL import Image

from akari.encode.board import Board
from akari.vision.cells.lightup import READER
from akari.vision.draw import Drawing, render
from akari.vision.draw.board_view import render_boards
from akari.vision.lattice import Lattice, crossings
from akari.vision.load.document import load_pages
from akari.vision.page import Page
from akari.vision.read import PageReader
from akari.vision.spreads import has_neighbour, spreads_among
from training import scenes
from training.draw.dice import Dice
from training.draw.positions import random_position
from training.draw.spread import spread
from training.plain import plain_sheet

SIDE = 40


def flat(rows, cols, x, y, side=SIDE):
    return Lattice(crossings(rows, cols) * side + np.float32([x * SIDE, y * SIDE]))


def read(pixels):
    return PageReader([READER], ocr="builtin").read(Page(np.ascontiguousarray(pixels))).readings


def labels(reading):
    return ["".join(row) for row in reading.cells.labels]


@pytest.mark.parametrize(("axis", "roll"), [(1, 4), (1, 95), (0, 185), (0, -45)])
def test_the_halves_of_a_photographed_spread_are_joined_upright(axis, roll):
    dice = Dice(roll)
    grid = random_position(dice, *((8, 14) if axis else (14, 8)), played=0)
    page, _ = spread(dice, plain_sheet(grid, SIDE), axis)
    [found] = spreads_among(read(scenes.lay_on_desk(dice, page, scenes.Pose(20, roll), (880, 880))))
    assert labels(found.whole) == grid
    assert found.whole.lattice.gutter.axis == axis


def test_a_half_with_no_clues_is_stood_up_as_the_other_is():
    grid = ["2..#.3...#..", "..1...#.....", "3...2.....#.", "..4.....#...", "1...3......#"]
    page, truth = spread(Dice(1), plain_sheet(grid, SIDE), gap=1.5, line=6)
    [found] = spreads_among(read(np.rot90(page, 2)))
    assert labels(found.whole) == grid
    assert np.abs(page.shape[1::-1] - found.whole.lattice.quads - truth.quads).max() < SIDE / 5


def test_boards_whose_rows_do_not_line_up_are_neighbours_but_no_spread():
    grids = [random_position(Dice(seed), 7, 7, played=0) for seed in (1, 2)]
    left = plain_sheet(grids[0], SIDE, margins=(1, 1, 1, 3)).image
    right = plain_sheet(grids[1], SIDE, margins=(1, 3, 1, 1)).image
    readings = read(np.hstack([left, right]))
    assert [one.framing.beside for one in readings] == [True, True]
    assert not spreads_among(readings)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (flat(8, 6, 7, 0), True),
        (flat(7, 6, 7, 1), True),
        (flat(5, 6, 0, -7), True),
        (flat(8, 6, 16, 0), False),
        (flat(8, 6, 7, 9), False),
        (flat(8, 6, 7, 2, side=20), False),
    ],
)
def test_a_neighbour_is_near_abreast_and_has_cells_of_the_same_size(other, expected):
    board = flat(8, 6, 0, 0)
    assert has_neighbour(board, [board, other]) == expected


@pytest.mark.parametrize("quarters", range(-1, 5))
def test_a_joined_lattice_turns_and_scales_with_its_gutter(quarters):
    lattice = Lattice.joined(flat(2, 3, 0, 0), flat(2, 1, 5, 0), axis=1)
    expected = np.roll(np.rot90(lattice.quads, quarters), -quarters, axis=2) * 2
    assert np.array_equal(lattice.turned(quarters).scaled(2).quads, expected)


ACROSS = Lattice.joined(flat(2, 2, 1, 1), flat(2, 2, 5, 1), axis=1)
BULBS = Drawing(Board(("..#.", ".#..")), ACROSS, solution=frozenset({(0, 1), (1, 2)}))


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_an_overlay_lies_on_both_halves_and_leaves_the_gutter_alone(format):
    source = io.BytesIO()
    Image.new("RGB", (8 * SIDE, 4 * SIDE), "white").save(source, format, resolution=72)
    page = next(load_pages(render(source.getvalue(), [BULBS], format)))
    side = round(SIDE / page.scale)
    cells = page.pixels.min(axis=2).reshape(4, side, 8, side)[:, 4:-4, :, 4:-4]
    assert cells[:, :, 3:5].min() > 250
    dark = page.pixels.max(axis=2).reshape(4, side, 8, side).min(axis=(1, 3)) < 150
    assert np.argwhere(dark).tolist() == [[1, 2], [2, 5]]


def test_the_board_view_closes_the_gutter_up():
    source = np.full((4 * SIDE, 8 * SIDE, 3), (0, 200, 0), np.uint8)
    source[:, 3 * SIDE + 2 : 5 * SIDE - 2] = (255, 0, 0)
    view = np.asarray(Image.open(io.BytesIO(render_boards(source, [BULBS], "png", overlay=False))))
    assert (view == (0, 200, 0)).all(axis=2).mean() > 0.5
    assert not (view == (255, 0, 0)).all(axis=2).any()
