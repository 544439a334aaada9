"""What a page of a PDF is drawn from, seen through qpdf, which pdfium does not show."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Stream

from akari.vision.load.damage import zlib_is_broken
from akari.vision.load.jpeg import jpeg_is_broken

_NAME = re.compile(rb"/[^\0\s/\[\]<>(){}%]*")
_DRAWN_NAME = re.compile(_NAME.pattern + rb"(?=\s+Do\b)")
_DEFAULT_COLOURS = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"}  # which apply unnamed

# Without a handler, Python prints what qpdf says as it mends a file.
logging.getLogger("pikepdf").addHandler(logging.NullHandler())

Resources = dict[str, dict[str, Object]]
"""By kind, such as /Font, and then by name."""


class StreamChecker:
    """pdfium draws as much of a page or a picture as it can unpack, and says nothing."""

    def __init__(self, data: bytes, count: int) -> None:
        self._pages: list[pikepdf.Page] = []  # empty if the two libraries number them differently
        self._has_flaws = False
        with suppress(pikepdf.PdfError):
            self._pdf = pikepdf.open(io.BytesIO(data))
            if len(self._pdf.pages) == count:
                self._pages = list(self._pdf.pages)

    def is_broken(self, number: int) -> bool:
        if not self._pages:
            return False
        try:
            for owner, used in resources_in_use(self._pages[number - 1].obj):
                drawn = used.get("/XObject", {})
                streams = [
                    each
                    for each in (*_contents(owner), *drawn.values())
                    if isinstance(each, Stream)
                ]
                if any(_is_broken(self._pdf, stream) for stream in streams):
                    return True
                # Sound files may name a picture that an editor took out, so that alone is no sign.
                self._has_flaws |= bool(self._pdf.get_warnings())
                if self._has_flaws and _lacks_a_part(owner, drawn):
                    return True
        except (pikepdf.PdfError, pikepdf.DataDecodingError, OSError, SyntaxError):
            return True
        return False


def _lacks_a_part(owner: Object, drawn: dict[str, Object]) -> bool:
    named = [drawn.get(name) for name in _names_in(owner, _DRAWN_NAME)]
    return not all(isinstance(each, Stream) for each in (*named, *listed(owner.get(Name.Contents))))


def _is_broken(pdf: pikepdf.Pdf, stream: Object) -> bool:
    if last_filter(stream) == Name.DCTDecode:
        return jpeg_is_broken(before_last_filter(pdf, stream))
    return last_filter(stream) == Name.FlateDecode and zlib_is_broken(
        before_last_filter(pdf, stream)
    )


def last_filter(stream: Object) -> Object | None:
    return next(reversed(listed(stream.get(Name.Filter))), None)


def before_last_filter(pdf: pikepdf.Pdf, stream: Object) -> bytes:
    """A JPEG, say, without the ASCII or zlib that is wrapped around it."""
    *wrappers, _ = listed(stream.Filter)
    raw = stream.read_raw_bytes()
    if not wrappers:
        return raw
    settings = listed(stream.get(Name.DecodeParms))[: len(wrappers)]
    wrapped = pdf.make_stream(raw, Filter=Array(wrappers), DecodeParms=Array(settings))
    return wrapped.read_bytes(pikepdf.StreamDecodeLevel.specialized)


def resources_in_use(start: Object) -> Iterator[tuple[Object, Resources]]:
    """A page or a form, and all that draws within it, each with the resources that it names.

    Many writers give every page one list of the whole document's resources.
    """
    waiting, seen = [(start, Dictionary())], set()
    while waiting:
        owner, inherited = waiting.pop()
        if owner.is_indirect and owner.objgen in seen:
            continue
        seen.add(owner.objgen)
        own = owner.get(Name.Resources)
        offered = own if isinstance(own, Dictionary) else inherited
        names = _names_in(owner, _NAME) | _DEFAULT_COLOURS
        used = {
            kind: {name: each for name, each in group.items() if name in names}
            for kind, group in offered.items()
            if isinstance(group, Dictionary)
        }
        yield owner, used
        drawers = (_drawer(each) for group in used.values() for each in group.values())
        waiting += [(drawer, offered) for drawer in drawers if drawer is not None]


def _drawer(resource: Object) -> Object | None:
    """The form, tiling pattern, Type 3 font or soft mask that has content of its own."""
    if not isinstance(resource, Dictionary | Stream):
        return None
    if Name.BBox in resource or Name.CharProcs in resource:
        return resource
    mask = resource.get(Name.SMask)
    return mask.G if isinstance(mask, Dictionary) and Name.G in mask else None


def _contents(owner: Object) -> list[Object]:
    if isinstance(owner, Stream):
        return [owner]
    glyphs = owner.get(Name.CharProcs)
    parts = glyphs.values() if isinstance(glyphs, Dictionary) else listed(owner.get(Name.Contents))
    return [part for part in parts if isinstance(part, Stream)]


def _names_in(owner: Object, pattern: re.Pattern[bytes]) -> set[str]:
    level = pikepdf.StreamDecodeLevel.specialized
    written = {
        name for part in _contents(owner) for name in pattern.findall(part.read_bytes(level))
    }
    return {unquote(name.replace(b"#", b"%"), errors="surrogateescape") for name in written}


def listed(value: Any) -> list[Object]:
    """Where a PDF may have an array, it may also have one thing or nothing."""
    return list(value) if isinstance(value, Array) else [] if value is None else [value]
