"""Booklets: what they say, and that what they show reads back."""

import io
import json
import re
from xml.etree import ElementTree

import pikepdf
import pypdfium2
import pytest
from click.testing import CliRunner
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import akari
from akari.service.cli.commands import cli
from akari.vision.booklet import fonts

PUZZLE = "1../..#"


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range() for page in document]


def command(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def only_a_font_with_one_kanji(tmp_path, monkeypatch):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0)), pen.lineTo((500, 700)), pen.lineTo((900, 0)), pen.closePath()
    glyph, font = pen.glyph(), FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "lamp", "blank"])
    font.setupCharacterMap({ord("灯"): "lamp", ord("火"): "blank"})
    font.setupGlyf({".notdef": glyph, "lamp": glyph, "blank": TTGlyphPen(None).glyph()})
    font.setupHorizontalMetrics(dict.fromkeys(font.font.getGlyphOrder(), (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Lamp", "styleName": "Regular", "fullName": "Lamp"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "lamp.ttf")
    monkeypatch.setattr(fonts, "FONT_FOLDERS", [str(tmp_path)])
    return tmp_path / "lamp.ttf"


def test_a_hundred_puzzles_with_answers_are_small_and_read_back_whole():
    made = akari.generate("10x10", difficulty="easy", seed=1, count=100)
    puzzles = [board.grid for board in made.boards]
    answers = [akari.solve("/".join(grid)).boards[0].solution for grid in puzzles]

    pdf = akari.booklet(made, answers=True)

    assert len(pdf) < 1_000_000
    read = akari.read(pdf)
    assert [board.grid for board in read.boards] == puzzles + answers
    assert all(board.sure for board in read.boards) and read.complete


def test_it_has_a_title_rules_numbers_grades_and_answers_as_text():
    made = akari.generate("7x7", difficulty="medium", seed=1, count=3)

    pdf = akari.booklet(made, title="Свет {nb}", per_page=2, paper="letter", answers=True)

    first, second, back = texts(pdf)
    assert first.startswith("Свет {nb}") and "No bulb may shine" in first
    assert re.findall(r"(\d)\s+medium", first + second) == ["1", "2", "3"]
    assert back.startswith("Answers")
    assert [page.split()[-1] for page in (first, second, back)] == ["1", "2", "3"]
    with pikepdf.open(io.BytesIO(pdf)) as document:
        assert list(document.pages[0].mediabox) == [0, 0, 612, 792]
        assert not any("/XObject" in page.resources for page in document.pages)


def test_a_clean_misprint_among_good_puzzles_is_unsure_until_it_is_accepted():
    first, *good = ("/".join(b.grid) for b in akari.generate("7x7", seed=1, count=4).boards)
    misprint = re.sub("[0-3]", "4", first, count=1)

    result = akari.solve(akari.booklet(misprint, *good, per_page=4), repair=True)

    assert [board.status for board in result.boards] == ["none", "unique", "unique", "unique"]
    assert [board.unsure for board in result.boards] == [["improper"], [], [], []]
    assert result.boards[0].repairs and len(result.warnings) == 1
    assert akari.solve(result, accept=True).summary.endswith("Board 1 is broken as printed.")


def test_a_books_answers_do_not_come_out_as_more_puzzles():
    puzzles = akari.generate("7x7", seed=1, count=2)
    book = akari.read(akari.booklet(puzzles, answers=True))
    assert len(book.boards) == 4
    again = akari.read(akari.booklet(book))
    assert [board.grid for board in again.boards] == [board.grid for board in puzzles.boards]


def test_a_played_screenshot_is_printed_blank(samples):
    (board,) = akari.read(akari.booklet(samples / "half-played.png")).boards
    assert board.grid == re.sub("[*x]", ".", (samples / "half-played.txt").read_text()).split()


def test_a_chaos_construction_gets_its_own_rules_and_reads_back(samples):
    puzzle = akari.read(samples / "chaos.json")
    pdf = akari.booklet(puzzle)
    assert "Divide a grid" in texts(pdf)[0] and "black cell" not in texts(pdf)[0]
    assert akari.read(pdf).boards[0].puzzle == puzzle.boards[0].puzzle


def test_a_title_takes_its_letters_from_any_font_that_draws_them(only_a_font_with_one_kanji):
    assert texts(akari.booklet(PUZZLE, title="A灯"))[0].startswith("A灯")
    with pytest.raises(akari.UsageError, match=r"U\+706B"):
        akari.booklet(PUZZLE, title="灯火")


def test_a_font_may_be_named(only_a_font_with_one_kanji, monkeypatch):
    monkeypatch.setattr(fonts, "FONT_FOLDERS", [])
    assert "灯" in texts(akari.booklet(PUZZLE, title="灯", font=only_a_font_with_one_kanji))[0]


def test_an_svg_keeps_any_title_as_text():
    title = "<script>灯 & نور</script>"
    svg = ElementTree.fromstring(akari.booklet(PUZZLE, format="svg", title=title, answers=True))
    assert svg.findtext(".//{*}text") == title
    assert len(svg.findall("{*}g")) == len(svg.findall(".//{*}circle")) == 2


@pytest.mark.parametrize(
    ("looks", "words"),
    [
        ({"format": "png"}, ".pdf or an .svg"),
        ({"paper": "a0"}, "a4 or letter"),
        ({"per_page": 0}, "from 1 to"),
        ({"title": "a" * 999}, "Shorten it"),
        ({"title": "a\0"}, "not text"),
        ({"font": __file__}, "as a font"),
    ],
)
def test_a_bad_choice_is_explained(looks, words):
    with pytest.raises(akari.UsageError, match=words):
        akari.booklet(PUZZLE, **looks)


def test_a_board_that_no_page_can_show_is_refused():
    with pytest.raises(akari.TooLargeError):
        akari.booklet("/".join(["." * 101] * 2))


def test_print_flags_a_broken_puzzle_and_goes_on_past_a_bad_input(tmp_path):
    book = tmp_path / "book.pdf"
    done = command("print", tmp_path / "missing", PUZZLE, "3../..#", "-o", book)
    assert done.exit_code == 3 and "Puzzle 2 is printed with no grade: no solution" in done.stderr
    assert re.search(r"2\s+no solution", texts(book)[0])

    before = book.read_bytes()
    assert "never replaced" in command("print", book, "-o", book).stderr
    assert book.read_bytes() == before


def test_generate_saves_a_booklet_with_a_page_a_puzzle(tmp_path):
    book = tmp_path / "new.pdf"
    done = command("generate", "7x7", "--seed", 1, "--count", 2, "--json", "-o", book)
    grids = [json.loads(line)["boards"][0]["grid"] for line in done.stdout.splitlines()]
    assert "medium" in texts(book)[1]
    assert [board.grid for board in akari.read(book).boards] == grids
