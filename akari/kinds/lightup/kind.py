"""Plain Akari as a `Kind`."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from akari.encode.board import cell_name
from akari.encode.checking.key import quarter_turns
from akari.encode.formats import losses, read_text, write_board
from akari.encode.sat import Deadline, OutOfTime
from akari.encode.solver.repair import find_repairs
from akari.encode.solver.solve import Status, solve
from akari.encode.solver.verify import broken_rule
from akari.kinds.kind import Printed
from akari.kinds.lightup import doubts, edits, marking
from akari.kinds.status import with_status
from akari.options import Options, Task
from akari.results.board import BoardResult, Repair, noted
from akari.results.notes import Note, notes_from
from akari.results.puzzles import grid_of, solved_grid_of
from akari.results.result import Result

if TYPE_CHECKING:
    from akari.kinds.candidate import Candidate
    from akari.vision.cells.reader import CellReader
    from akari.vision.reading import Reading

RULES = (
    "Akari. Put bulbs in white cells until every white cell is lit. A bulb lights its own cell, "
    "and shines along its row and column as far as a black cell. No bulb may shine on another. "
    "A number says how many bulbs are in the cells that share a side with it."
)
REPAIRS_CUT_SHORT = Note("repairs-out-of-time", "Time ran out in the search for repairs.")
NO_REPAIR = Note("no-repair", "No change of one cell was found that leaves exactly one solution.")


class LightUp:
    def claims(self, text: str) -> bool:
        return True

    def from_text(self, text: str, options: Options) -> Result:
        parsed = read_text(text, options.format, options.size)
        boards = [
            BoardResult(grid=list(board.rows), _claim=parsed.claims.get(index))
            for index, board in enumerate(parsed.boards)
        ]
        notes = notes_from("guessed-format", parsed.guesses) + notes_from("text", parsed.warnings)
        return Result(boards=boards, notes=notes)

    def cell_reader(self) -> CellReader:
        from akari.vision.cells.lightup import READER

        return READER

    def from_picture(self, reading: Reading[Any], options: Options) -> Candidate | None:
        from akari.kinds.lightup.from_picture import candidate_of

        return candidate_of(reading, options)

    def edited(self, board: BoardResult, options: Options) -> BoardResult:
        return edits.edited(board, options)

    def match(self, sheet: BoardResult, puzzles: Sequence[BoardResult]) -> BoardResult | None:
        return marking.match(sheet, puzzles)

    def is_solved(self, board: BoardResult) -> bool:
        return not broken_rule(board.grid)

    def puzzle_id(self, board: BoardResult) -> str:
        return min("/".join(turned.rows) for turned in quarter_turns(grid_of(board).puzzle))

    def status(self, board: BoardResult, options: Options) -> Status:
        return doubts.solver_for(board, options)(()).status

    def doubts_that_matter(
        self, board: BoardResult, task: Task, options: Options
    ) -> Collection[str]:
        return doubts.that_matter(board, task, options)

    def solve(self, board: BoardResult, options: Options) -> BoardResult:
        grid = grid_of(board)
        solved = solve(grid, options.timeout)
        rows = list(solved.solution.rows) if solved.solution else None
        board = replace(with_status(board, solved), solution=rows, _has_repairs=options.repair)
        if not options.repair or solved.status not in ("none", "multiple"):
            return board
        found = find_repairs(grid.puzzle, solved, Deadline(options.repair_timeout))
        repairs = [Repair(cell_name(cell), symbol) for cell, symbol in found.changes]
        notes = [NO_REPAIR] * (not repairs) if found.complete else [REPAIRS_CUT_SHORT]
        return noted(replace(board, repairs=repairs), *notes)

    def check(self, board: BoardResult, options: Options, steps: int | None) -> BoardResult:
        from akari.kinds.lightup.check import checked

        return checked(board, options, steps)

    def write(self, board: BoardResult, format: str) -> BoardResult:
        grid = solved_grid_of(board) or grid_of(board)
        lost = notes_from("not-written", losses(grid, format))
        return noted(replace(board, text=write_board(grid, format)), *lost)

    def printed(self, solved: BoardResult, options: Options) -> Printed:
        from akari.encode.hints.grade import grade
        from akari.vision.booklet.boards import akari_figure

        puzzle, solution, caption = grid_of(solved).puzzle, solved_grid_of(solved), ""
        if solved.status == "unique":
            with suppress(OutOfTime):
                caption = solved.difficulty or grade(puzzle, Deadline(options.timeout))
        answer = akari_figure(solution) if solution else None
        return Printed(akari_figure(puzzle), answer, caption, [RULES])
