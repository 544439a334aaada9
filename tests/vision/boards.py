"""Two boards that the reader's tests draw in many ways."""

import numpy as np
from PIL import Image

import akari

GRID = [
    ".#...#.2.",
    "..0....1.",
    "1.....2..",
    "#.#..1.#.",
    "..#1.1#..",
    ".#.#..1.0",
    "..4.....#",
    ".3....1..",
    ".0.#...2.",
]
PLAYED = ["#..*2*.", "..*##x.", "#*2#*3*", "x....*.", "*2*#0x#", "..11x.*", ".*2*..#"]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def only_board(picture, **options):
    source = np.array(picture) if isinstance(picture, Image.Image) else picture
    (board,) = akari.read(source, **{"ocr": "builtin"} | options).boards
    return board
