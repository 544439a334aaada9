"""The pipeline on the sample pictures, and the options that place or correct a grid."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import akari


def truth(picture: Path) -> list[list[str]]:
    return [block.split() for block in picture.with_suffix(".txt").read_text().split("\n\n")]


@pytest.mark.parametrize("name", ["photo.jpg", "screenshot.png", "half-played.png", "sheet.pdf"])
def test_a_sample_is_read_and_solved(samples: Path, name: str) -> None:
    boards = akari.solve(samples / name).boards
    assert [board.grid for board in boards] == truth(samples / name)
    assert {board.status for board in boards} == {"unique"}


def test_an_array_reads_like_its_file(samples: Path) -> None:
    path = samples / "screenshot.png"
    with Image.open(path) as picture:
        pixels = np.asarray(picture.convert("RGB"))
    assert [board.grid for board in akari.read(pixels).boards] == truth(path)


def test_the_last_board_of_a_sheet_can_be_chosen(samples: Path) -> None:
    grids = truth(samples / "sheet.pdf")
    (board,) = akari.read(samples / "sheet.pdf", board=len(grids)).boards
    assert board.grid == grids[-1]


def test_given_corners_and_size_read_the_same_board(samples: Path) -> None:
    path = samples / "screenshot.png"
    (found,) = akari.read(path).boards
    size = (len(found.grid[0]), len(found.grid))
    assert akari.read(path, corners=found.corners, size=size).boards[0].grid == found.grid


def test_a_corrected_grid_takes_the_place_of_the_reading(samples: Path) -> None:
    path = samples / "screenshot.png"
    (found,) = akari.read(path).boards
    corrected = ["4" + found.grid[0][1:], *found.grid[1:]]
    (board,) = akari.solve(path, grid=corrected).boards
    assert (board.grid, board.corners, board.status) == (corrected, found.corners, "none")


def test_a_corrected_grid_of_another_size_gets_a_warning(samples: Path) -> None:
    (warning,) = akari.read(samples / "screenshot.png", grid="1../..#").warnings
    assert "Your grid is 3x2" in warning


def test_a_blank_picture_has_no_board() -> None:
    with pytest.raises(akari.NoBoardError):
        akari.read(np.full((200, 300, 3), 255, np.uint8))


def test_corners_and_a_grid_are_drawn_without_any_reading() -> None:
    blank = np.full((200, 400, 3), 255, np.uint8)
    result = akari.solve(blank, corners="20,20,170,20,170,120,20,120", grid="1../..#")
    (board,) = result.boards
    assert (board.solution, board.sure, board.page) == (["1.*", "*.#"], True, 1)
    assert board.corners == [[20, 20], [170, 20], [170, 120], [20, 120]]
    drawn = np.asarray(Image.open(io.BytesIO(result.render())))
    assert drawn.shape == blank.shape
    assert (drawn[20:70, 120:170] != 255).any()
    assert (drawn[:, 250:] == 255).all()
    assert (np.asarray(Image.open(io.BytesIO(result.render(overlay=False)))) == 255).all()
