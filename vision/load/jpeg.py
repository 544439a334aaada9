"""JPEG through a decoder that reports flaws, as Pillow does not. It paints lost parts grey."""

import io
import re
from contextlib import suppress

import numpy as np
import simplejpeg
from PIL.JpegImagePlugin import JpegImageFile

from akari.vision.load.damage import SECTOR_BYTES
from akari.vision.page import Pixels

JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
LOST_GREY = 128

_SEGMENT = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_METADATA = {*range(0xE1, 0xEE), 0xEF, 0xFE}  # 0xE0 and 0xEE say how colours are coded


def jpeg_pixels(jpeg: bytes, width: int, height: int, *, strict: bool = True) -> Pixels:
    """At no less than this size. If `strict`, raises ValueError at any flaw, however harmless.

    A whole picture may lack its end marker, and a download that stopped may end in zeros.
    """
    ended = jpeg.rstrip(b"\0").removesuffix(JPEG_END[:1]) + JPEG_END
    pixels = simplejpeg.decode_jpeg(ended, min_width=width, min_height=height, strict=strict)
    return np.asarray(pixels, np.uint8)


def jpeg_is_broken(jpeg: bytes) -> bool:
    """Whether it has a flaw that costs a part of the picture. Many cameras leave harmless ones."""
    with suppress(ValueError):
        jpeg_pixels(jpeg, 1, 1)
        return False
    with suppress(ValueError, KeyError):  # a flaw in the header, or a rare chroma subsampling
        if "progressive" in JpegImageFile(io.BytesIO(jpeg)).info:
            simplejpeg.decode_jpeg_header(jpeg)
            return True  # what it has lost is detail, which no grey shows
    with suppress(ValueError):
        before_holes = bare_jpeg(jpeg).partition(bytes(SECTOR_BYTES))[0]
        is_lost = (jpeg_pixels(before_holes, 1, 1, strict=False) == LOST_GREY).all(axis=2)
        return bool(is_lost[-1, -1] or is_lost.all(axis=1).any())
    return False


def bare_jpeg(jpeg: bytes) -> bytes:
    """The same pixels, with no metadata. A second picture or a film may follow its end."""
    kept, at = [], 0
    while (segment := _SEGMENT.search(jpeg, at)) and segment[0] != JPEG_END:
        stop = segment.end() + int.from_bytes(jpeg[segment.end() : segment.end() + 2])
        kept.append(jpeg[at : segment.start() if segment[0][1] in _METADATA else stop])
        at = stop
    return b"".join([*kept, jpeg[at : segment.end() if segment else None]])
