"""When a picture was taken or scanned, as its own metadata has it."""

import io
import re
import warnings
from contextlib import closing, suppress
from datetime import datetime

from PIL import ExifTags

from akari.vision.load.raster import plugin_for
from akari.vision.load.sniff import picture_format

_XMP = re.compile(rb"(?:DateTimeOriginal|DateCreated|CreateDate)(?:=[\"']|>)([-+:.\dTZ]{10,40})")
_PDF = re.compile(r"(?:D:)?(\d{8})(\d{6})(Z|[-+]\d\d'?\d\d)?")


def time_taken(data: bytes) -> str | None:
    """In ISO 8601, with an offset from UTC only if the file gives one."""
    kind = picture_format(data)
    # Metadata that is missing, blank or broken is common, and decoders raise nearly anything on it.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if kind:
            written = _of_pdf(data) if kind == "pdf" else _of_picture(data, kind)
            return datetime.fromisoformat(written).isoformat(timespec="seconds")
    return None


def _of_picture(data: bytes, kind: str) -> str:
    with plugin_for(kind)(io.BytesIO(data)) as image:
        exif = image.getexif().get_ifd(ExifTags.IFD.Exif)
        if time := str(exif.get(ExifTags.Base.DateTimeOriginal, "")).strip("\0 "):
            offset = str(exif.get(ExifTags.Base.OffsetTimeOriginal, "")).strip("\0 :")
            return time.replace(":", "-", 2) + offset
        found = _XMP.search(image.info.get("xmp") or b"")
    return found[1].decode() if found else ""


def _of_pdf(data: bytes) -> str:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(data)) as pdf:
        found = _PDF.match(pdf.get_metadata_value("CreationDate"))
    return found.expand(r"\1T\2\3").replace("'", "") if found else ""
