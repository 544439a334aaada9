"""What a task gives back for one puzzle, of whatever kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol

from akari.encode.board import Cell, cell_name
from akari.encode.solver.repair import Repairs
from akari.encode.solver.solve import Status
from akari.found import Found
from akari.results import BoardResult, Correction, Doubt, Repair
from akari.unsure import codes_of

if TYPE_CHECKING:
    from akari.vision.draw import Drawable
    from akari.vision.page import Floats


class Standing(Protocol):
    """What the solver of any kind says of a puzzle, beside its solution."""

    @property
    def status(self) -> Status: ...
    @property
    def ambiguous(self) -> tuple[Cell, ...]: ...
    @property
    def conflict(self) -> tuple[Cell, ...]: ...
    @property
    def complete(self) -> bool: ...


@dataclass(frozen=True)
class Answer:
    found: Found[Any]
    board: BoardResult
    draw: Callable[[], Drawable]
    """Says what to draw. It is called only if a picture is wanted, and must pickle."""
    warnings: Sequence[str] = ()
    solution: Any = None
    """In the kind's own type, where the task shows it."""
    flagged: Sequence[Cell] = ()
    """The cells that the answer speaks of, such as those of a conflict or a mistake."""


def as_read(kind: str, found: Found[Any]) -> BoardResult:
    """Where the board is, and how well it was read. Its kind adds what is on it."""
    return BoardResult(
        kind=kind,
        grid=[],
        page=found.page,
        corners=_rounded(found.lattice.corners) if found.lattice else None,
        sure=found.sure,
        doubts=[Doubt(cell_name(d.cell), d.read, d.other, d.confidence) for d in found.doubts],
        corrections=[Correction(cell_name(c.cell), c.seen, c.used) for c in found.corrections],
        number=found.number,
        unsure=codes_of(found.unsure),
    )


def with_mesh(board: BoardResult, found: Found[Any]) -> BoardResult:
    mesh = [_rounded(row) for row in found.lattice.points] if found.lattice else None
    return replace(board, mesh=mesh)


def _rounded(points: Floats) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in points.tolist()]


def with_status(board: BoardResult, outcome: Standing) -> BoardResult:
    return replace(
        board,
        status=outcome.status,
        ambiguous=list(map(cell_name, outcome.ambiguous)),
        conflict=list(map(cell_name, outcome.conflict)),
    )


def with_repairs(answer: Answer, search: Callable[[], Repairs]) -> Answer:
    """The search is made only if the puzzle is broken."""
    board = replace(answer.board, _has_repairs=True)
    if board.status not in ("none", "multiple"):
        return replace(answer, board=board)
    found, warnings = search(), list(answer.warnings)
    if not found.complete:
        warnings.append("Time ran out in the search for repairs. Allow more with --repair-timeout.")
    elif not found.changes:
        warnings.append("No change of one cell was found that leaves exactly one solution.")
    repairs = [Repair(cell_name(cell), symbol) for cell, symbol in found.changes]
    return replace(answer, board=replace(board, repairs=repairs), warnings=warnings)


def warnings_of(outcome: Standing) -> list[str]:
    warnings = []
    if outcome.status == "multiple":
        warnings.append("The puzzle has several solutions, so a clue may be missing.")
        if not outcome.complete:
            warnings.append("Time ran out: solutions may differ on more cells than those listed.")
    elif not outcome.complete:
        warnings.append("Time ran out before the conflict was narrowed down.")
    return warnings
