"""From the bytes of a file to its text, in the encodings that editors save."""

import codecs
import re

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SNIFF_BYTES = 256


def decode_text(data: bytes) -> str | None:
    """The text, or None if the bytes are not text."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _BINARY.search(text):
            return text.removesuffix("\x1a")  # the end-of-file mark of DOS
    return None


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    # Without a mark, UTF-16 shows in the zero half of every Latin letter.
    head = data[:_SNIFF_BYTES]
    if len(head) > 1 and not any(head[1::2]):
        return ["utf-16-le"]
    if len(head) > 1 and not any(head[::2]):
        return ["utf-16-be"]
    mostly_ascii = sum(byte > 127 for byte in head) * 4 <= len(head)
    # Shift-JIS comes last: only a title can be in it, and one misread as cp1252 is still a title.
    return ["utf-8", "cp1252", "cp932"] if mostly_ascii else ["utf-8", "cp932"]
