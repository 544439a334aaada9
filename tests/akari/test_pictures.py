"""The pipeline on the sample pictures, and the options that place or correct a grid."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import akari
from akari.service.shell.exits import exit_of_result
from akari.vision.read import PageReader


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


def test_a_corrected_grid_of_another_size_is_not_sure(samples: Path) -> None:
    result = akari.read(samples / "screenshot.png", grid="1../..#")
    assert result.boards[0].unsure == ["edge"]
    assert "Your grid is 3x2" in result.warnings[-1]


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


@pytest.fixture(scope="module")
def book() -> bytes:
    """Three pages, with a board on each."""
    return akari.generate("6x6", seed=1, count=3).render("pdf")


def test_a_range_of_pages_numbers_its_boards_from_one(book: bytes) -> None:
    boards = akari.read(book, page="2-3").boards
    assert [(board.number, board.page) for board in boards] == [(1, 2), (2, 3)]
    assert akari.read(book, page="2-3", board=2).boards == boards[1:]
    with pytest.raises(akari.NotFoundError, match="no page 4"):
        akari.read(book, page="2-4")


def test_a_number_in_the_whole_file_works_with_its_own_page(book: bytes) -> None:
    (board,) = akari.read(book, page=2, board=2).boards
    assert (board.number, board.page) == (2, 2)
    with pytest.raises(akari.NotFoundError):
        akari.read(book, page=3, board=2)


def test_a_board_that_the_reader_missed_fails_a_check(
    samples: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def missing_one(reader, page, read=PageReader.read):
        return replace(read(reader, page), missed=["One more is too blurred."])

    monkeypatch.setattr(PageReader, "read", missing_one)
    result = akari.check(samples / "pencil.jpg")
    assert (result.boards[0].verdict, result.complete) == ("solved", False)
    assert "One more is too blurred." in result.warnings
    assert (exit_of_result("check", result), exit_of_result("solve", result)) == (1, 0)
