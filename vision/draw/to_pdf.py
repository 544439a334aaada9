"""Write PDFs: the user's own with drawings laid over it, or new ones of boards or pictures."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from ctypes import c_double

import cv2
import numpy as np
import pypdfium2 as pdfium

from akari.vision.draw.canvas import Drawable, blend
from akari.vision.draw.clean import cell_side, clean_board
from akari.vision.draw.warp import extent, patches
from akari.vision.lattice import Lattice
from akari.vision.load.pdf import Pdf, render_page, using_pdfium, zoom_limit
from akari.vision.page import Pixels

A4_PT = (595.28, 841.89)
MARGIN_PT = 48  # wide enough that the page also prints on US Letter
LARGEST_CELL_PT = 42  # 15 mm
PRINT_ZOOM = 300 / 72  # pixels a point
PAGE_PIXELS = 20_000_000
BOOK_PIXELS = 600_000_000  # over all pages drawn on, so that a long book still fits in memory
DEVICE_STEPS = 2**24  # pdfium converts whole positions only, so the page is cut this fine


def clean_pages(drawings: Sequence[Drawable]) -> bytes:
    """An A4 page for each board."""
    with _new_pdf() as pdf:
        for drawing in drawings:
            rows, cols = drawing.shape
            room_across, room_down = (length - 2 * MARGIN_PT for length in A4_PT)
            cell_pt = min(LARGEST_CELL_PT, room_across / cols, room_down / rows)
            side = cell_side(rows * cols, cell_pt * PRINT_ZOOM)
            board = clean_board(drawing, side)
            height, width = (length * cell_pt / side for length in board.shape[:2])
            left, bottom = (A4_PT[0] - width) / 2, (A4_PT[1] - height) / 2
            with closing(pdf.new_page(*A4_PT)) as page:
                image = _image(pdf, cv2.cvtColor(board, cv2.COLOR_RGB2BGR))
                _place(page, image, (width, 0, 0, height, left, bottom))
                page.gen_content()
        return _saved(pdf)


def picture_pages(jpegs: Iterable[bytes]) -> bytes:
    """A page for each picture, of its own shape and as long as A4."""
    with _new_pdf() as pdf:
        for jpeg in jpegs:
            image = pdfium.PdfImage.new(pdf)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            size = image.get_px_size()
            width, height = (length * A4_PT[1] / max(size) for length in size)
            with closing(pdf.new_page(width, height)) as page:
                _place(page, image, (width, 0, 0, height, 0, 0))
                page.gen_content()
        return _saved(pdf)


def drawn_over(data: bytes, drawings: Sequence[Drawable]) -> bytes:
    """Every page as it was, text and vectors too, under a transparent picture for each board."""
    with closing(Pdf(data)) as source, _new_pdf() as pdf:
        pdf.import_pages(source.handle)  # pages alone: the author, title and XMP stay behind
        numbers = sorted({drawing.page for drawing in drawings})
        for number in numbers:
            on_page = [drawing for drawing in drawings if drawing.page == number]
            with closing(pdf[number - 1]) as page:
                _draw_page(pdf, page, on_page, min(PAGE_PIXELS, BOOK_PIXELS // len(numbers)))
        return _saved(pdf)


def _draw_page(
    pdf: pdfium.PdfDocument, page: pdfium.PdfPage, drawings: Sequence[Drawable], most_pixels: int
) -> None:
    width, height = page.get_size()
    beneath = render_page(page, min(PRINT_ZOOM, zoom_limit(width, height, most_pixels)))
    size = np.array(beneath.shape[1::-1])
    for drawing in drawings:
        if drawing.lattice is None:
            continue
        lattice = Lattice((drawing.lattice.points * size / (width, height)).astype(np.float32))
        rows, cols = extent(beneath, lattice)
        if beneath[rows, cols].size == 0:
            continue
        corners = [(cols.start, rows.stop), (cols.stop, rows.stop), (cols.start, rows.start)]
        origin, right, up = (_page_point(page, corner / size) for corner in corners)
        image = _image(pdf, _film(beneath, drawing, lattice))
        _place(page, image, (*(right - origin), *(up - origin), *origin))
    page.gen_content()


def _film(beneath: Pixels, drawing: Drawable, lattice: Lattice) -> Pixels:
    """The thinnest BGRA layer that gives the canvas's look over this very page.

    Plain alpha shows the same in every viewer and printer, which blend modes do not.
    """
    film = np.zeros((*beneath.shape[:2], 4), np.uint8)
    for area, keep, add in patches(beneath, drawing, lattice):
        red, green, blue = cv2.split(keep)
        clear = cv2.min(cv2.min(red, green), blue)
        alpha = cv2.bitwise_not(clear)
        paint = beneath[area].copy()
        blend(paint, np.asarray(cv2.subtract(keep, cv2.merge([clear] * 3)), np.uint8), add)
        colours = cv2.split(cv2.divide(paint, cv2.merge([alpha] * 3), scale=255))
        film[area] = cv2.merge([*colours[::-1], alpha])
    return film[extent(beneath, lattice)]


def _page_point(page: pdfium.PdfPage, share: np.ndarray) -> np.ndarray:
    """From a share of the page as shown to its own coordinates, before any crop and rotation."""
    x, y = c_double(), c_double()
    across, down = (round(part * DEVICE_STEPS) for part in share)
    pdfium.raw.FPDF_DeviceToPage(page, 0, 0, DEVICE_STEPS, DEVICE_STEPS, 0, across, down, x, y)
    return np.array([x.value, y.value])


def _image(pdf: pdfium.PdfDocument, bgr: np.ndarray) -> pdfium.PdfObject:
    """A picture on the unit square, ready to place.

    pdfium compresses only as it saves, so each picture passes through a small PDF of its own.
    Otherwise a book's worth would lie in memory uncompressed.
    """
    height, width, channels = bgr.shape
    layout = pdfium.raw.FPDFBitmap_BGRA if channels == 4 else pdfium.raw.FPDFBitmap_BGR
    with _new_pdf() as single, closing(single.new_page(1, 1)) as page:
        image = pdfium.PdfImage.new(single)
        with closing(pdfium.PdfBitmap.new_native(width, height, layout)) as bitmap:
            bitmap.to_numpy()[:] = bgr
            image.set_bitmap(bitmap)
        page.insert_obj(image)
        page.gen_content()
        compressed = _saved(single)
    with (
        closing(pdfium.PdfDocument(compressed)) as single,
        closing(single.page_as_xobject(0, pdf)) as form,
    ):
        return form.as_pageobject()


def _place(page: pdfium.PdfPage, image: pdfium.PdfObject, matrix: tuple[float, ...]) -> None:
    image.set_matrix(pdfium.PdfMatrix(*matrix))
    page.insert_obj(image)


@contextmanager
def _new_pdf() -> Iterator[pdfium.PdfDocument]:
    with using_pdfium(), closing(pdfium.PdfDocument.new()) as pdf:
        yield pdf


def _saved(pdf: pdfium.PdfDocument) -> bytes:
    file = io.BytesIO()
    pdf.save(file)
    return file.getvalue()
