"""`read` and `solve` for plain Akari, and its texts."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from akari.encode.board import Board
from akari.encode.formats import losses, read_text, write_board
from akari.encode.solver import solve as solver
from akari.found import Findings, Found
from akari.kinds.answer import Answer, as_read, warnings_of, with_status
from akari.options import Options
from akari.results import BoardResult

if TYPE_CHECKING:
    from akari.vision.draw import Drawing


def find_in_text(text: str, options: Options) -> Findings:
    parsed = read_text(text, options.format, options.size)
    if options.corners or (options.size and parsed.format != "task"):
        parsed.warnings.append("The corners and size are ignored: they are for pictures.")
    return [Found(board) for board in parsed.boards], parsed.warnings


def write(result: BoardResult, format: str) -> tuple[str, list[str]]:
    board = Board(tuple(result.solution or result.grid))
    return write_board(board, format), losses(board, format)


def read(found: Found[Board], options: Options) -> Answer:
    return Answer(_as_read(found), partial(draw_reading, found))


def solve(found: Found[Board], options: Options) -> Answer:
    outcome = solver.solve(found.puzzle, options.timeout)
    draw = partial(_draw_outcome, found, outcome)
    return Answer(with_outcome(found, outcome), draw, warnings_of(outcome))


def with_outcome(found: Found[Board], outcome: solver.Outcome) -> BoardResult:
    solution = list(outcome.solution.rows) if outcome.solution else None
    return replace(with_status(_as_read(found), outcome), solution=solution)


def _as_read(found: Found[Board]) -> BoardResult:
    return replace(as_read("akari", found), grid=list(found.puzzle.rows))


def draw_reading(found: Found[Board]) -> Drawing:
    from akari.vision.draw import Drawing

    return Drawing(found.puzzle, found.lattice, page=found.page or 1, doubts=found.flagged)


def _draw_outcome(found: Found[Board], outcome: solver.Outcome) -> Drawing:
    return replace(
        draw_reading(found),
        solution=outcome.bulbs,
        conflict=outcome.conflict,
        ambiguous=outcome.ambiguous,
    )
