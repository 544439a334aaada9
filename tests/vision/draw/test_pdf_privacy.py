"""A PDF that is passed on gives nothing away."""

import io

import numpy as np
import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from akari.vision.draw import render
from akari.vision.load.document import load_pages
from tests.vision.pdfs import field, on_the_blue_square, pdf

SECRET = b"SECRET"


def everything_in(data):
    """Every object, with streams unpacked."""
    with pikepdf.open(io.BytesIO(data)) as document:
        document.save(file := io.BytesIO(), qdf=True)
        streams = [each for each in document.objects if isinstance(each, pikepdf.Stream)]
        packed = [each for each in streams if "DCT" not in repr(each.get(Name.Filter))]
        return data + file.getvalue() + b"".join(each.read_bytes() for each in packed)


def written(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def book_with_answers():
    """Page 2 is secret, and page 1 is tied to it in each way that PDF has."""
    book = pikepdf.open(io.BytesIO(pdf(pages=2, entries=field("mine"))))
    first, second = (page.obj for page in book.pages)
    shared = book.make_indirect(first.Resources)

    def form(content):
        box = [0, 0, 500, 600]
        return book.make_stream(content, Subtype=Name.Form, BBox=box, Resources=shared)

    secret = b"BT /F 9 Tf (SECRET) Tj ET"
    shared.XObject = {"/Answer": form(secret), "/Lo go": form(b"/In Do")}
    shared.XObject.In = form(b"1 0 0 rg 0 0 9 9 re f")
    shared.Pattern = {"/Tile": form(secret)}
    shared.Properties = {"/Said": {"/ActualText": "SECRET"}}
    first.Resources = second.Resources = book.Root.Pages.Resources = shared
    first.Contents = book.make_stream(b"/Lo#20go Do " + first.Contents.read_bytes())
    second.Contents = book.make_stream(b"/Answer Do " + secret)
    mine, theirs = (book.make_indirect(page.Annots[0]) for page in (first, second))
    theirs.V, mine.AP = "SECRET", {"/N": form(b"")}
    mine.Parent = theirs.Parent = book.make_indirect(Dictionary(T="cells", Kids=[mine, theirs]))
    link = Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9], Dest=[second, Name.Fit])
    first.Annots, second.Annots = [mine, link], [theirs]
    book.Root.AcroForm = Dictionary(Fields=[mine.Parent], DR=shared, XFA=book.make_stream(SECRET))
    book.Root.StructTreeRoot = Dictionary(K=Dictionary(Pg=second, Alt="SECRET"))
    book.attachments["answers.txt"] = SECRET
    with book.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem("SECRET", 1))
    return written(book)


def test_chosen_pages_come_with_nothing_of_the_others():
    book = book_with_answers()
    drawings = [on_the_blue_square(next(load_pages(book)))]
    whole, one = (render(book, drawings, "pdf", pages=pages) for pages in (None, [1]))
    assert SECRET in everything_in(whole)
    assert SECRET not in everything_in(one)
    assert all(kept in everything_in(one) for kept in (b"Puzzle one", b"mine", b"cells"))
    [page] = load_pages(one)
    assert np.array_equal(page.pixels, next(load_pages(whole)).pixels)


def test_a_later_page_keeps_its_drawing():
    book = pdf(pages=4)
    drawings = [on_the_blue_square(next(load_pages(book, only=3)))]
    plain, drawn = load_pages(render(book, drawings, "pdf", pages=range(2, 4)))
    assert np.array_equal(plain.pixels, next(load_pages(book)).pixels)
    assert not np.array_equal(plain.pixels, drawn.pixels)


def test_a_tiff_gives_only_the_chosen_pages_too():
    red, blue = (Image.new("RGB", (40, 40), colour) for colour in ("red", "blue"))
    red.save(file := io.BytesIO(), "TIFF", save_all=True, append_images=[blue])
    [page] = load_pages(render(file.getvalue(), [], "pdf", pages=[2]))
    assert page.pixels[9, 9].argmax() == 2


def phone_photo(path):
    tags = Image.Exif()
    tags.get_ifd(0x8825)[27] = SECRET  # in the GPS tags
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
    noise.save(path, exif=tags, xmp=SECRET, comment=SECRET, progressive=True)
    path.write_bytes(path.read_bytes() * 2)  # as with the depth map after a portrait
    return path


@pytest.mark.parametrize(("inline", "wrapped"), [(False, 0), (False, 1), (True, 1)])
def test_a_photo_in_a_pdf_loses_its_position_and_no_pixel(tmp_path, monkeypatch, inline, wrapped):
    monkeypatch.setattr("reportlab.rl_config.useA85", wrapped)
    photo, canvas = phone_photo(tmp_path / "photo.jpg"), Canvas(file := io.BytesIO())
    if inline:
        canvas.drawInlineImage(str(photo), 50, 50)
    else:
        canvas.drawImage(ImageReader(photo), 50, 50)
    canvas.save()
    with pikepdf.open(file) as scan:
        scan.pages[0].Metadata = scan.make_stream(SECRET)
        scan.attachments["photo.jpg"] = photo.read_bytes()
        data = written(scan)
    output = render(data, [], "pdf")
    assert SECRET not in everything_in(output)
    with pikepdf.open(io.BytesIO(output)) as copy:
        [image] = copy.pages[0].Resources.XObject.values()
        assert image.Filter == Name.DCTDecode
        assert np.array_equal(Image.open(io.BytesIO(image.read_raw_bytes())), Image.open(photo))
    assert np.array_equal(*(next(load_pages(each)).pixels for each in (data, output)))


@pytest.mark.parametrize("has_own_widget", [False, True])
def test_a_signed_pdf_gives_a_plain_unsigned_copy(has_own_widget):
    with pikepdf.open(io.BytesIO(pdf(entries=field("mine")))) as signed:
        page, add = signed.pages[0].obj, signed.make_indirect
        value = add(Dictionary(Type=Name.Sig, ByteRange=[0, 1, 2, 3], Contents="SECRET"))
        widget = add(Dictionary(Subtype=Name.Widget, Rect=[0, 0, 99, 20], TU="Signed by SECRET"))
        signature = add(Dictionary(Kids=[widget])) if has_own_widget else widget
        signature.FT, signature.T, signature.V = Name.Sig, "Signature1", value
        if has_own_widget:
            widget.Parent = signature
        page.Annots = Array([mine := add(page.Annots[0]), widget])
        signed.Root.AcroForm = Dictionary(Fields=[mine, signature], SigFlags=3)
        signed.Root.Perms, signed.Root.DSS = Dictionary(DocMDP=value), Dictionary(Certs=["SECRET"])
        data = written(signed)
    copy = everything_in(render(data, [], "pdf"))
    assert not any(trace in copy for trace in (SECRET, b"/Sig", b"/ByteRange", b"/Perms"))
    assert b"mine" in copy
