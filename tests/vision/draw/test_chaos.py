import io
import itertools
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import akari
from akari.encode.board import named_cell
from akari.encode.chaos.as_json import puzzle_to_dict
from akari.encode.chaos.edits import edited
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, border
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle, Solution
from akari.vision.draw import ChaosDrawing, render
from akari.vision.draw.chaos import INK_ON_DARK, INK_ON_LIGHT
from akari.vision.draw.glyphs import GREEN, RED
from akari.vision.lattice import Lattice, crossings

SIDE = 80
FLAT = Lattice((crossings(4, 4) + 1) * SIDE)
PUZZLE = Puzzle(4, (4,), givens={(3, 3): 1})
# Drawing judges nothing, so one light is enough.
FILLED = Solution(("4123", "1231", "2312", "3121"), ("AABB", "AABB", "CCDD", "CCDD"))


def drawn(puzzle=PUZZLE, level=255, **fields):
    paper = np.full((6 * SIDE, 6 * SIDE, 3), level, np.uint8)
    file = render(paper, [ChaosDrawing(puzzle, FLAT, **fields)], "png")
    return np.asarray(Image.open(io.BytesIO(file))).astype(int)


def at(pixels, row, col):
    """The pixel at a place given in cells from the centre of r1c1."""
    return pixels[round((row + 1.5) * SIDE), round((col + 1.5) * SIDE)]


def inside(pixels, row, col):
    return pixels[(row + 1) * SIDE :, (col + 1) * SIDE :][6 : SIDE - 6, 6 : SIDE - 6]


def inked(pixels, ink=INK_ON_LIGHT):
    return (np.abs(pixels - ink) < 30).all(axis=-1)


def lit(pixels):
    yellow = pixels[..., 0] - pixels[..., 2] > 40
    return {cell for cell in PUZZLE.cells if inside(yellow, *cell).any()}


def test_beams_stop_at_borders_and_only_a_king_shines_diagonally():
    assert lit(drawn(solution=FILLED)) == {(0, 0), (0, 1), (1, 0)}
    crowned = replace(PUZZLE, kings=frozenset({(0, 0)}))
    assert lit(drawn(crowned, solution=FILLED)) == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_borders_lie_between_regions_and_nowhere_else():
    ink = inked(drawn(solution=FILLED))
    for line, along in itertools.product(range(3), range(4)):
        assert at(ink, line + 0.5, along) == at(ink, along, line + 0.5) == (line == 1)


@pytest.mark.parametrize(("level", "ink"), [(255, INK_ON_LIGHT), (0, INK_ON_DARK)])
def test_every_cell_gets_a_digit_but_a_given_stays_as_printed(level, ink):
    pixels = drawn(level=level, solution=FILLED)
    empty = [cell for cell in PUZZLE.cells if not inside(inked(pixels, ink), *cell).any()]
    assert empty == [(3, 3)]
    assert (inside(pixels, 3, 3) == level).all()


@pytest.mark.parametrize(
    "names", [*itertools.combinations(DIRECTIONS, 1), ("N", "E"), ("E", "W"), ("NW", "E")]
)
def test_a_digit_keeps_off_the_arrows_of_a_picture(names):
    ink = inked(drawn(replace(PUZZLE, arrows={(2, 1): names}), solution=FILLED))
    assert inside(ink, 2, 1).any()
    for name, reach in itertools.product(names, np.linspace(0, 0.42, 20)):
        assert not at(ink, *np.add((2, 1), np.multiply(DIRECTIONS[name], reach)))


def test_an_unsolved_picture_gets_nothing_but_its_flags():
    pixels = drawn(doubts=[(0, 1)], mistakes=[(2, 2)])
    changed = [cell for cell in PUZZLE.cells if (inside(pixels, *cell) != 255).any()]
    assert changed == [(0, 1), (2, 2)]


def test_the_solution_leaves_a_right_digit_of_the_players_and_covers_a_wrong_one():
    pixels = drawn(level=200, solution=FILLED, progress=Progress({(2, 0): 2, (2, 1): 1}))
    assert (inside(pixels, 2, 0) == 200).all()
    assert inside(inked(pixels), 2, 1).any() and (at(pixels, 2, 1.3) == 255).all()


def on_paper(task, puzzle, progress=None):
    """The overlay of a task on a blank picture, for which the reading is given."""
    board = {"puzzle": puzzle, "progress": progress, "corners": FLAT.corners.tolist()}
    paper = np.full((6 * SIDE, 6 * SIDE, 3), 255, np.uint8)
    result = task(paper, reading=json.loads(json.dumps({"boards": [board]})))
    return result.boards[0], np.asarray(Image.open(io.BytesIO(result.render()))).astype(int)


def touched(pixels):
    return {cell for cell in PUZZLE.cells if (inside(pixels, *cell) != 255).any()}


ROWS = {  # Its regions are the rows 1234, 2143, 3412 and 4321.
    "size": 4,
    "lights": [4],
    "givens": {"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c1": 2, "r2c2": 1, "r3c1": 3, "r3c3": 1},
    "borders": [[f"r{r}c{c}", f"r{r + 1}c{c}"] for r in (1, 2) for c in (1, 2, 3, 4)]
    + [["r3c1", "r4c1"]],
}


def test_a_check_marks_a_wrong_digit_or_border_in_red_and_brackets_its_reason():
    board, pixels = on_paper(akari.check, ROWS, {"digits": ["...4", "....", "....", "...3"]})
    assert [mistake.kind for mistake in board.mistakes] == ["wrong-digit"]
    assert touched(pixels) == {(3, 3), *map(named_cell, board.mistakes[0].because)}
    assert [cell for cell in PUZZLE.cells if inside(inked(pixels, RED), *cell).any()] == [(3, 3)]
    _, pixels = on_paper(akari.check, ROWS, {"borders": [["r4c3", "r4c4"], ["r3c4", "r4c4"]]})
    assert at(inked(pixels, RED), 3, 2.5) and not at(inked(pixels, RED), 2.5, 3)


def test_a_hint_draws_its_one_step_and_its_reason():
    board, pixels = on_paper(akari.hint, ROWS)
    assert board.steps[0].digits == {"r1c4": 4}
    assert inside(inked(pixels, GREEN), 0, 3).any()
    assert touched(pixels) == {(0, col) for col in range(4)}


def test_the_cells_on_which_solutions_differ_are_marked():
    board, pixels = on_paper(akari.solve, {"size": 4, "givens": {"r1c1": 1}})
    assert board.status == "multiple"
    plain = drawn(Puzzle(4, (3, 4), {(0, 0): 1}), solution=Solution(**board.solution))
    marked = [cell for cell in PUZZLE.cells if inside(pixels != plain, *cell).any()]
    assert [f"r{row + 1}c{col + 1}" for row, col in marked] == board.ambiguous


def test_a_clean_board_draws_each_clue_differently():
    clues = [
        {},
        {"kings": frozenset({(1, 1)})},
        *({"givens": {(1, 1): digit}} for digit in range(1, 5)),
        *({"arrows": {(1, 1): (name,)}} for name in DIRECTIONS),
        *({"borders": frozenset({((1, 1), other)})} for other in [(0, 1), (1, 0), (1, 2), (2, 1)]),
    ]
    boards = {render(None, [ChaosDrawing(Puzzle(4, (4,), **clue), None)], "png") for clue in clues}
    assert len(boards) == len(clues)


def test_an_unsolved_clean_board_reads_back():
    puzzle = Puzzle(
        9,
        (7, 8, 9),
        givens={(digit - 1, 2 * digit % 9): digit for digit in range(1, 10)},
        kings=frozenset({(7, 7)}),
        arrows={(4, 1): ("N", "E"), **{(row, 5): (name,) for row, name in enumerate(DIRECTIONS)}},
        borders=frozenset({((1, 1), (1, 2)), ((6, 2), (7, 2))}),
    )
    (board,) = akari.read(render(None, [ChaosDrawing(puzzle, None)], "png")).boards
    assert board.puzzle == puzzle_to_dict(puzzle)


def test_what_was_set_is_painted_over_the_picture():
    seen = Position(PUZZLE, Progress({(0, 0): 2, (2, 2): 1}) | border((1, 0), (1, 1)))
    now = edited(edited(seen, (0, 0), "3+border-right"), (1, 0), "no-border-right")
    pixels = drawn(level=200, progress=now.progress, pictured=seen)
    assert inside(inked(pixels), 0, 0).any() and at(inked(pixels), 0, 0.5)
    assert (at(pixels, 1, 0.56) == 255).all() and (inside(pixels, 2, 2) == 200).all()


def test_the_solution_covers_a_digit_that_may_be_misread():
    pixels = drawn(level=200, solution=FILLED, progress=Progress({(2, 0): 2}), unclear=[(2, 0)])
    assert inside(inked(pixels), 2, 0).any()
