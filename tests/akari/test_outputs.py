"""Outputs give away nothing, and destroy nothing."""

import re

import pypdfium2
import pytest

import akari

PUZZLES = [
    "..1..../.....#./2..#.../..#.0../...#..1/.#...../....#..",
    "2..../...#./.#.../....1/..#..",
]


@pytest.fixture(scope="module")
def book():
    return akari.booklet(*PUZZLES, per_page=1, answers=True)


def page_numbers(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    return [re.findall(r"Akari\s+(\d)", text)[-1] for text in texts]


@pytest.mark.parametrize(
    ("task", "part", "kept"),
    [
        (akari.hint, {"page": 1}, ["1"]),
        (akari.check, {"board": 2}, ["2"]),
        (akari.solve, {"page": "1-2"}, ["1", "2"]),
        (akari.read, {}, ["1", "2", "3"]),
    ],
)
def test_a_pdf_holds_only_the_pages_that_were_asked_for(book, task, part, kept):
    result = task(book, **part)
    assert page_numbers(result.render("pdf")) == kept
    assert page_numbers(akari.hint(result).render("pdf")) == kept


def test_no_debug_picture_is_written_over_an_input(tmp_path, run_akari):
    picture = akari.read(PUZZLES[0]).render("png")
    akari.read(picture, debug=tmp_path / "1-first")
    before = {path: path.read_bytes() for path in (tmp_path / "1-first").iterdir()}
    assert len(before) == 4
    for path in before:
        with pytest.raises(akari.UsageError, match="is an input"):
            akari.read(path, debug=path.parent)
    (tmp_path / "first.png").write_bytes(akari.read(PUZZLES[1]).render("png"))
    assert run_akari("read", "first.png", "1-first/1-page.png", "--debug", ".").returncode == 2
    assert run_akari("batch", "1-first", "-o", "out", "--debug", ".").returncode == 2
    assert before == {path: path.read_bytes() for path in before}
