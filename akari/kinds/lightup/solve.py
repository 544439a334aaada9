"""`read` and `solve` for plain Akari."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from akari.encode.board import Board
from akari.encode.sat import Deadline
from akari.encode.solver import solve as solver
from akari.encode.solver.repair import find_repairs
from akari.found import Found
from akari.kinds.answer import Answer, as_read, warnings_of, with_repairs, with_status
from akari.kinds.lightup.mend import edited
from akari.options import Options
from akari.results import BoardResult

if TYPE_CHECKING:
    from akari.vision.draw import Drawing


def read(found: Found[Board], options: Options) -> Answer:
    return Answer(found, _as_read(found), partial(draw_reading, found))


def solve(found: Found[Board], options: Options) -> Answer:
    outcome = solver.solve(found.puzzle, options.timeout)
    draw = partial(_draw_outcome, found, outcome)
    board, warnings = with_outcome(found, outcome), warnings_of(outcome)
    answer = Answer(found, board, draw, warnings, outcome.solution, outcome.conflict)
    search = partial(find_repairs, found.puzzle.puzzle, outcome, Deadline(options.repair_timeout))
    return with_repairs(answer, search) if options.repair else answer


def with_outcome(found: Found[Board], outcome: solver.Outcome) -> BoardResult:
    solution = list(outcome.solution.rows) if outcome.solution else None
    return replace(with_status(_as_read(found), outcome), solution=solution)


def _as_read(found: Found[Board]) -> BoardResult:
    pictured = list(found.pictured.rows) if found.pictured else None
    return replace(as_read("akari", found), grid=list(found.puzzle.rows), pictured=pictured)


def draw_reading(found: Found[Board]) -> Drawing:
    from akari.vision.draw import Drawing

    page = found.page or 1
    return Drawing(found.puzzle, found.lattice, page, doubts=found.flagged, edited=edited(found))


def _draw_outcome(found: Found[Board], outcome: solver.Outcome) -> Drawing:
    return replace(
        draw_reading(found),
        solution=outcome.bulbs,
        conflict=outcome.conflict,
        ambiguous=outcome.ambiguous,
    )
