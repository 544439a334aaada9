"""From a source and its drawings to the bytes of a file, with none of the source's metadata."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import closing

import cv2
import numpy as np
from PIL import Image

from akari.errors import DamagedError, TooLargeError, UsageError
from akari.vision.draw.canvas import Drawable
from akari.vision.draw.clean import clean_sheet
from akari.vision.draw.warp import draw_on
from akari.vision.load.document import open_document, page_numbers
from akari.vision.load.sniff import picture_format
from akari.vision.page import Page, Pixels

FORMATS = ("png", "jpg", "webp", "pdf")
LONGEST_SIDE_PX = {"png": 1_000_000, "jpg": 65_500, "webp": 16_383}
QUALITY = 92
WEBP_EFFORT = 1  # of 6; more takes several times as long to save a few per cent
STRIP_ROWS = 256
LOST_PAGE_SHAPE = (297, 210, 3)  # a blank page stands for one that was warned of


def render(
    source: bytes | Pixels | None,
    drawings: Sequence[Drawable],
    format: str,
    pages: Sequence[int] | None = None,
) -> bytes:
    """Draw on the source, or on clean boards when it is None.

    A PDF holds the given `pages` of the source, or else all. The other formats hold the first
    of them, or else the first with a drawing.
    """
    if format not in FORMATS:
        raise UsageError(f"A picture cannot be saved as {format!r}. Use png, jpg, webp or pdf.")
    if source is None and not drawings:
        raise UsageError("There is no board to draw. Give a picture or a puzzle.")
    if format == "pdf":
        return _render_pdf(source, drawings, pages)
    if source is None:
        return encode_picture(clean_sheet(drawings), format)
    page = pages[0] if pages else min((drawing.page for drawing in drawings), default=1)
    [pixels] = _drawn_pages(source, drawings, [page])
    return encode_picture(pixels, format)


def _render_pdf(
    source: bytes | Pixels | None, drawings: Sequence[Drawable], only: Sequence[int] | None
) -> bytes:
    from akari.vision.draw import over_pdf, to_pdf  # only PDFs pay for loading their libraries

    if source is None:
        return to_pdf.clean_pages(drawings)
    if isinstance(source, bytes) and picture_format(source) == "pdf":
        return over_pdf.drawn_over(source, drawings, only)
    pages = _drawn_pages(source, drawings, only)
    return to_pdf.picture_pages(encode_picture(pixels, "jpg") for pixels in pages)


def _drawn_pages(
    source: bytes | Pixels, drawings: Sequence[Drawable], only: Sequence[int] | None
) -> Iterator[Pixels]:
    with closing(open_document(source)) as document:
        numbers = page_numbers(document, only)
        for number in numbers:
            try:
                page = document.displayed(number)
            except (DamagedError, TooLargeError):
                if len(numbers) == 1 or any(each.page == number for each in drawings):
                    raise
                page = Page(np.full(LOST_PAGE_SHAPE, 255, np.uint8), number=number)
            yield _drawn(page, drawings)


def _drawn(page: Page, drawings: Sequence[Drawable]) -> Pixels:
    pixels: Pixels = np.require(page.pixels, requirements=["C", "W"])
    for drawing in drawings:
        if drawing.page == page.number and drawing.lattice is not None:
            draw_on(pixels, drawing, drawing.lattice.scaled(1 / page.scale))
    return pixels


def encode_picture(pixels: Pixels, format: str) -> bytes:
    """Uses the pixels up: a huge picture leaves no room for a copy."""
    if max(pixels.shape) > LONGEST_SIDE_PX[format]:
        raise TooLargeError(
            f"A side of this picture is over the limit of {LONGEST_SIDE_PX[format]} pixels for "
            f"{format}. Crop it, or save it in another format."
        )
    if format == "webp":
        file = io.BytesIO()
        Image.fromarray(pixels).save(file, "WEBP", quality=QUALITY, method=WEBP_EFFORT)
        return file.getvalue()
    options = [cv2.IMWRITE_JPEG_QUALITY, QUALITY] if format == "jpg" else []
    for top in range(0, len(pixels), STRIP_ROWS):
        strip = pixels[top : top + STRIP_ROWS]
        strip[:] = cv2.cvtColor(strip, cv2.COLOR_RGB2BGR)
    return cv2.imencode(f".{format}", pixels, options)[1].tobytes()
