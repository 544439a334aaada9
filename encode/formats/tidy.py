"""Undo what editors, keyboards and word processors do to a text, whatever its format."""

import re

LINE_ENDS = "\r\v\f\x85\u2028\u2029"

_FULL_WIDTH_OFFSET = 0xFEE0  # from an ASCII character to its East Asian twin
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in what was saved from a terminal
_LOOKALIKES = {
    "": "\x1a\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad",
    "\n": LINE_ENDS,
    " ": "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000",
    "...": "\u2026",  # what a phone makes of three full stops
    ".": "\u00b7\u30fb\u25a1",
    "#": "\u25a0\u2588",
    "-": "\u2010\u2011\u2013\u2212",
    "x": "\u00d7",
    "'": "\u2018\u2019",
    '"': "\u201c\u201d",
}
_PLAIN = {
    **{code + _FULL_WIDTH_OFFSET: chr(code) for code in range(ord("!"), ord("~") + 1)},
    **{ord(fancy): plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies},
}


def tidy(text: str) -> str:
    """The text with plain characters and line ends. Spaces stay, since they may be cells."""
    return _COLOUR.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").translate(_PLAIN)
