"""What the user says about the boards as read: which one is meant, and what it really holds."""

from dataclasses import replace
from typing import Any

from akari.encode.chaos.as_json import ChaosDocument
from akari.errors import NotFoundError, UsageError
from akari.found import Findings, Found
from akari.kinds import kind_of
from akari.options import Options


def numbered(findings: Findings) -> Findings:
    puzzles = [replace(found, number=n) for n, found in enumerate(findings.puzzles, 1)]
    return replace(findings, puzzles=puzzles)


def chosen(findings: Findings, number: int | None) -> Findings:
    """Only the board of that number. Whether others were missed is then beside the point."""
    if number is None:
        return findings
    for found in findings.puzzles:
        if found.number == number:
            return Findings([found], findings.warnings)
    last = max(found.number for found in findings.puzzles)
    why = f"the last is {last}" if number > last else "the reading leaves it out"
    raise NotFoundError(f"There is no board {number}: {why}.")


def mended(findings: Findings, options: Options) -> Findings:
    """With the options `grid` and then `set` applied. Each is for one board."""
    if not (options.grid or options.set):
        return findings
    if len(findings.puzzles) > 1:
        what = "the grid is" if options.grid else "the cells are"
        raise UsageError(
            f"There are {len(findings.puzzles)} boards. Say which {what} for, with `board`."
        )
    (found,), warnings = findings.puzzles, list(findings.warnings)
    if options.grid:
        found = _overruled(found, options.grid, warnings)
    if options.set:
        found = kind_of(found).mend(found, options.set)
    return Findings([found], warnings, findings.complete)


def _overruled(found: Found[Any], grid: Any, warnings: list[str]) -> Found[Any]:
    """The user's own reading, where the board was found. Nothing about it is in doubt."""
    lattice, pictured, work = found.lattice, found.pictured, None
    if isinstance(grid, ChaosDocument):
        grid, work = grid.puzzle, grid.progress
    if lattice and (lattice.rows, lattice.cols) != (grid.height, grid.width):
        warnings.append(
            f"Your grid is {grid.width}x{grid.height}, but the board in the picture looks "
            f"{lattice.cols}x{lattice.rows}. Check its rows, or give its corners too."
        )
        lattice, pictured = lattice.from_corners(lattice.corners, grid.height, grid.width), None
    if lattice is None or type(pictured) is not type(grid):
        pictured = None
    return Found(grid, found.page, lattice, work=work, pictured=pictured, number=found.number)
