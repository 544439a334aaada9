"""A Chaos Construction, and the work on it, as a Penpa+ link."""

from akari.encode.chaos.penpa import ARROW_FLAGS
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Border, Puzzle
from akari.encode.formats.penpa_writer import PenpaBoard

_BLACK_DIGIT, _GREEN_DIGIT, _CIRCLED_DIGIT = 1, 2, 6
_BLACK_LINE, _GREEN_LINE = 2, 3
_LIGHT_GREY = 3
_ARROW = "arrow_eight"


def link_to(puzzle: Puzzle, progress: Progress) -> str:
    rules = f"Lights: {', '.join(map(str, puzzle.lights))}. A circled or shaded cell is a king."
    tool = "number", ("1", _GREEN_DIGIT)
    board = PenpaBoard(puzzle.size, puzzle.size, *tool, True, "Chaos Construction: Akari", rules)
    at = board.centre

    def edges(borders: frozenset[Border], style: int) -> dict[str, int]:
        ends = (((row - 1, col - 1), first) for first, (row, col) in sorted(borders))
        return {f"{board.corner(start)},{board.corner(end)}": style for start, end in ends}

    printed = {
        "number": {
            at(cell): [str(digit), _CIRCLED_DIGIT if cell in puzzle.kings else _BLACK_DIGIT, "1"]
            for cell, digit in puzzle.givens.items()
        },
        "surface": {at(king): _LIGHT_GREY for king in sorted(puzzle.kings - puzzle.givens.keys())},
        "symbol": {
            at(cell): [[int(way in ways) for way in ARROW_FLAGS[_ARROW]], _ARROW, 2]
            for cell, ways in puzzle.arrows.items()
        },
        "lineE": edges(puzzle.borders, _BLACK_LINE),
    }
    played = {
        "number": {at(cell): [str(d), _GREEN_DIGIT, "1"] for cell, d in progress.digits.items()},
        "lineE": edges(progress.borders, _GREEN_LINE),
        "line": {f"{at(one)},{at(other)}": _GREEN_LINE for one, other in sorted(progress.joins)},
    }
    return board.link(printed, played)
