"""From the bytes of a file to its pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from akari.errors import DamagedError, NotFoundError, TooLargeError, UnsupportedError
from akari.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES, MAX_PDF_PAGES, MAX_PIXELS
from akari.vision.load.raster import Raster, check_pixels
from akari.vision.load.sniff import picture_format
from akari.vision.page import Page, Pixels


class Document(Protocol):
    """An open file of one page or many. Pages count from 1, and are decoded when asked for."""

    def __len__(self) -> int: ...

    def page(self, number: int) -> Page:
        """The page at working size. It outlives the document."""

    def displayed(self, number: int) -> Page:
        """The page at the size that its overlay has."""

    def close(self) -> None: ...


def load_pages(data: bytes, only: int | range | None = None) -> Iterator[Page]:
    """Each page in turn, or only those, upright and at working size."""
    with closing(open_document(data)) as document:
        yield from map(document.page, page_numbers(document, only))


def page_numbers(document: Document, only: int | Sequence[int] | None) -> Sequence[int]:
    numbers = [only] if isinstance(only, int) else only or range(1, len(document) + 1)
    if only is not None:
        check_page(numbers[-1], len(document))
    return numbers


def open_document(data: bytes | Pixels) -> Document:
    """Open a picture or a PDF, whatever its file was called."""
    if not isinstance(data, bytes):
        return ArrayDocument(data)
    if not data:
        raise DamagedError("The file is empty. Save or download it again.")
    if len(data) > MAX_FILE_BYTES:
        raise TooLargeError(
            f"The file is over the limit of {MAX_FILE_MEGABYTES} MB. Crop it, or save it as a JPEG."
        )
    kind = picture_format(data)
    if kind is None:
        raise UnsupportedError(
            "This is not a known kind of picture. "
            "Use JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP, TIFF or PDF."
        )
    document: Document
    if kind == "pdf":
        from akari.vision.load.pdf import Pdf  # only PDFs pay for loading pdfium

        document = Pdf(data)
    else:
        document = Raster(data, kind)
    if len(document) > MAX_PDF_PAGES:
        document.close()
        raise TooLargeError(
            f"The {kind.upper()} is over the limit of {MAX_PDF_PAGES} pages. "
            "Split it, or save only the pages with puzzles."
        )
    return document


def check_page(number: int, count: int) -> None:
    """Refuse a page number that the file does not have."""
    if not 1 <= number <= count:
        pages = "only page 1" if count == 1 else f"pages 1 to {count}"
        raise NotFoundError(f"There is no page {number}: the file has {pages}.")


class ArrayDocument:
    """Pixels, as a Document of one page."""

    def __init__(self, rgb: ArrayLike) -> None:
        self._page = page_from_array(rgb)

    def __len__(self) -> int:
        return 1

    def page(self, number: int) -> Page:
        return self._page

    def displayed(self, number: int) -> Page:
        """A copy, since it will be drawn on."""
        return Page(self._page.pixels.copy())

    def close(self) -> None:
        """Nothing is open."""


def page_from_array(rgb: ArrayLike) -> Page:
    """A page from RGB, RGBA or grey pixels: 8 or 16 bits, or floats up to 1 or up to 255."""
    array = np.asarray(rgb)
    if array.ndim == 2:
        array = array[..., None]
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or array.dtype.kind not in "buif":
        raise UnsupportedError(
            f"An array of shape {np.shape(rgb)} and type {array.dtype} is not a picture. "
            "Give RGB pixels of shape (height, width, 3) and type uint8."
        )
    if array.size == 0:
        raise DamagedError("The array has no pixels. Check the crop that made it.")
    check_pixels(array.shape[1], array.shape[0], MAX_PIXELS)
    pixels = _eight_bits(array)
    if pixels.shape[2] == 1:
        pixels = np.repeat(pixels, 3, axis=2)
    elif pixels.shape[2] == 4:
        ink = (255 - pixels[..., :3]).astype(np.uint16) * pixels[..., 3:] // 255
        pixels = 255 - ink.astype(np.uint8)
    return Page(np.ascontiguousarray(pixels))


def _eight_bits(array: np.ndarray) -> Pixels:
    if array.dtype == np.uint8:
        return array
    levels = np.nan_to_num(array.astype(np.float32), copy=False, posinf=0)
    brightest = levels.max()
    white = 1 if brightest <= 1 else 255 if brightest < 256 else 65535
    levels *= 255 / white
    return np.asarray(levels.clip(0, 255, out=levels).round(out=levels), np.uint8)
