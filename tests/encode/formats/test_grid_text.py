import pytest
from hypothesis import given
from hypothesis import strategies as st

import akari
from akari.encode.board import SYMBOLS, Board
from akari.encode.formats import read_boards, write_board
from akari.encode.formats.decode import decode_text
from akari.errors import BadTextError, TooLargeError

CLEAN = "1...\n..#.\n"

boards = st.integers(1, 6).flatmap(
    lambda width: st.lists(st.text(SYMBOLS, min_size=width, max_size=width), min_size=1, max_size=6)
)


@given(st.lists(boards.map(tuple).map(Board), min_size=1, max_size=3))
def test_what_is_written_reads_back(written: list[Board]) -> None:
    assert read_boards("\n\n".join(map(write_board, written)), "text") == written


@given(st.text(SYMBOLS + " /\t\r\n5é", max_size=30) | st.text(max_size=10))
def test_any_text_gives_valid_boards_or_a_clean_error(text: str) -> None:
    try:
        read = read_boards(text)
    except BadTextError:
        return
    for board in read:
        assert {len(row) for row in board.rows} == {board.width} != {0}
        assert set("".join(board.rows)) <= set(SYMBOLS)


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        b"1...\r\n..#.\r\n",
        b"1...\r..#.",
        b"\n\n  1...  \n\t..#.\t\n \n\n",
        b"1 . . .\n. . # .",
        b"1.../..#.",
        "1\u2026\u00a0\n..#.".encode(),
        b"1...\r\n..#.\r\n\x1a",
    ],
)
def test_text_as_people_save_it_reads_like_clean_text(data: bytes) -> None:
    assert read_boards(decode_text(data) or "") == read_boards(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n...\n..\n", "Line 3 has 2 cells, but the row above has 3"),
        (".../.", "Row 2 has 1 cell,"),
        ("..\n.5", "Line 2 has '5'"),
        ("#. #\n#. #", "Line 1 has ' '"),
        (" \n", "blank"),
    ],
)
def test_a_bad_text_names_the_line_and_the_cause(text: str, cause: str) -> None:
    with pytest.raises(BadTextError, match=cause):
        read_boards(text)


@pytest.mark.parametrize("unit", [".", ".\n", "./", ". "])
def test_a_side_may_have_1000_cells_and_no_more(unit: str) -> None:
    (board,) = read_boards(unit * 1000)
    assert board.height * board.width == 1000
    with pytest.raises(TooLargeError, match="1000x1000"):
        read_boards(unit * 1001)


def test_binary_data_is_not_text() -> None:
    assert decode_text(bytes(range(256))) is None
    assert decode_text(bytes(100)) is None


@pytest.mark.parametrize(
    "text", [b"Akari\n-----\n1..\n..#\n", "美術館\n1..\n..#\n".encode("cp932")]
)
def test_an_underlined_or_shift_jis_title_is_passed_over(text):
    assert akari.read(text).boards[0].grid == ["1..", "..#"]


def test_a_mistyped_last_row_is_not_taken_for_a_remark():
    with pytest.raises(akari.BadTextError, match="Line 3"):
        akari.read("1..\n..#\nab.\n")


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Головоломка номер 1", "cp1251"),
        ("Фонари", "koi8-r"),
        ("点灯游戏 第一题", "gbk"),
        ("點燈遊戲", "big5"),
        ("미술관 퍼즐", "euc-kr"),
        ("美術館", "utf-16"),
        ("Akari 美術館", "utf-32-be"),
    ],
)
def test_a_title_in_any_encoding_is_passed_over(title, encoding):
    data = f"{title}\n1..\n..#\n".encode(encoding)
    assert akari.read(data).boards[0].grid == ["1..", "..#"]


def test_a_cell_that_was_saved_in_a_code_page_asks_for_unicode():
    with pytest.raises(BadTextError, match=r"Line 1 .* UTF-8"):
        akari.read("1\u2026\n..#.".encode("cp1252"))


TITLES = [
    *("--- Daily ---", "-- No 7 --", "***Daily***", "#### Easy", "__Daily__", "... Daily ..."),
    *("{Easy} No. 1", "{Level: easy}", '{"Easy"} one', "[1]", "(Easy) 7x7", "1. Easy", "#3 Hard"),
    *("-----\nDaily\n-----", "=== 1 ===", "## Book 2 ##"),
]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("puzzle", ["1..\n..#", "1,.,.\n.,.,#", "3x2:1dB"])
def test_a_puzzle_reads_the_same_under_any_title(title, puzzle):
    result = akari.read(f"{title}\n{puzzle}\n")
    assert ([board.grid for board in result.boards], result.warnings) == ([["1..", "..#"]], [])


@pytest.mark.parametrize("row", ["..ab..", "--ab--", "## x ##", "-- o --", "**oo**x", "##xxx#."])
def test_a_row_with_a_slip_is_never_taken_for_a_title(row):
    with pytest.raises(BadTextError):
        akari.read(f"{row}\n......\n#....1")
