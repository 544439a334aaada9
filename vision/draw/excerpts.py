"""What an archive keeps of a picture beside its boards: names, blank pages, a date and a digest."""

import hashlib
from collections.abc import Container, Sequence
from contextlib import closing
from dataclasses import dataclass

import cv2
import numpy as np

from akari.errors import AkariError
from akari.vision.draw.board_view import THUMBNAIL_PX
from akari.vision.draw.canvas import Drawable
from akari.vision.draw.render import encode_picture
from akari.vision.lattice import Lattice
from akari.vision.load.document import open_document
from akari.vision.load.taken import time_taken
from akari.vision.page import Page, Pixels

BOARD_PX = 400  # the board's width, where the strip above it is straightened
ASIDE, ABOVE, CLEAR = 1.0, 1.8, 0.02  # the strip's reach and its gap, in widths of the board
PAPER_PX = 15  # writing is finer than this, and shadows are coarser
INK_CONTRAST = 32
LEAST_WRITING_PX = 40  # across; less is a speck
MARGIN_PX = 6
MAX_STRIP_PX = (640, 240)


@dataclass(frozen=True)
class Excerpts:
    strips: list[bytes | None]
    """For each board, a JPEG of the writing above it, if there is any."""
    pages: dict[int, bytes]
    pixels: str | None
    """A digest of what the file shows, whatever its metadata, if every page was looked at."""
    taken: str | None


def excerpts_of(
    data: bytes, boards: Sequence[Drawable], searched: range | None, shown: Container[int | None]
) -> Excerpts:
    """Of the pages that were `searched`, or of all. Those not `shown` get a small picture."""
    strips: list[bytes | None] = [None] * len(boards)
    small, hashed, seen = {}, hashlib.sha256(), 0
    with closing(open_document(data)) as document:
        count = len(document)
        for number in searched or range(1, count + 1):
            try:
                page = document.page(number)
            except AkariError:  # which the result tells of
                continue
            hashed.update(repr(page.pixels.shape).encode())
            hashed.update(np.ascontiguousarray(page.pixels).data)
            seen += 1
            if number not in shown:
                small[number] = _jpeg(page.pixels, (THUMBNAIL_PX, THUMBNAIL_PX))
            for index, board in enumerate(boards):
                if board.lattice and (board.page or 1) == number:
                    strips[index] = _writing_above(board, page, boards)
    return Excerpts(strips, small, hashed.hexdigest() if seen == count else None, time_taken(data))


def _writing_above(board: Drawable, page: Page, boards: Sequence[Drawable]) -> bytes | None:
    """Upright, up to the page's top or the next board, and without its blank lines."""
    assert board.lattice
    lattice = board.lattice.scaled(1 / page.scale)
    size = round((1 + 2 * ASIDE) * BOARD_PX), round(ABOVE * BOARD_PX)
    to_strip = _straightening(lattice)
    flat = cv2.warpPerspective(page.pixels, to_strip, size, borderMode=cv2.BORDER_REPLICATE)
    shown = np.ones(page.pixels.shape[:2], np.uint8)
    shown = np.asarray(
        cv2.warpPerspective(shown, to_strip, size, flags=cv2.INTER_NEAREST), np.uint8
    )
    for other in boards:
        if other is not board and other.page == board.page and other.lattice:
            corners = cv2.perspectiveTransform(other.lattice.corners[None] / page.scale, to_strip)
            (left, _), (right, bottom) = corners[0].min(0), corners[0].max(0)
            if bottom < size[1] and left < (ASIDE + 1) * BOARD_PX and right > ASIDE * BOARD_PX:
                shown[: max(0, round(bottom + CLEAR * BOARD_PX))] = 0

    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    ink = (cv2.absdiff(cv2.medianBlur(grey, PAPER_PX), grey) > INK_CONTRAST) & (shown > 0)
    near = cv2.dilate(ink.astype(np.uint8), np.ones((2 * MARGIN_PX + 1,) * 2, np.uint8))
    rows, cols = near.any(axis=1), np.flatnonzero(near.any(axis=0))
    if len(cols) < LEAST_WRITING_PX:
        return None
    return _jpeg(np.asarray(flat, np.uint8)[rows, cols[0] : cols[-1] + 1], MAX_STRIP_PX)


def _straightening(lattice: Lattice) -> np.ndarray:
    """From the page to a picture whose lower edge is just above the board."""
    left, top = ASIDE * BOARD_PX, (ABOVE + CLEAR) * BOARD_PX
    right, bottom = left + BOARD_PX, top + BOARD_PX * lattice.rows / lattice.cols
    upright = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
    return cv2.getPerspectiveTransform(np.ascontiguousarray(lattice.corners), upright)


def _jpeg(pixels: Pixels, most: tuple[int, int]) -> bytes:
    height, width = pixels.shape[:2]
    scale = min(1, most[0] / width, most[1] / height)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    return encode_picture(np.asarray(small, np.uint8), "jpg")
