"""The signs by which each format is known. No reader is imported to look for them."""

import re

from akari.encode.formats.grid import is_one_line_grid
from akari.encode.formats.other_sites import why_unreadable

PZPR_NAME = "(?:akari|lightup|bijutsukan)"
PZPR_SETTINGS = r"(?:[\w.-]{1,40}=[^&/]{0,500}&){0,20}"
_PZPR_PATH = rf"{PZPR_NAME}(_edit|_play)?/([^/0-9][^/]*/){{0,3}}[0-9]+/[0-9]+"
_TATHAM_SETTINGS = "([bsd][0-9]+|r){0,4}"

# In order: a Penpa+ link may hold a puzz.link one. Links to other kinds of puzzle on the same
# sites match too, so that their reader can say what is wrong.
_LINKS = {
    "penpa-url": r"penpa[^#?]{0,40}[#?]|[#?]m=(edit|solve)&p=",
    "pzprv3-url": rf"\?{PZPR_SETTINGS}(v(:|%3A)\w*/)?pzprv3",
    "kanpen-url": r"bijutsukan\.html\?(problem|pzpr)=",
    "pzpr-url": rf"(^|[?&]){_PZPR_PATH}|(puzz\.link|pzv\.jp)/p(\.html)?\?|/p(\.html)?\?\w+/[0-9]",
    "tatham-url": r"lightup\.html|^sgtpuzzles:|sgtatham/puzzles/js/",
    "tatham-id": rf"^[0-9]+x[0-9]+{_TATHAM_SETTINGS}(:|%3A|#)\w"
    rf"|^[0-9]+{_TATHAM_SETTINGS}:[0-4B]*[a-z][0-4Ba-z]*$",
}
_DOCUMENTS = {
    "tatham-save": r"^[ \t]*SAVEFILE:",
    "pzprv3": r"(^[ \t]*|^v:\w*/)pzprv3(\.[0-9]+)?[ \t]*(/|$)",
    "tatham-ascii": r"^[ \t]*\+(-\+)+[ \t]*$",
    "janko": r"application/x-janko|^[ \t]*\[?begin\]?[ \t]*$",
    "task": r"\btask\s{0,9}=\s{0,9}['\"]",
}
LINK_FORMATS = tuple(_LINKS)

_WORD = re.compile(r"[^\s<>()\[\]\"'`|,;]+")
_LINK_SIGN = re.compile("[?#:%]|/[0-9]")
_TRIPLES = re.compile(r"[0-9]+\n[0-9]+\n[0-9]+([ \t,]+[0-9]+){2}")
_TASK = re.compile("[0-4Ba-z]+")
_WALLS = re.compile("[0-4B]+")
_FILE_NAME = re.compile(r"[^?#:]*\.(png|jpe?g|pdf|txt|webp|heic|gif|bmp|tiff?|avif)", re.IGNORECASE)
# Unlike a title in braces, it has a key or nothing after its brace. It may still be malformed.
JSON_OPENING = re.compile(
    r"""^[ \t]*(\[[ \t]*)?\{[ \t\r]*($|\}|["'][^"'\n]*($|["'][ \t]*:)|(size|puzzle|grid) ?:)""",
    re.MULTILINE,
)
MIN_TASK_WALL_GROUPS = 3  # with fewer, such as scan2024b1, it is likelier a word or a name


def document_format(text: str) -> str | None:
    """The format of a text that is a file of some program."""
    signs = _DOCUMENTS.items()
    return next((name for name, sign in signs if re.search(sign, text, re.MULTILINE)), None)


def links_in(line: str) -> list[tuple[str, str]]:
    """The format and text of each link or ID, without the brackets or quotes around it."""
    if not _LINK_SIGN.search(line):
        return []
    words = (match.group() for match in _WORD.finditer(line))
    return [(format, word) for word in words if (format := _link_format(word))]


def _link_format(word: str) -> str | None:
    if is_one_line_grid(word):  # 3x3#1 is a row as well as a seed
        return None
    format = next((name for name, sign in _LINKS.items() if re.search(sign, word)), None)
    return None if format and why_unreadable(word.partition("?")[0]) else format


def starts_triples(lines: list[str]) -> bool:
    """Whether the lines are a width, a height and then a wall's three numbers."""
    return bool(_TRIPLES.fullmatch("\n".join(lines[:3])))


def is_bare_task(word: str) -> bool:
    if not _TASK.fullmatch(word) or not re.search("[a-np-wyz]", word):  # o and x are in grids
        return False
    return "B" in word[1:] or len(_WALLS.split(word, MIN_TASK_WALL_GROUPS)) > MIN_TASK_WALL_GROUPS


def stands_alone(line: str) -> bool:
    """Whether a line is a puzzle in some other format than a grid, and no file's name."""
    line = line.strip()
    if _FILE_NAME.fullmatch(line):
        return False
    return bool(links_in(line) or document_format(line) or is_bare_task(line))
