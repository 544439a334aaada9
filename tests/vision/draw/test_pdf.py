"""Drawings in PDFs, as pdfium and poppler show them."""

import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import akari
from akari.encode.board import Board
from akari.errors import DamagedError
from akari.vision.draw import Drawing, glyphs, render
from akari.vision.load.document import load_pages
from tests.vision.pdfs import on_the_blue_square, pdf

GRID = ["." * 10, "..1....#..", "." * 10, "#...2....0", *["." * 10, ".#.....#.."] * 3]
BLUE = (0, 0, 255)


def in_pdfium(data):
    return next(load_pages(data)).pixels


def in_poppler(data):
    command = ["pdftoppm", "-r", "144", "-cropbox", "-png", "-singlefile", "-"]
    done = subprocess.run(command, input=data, capture_output=True, check=True)
    return np.asarray(Image.open(io.BytesIO(done.stdout)).convert("RGB"))


needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
each_viewer = pytest.mark.parametrize(
    "show", [in_pdfium, pytest.param(in_poppler, marks=needs_poppler)]
)


def colour_at(pixels, drawing, cell):
    x, y = (2 * drawing.lattice.centres[cell]).round().astype(int)
    return tuple(pixels[y, x])


def struck(data):
    """A drawing with a red cross in the blue square's top right quarter."""
    drawing = on_the_blue_square(next(load_pages(pdf())))
    drawing = replace(drawing, board=Board(("#*", "#.")), solution=frozenset())
    return drawing, render(data, [drawing], "pdf")


@each_viewer
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_bulb_stands_as_in_the_png_on_a_turned_and_cropped_page(show, rotation):
    data = pdf(entries=f"/Rotate {rotation} /CropBox [40 70 440 570]")
    drawings = [on_the_blue_square(next(load_pages(data)))]
    after, picture = show(render(data, drawings, "pdf")), in_pdfium(render(data, drawings, "png"))
    glass, wanted = ((p[..., 0] > 230) & (p[..., 2] < 200) for p in (after, picture))
    assert glass.sum() > 2000
    assert np.argwhere(glass).mean(0) == pytest.approx(np.argwhere(wanted).mean(0), abs=4)
    assert colour_at(after, drawings[0], (1, 0)) == BLUE != colour_at(after, drawings[0], (1, 1))


@each_viewer
def test_a_page_that_leaves_its_state_open_does_not_move_the_drawing(show):
    drawing, output = struck(pdf(content="3 0 0 3 0 0 cm q [1] 0 d q"))
    assert colour_at(show(output), drawing, (0, 1)) == pytest.approx(glyphs.RED, abs=2)


@each_viewer
def test_signs_lie_above_the_users_ink(show):
    ink = "/Subtype /Ink /F 4 /C [0 0 0] /BS << /W 40 >> /InkList [[170 290 210 290]]"
    data = pdf(entries=f"/Annots [<< {ink} /Rect [150 260 230 320] >>]")
    drawing, output = struck(data)
    assert colour_at(show(data), drawing, (0, 1)) == (0, 0, 0)
    assert colour_at(show(output), drawing, (0, 1)) == pytest.approx(glyphs.RED, abs=2)


@each_viewer
@pytest.mark.parametrize("kind", ["textfield", "checkbox"])
def test_a_form_stays_a_form_and_signs_show_on_its_fields(show, kind):
    form = Canvas(file := io.BytesIO(), pagesize=(500, 600))
    filled = {
        "textfield": {"value": "O", "width": 60, "height": 60},
        "checkbox": {"checked": True, "size": 60},
    }
    getattr(form.acroForm, kind)(name="r1c2", x=160, y=260, **filled[kind])
    form.showPage()
    form.save()
    drawing, output = struck(file.getvalue())
    before, after = show(file.getvalue()), show(output)
    assert colour_at(after, drawing, (0, 1)) == pytest.approx(glyphs.RED, abs=2)
    assert tuple(after[620, 330]) == tuple(before[620, 330]) != (255, 255, 255)
    with pikepdf.open(io.BytesIO(output)) as kept:
        assert [(each.T, str(each.V)) for each in kept.Root.AcroForm.Fields] in (
            [("r1c2", "O")],
            [("r1c2", "/Yes")],
        )


@each_viewer
def test_a_hidden_layer_stays_hidden(show):
    with pikepdf.open(io.BytesIO(pdf(content="/OC /Key BDC 0 0 500 600 re f EMC"))) as layered:
        key = layered.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name="Answers"))
        layered.Root.OCProperties = {"/OCGs": [key], "/D": {"/OFF": [key]}}
        layered.pages[0].Resources.Properties = {"/Key": key}
        layered.save(file := io.BytesIO())
    assert show(struck(file.getvalue())[1])[:400].min() == 255


def test_all_pages_their_text_and_the_title_stay_but_not_the_author():
    data = pdf(pages=3)
    before = list(load_pages(data))
    output = render(data, [on_the_blue_square(before[1])], "pdf")
    pairs = zip(before, load_pages(output), strict=True)
    assert [np.array_equal(a.pixels, b.pixels) for a, b in pairs] == [True, False, True]
    with pdfium.PdfDocument(output) as document:
        assert document[1].get_textpage().get_text_range() == "Puzzle one"
        assert document.get_metadata_dict(skip_empty=True) == {"Title": "My puzzles"}


def test_a_lost_page_does_not_move_the_drawing_to_another():
    data = pdf(pages=4).replace(b"7 0 R", b"99 0 R")
    drawing = on_the_blue_square(next(load_pages(data, only=3)))
    with pdfium.PdfDocument(render(data, [drawing], "pdf")) as output:
        third, fourth = (len(list(output[len(output) - back].get_objects())) for back in (2, 1))
    assert third > fourth == 2


@pytest.mark.parametrize("junk", [b"3 0 R", b"null"])
def test_where_the_pages_cannot_be_told_apart_nothing_is_drawn(junk):
    with pytest.raises(DamagedError, match="too damaged to draw on"):
        struck(pdf(pages=4).replace(b"7 0 R", junk))


def test_a_pdf_with_only_an_owners_password_keeps_it():
    with pikepdf.open(io.BytesIO(pdf())) as plain:
        plain.save(file := io.BytesIO(), encryption=pikepdf.Encryption(owner="secret", user=""))
    drawing, output = struck(file.getvalue())
    assert colour_at(in_pdfium(output), drawing, (0, 1)) == glyphs.RED
    assert pikepdf.open(io.BytesIO(output)).is_encrypted


def test_a_printed_board_reads_back_and_its_answer_adds_a_few_kilobytes():
    blank = akari.read("\n".join(GRID)).render("pdf")
    result = akari.solve(blank)
    assert result.boards[0].grid == GRID
    assert 1000 < len(result.render("pdf")) - len(blank) < 10_000


def test_a_pdf_as_png_is_the_chosen_page_or_the_first_with_a_board():
    data = pdf(pages=3)
    drawings = [on_the_blue_square(next(load_pages(data, only=2)))]
    first, second = (render(data, drawings, "png", [page]) for page in (1, 2))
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
