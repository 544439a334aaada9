"""Links that people paste, but that hold no puzzle that can be read here."""

import re

_SHORTENERS = r"tinyurl\.com|bit\.ly|t\.co|is\.gd|goo\.gl|git\.io|ow\.ly|cutt\.ly|rb\.gy|t\.ly"
_SCREENSHOT = "Open it, and give a screenshot of the grid."
_REASONS = {
    r"sudokupad\.app|(?:app|test)\.crackingthecryptic\.com": (
        f"This is a SudokuPad link, a format that is not read. {_SCREENSHOT}"
    ),
    r"f-puzzles\.com": f"This is an f-puzzles link, a format that is not read. {_SCREENSHOT}",
    _SHORTENERS: (
        "This is a shortened link, which only points to a puzzle, and links are never fetched. "
        "Open it in a browser, and give the long address that it leads to, or a screenshot."
    ),
}


def why_unreadable(text: str) -> str | None:
    """The reason and what to do, if the text has a link to one of these sites."""
    for hosts, reason in _REASONS.items():
        if re.search(rf"(?<![\w.-])(?:\w{{1,20}}\.)?(?:{hosts})/", text, re.IGNORECASE):
            return reason
    return None
