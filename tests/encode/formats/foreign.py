"""Writers for the formats that the product only reads, to make round trips with."""

import base64
import json
import zlib
from collections.abc import Callable
from itertools import pairwise
from urllib.parse import quote

from akari.encode.board import Board
from akari.encode.formats import write_board


def respelled(board: Board, ours: str, theirs: str, gap: str = "") -> list[str]:
    return [gap.join(row.translate(str.maketrans(ours, theirs))) for row in board.rows]


def dash(board: Board) -> str:
    return "\n".join([f"{board.height} {board.width}", *respelled(board, ".#*", "-xo", " ")])


def triples(board: Board) -> str:
    walls = [f"{c + 1} {r + 1} {board[r, c].replace('#', '5')}" for r, c in board.find("#01234")]
    return "\n".join([str(board.width), str(board.height), *walls])


def pzprv3_url(board: Board) -> str:
    return "https://puzz.link/p?" + "/".join(map(quote, write_board(board, "pzprv3").split("\n")))


def kanpen(board: Board) -> str:
    rows = "".join(f"{row}_/" for row in respelled(board, "#", "5", "_"))
    return f"http://www.kanpen.net/bijutsukan.html?problem={board.height}/{board.width}/{rows}"


def tatham_ascii(board: Board) -> str:
    rule = "+-" * board.width + "+\n"
    return rule + "".join(f"|{row}|\n{rule}" for row in respelled(board, ".*", " L", "|"))


def janko(board: Board) -> str:
    rows = "\n".join(respelled(board, ".#", "-x", " "))
    return (
        '<html>\n<script type="application/x-janko">\n'
        f"begin\nrows {board.height}\ncols {board.width}\n"
        f"problem\n{rows}\nsolution\n{rows.replace('-', 'o')}\nend</script>"
    )


def task(board: Board) -> str:
    cells = write_board(board, "tatham-id").partition(":")[2]
    return f"var task = '{cells}';\n{{puzzleWidth: {board.width}, puzzleHeight: {board.height}}}"


def penpa_lines(board: Board, margin: int = 1) -> list[str]:
    across, down = board.width + 2 * margin, board.height + 2 * margin

    def indexes(symbols: str) -> dict[int, str]:
        return {
            (row + margin + 2) * (across + 4) + col + margin + 2: board[row, col]
            for row, col in board.find(symbols)
        }

    shapes = {"*": [3, "sun_moon", 2], "x": [8, "ox_B", 1]}
    puzzle = {
        "surface": dict.fromkeys(indexes("#?01234"), 4),
        "number": {index: [clue, 7, "1"] for index, clue in indexes("?01234").items()},
    }
    player = {"symbol": {index: shapes[symbol] for index, symbol in indexes("*x").items()}}
    steps = [after - before for before, after in pairwise([0, *indexes(".*x#?01234")])]
    header = f"square,{across},{down},38,0,1,1,0,0,0,0"
    return [header, json.dumps([margin] * 4), "", *map(json.dumps, (puzzle, player, steps))]


def penpa_link(lines: list[str]) -> str:
    text = "\n".join(lines).replace("z", "zZ").replace('"surface"', "zS").replace('"number"', "zN")
    packed = zlib.compress(text.encode(), wbits=-zlib.MAX_WBITS)
    return "https://example.org/penpa-edit/#m=edit&p=" + base64.b64encode(packed).decode()


def ours(format: str) -> Callable[[Board], str]:
    return lambda board: write_board(board, format)


PRINTED = "#01234."
# Format -> its writer, and the symbols that it holds.
FORMATS: dict[str, tuple[Callable[[Board], str], str]] = {
    "text": (ours("text"), PRINTED + "*x?"),
    "text-dash": (dash, PRINTED + "*"),
    "text-x": (lambda board: "\n".join(respelled(board, "#", "X")), PRINTED),
    "text-triples": (triples, PRINTED),
    "pzpr-url": (ours("pzpr-url"), PRINTED),
    "pzprv3": (ours("pzprv3"), PRINTED + "*x"),
    "pzprv3-url": (pzprv3_url, PRINTED + "*x"),
    "kanpen-url": (kanpen, PRINTED),
    "tatham-id": (ours("tatham-id"), PRINTED),
    "tatham-url": (ours("tatham-url"), PRINTED),
    "tatham-save": (ours("tatham-save"), PRINTED + "*x"),
    "tatham-ascii": (tatham_ascii, PRINTED + "*x"),
    "janko": (janko, PRINTED),
    "task": (task, PRINTED),
    "penpa-url": (lambda board: penpa_link(penpa_lines(board)), PRINTED + "*x?"),
}
