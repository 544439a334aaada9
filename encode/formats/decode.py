"""From the bytes of a file to its text."""

import json
import re

_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOS_END = "\x1a"
UNKNOWN_LETTER = "\ufffd"

# Excel still saves in a code page. What a title says there does not matter, but cells do: these
# are the signs that are typed in grids, by the bytes that UTF-8 leaves over.
_SIGNS = {
    "cp932": "\u25a0\u25a1\u30fb\u00d7\u2026\u3000" + "".join(map(chr, range(0xFF01, 0xFF5E))),
    "cp1252": "\u00a0\u00b7\u00d7\u2026\u2013\u2018\u2019\u201c\u201d",
}
_SIGN_OF = {
    sign.encode(page).decode("ascii", "surrogateescape"): sign
    for page, signs in _SIGNS.items()
    for sign in signs
}
_LEFT_OVER = "|".join([*map(re.escape, _SIGN_OF), "[\udc80-\udcff]"])


def decode_text(data: bytes) -> str | None:
    """The text, or None if the bytes are not text. Any form of Unicode is read."""
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        return None
    if _BINARY.search(text):
        return None
    if re.search("[\udc80-\udcff]", text):
        text = re.sub(_LEFT_OVER, lambda found: _SIGN_OF.get(found[0], UNKNOWN_LETTER), text)
    return text.removesuffix(_DOS_END)
