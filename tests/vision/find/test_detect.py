"""A pattern behind a board neither hides it nor takes long, even if it is proposed as a board."""

from dataclasses import replace

import numpy as np
import pytest

from akari.vision import network
from akari.vision.find.detect import MOST_FAILURES, detect
from akari.vision.find.mesh import Patch
from akari.vision.find.propose import Proposal
from akari.vision.lattice import Lattice, crossings
from akari.vision.straighten import Pyramid
from tests.vision.boards import GRID, only_board
from training.plain import plain_sheet

SHEET = plain_sheet(GRID, 40, margins=(0.1,) * 4)
BOARD = Proposal(Patch.of(Lattice(SHEET.mesh + 200)), puzzle=0.9)
PITCH, SIDE = 20, 40
Y, X = np.mgrid[: SIDE * PITCH, : SIDE * PITCH] / PITCH
WALLPAPERS = {
    "checks": (X // 1 + Y // 1) % 2 > 0,
    "lines": np.minimum(X % 1, Y % 1) < 0.1,
    "diamonds": np.minimum((X + Y) % 1, (X - Y) % 1) < 0.1,
    "dots": np.hypot(X % 1 - 0.5, Y % 1 - 0.5) < 0.25,
}


def page(wallpaper):
    pixels = np.where(WALLPAPERS[wallpaper], 60, 190).astype(np.uint8)[..., None].repeat(3, axis=2)
    pixels[200 : 200 + SHEET.image.height, 200 : 200 + SHEET.image.width] = SHEET.image
    return pixels


def on_wallpaper(side):
    return Proposal(Patch.of(Lattice(crossings(side, side) * PITCH)), puzzle=0.9)


@pytest.fixture
def cells_read(monkeypatch):
    counts, run = [], network.run

    def counted(name, picture, lattice, cell_px):
        counts.append(lattice.rows * lattice.cols)
        return run(name, picture, lattice, cell_px)

    monkeypatch.setattr(network, "run", counted)
    return counts


@pytest.mark.parametrize("wallpaper", WALLPAPERS)
def test_a_board_on_a_wallpaper_is_read_and_sure(wallpaper):
    board = only_board(page(wallpaper))
    assert (board.grid, board.sure) == (GRID, True)


@pytest.mark.parametrize("sides", [[SIDE], [8] * MOST_FAILURES])
def test_a_wallpaper_that_is_found_first_does_not_hide_the_board(sides):
    grids = detect(Pyramid(page("checks")), [*map(on_wallpaper, sides), BOARD]).grids
    assert [(g.lattice.rows, g.lattice.cols) for g in grids if g.puzzle > 0.5] == [(9, 9)]


def test_a_wallpaper_is_followed_only_until_it_meets_the_board(cells_read):
    detect(Pyramid(page("dots")), [BOARD, on_wallpaper(8)])
    assert sum(cells_read) < SIDE**2


@pytest.mark.parametrize("hopeless", [replace(on_wallpaper(8), puzzle=0.02), on_wallpaper(2)])
def test_a_hopeless_proposal_is_refined_only_for_want_of_a_board(hopeless, cells_read):
    picture = Pyramid(page("checks"))
    detect(picture, [BOARD, hopeless])
    assert cells_read == [11 * 11]
    assert detect(picture, [hopeless]).grids


def test_a_grid_that_is_plainly_no_puzzle_is_not_followed_across_the_page(cells_read):
    detect(Pyramid(page("checks")), [on_wallpaper(8)])
    assert sum(cells_read) < SIDE**2


def test_a_large_grid_with_no_clues_is_followed_to_its_edges_if_any_kind_will_do():
    sheet = plain_sheet([(".#...." * 5)[row % 5 :][:24] for row in range(24)], 24)
    corner = Proposal(Patch.of(Lattice(sheet.mesh[:13, :13])), puzzle=0.9)
    (grid,) = detect(Pyramid(np.array(sheet.image)), [corner], any_kind=True).grids
    assert (grid.lattice.rows, grid.lattice.cols) == (24, 24)


def test_every_board_is_tried_that_the_proposer_thinks_more_likely_another_grid():
    pixels = np.hstack([np.array(plain_sheet(GRID, 24).image)] * 6)
    meshes = (crossings(9, 9) * 24 + np.float32([24 + 264 * k, 24]) for k in range(6))
    proposals = [Proposal(Patch.of(Lattice(mesh)), puzzle=0.3) for mesh in meshes]
    assert len(detect(Pyramid(pixels), proposals).grids) == 6


def test_the_panels_of_a_page_do_not_take_the_place_of_a_board_within_them():
    picture = Pyramid(page("checks"))
    (board,) = detect(picture, [BOARD]).grids
    panels = replace(board, lattice=Lattice(crossings(2, 3) * 300))
    assert board.lies_on(panels)
    assert not panels.lies_on(board)
