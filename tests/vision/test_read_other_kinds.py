"""Reading what is not a plain, whole rectangle: games, scans, shapes and covered boards."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageChops

import akari
from tests.vision.boards import BLACK, GRID, PLAYED, WHITE, only_board
from training import scenes
from training.draw import fonts, icons, shapes, strokes
from training.draw.dice import Dice
from training.draw.handwriting import Hand
from training.draw.positions import VOID, sight
from training.plain import Plain, plain_sheet

FRAMELESS = Plain(
    (235, 238, 245), (200, 205, 225), line=(235, 238, 245), line_width=0.1, frame_width=0
)
SIDES = ["left", "top", "right", "bottom"]


def test_small_squares_in_pale_cells_are_walls_floor_and_light():
    sheet = plain_sheet(["." * 7] * 7, 48, Plain(floor=(240, 240, 240), frame_width=0))
    sheet.grid = grid = [row.replace("x", ".") for row in PLAYED[:3]] + [
        "#.....1",
        *["..0.#.."] * 3,
    ]
    lit = {cell for bulb in sheet.cells("*") for cell in sight(grid, *bulb)}
    bulb = icons.fitted(icons.drawn_bulb(Dice(1), "pear", (255, 220, 60), (90, 70, 20)), 28)
    for row, col in sheet.cells():
        symbol, floor = grid[row][col], (255, 200, 40) if (row, col) in lit else (215, 215, 215)
        if symbol == "*":
            sheet.stamp(col + 0.5, row + 0.5, bulb)
            continue
        colour = {".": floor, "#": (50, 50, 50)}.get(symbol, (70, 110, 170))
        sheet.fill((col + 0.22, row + 0.22, col + 0.78, row + 0.78), colour)
        if symbol.isdigit():
            sheet.stamp(col + 0.5, row + 0.5, fonts.lettering("", symbol, 17, weight=1), WHITE)
    assert only_board(sheet.image).grid == grid


def test_walls_lighter_than_a_dark_floor_are_walls():
    dusk = Plain((12, 12, 16), (24, 26, 34), (70, 74, 90), line=(45, 48, 60), frame_width=0)
    assert only_board(plain_sheet(GRID, 40, dusk).image).grid == GRID


@pytest.mark.parametrize("sign", ["on red", "numbered"])
def test_a_bulb_is_no_clue(sign):
    sheet = plain_sheet(PLAYED, 48, Plain(lit=(255, 255, 0)))
    bulb = icons.fitted(icons.drawn_bulb(Dice(1), "pear", (255, 225, 90), (120, 90, 20)), 36)
    for move, (row, col) in enumerate(sheet.cells("*"), 1):
        if sign == "numbered":
            sheet.stamp(col + 0.5, row + 0.5, fonts.lettering("", str(move), 13), BLACK)
        else:
            red = move % 3 == 0
            box = (col + 0.03, row + 0.03, col + 0.97, row + 0.97)
            sheet.fill(box, (255, 0, 0) if red else (255, 255, 0))
            sheet.stamp(col + 0.5, row + 0.5, bulb)
    assert only_board(sheet.image).grid == PLAYED


@pytest.mark.parametrize("block_px", [21, 41])
def test_walls_that_a_scanner_app_hollows_out_are_walls(block_px):
    grey = cv2.GaussianBlur(np.array(plain_sheet(GRID, 60).image.convert("L")), (0, 0), 1)
    scan = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, 0, block_px, 10)
    assert only_board(cv2.merge([scan] * 3)).grid == GRID


def test_an_answer_that_shows_through_the_paper_is_nothing():
    back = plain_sheet([row + ".*" for row in PLAYED] + ["*.#..*.1."] * 2, 44, Plain(lit=WHITE))
    faint = back.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT).point(
        lambda v: 200 + v * 55 // 255
    )
    assert only_board(ImageChops.multiply(plain_sheet(GRID, 44).image, faint)).grid == GRID


@pytest.mark.parametrize("seed", range(3))
def test_small_scribbled_stars_are_bulbs_beside_crosses_of_their_size(seed):
    sheet = plain_sheet(PLAYED, 48, played=False)
    hand = Hand(Dice(seed), sheet, (50, 50, 60))
    hand.bulb, hand.bulb_radius, hand.thickness, hand.pressure = "scribbled star", 0.21, 1, 1
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    for row, col in sheet.cells("x"):
        hand.put(strokes.cross(hand.dice, 0.1), col + 0.5, row + 0.5, 0.21)
    hand.finish()
    assert only_board(sheet.image).grid == PLAYED


def shaped_sheet(name):
    down, across = np.abs(np.indices((9, 9)) - 4)
    shape = {
        "diamond": down + across < 6,
        "cross": np.minimum(down, across) < 2,
        "ring": np.maximum(down, across) > 1,
        "stairs": np.tri(9, k=2, dtype=bool),
    }[name]
    sheet = plain_sheet(shapes.shaped(GRID, shape), 40, Plain(frame_width=0))
    shapes.cut_out(Dice(1), sheet, Image.new("RGB", sheet.image.size, WHITE), BLACK)
    return sheet


@pytest.mark.parametrize("name", ["diamond", "cross", "ring", "stairs"])
@pytest.mark.parametrize(
    "pose", [scenes.Pose(), scenes.Pose(tilt=25, roll=12)], ids=["flat", "askew"]
)
def test_the_outside_of_a_shape_is_plain_wall(name, pose):
    sheet = shaped_sheet(name)
    board = only_board(scenes.lay_on_desk(Dice(1), np.array(sheet.image), pose, (640, 640)))
    assert (board.grid, board.open_sides) == ([row.replace(VOID, "#") for row in sheet.grid], [])


def test_a_number_outside_a_shape_is_no_clue():
    sheet = shaped_sheet("cross")
    for x, text in ((1, "Level 3"), (sheet.cols - 0.6, "2:14")):
        sheet.stamp(x, 0.5, fonts.lettering("", text, 12), BLACK)
    assert only_board(sheet.image).grid == [row.replace(VOID, "#") for row in sheet.grid]


def test_the_overlay_leaves_the_outside_of_a_shape_alone(tmp_path):
    sheet = shaped_sheet("cross")
    result = akari.solve(np.array(sheet.image))
    result.save(tmp_path / "solved.png")
    changed = ImageChops.difference(Image.open(tmp_path / "solved.png").convert("RGB"), sheet.image)
    assert changed.getbbox()
    for row, col in sheet.cells(VOID):
        assert not changed.crop(
            sheet.box_px((col + 0.2, row + 0.2, col + 0.8, row + 0.8))
        ).getbbox()


def test_a_dialog_over_a_corner_is_not_the_outside_of_a_shape():
    sheet = plain_sheet(GRID, 40)
    sheet.fill((5.9, 6.1, 10, 10), (70, 110, 200))
    assert "hidden" in only_board(sheet.image).unsure


@pytest.mark.parametrize("side", range(4), ids=SIDES)
@pytest.mark.parametrize(
    ("style", "cover", "overlap"),
    [(Plain(), (128, 128, 128), 0.03), (Plain(), WHITE, 0.03), (FRAMELESS, (40, 42, 48), 0.15)],
    ids=["damaged file", "page break", "banner"],
)
def test_a_covered_side_is_open(style, cover, overlap, side):
    sheet = plain_sheet(GRID, 36, style).extended(side, -2)
    sheet.fill(sheet.beside(side, -overlap, 4), cover)
    board = only_board(sheet.image)
    assert (board.open_sides, "cut" in board.unsure) == ([SIDES[side]], True)


@pytest.mark.parametrize("side", range(4), ids=SIDES)
def test_a_frameless_board_that_a_banner_only_touches_is_not_whole(side):
    sheet = plain_sheet(GRID, 36, FRAMELESS).extended(side, -2)
    sheet.fill(sheet.beside(side, -0.03, 4), (40, 42, 48))
    assert not only_board(sheet.image).whole


def test_a_board_with_a_squeezed_column_is_not_whole():
    picture = np.array(plain_sheet(GRID, 40).image)
    assert not only_board(np.delete(picture, np.s_[203:208], axis=1)).whole


def test_an_open_side_is_named_as_the_board_stands_upright():
    sheet = plain_sheet(GRID, 36)
    sheet.fill((-1, 6.95, 10, 10), (40, 42, 48))
    assert only_board(np.rot90(np.array(sheet.image))).open_sides == ["bottom"]


@pytest.mark.parametrize("style", [Plain(), FRAMELESS], ids=["framed", "frameless"])
@pytest.mark.parametrize("margins", [(1, 1, 1, 1), (0.08,) * 4], ids=str)
def test_a_board_that_shows_whole_is_not_cut_with_or_without_a_frame_or_a_margin(style, margins):
    board = only_board(plain_sheet(GRID, 36, style, margins).image)
    assert (board.open_sides, board.sure) == ([], True)
    assert board.whole or style is FRAMELESS  # With no frame, a cut along a line would not show.


@pytest.mark.parametrize("style", [Plain(), FRAMELESS], ids=["framed", "frameless"])
def test_a_board_as_wide_as_the_screen_is_not_cut(style):
    assert only_board(plain_sheet(GRID, 36, style, (0.08, 2, 0.08, 2)).image).sure
