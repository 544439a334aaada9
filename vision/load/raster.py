"""Decode pictures into upright RGB pixels, no larger than the job needs."""

from __future__ import annotations

import ctypes
import importlib
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile

from akari.errors import AkariError, DamagedError, TooLargeError
from akari.limits import MAX_JPEG_PIXELS, MAX_PDF_PAGES, MAX_PIXELS
from akari.vision.load import damage
from akari.vision.load.jpeg import jpeg_is_broken, jpeg_pixels
from akari.vision.page import Page, Pixels

WORKING_SIDE_PX = 1500  # a reduced picture's long side stays at least this
REDUCTIONS = (1, 2, 4, 8)  # the ones that a JPEG decoder gives for free
JPEG_WHOLE_PIXELS = 5_000_000  # up to here it may be a screenshot, whose cells can be tiny
OTHER_WHOLE_PIXELS = 16_000_000  # other formats cost as much to decode at any size
SHARPEST_PIXELS = 64_000_000
STRIP_PIXELS = 100_000  # converted at a time: it stays in the cache, and nothing is held twice
MOST_TIFF_FRAMES = 4 * MAX_PDF_PAGES  # a page may have a thumbnail, a preview and a mask
PROGRESSIVE_BYTES = 1_300_000_000  # what a progressive JPEG's coefficients may take of 2 GB
MOST_OBLONG = 4.5  # a coarse fax is 408x98 dpi at most; beyond that the tags are nonsense
LEAST_OBLONG = 1.05  # a fine fax is 204x196 dpi, which is square enough

_XMP_ORIENTATION = re.compile(rb"tiff:Orientation\W{1,3}([1-8])")
# Naming the class loads one plugin in place of dozens, lets no other decoder see the bytes, and
# leaves Pillow's process-wide size limit alone.
_PLUGINS = {
    "jpeg": ("PIL.JpegImagePlugin", "JpegImageFile"),  # also a phone's MPO: its first picture
    "png": ("PIL.PngImagePlugin", "PngImageFile"),
    "webp": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "gif": ("PIL.GifImagePlugin", "GifImageFile"),
    "bmp": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "tiff": ("PIL.TiffImagePlugin", "TiffImageFile"),
    "avif": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "heic": ("pillow_heif.as_plugin", "HeifImageFile"),
}
# EXIF orientation: (mirror left to right, then this turn)
_UPRIGHT = {
    2: (True, None),
    3: (False, cv2.ROTATE_180),
    4: (True, cv2.ROTATE_180),
    5: (True, cv2.ROTATE_90_COUNTERCLOCKWISE),
    6: (False, cv2.ROTATE_90_CLOCKWISE),
    7: (True, cv2.ROTATE_90_CLOCKWISE),
    8: (False, cv2.ROTATE_90_COUNTERCLOCKWISE),
}


class Raster:
    """A picture file. A TIFF may have many pages; an animation has one, its first frame."""

    def __init__(self, data: bytes, kind: str) -> None:
        self._data, self._kind = data, kind
        self._plugin = plugin_for(kind)
        if kind == "tiff":
            _silence_libtiff()
        with self._failures():
            if kind == "png":
                self._data = damage.checked_png(data)
            self._frames = self._tiff_pages() if kind == "tiff" else [0]

    def __len__(self) -> int:
        return len(self._frames)

    def page(self, number: int) -> Page:
        """The page at working size."""
        return self._decode(number, None)

    def displayed(self, number: int) -> Page:
        """The page at full size, or at half for a JPEG that would not fit in memory."""
        return self._decode(number, 1)

    def close(self) -> None:
        """Nothing stays open between pages."""

    def _tiff_pages(self) -> list[int]:
        """The frames that are pages. It stops past the limit, since a file can chain millions."""
        image = self._plugin(io.BytesIO(self._data))
        pages: list[int] = []
        for frame in range(MOST_TIFF_FRAMES):
            try:
                image.seek(frame)
            except EOFError:
                break
            except Exception:  # a page that is damaged says so when it is asked for
                return [*pages, frame]
            if not _is_thumbnail(image):
                pages.append(frame)
        return pages or [0]

    def _open(self, data: bytes, number: int) -> ImageFile.ImageFile:
        """Read the header alone, and refuse what is too large."""
        image = self._plugin(io.BytesIO(data))
        if frame := self._frames[number - 1]:
            image.seek(frame)
        check_pixels(*image.size, MAX_JPEG_PIXELS if self._kind == "jpeg" else MAX_PIXELS)
        if self._kind == "jpeg" and image.info.get("progressive"):
            _check_progressive(image)
        return image

    def _decode(self, number: int, reduction: int | None) -> Page:
        with self._failures():
            image = self._open(self._data, number)
            stretch = _stretch(image) if self._kind == "tiff" else (1, 1)
            area = image.width * image.height * max(stretch)
            reduction = max(
                reduction or self._reduction(image, area), 2 if area > MAX_PIXELS else 1
            )
            pixels = self._pixels(image, reduction)
            orientation = _orientation(image)  # after loading: a TIFF has turned itself by now
            del image
            if self._kind == "heic" and (filled := damage.heic_with_holes_filled(self._data)):
                with self._open(filled, number) as copy:
                    if not np.array_equal(pixels, _rgb(copy, reduction)):
                        raise ValueError("a part of the picture is zeros")
            if stretch != (1, 1):
                pixels = np.asarray(cv2.resize(pixels, None, None, *stretch), np.uint8)
            pixels = _upright(pixels, orientation)
        finer = reduction // 2
        has_more = finer > 0 and area <= SHARPEST_PIXELS * finer**2
        sharper = partial(self._decode, number, finer) if has_more else None
        return Page(pixels, float(reduction), number, sharper)

    def _pixels(self, image: ImageFile.ImageFile, reduction: int) -> Pixels:
        if self._kind == "webp" and image.width * image.height > OTHER_WHOLE_PIXELS:
            return _rgb(_large_webp(self._data), reduction)
        if self._kind != "jpeg" or min(image.size) < reduction:
            image.load()
            return _rgb(image, reduction)
        with suppress(ValueError):
            return jpeg_pixels(self._data, *(-(-side // reduction) for side in image.size))
        if jpeg_is_broken(self._data):
            raise ValueError("the picture's data breaks off")
        image.draft(None, (image.width // reduction, image.height // reduction))
        return _rgb(image, 1)

    def _reduction(self, image: Image.Image, area: float) -> int:
        if self._kind != "jpeg":
            return next(n for n in REDUCTIONS if area <= OTHER_WHOLE_PIXELS * n**2)
        if area <= JPEG_WHOLE_PIXELS:
            return 1
        # The short side counts too, or a long scrolling screenshot would shrink to a thread.
        room = min(max(image.size) / WORKING_SIDE_PX, 2 * min(image.size) / WORKING_SIDE_PX)
        return max(n for n in REDUCTIONS if n <= max(room, 1))

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Decoders raise nearly anything on bad bytes; turn it all into our own errors."""
        name = self._kind.upper()
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", module=r"PIL\.")
                yield
        except AkariError:
            raise
        except (MemoryError, Image.DecompressionBombError) as error:
            raise TooLargeError(
                f"The {name} is too large to decode in the memory at hand. Crop or shrink it."
            ) from error
        except Exception as error:
            raise DamagedError(
                f"The {name} is truncated (cut short) or damaged. Save, copy or download it again."
            ) from error


def plugin_for(kind: str) -> type[ImageFile.ImageFile]:
    module, name = _PLUGINS[kind]
    plugin: type[ImageFile.ImageFile] = getattr(importlib.import_module(module), name)
    return plugin


def check_pixels(width: int, height: int, limit: int) -> None:
    """Refuse a picture of more pixels than the limit."""
    if width * height > limit:
        raise TooLargeError(
            f"The picture is {width}x{height} pixels, over the limit of {limit // 10**6} million. "
            "Crop or shrink it."
        )


def _check_progressive(image: Image.Image) -> None:
    """A progressive JPEG holds two bytes for every sample, however small it is decoded."""
    samples = [across * down for _, across, down, _ in getattr(image, "layer", [])]
    limit = int(PROGRESSIVE_BYTES * max(samples) / (2 * sum(samples)))
    check_pixels(*image.size, limit)


def _silence_libtiff() -> None:
    """It prints each error that Pillow goes on to raise. Pillow on Windows hides the function."""
    with suppress(AttributeError, OSError):
        ctypes.CDLL(importlib.import_module("PIL._imaging").__file__).TIFFSetErrorHandler(None)


def _stretch(tiff: Image.Image) -> tuple[float, float]:
    """What makes the pixels square, across and down the upright page. A fax's are oblong."""
    tags = tiff.getexif()
    across, down = (
        float(tags.get(tag) or "nan")
        for tag in (ExifTags.Base.XResolution, ExifTags.Base.YResolution)
    )
    if not LEAST_OBLONG < max(across, down) / min(across, down) < MOST_OBLONG:
        return 1, 1
    if _orientation(tiff) > 4:  # a quarter turn
        across, down = down, across
    return max(down / across, 1), max(across / down, 1)


def _is_thumbnail(frame: Image.Image) -> bool:
    """Whether a TIFF's frame is marked as a smaller copy, or as the mask, of another."""
    tags, reduced, mask = frame.getexif(), 1, 4
    is_copy = tags.get(ExifTags.Base.NewSubfileType, 0) & (reduced | mask)
    return bool(is_copy) or tags.get(ExifTags.Base.SubfileType) == 2


def _large_webp(data: bytes) -> Image.Image:
    """Pillow holds four copies of a WebP as it decodes; OpenCV makes do with two."""
    decoded = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if decoded is None:
        raise OSError("broken WebP")
    mode, order = ("RGBA", "BGRA") if decoded.shape[2] == 4 else ("RGB", "BGR")
    return Image.frombytes(mode, decoded.shape[1::-1], decoded.data, "raw", order)


def _orientation(image: Image.Image) -> int:
    """From EXIF, or else from XMP."""
    with suppress(Exception):  # viewers show a picture whose EXIF is broken, so we read it too
        return int(image.getexif()[ExifTags.Base.Orientation])
    in_xmp = _XMP_ORIENTATION.search(image.info.get("xmp") or b"")
    return int(in_xmp[1]) if in_xmp else 1


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    mirror, turn = _UPRIGHT.get(orientation, (False, None))
    if mirror:
        pixels = np.asarray(cv2.flip(pixels, 1), np.uint8)
    return pixels if turn is None else np.asarray(cv2.rotate(pixels, turn), np.uint8)


def _rgb(image: Image.Image, reduction: int) -> Pixels:
    """Any mode as 8-bit RGB, with what is transparent on white."""
    white = _white_level(image)
    width, height = image.size
    pixels = np.empty((-(-height // reduction), -(-width // reduction), 3), np.uint8)
    step = max(1, STRIP_PIXELS // (width * reduction)) * reduction
    for top in range(0, height, step):
        strip = _flatten(image.crop((0, top, width, min(top + step, height))), white)
        strip = strip.reduce(reduction) if reduction > 1 else strip
        pixels[top // reduction : (top + step) // reduction] = np.asarray(strip)
    return pixels


def _white_level(image: Image.Image) -> float | None:
    """The value of white in a deep grey picture, which `convert` would clip and not scale."""
    if not image.mode.startswith(("I", "F")):
        return None
    brightest = float(np.nanmax(np.asarray(image)))
    return next((level for level in (1, 255, 4095, 65535) if brightest <= level), brightest)


def _flatten(image: Image.Image, white: float | None) -> Image.Image:
    if white is not None:
        levels = np.asarray(image, np.float32)
        grey = cv2.convertScaleAbs(levels, alpha=255 / white)
        if "transparency" in image.info:
            grey[levels == image.info["transparency"]] = 255
        image = Image.fromarray(grey)
    elif image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            paper = Image.new("RGB", image.size, "white")
            paper.paste(image, mask=image)
            return paper
    return image if image.mode == "RGB" else image.convert("RGB")
