"""Reading, on pictures that the project draws. Each style stands for a kind of board."""

import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

import akari
from akari.vision.cells import tesseract
from akari.vision.find import detect
from akari.vision.find.placed import place_grid
from akari.vision.find.refine import Grid, refine
from akari.vision.lattice import Lattice
from akari.vision.straighten import Pyramid
from tests.vision.boards import BLACK, GRID, PLAYED, WHITE, only_board
from training import scenes
from training.draw import clutter, fonts, other_grids, strokes
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.handwriting import Hand, draw_rays
from training.draw.palette import Palette
from training.draw.pen import Pen
from training.draw.positions import random_position
from training.draw.ruling import Ruling, rule
from training.plain import Plain, plain_sheet

STYLES = {
    "black on white": Plain(),
    "white walls on a black floor": Plain(BLACK, BLACK, WHITE, BLACK, (150, 150, 150)),
    "grey walls with dark digits": Plain(wall=(150, 150, 150), digit=BLACK),
    "dark theme": Plain((20, 20, 26), (80, 88, 104), BLACK, line=(20, 20, 26)),
    "dashed lines": Plain(pattern="dashed"),
    "faint lines": Plain(line=(215, 215, 215), line_width=0.01, frame_width=0),
    "gutters": Plain(floor=(200, 205, 215), line=WHITE, line_width=0.12, frame_width=0),
    "heavy frame": Plain(frame_width=0.35),
}
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


def pixels(grid=GRID, cell_px=36, style=STYLES["black on white"], margins=(1, 1, 1, 1)):
    return np.array(plain_sheet(grid, cell_px, style, margins).image)


def wrong_cells(board, grid):
    read, true = (np.array([list(row) for row in rows]) for rows in (board.grid, grid))
    return {f"r{row}c{col}" for row, col in np.argwhere(read != true) + 1}


def photo(sheet, pose):
    return scenes.lay_on_desk(Dice(1), np.array(sheet.image), pose, (800, 800))


@pytest.mark.parametrize("name", STYLES)
def test_a_style_is_read_and_sure(name):
    board = only_board(pixels(style=STYLES[name]))
    assert (board.grid, board.sure) == (GRID, True)


@pytest.mark.parametrize("cell_px", [14, 23, 70, 300])
def test_cells_of_any_size_are_read(cell_px):
    assert only_board(pixels(cell_px=cell_px)).grid == GRID


def test_oblong_cells_are_read():
    assert only_board(cv2.resize(pixels(), None, fx=1, fy=1.5)).grid == GRID


@pytest.mark.parametrize("radius_px", [13, 17], ids=["hardly a corner", "discs"])
def test_round_tiles_are_read(radius_px):
    sheet, gutters = plain_sheet(GRID, 40, Plain(floor=(205, 225, 250))), Image.new("L", (440, 440))
    for row, col in sheet.cells():
        box = sheet.box_px((col + 0.07, row + 0.07, col + 0.93, row + 0.93))
        ImageDraw.Draw(gutters).rounded_rectangle(box, radius_px, 255)
    picture = Image.composite(sheet.image, Image.new("RGB", gutters.size, WHITE), gutters)
    assert only_board(np.array(picture)).grid == GRID


def test_a_board_with_no_margin_is_read():
    board = only_board(pixels(margins=(0, 0, 0, 0)))
    assert (board.grid, board.sure) == (GRID, True)


def test_an_outer_row_of_walls_is_kept():
    grid = ["##0##0###", *GRID[1:]]
    assert only_board(pixels(grid)).grid == grid


@pytest.mark.parametrize("name", ["grey walls with dark digits", "dark theme", "gutters"])
def test_a_ring_of_walls_is_read(name):
    grid = ["#" * 11, *(f"#{row}#" for row in GRID), "#" * 11]
    board = only_board(pixels(grid, style=STYLES[name]))
    if name == "grey walls with dark digits":  # A ring of mid-grey could be shaded floor.
        assert (board.width, board.height) == (11, 11)
        assert wrong_cells(board, grid) <= {doubt.cell for doubt in board.doubts}
    else:
        assert (board.grid, board.sure) == (grid, True)


def test_a_blurred_board_of_several_tiles_is_read():
    grid = random_position(Dice(5), 35, 37, played=0)
    assert only_board(cv2.GaussianBlur(pixels(grid, 16), (0, 0), 1.3)).grid == grid


def test_a_board_wider_than_a_tile_is_read():
    grid = random_position(Dice(3), 12, 50, played=0)
    assert only_board(pixels(grid, 18)).grid == grid


def test_a_board_over_the_limit_is_refused():
    with pytest.raises(akari.TooLargeError, match="100x100"):
        akari.read(pixels(random_position(Dice(3), 6, 108, played=0), 16))


def test_the_corners_are_those_of_the_grid():
    expected = [[36, 36], [360, 36], [360, 360], [36, 360]]
    assert np.allclose(only_board(pixels()).corners, expected, atol=3)


@pytest.mark.parametrize(
    "pose",
    [
        scenes.Pose(tilt=50),
        scenes.Pose(tilt=20, roll=45),
        scenes.Pose(tilt=15, roll=100),
        scenes.Pose(roll=185),
        scenes.Pose(tilt=25, roll=-80),
        scenes.Pose(tilt=20, curl=0.2),
    ],
    ids=str,
)
def test_a_photo_is_read_upright_however_the_page_lies(pose):
    assert only_board(photo(plain_sheet(GRID, 50), pose)).grid == GRID


def test_a_hard_shadow_in_dim_light_makes_no_walls():
    picture = photo(plain_sheet(GRID, 50), scenes.Pose(tilt=20)) * 0.35
    picture[np.tri(800, dtype=bool)] *= 0.45
    assert only_board(picture.astype(np.uint8)).grid == GRID


def test_bulbs_and_marks_of_an_app_are_read():
    assert only_board(pixels(PLAYED)).grid == PLAYED


@pytest.mark.parametrize(("x", "y"), [(0.15, 0.15), (0.85, 0.15), (0.15, 0.85), (0.85, 0.85)])
def test_dots_close_to_a_corner_are_marks(x, y):
    sheet = plain_sheet([row.replace("x", ".") for row in PLAYED], 48)
    sheet.grid = PLAYED
    for row, col in sheet.cells("x"):
        box = (col + x - 0.06, row + y - 0.06, col + x + 0.06, row + y + 0.06)
        ImageDraw.Draw(sheet.image).ellipse(sheet.box_px(box), BLACK)
    assert only_board(np.array(sheet.image)).grid == PLAYED


@pytest.mark.parametrize(("letter", "height_px"), [("O", 18), ("*", 24), (".", 70)])
def test_small_typed_bulbs_are_told_by_their_light(letter, height_px):
    grid = ["#..*2..", "...##..", "#.2#.3.", ".......", "*2.#0.#", "..11...", "..2..*#"]
    sheet = plain_sheet(grid, 44)
    for row, col in sheet.cells("*"):
        sheet.fill((col + 0.05, row + 0.05, col + 0.95, row + 0.95), Plain().lit)
        sheet.stamp(col + 0.5, row + 0.5, fonts.lettering("", letter, height_px), BLACK)
    assert only_board(np.array(sheet.image)).grid == grid


def test_the_headers_of_a_spreadsheet_are_no_part_of_the_board():
    sheet = plain_sheet(GRID, 40, Plain(line=(170, 170, 170), frame_width=0), (2, 2, 1, 1))
    for k in range(-1, 9):
        for x, y, label in ((k, -1, chr(ord("A") + k)), (-1, k, str(k + 1))):
            sheet.fill((x, y, x + 1, y + 1), (228, 228, 228))
            sheet.outline((x, y, x + 1, y + 1), (170, 170, 170), 0.02)
            if k >= 0:
                sheet.stamp(x + 0.5, y + 0.5, fonts.lettering("", label, 11), (70, 70, 70))
    assert only_board(np.array(sheet.image)).grid == GRID


def test_a_letter_on_a_plain_wall_is_no_clue():
    sheet = plain_sheet(GRID, 40, Plain(wall=BLACK, digit=(60, 230, 60)))
    for row, col in sheet.cells("#"):
        sheet.stamp(col + 0.5, row + 0.5, fonts.lettering("", "B", 21, weight=1), (60, 230, 60))
    assert only_board(np.array(sheet.image)).grid == GRID


def test_tiny_digits_on_large_buttons_are_read():
    sheet = plain_sheet([row.translate(str.maketrans("01234", "#####")) for row in GRID], 64)
    sheet.grid = GRID
    for row, col in sheet.cells("01234"):
        sheet.stamp(col + 0.5, row + 0.5, fonts.lettering("", GRID[row][col], 12), WHITE)
    assert only_board(np.array(sheet.image)).grid == GRID


def handwritten(bulb, mark, radius, extra=lambda hand: None):
    sheet, dice = plain_sheet(PLAYED, 48, played=False), Dice(2)
    hand = Hand(dice, sheet)
    hand.bulb, hand.bulb_radius, hand.thickness, hand.pressure, hand.sloppy = bulb, 0.3, 2, 0.9, 0.1
    extra(hand)
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    for row, col in sheet.cells("x"):
        hand.put(mark(dice, 0.1), col + 0.5, row + 0.5, radius)
    hand.finish()
    return photo(sheet, scenes.Pose(tilt=15, roll=6))


@pytest.mark.parametrize("bulb", ["circle", "loop", "blob", "sun", "star", "asterisk", "lamp"])
@pytest.mark.parametrize(("mark", "radius"), [(strokes.dot, 0.06), (strokes.cross, 0.22)])
def test_handwriting_is_read(bulb, mark, radius):
    assert only_board(handwritten(bulb, mark, radius)).grid == PLAYED


def test_rays_ghosts_ticks_and_scribbles_are_neither_bulb_nor_mark():
    def mess(hand):
        hand.trace([strokes.line(hand.dice, (5.1, 3.5), (1.1, 3.55), 0.03)], 0.7)
        hand.put_bulb(0, 1, force=0.18)
        hand.put(strokes.tick(hand.dice), 4.55, 0.45, 0.45)
        hand.put_bulb(6, 4)
        hand.put(strokes.scribble(hand.dice), 4.5, 6.5, 0.3)

    assert only_board(handwritten("circle", strokes.dot, 0.06, mess)).grid == PLAYED


def test_ticks_that_are_a_boards_only_sign_are_bulbs():
    grid = [row.replace("x", ".") for row in PLAYED]
    sheet = plain_sheet(grid, 48, played=False)
    hand = Hand(Dice(3), sheet, (30, 50, 160))
    hand.bulb, hand.bulb_radius, hand.thickness, hand.pressure = "tick", 0.3, 2, 1
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    hand.finish()
    assert only_board(np.array(sheet.image)).grid == grid


@pytest.mark.parametrize("shape", ["arrow", "hand"])
@pytest.mark.parametrize(("fill", "edge"), [(WHITE, BLACK), (BLACK, WHITE)])
@pytest.mark.parametrize("grid", [GRID, PLAYED], ids=["blank", "played"])
def test_a_pointer_is_nothing_or_a_doubt(shape, fill, edge, grid):
    sheet = plain_sheet(grid, 44)
    left, top = sheet.px(3.35, 3.25)
    outline = [(left + x / 4, top + y / 4) for x, y in clutter.POINTERS[shape]]
    ImageDraw.Draw(sheet.image).polygon(outline, fill, edge, 2)
    board = only_board(np.array(sheet.image))
    if grid is PLAYED and board.grid != grid:  # Among bulbs and marks it can pass for one.
        assert (wrong_cells(board, grid), board.sure) == ({"r4c4"}, False)
    else:
        assert board.grid == grid


@pytest.mark.parametrize("colour", [(240, 70, 130), (60, 130, 240), (210, 170, 40)])
@pytest.mark.parametrize(("row", "col"), [(0, 0), (4, 8), (5, 4)])
def test_a_focus_ring_is_nothing(row, col, colour):
    sheet = plain_sheet(GRID, 44, STYLES["gutters"])
    sheet.outline((col, row, col + 1, row + 1), colour, 0.1, radius=0.25)
    assert only_board(np.array(sheet.image)).grid == GRID


@pytest.mark.parametrize("seed", range(4))
def test_rays_thicker_than_the_lines_do_not_mislead_the_lattice(seed):
    grid = [row.replace("x", ".") for row in PLAYED]
    sheet = plain_sheet(grid, 90, Plain(line_width=0.012), played=False)
    hand = Hand(Dice(seed), sheet, BLACK)
    hand.bulb, hand.bulb_radius, hand.thickness, hand.pressure = "circle", 0.34, 8, 1.25
    draw_rays(hand)
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    hand.finish()
    assert only_board(np.array(sheet.image)).grid == grid


def test_an_arrow_drawn_on_the_picture_is_nothing():
    picture = pixels()
    cv2.arrowedLine(picture, (20, 300), (88, 198), (230, 30, 30), 4, cv2.LINE_AA, tipLength=0.15)
    assert only_board(picture).grid == GRID


def test_a_board_copied_onto_squared_paper_ends_at_its_frame():
    sheet = plain_sheet(["." * 15] * 15, 40, Plain(line=(160, 190, 225), frame_width=0), (0,) * 4)
    sheet = replace(sheet, origin_px=sheet.px(3, 3), rows=9, cols=9, grid=GRID)
    pen, writer = Pen.marker(Dice(1), sheet, (30, 40, 120), 0.05, 1), Writer(Dice(1), "paths")
    pen.trace([np.array([[0, 0], [9, 0.03], [9.02, 9], [0, 8.98], [0, 0.0]])])
    for row, col in sheet.cells("#"):
        pen.trace([strokes.zigzag(pen.dice, 16, 0.8, 0.45) + np.add((col, row), 0.5)])
    for row, col in sheet.cells("01234"):
        sheet.outline((col, row, col + 1, row + 1), pen.colour, 0.09)
        pen.trace(
            [part * 0.55 + (col + 0.5, row + 0.5) for part in writer.path(int(GRID[row][col]))]
        )
    pen.finish()
    assert only_board(np.array(sheet.image)).grid == GRID


def test_every_board_of_a_close_sheet_of_a_hundred_is_read():
    grids = [board.grid for board in akari.generate("5x5", seed=1, count=100).boards]
    tiles = [pixels(grid, 20, margins=(0.5,) * 4) for grid in grids]
    page = np.vstack([np.hstack(tiles[k : k + 10]) for k in range(0, 100, 10)])
    assert [board.grid for board in akari.read(page).boards] == grids


def test_a_screenshot_20000_pixels_long_is_read_whole():
    page, board = np.full((20000, 600, 3), 255, np.uint8), pixels(cell_px=30)
    for top in range(100, 19700, 3900):
        page[top : top + 330, 130:460] = board
    assert [board.grid for board in akari.read(page).boards] == [GRID] * 6


def test_a_board_too_large_to_read_beside_another_is_a_warning_and_fails_a_check():
    wide = pixels(random_position(Dice(3), 6, 108, played=0), 16)
    page = np.full((600, wide.shape[1], 3), 255, np.uint8)
    page[:128], page[200:596, :396] = wide, pixels()
    result = akari.check(page)
    assert ([board.grid for board in result.boards], result.complete) == ([GRID], False)
    assert "100x100" in " ".join(result.warnings)


def test_a_board_whose_lattice_fails_beside_another_is_a_warning(monkeypatch):
    def on_the_left(picture, patch, *_):
        return refine(picture, patch) if patch.lattice().corners[:, 0].mean() < 396 else None

    monkeypatch.setattr(detect, "refine", on_the_left)
    result = akari.check(np.hstack([pixels(), pixels()]))
    assert ([board.grid for board in result.boards], result.complete) == ([GRID], False)
    assert "looks like a board" in " ".join(result.warnings)


def test_squared_paper_has_no_board():
    with pytest.raises(akari.NoBoardError):
        akari.read(
            pixels(["." * 60] * 80, 14, Plain(line=(150, 180, 220), frame_width=0), (0,) * 4)
        )


def test_several_boards_come_in_reading_order():
    grids = [random_position(Dice(seed), 7, 7, played=0) for seed in (3, 5, 8, 13)]
    tiles = [pixels(grid, 28) for grid in grids]
    page = np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])
    assert [board.grid for board in akari.read(page).boards] == grids


@pytest.mark.parametrize("gap", [0.2, 0.3, 0.5])
@pytest.mark.parametrize("name", ["black on white", "faint lines"])
def test_boards_less_than_a_cell_apart_are_not_taken_for_one(name, gap):
    grids = [GRID, GRID[::-1], [row[::-1] for row in GRID], GRID]
    tiles = [pixels(grid, 30, STYLES[name], (gap / 2,) * 4) for grid in grids]
    page = np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])
    page = np.pad(page, ((30, 30), (30, 30), (0, 0)), constant_values=255)
    assert [board.grid for board in akari.read(page).boards] == grids


def test_close_boards_stay_apart_when_a_large_jpeg_is_decoded_again(tmp_path):
    page, grids = Image.new("RGB", (4400, 3300), WHITE), [GRID, GRID[::-1]]
    pair = np.hstack([pixels(grid, 40, margins=(0.1,) * 4) for grid in grids])
    page.paste(Image.fromarray(pair), (900, 700))
    page.save(tmp_path / "page.jpg", quality=90)
    assert [board.grid for board in akari.read(tmp_path / "page.jpg").boards] == grids


@pytest.mark.parametrize("gap", [1, 2])
@pytest.mark.parametrize("name", ["dashed lines", "faint lines", "gutters"])
def test_every_board_is_found_when_their_lattices_line_up(name, gap):
    grids = [GRID[::-1], GRID]
    tiles = [pixels(grid, 24, STYLES[name], (gap / 2, 1, gap / 2, 1)) for grid in grids]
    assert [board.grid for board in akari.read(np.hstack(tiles)).boards] == grids


@pytest.mark.parametrize("cut", [-1, -1.1, -1.7, -2.5, -3])
def test_a_cut_board_is_not_sure(cut):
    result = akari.read(pixels(margins=(1, 1, 1, cut)))
    assert not result.boards[0].sure
    assert "whole grid" in " ".join(result.warnings)


def test_a_cut_board_beside_a_whole_one_is_left_out_with_a_warning():
    result = akari.read(np.vstack([pixels(), pixels(margins=(1, 1, 1, -4.5))]))
    assert [board.grid for board in result.boards] == [GRID]
    assert "left out" in " ".join(result.warnings)


def test_a_thumb_over_the_board_makes_it_unsure():
    picture = pixels()
    cv2.line(picture, (200, 200), (420, 330), (215, 160, 135), 62)
    board = only_board(picture)
    assert not board.sure
    assert "r5c5" in [doubt.cell for doubt in board.doubts]


def test_a_clearly_printed_impossible_puzzle_stays_impossible():
    grid = ["3" + GRID[0][1:], *GRID[1:]]
    (board,) = akari.solve(pixels(grid)).boards
    assert (board.grid, board.status, board.corrections) == (grid, "none", [])


@pytest.mark.parametrize("kind", other_grids.GRIDS, ids=lambda kind: kind.__name__.strip("_"))
def test_another_puzzle_is_never_a_sure_board(kind):
    sheet = plain_sheet(["." * 9] * 9, 40)
    palette = Palette(WHITE, WHITE, BLACK, BLACK, [(BLACK, WHITE)])
    kind(other_grids.Setter(Dice(1), sheet, palette, "", BLACK))
    rule(sheet, Ruling(BLACK, 1))
    try:
        boards = akari.read(np.array(sheet.image)).boards
    except akari.NoBoardError as error:
        assert "corners" in str(error)
    else:
        assert not any(board.sure for board in boards)


def test_a_grid_that_looks_like_another_puzzle_is_a_board_only_if_it_is_proper(monkeypatch):
    monkeypatch.setattr(Grid, "kinds", np.array([0, 0.3, 0.7, 0, 0], np.float32))
    board = only_board(pixels())
    assert (board.grid, board.unsure) == (GRID, ["kind"])
    with pytest.raises(akari.NoBoardError, match="no puzzle of a known kind"):
        akari.read(pixels(["3" + GRID[0][1:], *GRID[1:]]))


def test_a_calendar_beside_the_board_is_passed_over():
    calendar = plain_sheet(["." * 7] * 9, 36)
    for day, (row, col) in enumerate(calendar.cells()):
        calendar.stamp(col + 0.5, row + 0.5, fonts.lettering("", str(day % 31 + 1), 13), BLACK)
    assert only_board(np.hstack([np.array(calendar.image), pixels()])).grid == GRID


@pytest.mark.parametrize("size", [None, (9, 9)])
def test_roughly_placed_corners_read_the_board(size):
    corners = [(40, 31), (356, 41), (365, 363), (32, 355)]
    assert only_board(pixels(), corners=corners, size=size).grid == GRID


@pytest.mark.parametrize("grid", [None, "1../..#"])
@pytest.mark.parametrize(("low", "high"), [(-9e5, 9e5), (5000, 6000)])
def test_corners_far_outside_the_picture_are_refused(grid, low, high):
    with pytest.raises(akari.UsageError, match="396 wide"):
        akari.read(pixels(), corners=[low, low, high, low, high, high, low, high], grid=grid)


def test_a_wrong_size_keeps_every_board_and_its_kind():
    boards = akari.read(np.hstack([pixels(), pixels()]), size="5x5").boards
    assert [(board.kind, len(board.grid), board.sure) for board in boards] == [
        ("akari", 5, False)
    ] * 2


@pytest.mark.parametrize(("rows", "cols"), [(4, 7), (12, 12), (30, 17)])
def test_cells_are_counted_between_corners_where_no_grid_is_found(rows, cols, monkeypatch):
    monkeypatch.setattr(detect, "refine", lambda *_: None)
    sheet = plain_sheet(random_position(Dice(1), rows, cols), 24)
    corners = sheet.mesh[[0, 0, -1, -1], [0, -1, -1, 0]]
    lattice = place_grid(Pyramid(np.array(sheet.image)), corners, None).lattice
    assert (lattice.rows, lattice.cols) == (rows, cols)


def test_small_cells_in_a_large_jpeg_are_decoded_again(tmp_path):
    page = Image.new("RGB", (4000, 3000), WHITE)
    page.paste(Image.fromarray(pixels(PLAYED, 24)), (1900, 700))
    page.save(tmp_path / "far.jpg", quality=90)
    board = only_board(tmp_path / "far.jpg")
    assert board.grid == PLAYED
    assert np.allclose(board.corners[0], (1924, 724), atol=3)


@pytest.mark.parametrize("shape", [(1, 1), (17, 3000), (3000, 17), (64, 64)])
def test_noise_of_any_shape_has_no_board(shape):
    with pytest.raises(akari.NoBoardError):
        akari.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8))


def test_debug_shows_each_stage(tmp_path):
    akari.read(pixels(), debug=tmp_path)
    assert {path.name[0] for path in tmp_path.rglob("*.png")} == set("1234")


@needs_tesseract
@pytest.mark.parametrize("name", ["black on white", "grey walls with dark digits"])
def test_tesseract_reads_the_clues_itself(name):
    sheet = plain_sheet(GRID, 48, STYLES[name])
    cells = sheet.cells("01234")
    opinion = tesseract.read_digits(Pyramid(np.array(sheet.image)), Lattice(sheet.mesh), cells)
    assert opinion.digits == {(row, col): GRID[row][col] for row, col in cells}
    assert only_board(np.array(sheet.image), ocr="tesseract").grid == GRID


def test_without_tesseract_only_asking_for_it_fails(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert only_board(pixels(), ocr="auto").grid == GRID
    with pytest.raises(akari.UsageError, match="builtin OCR"):
        akari.read(pixels(), ocr="tesseract")
