"""What a link says of itself, and links that cannot be read."""

import pytest

from akari.encode.board import Board
from akari.encode.formats import read_text
from akari.errors import BadTextError
from tests.encode.formats.foreign import penpa_lines, penpa_link

BOARD = Board((".2..#", "#....", "..0.."))


def penpa_warnings(title="", rules="", source="", board=BOARD):
    header, *rest = penpa_lines(board)
    header += f",0,0,0,0,Title: {title},Author: ,{source},{rules},OFF,false"
    parsed = read_text(penpa_link([header, *rest]))
    assert parsed.boards == [board]
    return " ".join(parsed.warnings)


@pytest.mark.parametrize("title", ["Heteromino", "Knight Akari", "Akari (hex)", "シャカシャカ"])
def test_a_title_that_names_something_else_is_quoted(title):
    assert f'the title "{title}"' in penpa_warnings(title)


@pytest.mark.parametrize("title", ["", "Akari", "Daily Light Up #12 (hard) 10x10", "美術館"])
def test_a_plain_akari_gets_no_warning(title):
    assert penpa_warnings(title, "Standard Akari rules apply.") == ""


def test_rules_are_quoted_as_short_plain_text():
    rules = "Bulbs shine diagonally%2C too.%2DA \x1b[2J clue %2F a knight's move."
    warning = penpa_warnings("Akari", rules, source="a,b")
    assert '"Bulbs shine diagonally, too. A [2J clue = a knight\'s move."' in warning
    assert len(penpa_warnings(rules="word " * 10_000)) < 500


def test_a_drawing_without_clues_gets_a_warning():
    assert "no clues" in penpa_warnings(board=Board(("#..", "..#")))


@pytest.mark.parametrize("around", ["{}", "Try this one: {} (fun)"])
@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("https://sudokupad.app/abc123", "SudokuPad.*screenshot"),
        ("https://beta.sudokupad.app/penpa7VRbb?setting-nogrid=1", "SudokuPad"),
        ("https://app.crackingthecryptic.com/sudoku/abc", "SudokuPad"),
        ("https://www.f-puzzles.com/?load=N4Ig", "f-puzzles.*screenshot"),
        ("tinyurl.com/2abcdefg", "shortened.*long address"),
    ],
)
def test_a_link_to_another_site_gets_the_true_reason(link, reason, around):
    with pytest.raises(BadTextError, match=reason):
        read_text(around.format(link))


def test_such_a_link_above_a_grid_is_only_a_title():
    assert read_text("From https://tinyurl.com/abc\n1..\n..#").boards == [Board(("1..", "..#"))]
    with pytest.raises(BadTextError, match="Line 3"):
        read_text("From https://tinyurl.com/abc\n1..\n..")


def test_kanpen_takes_the_end_of_a_puzz_link():
    parsed = read_text("http://www.kanpen.net/bijutsukan.html?pzpr=/4/2/g6.cg")
    assert (parsed.format, parsed.boards) == ("kanpen-url", [Board((".1.#", "2..."))])
