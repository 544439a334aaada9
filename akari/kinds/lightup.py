"""`read` and `solve` for plain Akari."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from akari.found import Found
from akari.kinds.answer import Answer
from akari.options import Options
from akari.results import BoardResult
from encode import solve as solver
from encode.board import Board, cell_name, named_cell

if TYPE_CHECKING:
    from vision.overlay import Drawing


def read(found: Found[Board], options: Options) -> Answer:
    return Answer(_as_read(found), partial(draw_reading, found))


def solve(found: Found[Board], options: Options) -> Answer:
    outcome = solver.solve(found.puzzle, options.timeout)
    draw = partial(_draw_outcome, found, outcome)
    return Answer(with_outcome(found, outcome), draw, warnings_of(outcome))


def with_outcome(found: Found[Board], outcome: solver.Outcome) -> BoardResult:
    return replace(
        _as_read(found),
        status=outcome.status,
        solution=list(outcome.solution.rows) if outcome.solution else None,
        ambiguous=list(map(cell_name, outcome.ambiguous)),
        conflict=list(map(cell_name, outcome.conflict)),
    )


def _as_read(found: Found[Board]) -> BoardResult:
    return BoardResult(
        kind="akari",
        grid=list(found.puzzle.rows),
        page=found.page,
        corners=found.corners,
        sure=found.sure,
        doubts=list(found.doubts),
        corrections=list(found.corrections),
    )


def warnings_of(outcome: solver.Outcome) -> list[str]:
    warnings = []
    if outcome.status == "multiple":
        warnings.append("The puzzle has several solutions, so a clue may be missing.")
        if not outcome.complete:
            warnings.append("Time ran out: solutions may differ on more cells than those listed.")
    elif not outcome.complete:
        warnings.append("Time ran out before the conflict was narrowed down.")
    return warnings


def draw_reading(found: Found[Board]) -> Drawing:
    from vision.overlay import Drawing

    flagged = {doubt.cell for doubt in found.doubts} | {fix.cell for fix in found.corrections}
    doubts = tuple(sorted(map(named_cell, flagged)))
    return Drawing(found.puzzle, found.lattice, page=found.page or 1, doubts=doubts)


def _draw_outcome(found: Found[Board], outcome: solver.Outcome) -> Drawing:
    return replace(
        draw_reading(found),
        solution=outcome.bulbs,
        conflict=outcome.conflict,
        ambiguous=outcome.ambiguous,
    )
