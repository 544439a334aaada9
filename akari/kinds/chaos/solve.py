"""`read` and `solve` for Chaos Construction."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from akari.encode.chaos import as_json
from akari.encode.chaos import solve as solver
from akari.encode.chaos.progress import Progress, filled_in
from akari.encode.chaos.puzzle import Puzzle, Solution
from akari.errors import BadTextError
from akari.found import Found
from akari.kinds.answer import Answer, as_read, warnings_of, with_status
from akari.options import Options

if TYPE_CHECKING:
    from akari.vision.draw.chaos import ChaosDrawing


def progress_of(found: Found[Puzzle]) -> Progress:
    return found.work if isinstance(found.work, Progress) else Progress()


def lettered_grid(found: Found[Puzzle]) -> Solution | None:
    """The player's full grid, if it came as a "solution". Raises BadTextError."""
    if found.work is None or isinstance(found.work, Progress):
        return None
    return as_json.solution_from(found.work, found.puzzle.size)


def read(found: Found[Puzzle], options: Options) -> Answer:
    """A full grid that came as a "solution" is handed on as the player's work."""
    with suppress(BadTextError):  # only `check` holds it to its form
        if grid := lettered_grid(found):
            found = replace(found, work=filled_in(found.puzzle, grid))
    return _as_read(found)


def _as_read(found: Found[Puzzle]) -> Answer:
    board = replace(
        as_read("chaos", found),
        puzzle=as_json.puzzle_to_dict(found.puzzle),
        progress=as_json.progress_to_dict(progress_of(found), found.puzzle.size),
    )
    return Answer(found, board, partial(draw_reading, found))


def solve(found: Found[Puzzle], options: Options) -> Answer:
    outcome = solver.solve(found.puzzle, options.timeout)
    board = with_status(_as_read(found).board, outcome)
    if solution := outcome.solution:
        code = solver.code_of(solution) if outcome.status == "unique" else None
        board = replace(board, solution=as_json.solution_to_dict(solution), code=code)
    draw = partial(_draw_solved, found, outcome)
    return Answer(found, board, draw, warnings_of(outcome), solution, outcome.conflict)


def draw_reading(found: Found[Puzzle]) -> ChaosDrawing:
    from akari.vision.draw.chaos import ChaosDrawing

    page, progress = found.page or 1, progress_of(found)
    return ChaosDrawing(found.puzzle, found.lattice, page, doubts=found.flagged, progress=progress)


def _draw_solved(found: Found[Puzzle], outcome: solver.Outcome) -> ChaosDrawing:
    solution, ambiguous = outcome.solution, outcome.ambiguous
    return replace(
        draw_reading(found), solution=solution, mistakes=outcome.conflict, ambiguous=ambiguous
    )
