"""From the bytes of a file to its text."""

import json
import re

UNKNOWN_LETTER = "\ufffd"
"""Stands for a byte of some code page. In a title it does no harm, and in a row it is an error."""

_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode_text(data: bytes) -> str | None:
    """The text, in any form of Unicode, or None if the bytes are not text."""
    text = data.decode(json.detect_encoding(data), "replace")
    return None if _BINARY.search(text) else text
