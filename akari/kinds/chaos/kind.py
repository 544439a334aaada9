"""Chaos Construction as a `Kind`."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from akari.encode.chaos import as_json
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import filled_in
from akari.encode.solver.solve import Status
from akari.encode.words import listed
from akari.errors import BadTextError, UsageError
from akari.kinds.kind import Printed
from akari.kinds.status import with_status
from akari.limits import DECIDING_SECONDS
from akari.options import Options, Task
from akari.results.board import BoardResult, noted
from akari.results.notes import Note, notes_from
from akari.results.puzzles import chaos_of, solved_chaos_of, with_chaos
from akari.results.result import Result

if TYPE_CHECKING:
    from akari.kinds.candidate import Candidate
    from akari.vision.cells.reader import CellReader
    from akari.vision.reading import Reading

TEXT_SIGNS = ("{", "\N{FULLWIDTH LEFT CURLY BRACKET}", "p=")  # of JSON, and of a Penpa+ link
RULES = (
    "Chaos Construction: Akari. Divide a grid of N rows into N regions, and fill it so that each "
    "row, column and region holds 1 to N once. Bold lines are borders. The digits named above the "
    "grid are lights: each lights its own cell, and shines along its row and column as far as a "
    "border. Every cell must be lit, and no light may shine on another."
)
KINGS = (
    "A circled cell is a king: a light that instead shines on those of its eight neighbours that "
    "are in its region."
)
BLOCKS = 'Where a grid says "blocks", a king shines diagonally only if the whole 2x2 is its region.'
ARROWS = (
    "Arrows on a light: its digit counts the cells that it lights in those directions together, "
    "itself included. Arrows on any other digit: that many cells away in each of those directions "
    "is a light that shines on it. A missing arrow says nothing."
)


class Chaos:
    def claims(self, text: str) -> bool:
        if not any(sign in text for sign in TEXT_SIGNS):
            return False
        from akari.encode.chaos.text import is_chaos

        return is_chaos(text)

    def from_text(self, text: str, options: Options) -> Result:
        from akari.encode.chaos.text import read

        named = options.kind is not None
        try:
            documents, warnings = read(text, options.lights, named=named)
        except BadTextError as error:
            if not options.lights:
                raise
            read(text, None, named=named)  # fails again if the fault is in the text itself
            raise UsageError(error.message) from None
        return Result(boards=list(map(_board_of, documents)), notes=notes_from("text", warnings))

    def cell_reader(self) -> CellReader:
        from akari.vision.cells.chaos.cells import READER

        return READER

    def from_picture(self, reading: Reading[Any], options: Options) -> Candidate | None:
        from akari.kinds.chaos.from_picture import candidate_of

        return candidate_of(reading, options)

    def edited(self, board: BoardResult, options: Options) -> BoardResult:
        from akari.kinds.chaos.doubts import edited

        return edited(board, options)

    def match(self, sheet: BoardResult, puzzles: Sequence[BoardResult]) -> BoardResult | None:
        from akari.kinds.chaos.marking import match

        return match(sheet, puzzles)

    def is_solved(self, board: BoardResult) -> bool:
        from akari.encode.chaos.breaches import breaches

        position = chaos_of(board)
        return not (position.empty or any(breaches(position)))

    def puzzle_id(self, board: BoardResult) -> str:
        from akari.encode.chaos.key import quarter_turns

        turns = map(as_json.puzzle_to_dict, quarter_turns(chaos_of(board).puzzle))
        return min(json.dumps(turned, sort_keys=True) for turned in turns)

    def status(self, board: BoardResult, options: Options) -> Status:
        from akari.encode.chaos.solve import solve

        return solve(chaos_of(board).puzzle, min(options.timeout, DECIDING_SECONDS), 0).status

    def doubts_that_matter(
        self, board: BoardResult, task: Task, options: Options
    ) -> Collection[str]:
        from akari.kinds.chaos.doubts import that_matter

        return that_matter(board, task, options)

    def solve(self, board: BoardResult, options: Options) -> BoardResult:
        from akari.encode.chaos.solve import code_of, solve

        solved = solve(chaos_of(board).puzzle, options.timeout)
        board = with_status(board, solved)
        if options.repair and solved.status in ("none", "multiple"):
            board = noted(board, Note("no-repair", "Repairs are sought only for a plain Akari."))
        if solution := solved.solution:
            code = code_of(solution) if solved.status == "unique" else None
            return replace(board, solution=as_json.solution_to_dict(solution), code=code)
        return board

    def check(self, board: BoardResult, options: Options, steps: int | None) -> BoardResult:
        from akari.kinds.chaos.check import checked

        return checked(board, options, steps)

    def write(self, board: BoardResult, format: str) -> BoardResult:
        if format == "penpa-url":
            text, lost = _as_link(board)
        else:
            keys = ("solution", "code") if board.solution else ("progress",)
            work = {key: getattr(board, key) for key in keys}
            text = json.dumps({"puzzle": board.puzzle, **work} if work[keys[0]] else board.puzzle)
            why = f"The format {format} cannot hold a Chaos Construction, so it is written as JSON."
            lost = [why] * (format != "text")
        return noted(replace(board, text=text), *notes_from("not-written", lost))

    def printed(self, solved: BoardResult, options: Options) -> Printed:
        from akari.vision.booklet.boards import chaos_figure

        puzzle, solution = chaos_of(solved).puzzle, solved_chaos_of(solved)
        by_blocks = bool(puzzle.kings) and puzzle.king_diagonal == "block"
        caption = f"Chaos, lights {listed(map(str, puzzle.lights))}" + ", blocks" * by_blocks
        rules = [RULES, *[KINGS] * bool(puzzle.kings), *[BLOCKS] * by_blocks]
        rules += [ARROWS] * bool(puzzle.arrows)
        answer = chaos_figure(puzzle, solution) if solution else None
        return Printed(chaos_figure(puzzle), answer, caption, rules)


def _board_of(document: as_json.ChaosDocument) -> BoardResult:
    """A full grid that came as a "solution" is the player's work."""
    puzzle, progress = document.puzzle, document.progress
    lettered = None if progress else document.solution
    if lettered is not None:
        with suppress(BadTextError):  # only a check holds it to its form
            progress = filled_in(puzzle, as_json.solution_from(lettered, puzzle.size))
    board = BoardResult(_lettered_grid=lettered, _claim=document.claim)
    return with_chaos(board, Position(puzzle, progress))


def _as_link(board: BoardResult) -> tuple[str, list[str]]:
    from akari.encode.chaos.puzzle import from_drawing
    from akari.encode.chaos.to_penpa import link_to

    position, solution = chaos_of(board), solved_chaos_of(board)
    puzzle, progress = position.puzzle, position.progress
    clues = puzzle.givens, puzzle.kings, puzzle.arrows, puzzle.borders
    drawn, _ = from_drawing(puzzle.size, *clues, puzzle.lights)
    lost = ['its "king_diagonal"'] * (drawn.king_diagonal != puzzle.king_diagonal)
    lost += ["that its lone 8 is no king"] * (drawn.kings != puzzle.kings)
    link = link_to(puzzle, filled_in(puzzle, solution) if solution else progress)
    return link, [f"A Penpa+ link cannot say {what}." for what in lost]
