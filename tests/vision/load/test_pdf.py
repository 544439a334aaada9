import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from akari.encode.board import Board
from akari.errors import DamagedError, NotFoundError, TooLargeError
from akari.vision.draw import Drawing, render
from akari.vision.lattice import Lattice
from akari.vision.load.document import load_pages

# The blue square's scaling is never undone, as happens in real files.
CONTENT = "BT /F 12 Tf 100 400 Td (Puzzle one) Tj ET 2 0 0 2 0 0 cm 0 0 1 rg 50 100 60 60 re f"
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"


def pdf(pages=1, box="0 0 500 600", entries="", content=CONTENT, trailer="", picture_side=1):
    kids = " ".join(f"{6 + index} 0 R" for index in range(pages))
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    resources = f"/Resources << /Font << /F {font} >> /XObject << /I 5 0 R >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {pages} /Kids [{kids}] /MediaBox [{box}] >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        "<< /Author (Private name) >>",
        f"<< /Subtype /Image /Width {picture_side} /Height {picture_side} /BitsPerComponent 8 "
        "/ColorSpace /DeviceGray /Length 1 >>\nstream\n0\nendstream",
        *[f"<< /Type /Page /Parent 2 0 R /Contents 3 0 R {resources} {entries} >>"] * pages,
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R /Info 4 0 R {trailer} >>\n%%EOF".encode()


def on_the_blue_square(page):
    """A 2x2 board that lies on the square, with a bulb in its top right cell."""
    ys, xs = np.nonzero((page.pixels == (0, 0, 255)).all(axis=2))
    left, top, right, bottom = np.array([xs.min(), ys.min(), xs.max(), ys.max()]) * page.scale
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    lattice = Lattice.from_corners(corners, 2, 2)
    return Drawing(Board(("#.", "#.")), lattice, page.number, frozenset({(0, 1)}))


def test_displayed_units_are_points_from_the_top_left():
    [page] = load_pages(pdf())
    assert page.pixels.shape == (1200, 1000, 3)
    for version in (page, page.sharper()):
        assert on_the_blue_square(version).lattice.corners[0] == pytest.approx((100, 280), abs=1)
    assert page.sharper().scale == page.scale / 2


def test_pages_come_one_at_a_time_or_by_number():
    data = pdf(pages=500)
    assert next(load_pages(data)).number == 1
    assert [page.number for page in load_pages(data, only=500)] == [500]
    with pytest.raises(NotFoundError, match="pages 1 to 500"):
        next(load_pages(data, only=0))


def test_a_poster_is_rendered_at_a_bounded_size():
    [page] = load_pages(pdf(box="0 0 14400 14400"))
    assert len(page.pixels) < 2500
    assert len(page.pixels) * page.scale == pytest.approx(14400, rel=0.001)


@pytest.mark.parametrize(
    ("data", "error", "words"),
    [
        (pdf(pages=501), TooLargeError, "500 pages"),
        (pdf(content="/I Do", picture_side=20_000), TooLargeError, "20000x20000"),
        (pdf(trailer=LOCK), DamagedError, "encrypted"),
        (pdf()[:200], DamagedError, "truncated"),
    ],
    ids=["long", "huge picture", "locked", "cut"],
)
def test_a_pdf_that_cannot_be_read_names_the_cause(data, error, words):
    with pytest.raises(error, match=words):
        next(load_pages(data))


def test_threads_may_load_pdfs_at_once():
    data = pdf(pages=2)
    expected = [page.pixels.sum() for page in load_pages(data)]
    with ThreadPoolExecutor(4) as pool:
        sums = pool.map(lambda _: [page.pixels.sum() for page in load_pages(data)], range(8))
        assert list(sums) == [expected] * 8


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_pdf_overlay_looks_like_the_png_on_a_turned_and_cropped_page(rotation):
    data = pdf(entries=f"/Rotate {rotation} /CropBox [40 70 440 570]")
    [before] = load_pages(data)
    drawings = [on_the_blue_square(before)]
    [after] = load_pages(render(data, drawings, "pdf"))
    [picture] = load_pages(render(data, drawings, "png"))
    drawn = (picture.pixels != before.pixels).any(axis=2)
    error = np.abs(after.pixels.astype(int) - picture.pixels)
    assert drawn.sum() > 20_000
    assert error[drawn].mean() < 6
    assert error[~drawn].mean() < 0.1


def test_the_overlay_keeps_all_pages_and_their_text_but_no_metadata():
    data = pdf(pages=3)
    before = list(load_pages(data))
    output = render(data, [on_the_blue_square(before[1])], "pdf")
    pairs = zip(before, load_pages(output), strict=True)
    assert [np.array_equal(a.pixels, b.pixels) for a, b in pairs] == [True, False, True]
    with pdfium.PdfDocument(output) as document:
        assert document[1].get_textpage().get_text_range() == "Puzzle one"
    assert b"Private name" not in output


def test_a_pdf_as_png_is_the_chosen_page_or_the_first_with_a_board():
    data = pdf(pages=3)
    drawings = [on_the_blue_square(next(load_pages(data, only=2)))]
    first, second = (render(data, drawings, "png", page) for page in (1, 2))
    assert render(data, drawings, "png") == second != first == render(data, [], "png")


def test_clean_boards_get_a_page_each():
    boards = [Board(("#1", "..")), Board(("." * 40 + "#",) * 9)]
    pages = list(load_pages(render(None, [Drawing(board, None) for board in boards], "pdf")))
    assert len(pages) == 2
    for page in pages:
        assert page.pixels[60:-60, 60:-60].min() < 50
        assert page.pixels[:, :60].min() == page.pixels[:, -60:].min() == 255


def test_a_tiff_as_pdf_keeps_every_page_and_its_shape():
    file = io.BytesIO()
    wide, tall = Image.new("RGB", (80, 40), "red"), Image.new("RGB", (40, 80), "blue")
    wide.save(file, "TIFF", save_all=True, append_images=[tall])
    pages = [page.pixels for page in load_pages(render(file.getvalue(), [], "pdf"))]
    assert [round(len(page) / page.shape[1], 1) for page in pages] == [0.5, 2]
    assert [page[9, 9].argmax() for page in pages] == [0, 2]
