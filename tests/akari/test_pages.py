"""One bad page of many is a warning."""

import io

import pikepdf
import pytest
from PIL import Image

import akari
from tests.vision.pdfs import pdf


@pytest.fixture(scope="module")
def grid(samples):
    return (samples / "screenshot.txt").read_text()


def test_a_page_that_is_too_large_is_named_and_the_rest_answered(grid):
    with (
        pikepdf.open(io.BytesIO(akari.read(f"{grid}\n\n{grid}").render("pdf"))) as book,
        pikepdf.open(io.BytesIO(pdf(content="/I Do", picture_side=20_000))) as huge,
    ):
        book.pages.insert(1, huge.pages[0])
        book.save(file := io.BytesIO())
    result = akari.solve(file.getvalue())
    assert [(each.page, each.status) for each in result.boards] == [(1, "unique"), (3, "unique")]
    assert result.warnings[0].startswith("On page 2: The picture is 20000x20000")
    assert not result.complete
    assert len(pikepdf.open(io.BytesIO(result.render("pdf"))).pages) == 3
    with pytest.raises(akari.TooLargeError, match="On page 2"):
        akari.solve(file.getvalue(), page=2)


def test_a_scan_that_is_cut_short_gives_the_pages_that_it_has(samples):
    page, file = Image.open(samples / "screenshot.png").convert("L"), io.BytesIO()
    page.save(file, "TIFF", save_all=True, append_images=[page])
    result = akari.solve(file.getvalue()[:-5000])
    assert [board.page for board in result.boards] == [1]
    assert result.warnings[0].startswith("On page 2: The TIFF is truncated")
    assert len(pikepdf.open(io.BytesIO(result.render("pdf"))).pages) == 2
