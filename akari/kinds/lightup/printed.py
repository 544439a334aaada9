"""An Akari on paper."""

from contextlib import suppress

from akari.encode.board import Board
from akari.encode.hints.grade import grade
from akari.encode.sat import Deadline, OutOfTime
from akari.kinds.answer import Answer
from akari.kinds.printed import Printed
from akari.options import Options
from akari.vision.booklet.boards import akari_figure

RULES = (
    "Akari. Put bulbs in white cells until every white cell is lit. A bulb lights its own cell, "
    "and shines along its row and column as far as a black cell. No bulb may shine on another. "
    "A number says how many bulbs are in the cells that share a side with it."
)


def printed(solved: Answer, options: Options) -> Printed:
    puzzle: Board = solved.found.puzzle.puzzle
    difficulty = solved.board.difficulty
    if solved.board.status == "unique" and not difficulty:
        with suppress(OutOfTime):
            difficulty = grade(puzzle, Deadline(options.timeout))
    solution = akari_figure(solved.solution) if solved.solution else None
    return Printed(akari_figure(puzzle), solution, difficulty or "", [RULES])
