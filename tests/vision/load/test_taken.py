"""The time in a picture's metadata."""

import io
import time

import pillow_heif
import pytest
from PIL import ExifTags, Image

from akari.vision.load.taken import time_taken

IMAGE = Image.new("RGB", (64, 64), "white")


def saved(format, **options):
    file = io.BytesIO()
    (pillow_heif.from_pillow(IMAGE) if format == "HEIF" else IMAGE).save(
        file, format=format, **options
    )
    return file.getvalue()


def exif(taken, offset="   :  "):
    tags = Image.Exif()
    own = {ExifTags.Base.DateTimeOriginal: taken, ExifTags.Base.OffsetTimeOriginal: offset}
    tags.get_ifd(ExifTags.IFD.Exif).update(own)
    return tags.tobytes()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_exif_gives_it_with_any_offset(format):
    assert time_taken(saved(format, exif=exif("2019:05:04 09:30:00"))) == "2019-05-04T09:30:00"
    zoned = saved(format, exif=exif("2019:05:04 09:30:00", "-03:30"))
    assert time_taken(zoned) == "2019-05-04T09:30:00-03:30"


def test_xmp_and_a_pdf_give_it():
    xmp = b"<x><photoshop:DateCreated>2021-01-02T03:04:05</photoshop:DateCreated></x>"
    assert time_taken(saved("JPEG", xmp=xmp)) == "2021-01-02T03:04:05"
    assert time_taken(saved("PDF", creationDate=time.gmtime(0))) == "1970-01-01T00:00:00+00:00"


def test_a_missing_or_blank_time_is_none():
    unset = saved("JPEG", exif=exif("0000:00:00 00:00:00"))
    assert {time_taken(data) for data in (b"1..", b"%PDF-1.4", saved("PNG"), unset)} == {None}
