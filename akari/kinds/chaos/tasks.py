"""Every task for Chaos Construction: Akari, and its texts."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from akari.encode.board import Cell, cell_name
from akari.encode.chaos import as_json
from akari.encode.chaos import solve as solver
from akari.encode.chaos.check import broken_rules
from akari.encode.chaos.puzzle import Puzzle, Solution
from akari.encode.checking.check import Verdict
from akari.errors import BadTextError, UsageError
from akari.found import Findings, Found
from akari.kinds.answer import Answer, as_read, warnings_of, with_status
from akari.options import Options
from akari.results import BoardResult, Mistake

if TYPE_CHECKING:
    from akari.vision.draw import Drawable

TEXT_SIGNS = ("{", "\N{FULLWIDTH LEFT CURLY BRACKET}", "p=")  # of JSON, and of a Penpa+ link
NO_HINTS = "Hints do not cover Chaos Construction. It can be read, solved and checked."
NOTHING_TO_CHECK = (
    "There is no filled grid to check. "
    'For Chaos Construction, give yours as JSON: {"puzzle": ..., "solution": ...}.'
)


def claims(text: str) -> bool:
    if not any(sign in text for sign in TEXT_SIGNS):
        return False
    from akari.encode.chaos.text import is_chaos  # a plain grid must not pay for the other readers

    return is_chaos(text)


def find_in_text(text: str, options: Options) -> Findings:
    from akari.encode.chaos.text import read as read_text

    named = options.kind is not None
    try:
        documents, warnings = read_text(text, options.lights, named=named)
    except BadTextError as error:
        if not options.lights:
            raise
        read_text(text, None, named=named)  # fails again if the fault is in the text itself
        raise UsageError(error.message) from None
    if options.corners or options.size:
        warnings.append("The corners and size are ignored: they are for pictures.")
    return Findings([Found(each.puzzle, work=each.solution) for each in documents], warnings)


def from_json(fields: Mapping[str, Any], options: Options) -> Found[Puzzle]:
    """A result's "solution" is the program's, so it is not taken for the player's work."""
    return Found(as_json.puzzle_from(fields["puzzle"], options.lights))


def mend(found: Found[Puzzle], symbols: Mapping[Cell, str]) -> Found[Puzzle]:
    if symbols:
        raise UsageError(
            "Single cells can be set only in an Akari. "
            "For a Chaos Construction, edit its JSON and give that as the reading."
        )
    return found


def write(answer: Answer, format: str) -> tuple[str, list[str]]:
    board = answer.board
    solved = {"puzzle": board.puzzle, "solution": board.solution, "code": board.code}
    lost = f"The format {format} cannot hold a Chaos Construction, so it is written as JSON."
    return json.dumps(solved if board.solution else board.puzzle), [lost] * (format != "text")


def read(found: Found[Puzzle], options: Options) -> Answer:
    return Answer(found, _as_read(found), partial(_draw, found))


def solve(found: Found[Puzzle], options: Options) -> Answer:
    outcome = solver.solve(found.puzzle, options.timeout)
    board, warnings = with_status(_as_read(found), outcome), warnings_of(outcome)
    if solution := outcome.solution:
        code = solver.code_of(solution) if outcome.status == "unique" else None
        board = replace(board, solution=as_json.solution_to_dict(solution), code=code)
    draw = partial(_draw, found, solution, outcome.conflict)
    return Answer(found, board, draw, warnings, solution, outcome.conflict)


def check(found: Found[Puzzle], options: Options) -> Answer:
    """A broken rule is named even if the puzzle's status allows no verdict."""
    puzzle = found.puzzle
    work = None if found.work is None else as_json.solution_from(found.work, puzzle.size)
    breaches = broken_rules(puzzle, work) if work else []
    outcome = solver.solve(puzzle, options.timeout)
    board, warnings = with_status(_as_read(found), outcome), warnings_of(outcome)
    verdict: Verdict = "mistakes" if breaches else "solved" if work else "incomplete"
    board = replace(
        board,
        verdict=verdict if outcome.solution else None,
        mistakes=[Mistake(b.kind, list(map(cell_name, b.cells)), b.message) for b in breaches],
        unlit=[cell_name(cell) for b in breaches if b.kind == "dark" for cell in b.cells],
    )
    wrong = tuple(sorted({cell for breach in breaches for cell in breach.cells}))
    draw = partial(_draw, found, work, wrong or outcome.conflict)
    warnings += [] if work else [NOTHING_TO_CHECK]
    return Answer(found, board, draw, warnings, flagged=[*outcome.conflict, *wrong])


def hint(found: Found[Puzzle], options: Options) -> Answer:
    return replace(read(found, options), warnings=[NO_HINTS])


def _as_read(found: Found[Puzzle]) -> BoardResult:
    return replace(as_read("chaos", found), puzzle=as_json.puzzle_to_dict(found.puzzle))


def _draw(
    found: Found[Puzzle], solution: Solution | None = None, mistakes: tuple[Cell, ...] = ()
) -> Drawable:
    from akari.vision.draw.chaos import ChaosDrawing

    page = found.page or 1
    return ChaosDrawing(found.puzzle, found.lattice, page, solution, found.flagged, mistakes)
