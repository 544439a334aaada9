"""A file that is damaged part way is never given as a whole picture."""

import io
import zlib

import numpy as np
import pikepdf
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import akari
from akari.errors import DamagedError
from akari.vision.load.damage import zlib_is_broken
from akari.vision.load.document import load_pages
from tests.vision.load.test_document import only_page, saved

GRID = "..1....#../........../#...2....0/........../.#.....#../" * 2
JPEGS = [{}, {"progressive": True}, {"restart_marker_rows": 1}]


@pytest.fixture(scope="module")
def board():
    return Image.open(io.BytesIO(akari.read(GRID).render("png"))).reduce(3)


def half(data):
    return data[: len(data) // 2]


def zeros_below(data):
    return half(data).ljust(len(data), b"\0")


def with_a_hole(data):
    return (half(data) + bytes(1024) + data[len(data) // 2 + 1024 :])[: len(data)]


@pytest.mark.parametrize("options", JPEGS)
@pytest.mark.parametrize("harm", [lambda data: half(data) + b"\xff\xd9", zeros_below, with_a_hole])
def test_a_jpeg_that_breaks_off_is_damaged(board, options, harm):
    with pytest.raises(DamagedError):
        only_page(harm(saved(board, "JPEG", **options)))


@pytest.mark.parametrize(
    "quirk",
    [
        lambda data: data[:-2] + b"padding" * 9 + data[-2:],
        lambda data: data[:-2] + bytes(4000) + data[-2:],
        lambda data: data + b"a motion photo's film" + bytes(4000) + b"!",
        lambda data: data.replace(b"\xff\xdb", b"junk\xff\xdb", 1),
        lambda data: data.replace(b"JFIF\0\1", b"JFIF\0\2", 1),
        lambda data: data.replace(
            b"\x03\x11\x00\x3f\x00", b"\x03\x11\0\0\0", 1
        ),  # the scan's range
    ],
)
def test_the_flaws_that_cameras_leave_do_no_harm(board, quirk):
    data = saved(board, "JPEG")
    assert quirk(data) != data
    assert np.array_equal(only_page(quirk(data)).pixels, only_page(data).pixels)


def test_a_hole_that_decodes_to_more_than_it_replaced_is_damage_too(board):
    with pytest.raises(DamagedError):
        only_page(with_a_hole(saved(board, "JPEG", optimize=True, quality=98)))


def test_a_png_is_damaged_by_a_wrong_checksum_of_its_picture_alone(board):
    data = saved(board, "PNG", dpi=(72, 72))
    assert np.array_equal(only_page(data.replace(b"pHYs\0", b"pHYs\1")).pixels, board)
    assert np.array_equal(only_page(data[:-12]).pixels, board)
    with pytest.raises(DamagedError):
        only_page(data[:-16] + bytes(4) + data[-12:])


@pytest.mark.parametrize("harm", [zeros_below, with_a_hole])
def test_a_heic_with_empty_sectors_is_damaged_unless_they_are_metadata(board, harm):
    quick = {"quality": 90, "enc_params": {"preset": "ultrafast"}}
    with pytest.raises(DamagedError):
        only_page(harm(saved(board, "HEIF", **quick)))
    padded = Image.Exif().tobytes() + bytes(2000)
    assert only_page(saved(board, "HEIF", exif=padded, **quick)).pixels.shape[1] == board.width


def test_a_damaged_tiff_gives_our_error_alone(board, capfd):
    data = saved(board, "TIFF", compression="tiff_lzw")
    with pytest.raises(DamagedError):
        only_page(data[:100] + b"\xff" * 900 + data[1000:])
    assert capfd.readouterr() == ("", "")


def book(board, content):
    """Two pages with their own copies of the board, as vectors or as a picture."""
    if content == "vectors":
        return akari.booklet(GRID, GRID.replace("1", "3"), per_page=1)
    canvas = Canvas(file := io.BytesIO())
    for picture in (board, board.rotate(90)):
        canvas.drawImage(ImageReader(io.BytesIO(saved(picture, content))), 50, 50)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize("harm", [half, zeros_below])
@pytest.mark.parametrize("content", ["vectors", "JPEG", "PNG"])
def test_a_pdfs_page_with_a_broken_stream_is_damaged_and_no_other(board, content, harm):
    with pikepdf.open(io.BytesIO(book(board, content))) as pdf:
        page = pdf.pages[1]
        [stream] = (
            [page.Contents] if content == "vectors" else dict(page.Resources.XObject).values()
        )
        if content == "JPEG":
            stream.write(harm(saved(board, "JPEG")), filter=pikepdf.Name.DCTDecode)
        else:
            stream.write(harm(zlib.compress(stream.read_bytes())), filter=pikepdf.Name.FlateDecode)
        pdf.save(file := io.BytesIO())
    pages = load_pages(file.getvalue())
    assert next(pages).pixels.min() < 50
    with pytest.raises(DamagedError):
        next(pages)


def test_a_zlib_stream_may_be_unfinished_but_not_wrong():
    packer = zlib.compressobj()
    flushed = packer.compress(b"0 0 9 9 re f " * 9) + packer.flush(zlib.Z_SYNC_FLUSH)
    whole = flushed + packer.flush()
    assert not any(map(zlib_is_broken, (whole, whole + b"\r\n", whole[:-4], flushed, b"")))
    assert all(map(zlib_is_broken, (whole[:-1] + b"?", half(whole))))


def test_a_pdf_that_has_lost_a_picture_is_damaged_unless_an_editor_took_it_out(board):
    data = book(board, "PNG")
    start = data.rindex(b"endobj", 0, data.index(b"/Subtype /Image")) + len(b"endobj")
    with pytest.raises(DamagedError):
        next(load_pages(data[:start] + bytes(300) + data[start + 300 :]))
    with pikepdf.open(io.BytesIO(data)) as pdf:
        del pdf.pages[0].Resources.XObject
        pdf.save(file := io.BytesIO())
    assert next(load_pages(file.getvalue())).pixels.min() == 255
