"""What a link says of itself, and links that cannot be read."""

import json

import pytest

from akari.encode.board import Board
from akari.encode.formats import read_text
from akari.errors import BadTextError
from tests.encode.formats.foreign import penpa_lines, penpa_link

BOARD = Board((".2..#", "#....", "..0.."))


STANDARD = (
    "Place light bulbs in some white cells so that every white cell is illuminated. A bulb lights "
    "its row and column until blocked by a black cell. No two bulbs may shine on each other. "
    "Clues indicate exactly how many bulbs are orthogonally (not diagonally) adjacent."
)


def titled(title="", rules="", tags=(), source="", board=BOARD):
    header, *rest = penpa_lines(board)
    header += f",0,0,0,0,Title: {title},Author: ,{source},{rules.replace(',', '%2C')},OFF,false"
    return penpa_link([header, *rest, *[""] * 11, json.dumps(tags)])


def claim_of(text):
    return read_text(text).claims.get(0)


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        *((titled(title), title) for title in ("Heteromino", "Knight Akari", "Akari (hex)")),
        (titled("シャカシャカ 3"), "シャカシャカ"),
        (titled("Sunday", "Standard Shakashaka rules."), 'title "Sunday" and the rules "Standard'),
        (titled("Akari", "Normal rules apply. Bulbs also shine diagonally."), "diagonally"),
        (titled("", f"{STANDARD} Each row has exactly two bulbs.", ["akari"]), "Place light"),
        (titled(tags=["tren"]), 'tag "tren"'),
        (titled(tags=["akari", "variant"]), "variant"),
        ("https://puzz.link/p?akari/v:/2/1/h", "variant flag 'v:'"),
        ("http://www.kanpen.net/bijutsukan.html?pzpr=/v:odd/2/1/h", "v:odd"),
        ("v:odd\npzprv3\nlightup\n1\n2\n- #", "v:odd"),
    ],
    ids=lambda value: value[:24],
)
def test_other_rules_are_a_firm_claim_that_quotes_the_link(text, evidence):
    assert claim_of(text).is_firm
    assert evidence in claim_of(text).evidence


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        *((name, "") for name in ("Sunday stroll", "My first Akari", "Double trouble", "Current")),
        ("Akari", "Standard Akari rules apply. Have fun!"),
        ("美術館", "白マスに照明を配置します"),
    ],
)
def test_a_mere_name_or_a_greeting_is_a_weak_claim(title, rules):
    assert not claim_of(titled(title, rules)).is_firm


@pytest.mark.parametrize("title", ["", "Akari", "Daily Light Up #12 (hard) 10x10", "Sunday stroll"])
@pytest.mark.parametrize("rules", ["Standard Akari rules apply.", STANDARD])
def test_the_standard_rules_are_no_claim(title, rules):
    parsed = read_text(titled(title, rules))
    assert (parsed.boards, parsed.warnings, parsed.claims) == ([BOARD], [], {})


def test_a_claim_belongs_to_its_own_board():
    assert list(read_text("akari/2/1/h\nakari/v:/2/1/h\n2x2:d").claims) == [1]
    assert list(read_text("pzprv3/akari/1/1/./v:/pzprv3/akari/1/1/.").claims) == [1]


def test_rules_are_quoted_as_short_plain_text():
    rules = "Bulbs shine diagonally, too.%2DA \x1b[2J clue %2F a knight's move."
    evidence = claim_of(titled("Akari", rules, source="a,b")).evidence
    assert '"Bulbs shine diagonally, too. A [2J clue = a knight\'s move."' in evidence
    assert len(claim_of(titled(rules="word " * 10_000)).evidence) < 500


def test_a_drawing_without_clues_gets_a_warning():
    parsed = read_text(titled(board=Board(("#..", "..#"))))
    assert "no clues" in parsed.warnings[0]
    assert not parsed.claims[0].is_firm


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
