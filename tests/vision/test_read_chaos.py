"""Chaos Construction boards, on pictures that the project draws."""

import json

import numpy as np
import pytest

import akari
from akari.encode.board import named_cell
from akari.encode.chaos.chances import still_reads
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle
from akari.inputs import boards_in
from akari.options import Options
from akari.results.puzzles import chaos_of
from akari.source import Source
from training import scenes
from training.draw import fonts
from training.draw.chaos_board import paint_chaos
from training.draw.chaos_marks import marks_of
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.ruling import Ruling, rule
from training.plain import Plain, plain_sheet

PUZZLE = Puzzle(
    7,
    (6, 7),
    givens={(0, 3): 4, (2, 2): 6, (5, 1): 2, (6, 5): 7},
    kings=frozenset({(2, 2)}),
    arrows={
        (0, 0): ("E", "S"),
        (1, 5): ("W",),
        (3, 3): ("NW",),
        (4, 0): ("N",),
        (6, 2): ("N", "E"),
    },
    borders=frozenset({((1, 2), (1, 3)), ((4, 4), (5, 4))}),
)
WORK = Progress(
    {(row, col): (3 * row + col) % 7 + 1 for row in (1, 3, 6) for col in (0, 1, 3, 4, 6)},
    frozenset([*(((2, col), (3, col)) for col in range(4)), ((0, 4), (0, 5)), ((5, 2), (5, 3))]),
)


def drawn(puzzle=PUZZLE, seed=1, work=None, by_hand=False):
    sheet = plain_sheet(["." * puzzle.size] * puzzle.size, 52)
    sheet.paper = by_hand or not work
    writer = Writer(Dice(seed), "paths") if by_hand else None
    paint_chaos(Dice(seed), sheet, marks_of(puzzle, work), writer)
    return np.array(sheet.image)


def found_in(pixels, **options):
    """The board as read, before any puzzle is solved."""
    (board,) = boards_in(Source("picture", pixels), Options(**options)).boards
    return chaos_of(board), board


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_kind_is_detected_and_every_clue_read(seed):
    assert found_in(drawn(seed=seed))[0].puzzle == PUZZLE


@pytest.mark.parametrize("roll", [8, 95, 180])
def test_a_photo_is_stood_upright_by_its_digits(roll):
    photo = scenes.lay_on_desk(Dice(1), drawn(), scenes.Pose(15, roll), (800, 800))
    assert found_in(photo)[0].puzzle == PUZZLE


@pytest.mark.parametrize(("by_hand", "least"), [(False, 7), (True, 5)])
def test_the_players_work_is_read_apart_from_the_print_and_is_never_wrong_and_sure(by_hand, least):
    """The pens are random, and a black one's borders can look just like the print."""
    right = 0
    for seed in range(10):
        pixels = drawn(seed=seed, work=WORK, by_hand=by_hand)
        if by_hand:
            pixels = scenes.lay_on_desk(Dice(seed), pixels, scenes.Pose(12, 5), (800, 800))
        found, board = found_in(pixels)
        is_right = (found.puzzle, found.progress) == (PUZZLE, WORK)
        assert is_right or board.doubts or not board.sure
        assert all(still_reads(found, named_cell(d.cell), d.chances) for d in board.doubts)
        right += is_right
    assert right >= least


@pytest.mark.parametrize("place", [(0.3, 0.28), (0.5, 0.5), (0.68, 0.72)])
def test_pencilled_candidates_are_nothing_wherever_they_stand(place):
    sheet, writer = plain_sheet(["." * 7] * 7, 52), Writer(Dice(3), "paths")
    paint_chaos(Dice(1), sheet, marks_of(PUZZLE))
    digits = {(2, col): col + 1 for col in (0, 1, 4, 5, 6)}
    for (row, col), digit in digits.items():
        sheet.stamp(col + 0.5, row + 0.5, writer.mask(digit, 38, 2.5), (70, 70, 70))
    for row, col in [(1, 0), (1, 1), (3, 1), (3, 5), (4, 2), (4, 6), (5, 3), (5, 5)]:
        for aside, digit in ((-0.13, row + 1), (0.13, col + 3)):
            x, y = col + place[0] + aside, row + place[1]
            sheet.stamp(x, y, writer.mask(digit, 19, 2), (70, 70, 70))
    found, _ = found_in(np.array(sheet.image))
    assert (found.puzzle, found.progress.digits) == (PUZZLE, digits)


def test_a_picture_of_work_is_checked_and_its_slip_is_read_as_written(samples):
    puzzle = akari.read(samples / "chaos.json").boards[0].puzzle
    work = {"digits": ["25.......", *["." * 9] * 8], "borders": [["r1c3", "r1c4"]]}
    picture = akari.read(json.dumps({"puzzle": puzzle, "progress": work})).render()
    (board,) = akari.check(picture).boards
    assert (board.puzzle, board.progress) == (puzzle, work)
    assert [(m.kind, m.cells) for m in board.mistakes] == [
        ("wrong-digit", ["r1c1"]),
        ("wrong-digit", ["r1c2"]),
    ]


def test_a_lone_eight_is_the_king_and_the_result_says_so():
    arrows = {(row, 2 * row % 9): (name,) for row, name in enumerate(DIRECTIONS)}
    found, board = found_in(drawn(Puzzle(9, (7, 8, 9), {(4, 4): 8}, arrows=arrows)))
    assert (found.puzzle.kings, found.puzzle.arrows) == ({(4, 4)}, arrows)
    assert "king" in board._notes[0].message


def test_the_lights_can_be_given():
    assert found_in(drawn(), lights=(5, 6, 7))[0].puzzle.lights == (5, 6, 7)


def test_a_board_of_thin_dashes_is_found():
    sheet = plain_sheet(["." * 7] * 7, 56, Plain(line=(255, 255, 255), frame_width=0))
    rule(sheet, Ruling((0, 0, 0), 1, "dashed", dashes=7))
    assert found_in(np.array(sheet.image), kind="chaos")[0].puzzle.size == 7


def test_a_sudoku_is_no_board_and_not_sure_even_when_called_one():
    sheet, dice = plain_sheet(["." * 9] * 9, 48), Dice(1)
    rule(sheet, Ruling((0, 0, 0), 1.5, heavy_every=3))
    for row, col in dice.sample(sheet.cells(), 28):
        digit = fonts.lettering("", str(dice.randint(1, 9)), 26)
        sheet.stamp(col + 0.5, row + 0.5, digit, (0, 0, 0))
    with pytest.raises(akari.NoBoardError):
        found_in(np.array(sheet.image))
    assert not found_in(np.array(sheet.image), kind="chaos")[1].sure
