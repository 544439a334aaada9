import subprocess
import sys

import pytest

from akari.vision.load.sniff import picture_format


def ftyp(*brands: bytes) -> bytes:
    body = b"ftyp" + brands[0] + bytes(4) + b"".join(brands[1:])
    return (len(body) + 4).to_bytes(4) + body


@pytest.mark.parametrize(
    "data",
    [b"", b"1..\n.#.\n", b"BM's puzzle of the week\n1..", b"RIFF\0\0\0\0WAVEfmt ", ftyp(b"mp42")],
)
def test_text_sound_and_video_are_not_pictures(data):
    assert picture_format(data) is None


def test_avif_is_told_from_heic_by_any_of_its_brands():
    assert picture_format(ftyp(b"mif1", b"avif")) == "avif"
    assert picture_format(ftyp(b"mif1", b"heic") + b"avif") == "heic"


def test_a_pdf_may_have_junk_before_its_header():
    assert picture_format(b"\xef\xbb\xbf\r\n%PDF-1.7\n") == "pdf"


def test_sniffing_imports_no_picture_library():
    code = "import sys, akari.vision.load.sniff; print({'PIL', 'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
