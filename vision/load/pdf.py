"""Render the pages of a PDF, one at a time."""

from __future__ import annotations

import io
import logging
import math
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from ctypes import c_double
from functools import cached_property, partial

import numpy as np
import pypdfium2 as pdfium

from akari.errors import DamagedError
from akari.limits import MAX_JPEG_PIXELS
from akari.vision.load.pdf_streams import StreamChecker
from akari.vision.load.raster import check_pixels
from akari.vision.page import Page, Pixels

WORKING_ZOOM = 2.0  # pixels a point: 144 dpi
SHARPEST_ZOOM = 8.0
SMALLEST_SIDE_PX = 1000  # a page cropped to one small figure is enlarged to this
WORKING_PIXELS = 6_000_000  # a poster is rendered at less than the working zoom
SHARPEST_PIXELS = 40_000_000
LONGEST_SIDE_PX = 16_000
DEVICE_STEPS = 2**24  # pdfium converts whole positions only, so the page is cut this fine
DAMAGED_FILE = "The PDF is truncated (cut short), damaged or has no pages."
DAMAGED_PAGE = "The PDF has lost this page, or it is damaged."
ADVICE = "Save or download it again."

# Without a handler, Python prints its advice on how to build pdfium for XFA forms.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())

# pdfium is not thread-safe, even across documents. So everything of its is closed by hand, under
# this lock, and never left to the garbage collector.
PDFIUM_LOCK = threading.RLock()
if hasattr(os, "register_at_fork"):  # or a child would inherit it from a thread that it lacks
    os.register_at_fork(
        before=PDFIUM_LOCK.acquire,
        after_in_parent=PDFIUM_LOCK.release,
        after_in_child=PDFIUM_LOCK.release,
    )


class Pdf:
    """An open PDF. Its displayed units are points from the top left of the page as shown."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with using_pdfium():
            self.handle = pdfium.PdfDocument(data)
            self.handle.init_forms()  # or what is filled in would not show
            self._count = len(self.handle)

    def __len__(self) -> int:
        return self._count

    def page(self, number: int) -> Page:
        """The page at working size."""
        page = self.rendered(number)
        if self._streams.is_broken(number):
            raise DamagedError(f"{DAMAGED_PAGE} {ADVICE}")
        return page

    @cached_property
    def _streams(self) -> StreamChecker:
        return StreamChecker(self._data, self._count)

    def rendered(self, number: int, zoom: float | None = None) -> Page:
        """As much of the page as can be drawn, at working size or at so many pixels a point."""
        with using_pdfium(DAMAGED_PAGE), closing(self.handle[number - 1]) as page:
            width, height = page.get_size()
            _check_pictures(page)
            if zoom is None:
                wanted = max(WORKING_ZOOM, SMALLEST_SIDE_PX / max(width, height))
                zoom = min(wanted, zoom_limit(width, height, WORKING_PIXELS))
            pixels = render_page(page, zoom)
        finer = min(2 * zoom, SHARPEST_ZOOM, zoom_limit(width, height, SHARPEST_PIXELS))
        sharper = partial(_reopened, self._data, number, finer) if finer > zoom else None
        return Page(pixels, 1 / zoom, number, sharper)

    def displayed(self, number: int) -> Page:
        """The page as a picture to show."""
        return self.page(number)

    def has_page(self, number: int) -> bool:
        """Whether the page is there. A damaged file may count one that it has lost."""
        with suppress(DamagedError), using_pdfium(), closing(self.handle[number - 1]):
            return True
        return False

    def matrix(self, number: int) -> list[float]:
        """From displayed units to the page's own coordinates, before any crop and rotation."""
        with using_pdfium(), closing(self.handle[number - 1]) as page:
            width, height = page.get_size()
            origin, right, down = (_page_point(page, *at) for at in ((0, 0), (1, 0), (0, 1)))
        return [*map(float, [*(right - origin) / width, *(down - origin) / height, *origin])]

    def saved(self) -> bytes:
        """The file as pdfium understands it."""
        file = io.BytesIO()
        with using_pdfium():
            self.handle.save(file)
        return file.getvalue()

    def close(self) -> None:
        with PDFIUM_LOCK:
            self.handle.close()


@contextmanager
def using_pdfium(damage: str = DAMAGED_FILE) -> Iterator[None]:
    """Hold the lock, and turn pdfium's failures into errors that name the cause."""
    try:
        with PDFIUM_LOCK:
            yield
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise DamagedError(
                "The PDF is encrypted. Open it with its password, and save or print a copy "
                "that has none."
            ) from error
        raise DamagedError(f"{damage} {ADVICE}") from error


def zoom_limit(width: float, height: float, pixels: int) -> float:
    """The most pixels a point at which a page of this size stays within so many pixels."""
    return min(math.sqrt(pixels / (width * height)), LONGEST_SIDE_PX / max(width, height))


def render_page(page: pdfium.PdfPage, zoom: float) -> Pixels:
    """The page as a viewer shows it: cropped, turned, with ink and fields. Needs the lock."""
    bitmap = page.render(scale=zoom, rev_byteorder=True)
    pixels: Pixels = np.ascontiguousarray(bitmap.to_numpy())
    bitmap.close()  # the buffer is Python's, so the pixels outlive it
    return pixels


def _page_point(page: pdfium.PdfPage, across: int, down: int) -> np.ndarray:
    """Where a corner of the page as shown lies in its own coordinates."""
    x, y, steps = c_double(), c_double(), DEVICE_STEPS
    pdfium.raw.FPDF_DeviceToPage(page, 0, 0, steps, steps, 0, across * steps, down * steps, x, y)
    return np.array([x.value, y.value])


def _check_pictures(page: pdfium.PdfPage) -> None:
    """A picture inside the page is decoded whole, however small the page is drawn."""
    for picture in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        check_pixels(width, height, MAX_JPEG_PIXELS)


def _reopened(data: bytes, number: int, zoom: float) -> Page:
    with closing(Pdf(data)) as pdf:
        return pdf.rendered(number, zoom)
