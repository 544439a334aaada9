import io
import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from akari.encode.board import Board
from akari.errors import NotFoundError, TooLargeError, UsageError
from akari.vision.draw import Drawing, glyphs, render
from akari.vision.lattice import Lattice, crossings

BOARD = Board(("..#.", ".1..", "...."))
SIDE = 48
FLAT = Lattice((crossings(3, 4) + 1) * SIDE)
ONE_BULB = Drawing(BOARD, FLAT, solution=frozenset({(0, 0)}))


def paper(level=255, shape=(5 * SIDE, 6 * SIDE)):
    return np.full((*shape, 3), level, np.uint8)


def drawn(source, *drawings):
    return np.asarray(Image.open(io.BytesIO(render(source, drawings, "png")))).astype(int)


def cell(pixels, row, col):
    """The inside of a cell of FLAT, clear of its edges."""
    return pixels[(row + 1) * SIDE :, (col + 1) * SIDE :][5 : SIDE - 5, 5 : SIDE - 5]


def grey(pixels):
    return pixels @ (0.299, 0.587, 0.114)


@pytest.mark.parametrize("level", [255, 130, 0])
def test_light_runs_from_a_bulb_to_the_next_wall_and_no_further(level):
    pixels = drawn(paper(level), ONE_BULB)
    cells = itertools.product(range(-1, 4), range(-1, 5))
    changed = {place for place in cells if (cell(pixels, *place) != level).any()}
    assert changed == {(0, 0), (0, 1), (1, 0), (2, 0)}
    red, _, blue = cell(pixels, 2, 0).mean(axis=(0, 1))
    assert red > blue + 20


def test_light_leaves_print_on_white_paper_black():
    source = paper()
    cell(source, 0, 1)[17:21, 17:21] = 0
    assert cell(drawn(source, ONE_BULB), 0, 1)[17:21, 17:21].max() == 0


@pytest.mark.parametrize("colour", [(255, 255, 255), (0, 0, 0), (255, 230, 60), (110, 110, 110)])
@pytest.mark.parametrize("side", [14, 48, 500])
def test_a_bulb_stands_out_in_greyscale_on_any_ground_at_any_size(colour, side):
    drawing = Drawing(Board((".",)), Lattice(crossings(1, 1) * side), solution=frozenset({(0, 0)}))
    assert np.ptp(grey(drawn(paper(colour, (side, side)), drawing))) > 130


def test_right_bulbs_stay_wrong_ones_are_struck_and_the_rest_are_added():
    played = BOARD.with_cells({(0, 0): "*", (2, 2): "*"})
    source = paper()
    for place in played.bulbs:
        cell(source, *place)[15:23, 15:23] = 0
    pixels = drawn(source, Drawing(played, FLAT, solution=frozenset({(0, 0), (1, 3)})))
    assert cell(pixels, 0, 0)[19, 19].tolist() == [0, 0, 0]
    assert tuple(cell(pixels, 2, 2)[19, 19]) == glyphs.RED
    assert grey(cell(pixels, 1, 3)).min() < 90 < grey(cell(pixels, 1, 2)).min()


@pytest.mark.parametrize("level", [255, 0])
def test_flags_differ_in_shape_and_leave_the_clue_clear(level):
    shapes = [np.zeros((5 * SIDE, 6 * SIDE), bool)]
    for flag in ("doubts", "conflict", "ambiguous"):
        pixels = drawn(paper(level), Drawing(BOARD, FLAT, **{flag: ((1, 1),)}))
        assert (cell(pixels, 1, 1)[13:25, 13:25] == level).all()
        shapes.append(np.abs(grey(pixels) - level) > 60)
    for one, other in itertools.combinations(shapes, 2):
        assert (one != other).sum() > 0.05 * SIDE**2


@pytest.mark.parametrize("turns", range(4))
def test_glyphs_follow_perspective_and_curl_across_a_large_picture(turns):
    points = Lattice.from_corners([(350, 80), (800, 150), (1150, 900), (40, 850)], 8, 8).points
    points[..., 1] -= 60 * np.sin(np.linspace(0, np.pi, 9)) ** 2
    lattice = Lattice(points).turned(turns)
    cells = [(0, 0), (1, 4), (4, 4), (7, 3), (6, 7)]
    board = Board(("." * 8,) * 8).with_cells(dict.fromkeys(cells, "*"))
    pixels = drawn(paper(255, (1000, 1200)), Drawing(board, lattice, solution=frozenset()))
    *_, found = cv2.connectedComponentsWithStats((pixels[..., 1] < 140).astype(np.uint8))
    assert len(found) == len(cells) + 1
    for place in cells:
        miss = np.linalg.norm(found[1:] + 0.5 - lattice.centres[place], axis=1).min()
        assert miss < 0.06 * min(lattice.cell_sides)


@pytest.mark.parametrize(("shift", "shows"), [(-60, True), (5000, False)])
def test_a_board_may_run_off_the_picture(shift, shows):
    drawing = replace(ONE_BULB, lattice=Lattice(FLAT.points + shift))
    assert (drawn(paper(), drawing) != 255).any() == shows


@pytest.mark.parametrize(("format", "name"), [("png", "PNG"), ("jpg", "JPEG"), ("webp", "WEBP")])
def test_the_overlay_is_upright_at_displayed_size_with_no_metadata(format, name):
    tags = Image.Exif()
    tags[0x0112] = 6
    tags.get_ifd(0x8825)[1] = "N"
    file = io.BytesIO()
    Image.new("RGB", (3200, 1700), "blue").save(file, "JPEG", exif=tags, comment="private")
    output = render(file.getvalue(), [ONE_BULB], format)
    image = Image.open(io.BytesIO(output))
    assert (image.format, image.size, dict(image.getexif())) == (name, (1700, 3200), {})
    assert b"private" not in output
    assert image.getpixel((900, 900))[2] > 240
    assert image.getpixel((72, 66))[0] > 200


def test_no_drawings_give_the_picture_and_the_callers_array_is_never_changed():
    source = paper((10, 120, 240))
    drawn(source, ONE_BULB)
    assert np.array_equal(drawn(source), paper((10, 120, 240)))


def test_a_clean_board_draws_each_symbol_differently():
    symbols = ".#01234?*x"
    pictures = {render(None, [Drawing(Board((symbol,)), None)], "png") for symbol in symbols}
    assert len(pictures) == len(symbols)


def test_several_clean_boards_share_a_sheet_without_touching():
    boards = [Board(("#" * cols,) * rows) for rows, cols in [(3, 3), (2, 7), (5, 2), (1, 1)]]
    ink = grey(drawn(None, *(Drawing(board, None) for board in boards))) < 200
    _, _, boxes, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    sizes = [(height // 120, width // 120) for _, _, width, height, _ in boxes[1:]]
    assert sizes == [(3, 3), (2, 7), (5, 2), (1, 1)]


def test_a_big_clean_board_has_smaller_cells():
    drawing = Drawing(Board(("..#1" * 50,) * 200), None, solution=frozenset({(0, 0)}))
    assert 2000 < Image.open(io.BytesIO(render(None, [drawing], "jpg"))).width < 4000


def test_what_cannot_be_drawn_gets_a_clear_error():
    with pytest.raises(UsageError, match="png, jpg, webp or pdf"):
        render(paper(), [], "svg")
    with pytest.raises(NotFoundError, match="only page 1"):
        render(paper(), [], "png", pages=[2])
    with pytest.raises(TooLargeError, match="16383"):
        render(paper(shape=(2, 17_000)), [], "webp")
    with pytest.raises(TooLargeError, match="as a PDF"):
        render(None, [Drawing(Board(("." * 1000,) * 1000), None)] * 2, "png")


def test_a_large_photo_is_drawn_on_as_a_small_one_is():
    drawing = replace(ONE_BULB, lattice=Lattice(FLAT.points * 5 + 501))
    small, large = (drawn(paper(200, shape), drawing) for shape in [(1700, 2000), (2500, 2500)])
    error = np.abs(large[:1700, :2000] - small)
    assert error[(small != 200).any(axis=2)].mean() < 1.5
    assert (large[1700:] == 200).all()
