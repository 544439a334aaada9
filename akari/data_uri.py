"""A `data:` URI, as browsers and phone shortcuts hand a picture over."""

import binascii
import re

from akari.errors import DamagedError

HEAD_BYTES = 256
_HEAD = re.compile(rb"\s*data:([\w.+-]+/[\w.+-]+)?(;[^\s,;]+)*,", re.IGNORECASE)


def is_data_uri(content: str | bytes) -> bool:
    return _HEAD.match(_as_bytes(content[:HEAD_BYTES])) is not None


def content_of(uri: str | bytes) -> bytes:
    from urllib.parse import unquote_to_bytes  # every text command passes through this module

    head, _, body = _as_bytes(uri).strip().partition(b",")
    data = unquote_to_bytes(body)
    if not head.lower().endswith(b";base64"):
        return data
    try:
        # A form turns + into a space, and some writers leave the padding out.
        return binascii.a2b_base64(data.replace(b" ", b"+") + b"==")
    except binascii.Error:
        raise DamagedError("The data: URI is cut short or damaged. Copy it again.") from None


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content
