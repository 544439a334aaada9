import pytest

import akari
from akari.encode.board import Board
from akari.encode.formats.long_text import check_length
from akari.errors import TooLargeError
from akari.limits import MAX_FREE_TEXT_CHARACTERS, MAX_TEXT_LINES
from tests.encode.formats.foreign import FORMATS

BOARD = Board((".2..#", "#....", "..0.."))


def long(piece):
    return piece * (MAX_FREE_TEXT_CHARACTERS // len(piece) + 1)


@pytest.mark.parametrize("format", FORMATS)
def test_a_long_text_of_puzzles_passes(format):
    check_length(long(f"{{Easy}} 1\n{FORMATS[format][0](BOARD)}\n\n"))


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("2026-01-02 10:11:12 INFO GET /index.html 200\n", "does not start with grids"),
        ("12.75,8.5,97\n", "does not start with grids"),
        ('{"size": 9}\n', "JSON"),
        ("[\n 1,\n 2,\n", "JSON"),
    ],
)
def test_any_other_long_text_is_refused(piece, words):
    check_length(piece)
    with pytest.raises(TooLargeError, match=words):
        check_length(long(piece))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_too_many_lines_are_refused_before_any_is_read(end):
    check_length(f".{end}" * MAX_TEXT_LINES)
    with pytest.raises(TooLargeError, match="1,100,000 lines"):
        akari.solve(f"1.{end}{end}".encode() * (MAX_TEXT_LINES // 2 + 1))
