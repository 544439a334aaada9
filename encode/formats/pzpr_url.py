"""Links to puzz.link, pzv.jp and their copies: `PREFIX?akari/W/H/BODY`. Walls and clues only."""

import re
from urllib.parse import unquote

from akari.encode.board import DIGITS, OPEN, UNKNOWN_CLUE, WALL, Board, cell_name
from akari.encode.formats.parsed import Parsed, checked_size, folded, variant_claim
from akari.encode.formats.signs import PZPR_NAME, PZPR_SETTINGS
from akari.errors import BadTextError

PREFIX = "https://puzz.link/p?akari"
_RUN_LETTERS = "ghijklmnopqrstuvwxyz"
_CLUE_LETTERS = (DIGITS, "56789", "abcde")  # by the number of open cells that follow the clue
_CELLS = {
    ".": WALL,
    **{letter: OPEN * length for length, letter in enumerate(_RUN_LETTERS, 1)},
    **{
        letter: clue + OPEN * after
        for after, letters in enumerate(_CLUE_LETTERS)
        for clue, letter in zip(DIGITS, letters, strict=True)
    },
}
_LETTERS = {cells: letter for letter, cells in _CELLS.items()}
_PIECE = re.compile(rf"[0-4]\.{{0,2}}|#|\.{{1,{len(_RUN_LETTERS)}}}")
MAX_SEGMENTS = 12


def read(link: str) -> Parsed:
    name, *segments = re.split("[&#]", unquote(query_of(link)))[0].split("/", MAX_SEGMENTS)
    check_name(name)
    flags = []
    while segments and not segments[0].isdigit():
        flags.append(segments.pop(0))
    if len(segments) < 2:
        raise BadTextError("The link has no width and height. Copy the whole link again.")
    width, height = checked_size(*segments[:2])
    body = segments[2] if len(segments) > 2 else ""
    cells, warnings = _cells(body, width, height)
    claims = dict(enumerate([variant_claim(flag) for flag in flags if flag.startswith("v:")][:1]))
    return Parsed("pzpr-url", [folded(cells, width)], warnings, claims=claims)


def query_of(link: str) -> str:
    """The part that holds the puzzle, without the settings for the page that come before it."""
    is_bare = re.match(rf"{PZPR_NAME}(_\w+)?/|pzprv3", link)
    return re.sub(f"^{PZPR_SETTINGS}", "", link if is_bare else link.split("?", 1)[-1])


def check_name(name: str) -> None:
    if not re.fullmatch(f"{PZPR_NAME}(_edit|_play)?", name):
        raise BadTextError(f"This puzzle is {name!r:.30}, not Akari. Give an akari or lightup one.")


def _cells(body: str, width: int, height: int) -> tuple[str, list[str]]:
    if foreign := re.search("[^.0-9a-eg-z]", body):
        raise BadTextError(
            f"The link has {foreign.group()!r} among its cells, which no Akari link has. "
            "Copy the link again, with nothing after it."
        )
    total = width * height
    pieces, count = [], 0
    for letter in body:
        if count >= total:
            break
        pieces.append(_CELLS[letter])
        count += len(pieces[-1])
    warnings = []
    if body[len(pieces) :].strip("."):  # a further dot is the full stop of a sentence
        warnings.append(f"The link has more cells than fit {width}x{height}. The rest are dropped.")
    elif body and count < total:
        warnings.append(_cut_short(total - count, cell_name((height - 1, width - 1))))
    return "".join(pieces)[:total].ljust(total, OPEN), warnings


def _cut_short(missing: int, last: str) -> str:
    if missing == 1:
        return (
            f"The link is one cell short, so it has probably lost a final dot. {last} is taken as "
            "open; if it is a wall, add ./ to the link."
        )
    return (
        f"The link is {missing} cells short, and they are taken as open. "
        "It may have been cut off or lost its final dots: copy it again."
    )


def write(board: Board) -> str:
    cells = "".join(board.puzzle.rows).replace(UNKNOWN_CLUE, WALL)
    pieces = _PIECE.findall(cells)
    if pieces[-1][0] in DIGITS:  # cells past the end count as open
        pieces[-1] = pieces[-1].ljust(len(_CLUE_LETTERS), OPEN)
    body = "".join(_LETTERS[piece] for piece in pieces)
    # Chat programs would take a final dot for a full stop.
    return f"{PREFIX}/{board.width}/{board.height}/{body}{'/' * body.endswith('.')}"
