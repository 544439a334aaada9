"""Pay for the imports and the model before the first input arrives."""

from contextlib import suppress

import akari

BOARD = "..1....\n.....#.\n2..#...\n..#.0..\n...#..1\n.#.....\n....#..\n"


def warm() -> None:
    """Draw a board and read it back, which passes through every stage."""
    picture = akari.read(BOARD).render("jpg")
    with suppress(akari.NoBoardError):
        akari.solve(picture, ocr="builtin")
