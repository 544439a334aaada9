"""Clues that only a close look can read."""

import numpy as np
import pytest

from akari.vision.cells import clues
from akari.vision.lattice import Lattice
from akari.vision.straighten import Pyramid
from tests.vision.boards import GRID, WHITE, only_board
from training.draw import fonts, strokes
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.pen import Pen
from training.plain import Plain, plain_sheet

NO_CLUES = str.maketrans("01234", "#####")


def on_striped_walls(grid, height_px=19, colour=(230, 50, 50)):
    sheet = plain_sheet([row.translate(NO_CLUES) for row in grid], 48)
    for row, col in sheet.cells("#"):
        for left in np.arange(col + 0.08, col + 0.9, 0.2):
            sheet.fill((left, row + 0.05, left + 0.08, row + 0.95), (120, 120, 120))
    sheet.grid = grid
    for row, col in sheet.cells("01234"):
        sheet.stamp(col + 0.5, row + 0.5, fonts.lettering("", grid[row][col], height_px), colour)
    return np.array(sheet.image)


def test_each_crop_is_centred_on_its_own_cell():
    sheet, cells = plain_sheet(["." * 6] * 5, 60), np.array([[1, 4], [2, 2], [4, 3]])
    for shade, (row, col) in enumerate(cells):
        sheet.fill((col + 0.25, row + 0.25, col + 0.75, row + 0.75), (255, 0, 80 * shade))
    crops = clues.crops(Pyramid(np.array(sheet.image)), Lattice(sheet.mesh), cells)
    for shade, crop in enumerate(crops):
        square = np.argwhere((crop == (255, 0, 80 * shade)).all(axis=2))
        assert np.allclose(square.mean(axis=0), (clues.CROP_PX - 1) / 2, atol=0.5)


def test_a_lone_wall_leaves_the_network_as_it_was():
    sheet = plain_sheet(GRID, 40)
    picture, lattice = Pyramid(np.array(sheet.image)), Lattice(sheet.mesh)

    def read(cells):
        walls = np.zeros((9, 9, 7), np.float32)
        walls[tuple(np.transpose(cells))] = 1 / 7
        return clues.read(picture, lattice, walls, np.ones((9, 9), np.float32))[1]

    before, _, after = map(read, (sheet.cells("0123"), sheet.cells("4"), sheet.cells("0123")))
    assert before.any()
    assert np.allclose(before, after, atol=1e-3)


def test_small_clues_on_striped_walls_are_read():
    assert only_board(on_striped_walls(GRID)).grid == GRID


def test_such_clues_show_which_way_is_up():
    assert only_board(np.rot90(on_striped_walls(GRID, 13, WHITE), 3)).grid == GRID


def test_the_clues_of_several_tiles_keep_their_places():
    grid = [row + row[::-1] for row in GRID + GRID[::-1]]
    assert len(grid) > clues.TILE
    assert only_board(on_striped_walls(grid)).grid == grid


@pytest.mark.parametrize("seed", range(3))
def test_walls_filled_round_and_round_by_hand_bear_no_zero(seed):
    sheet, dice = plain_sheet(["." * 9] * 9, 48, Plain(line=(90, 90, 110))), Dice(seed)
    sheet.grid = GRID
    pen, writer = Pen.marker(dice, sheet, (30, 40, 120), 0.04, 1), Writer(dice, "paths")
    for row, col in sheet.cells("#01234"):
        sheet.outline((col, row, col + 1, row + 1), pen.colour, 0.08)
        clue = GRID[row][col]
        path = [strokes.doodle(dice, 0.75)] if clue == "#" else writer.path(int(clue))
        pen.trace([part * 0.55 + (col + 0.5, row + 0.5) for part in path])
    pen.finish()
    assert only_board(sheet.image).grid == GRID
