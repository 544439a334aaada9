"""Between a board's JSON fields and the types that the logic works on."""

from dataclasses import replace

from akari.encode.board import Board
from akari.encode.chaos import as_json
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Puzzle, Solution
from akari.results.board import BoardResult


def grid_of(board: BoardResult) -> Board:
    return Board(tuple(board.grid))


def solved_grid_of(board: BoardResult) -> Board | None:
    return Board(tuple(board.solution)) if isinstance(board.solution, list) else None


def chaos_of(board: BoardResult) -> tuple[Puzzle, Progress]:
    """Raises BadTextError."""
    puzzle = as_json.puzzle_from(board.puzzle)
    return puzzle, as_json.progress_from(board.progress, puzzle)


def solved_chaos_of(board: BoardResult) -> Solution | None:
    return as_json.solution_from(board.solution, board.width) if board.solution else None


def with_chaos(board: BoardResult, puzzle: Puzzle, progress: Progress) -> BoardResult:
    work = as_json.progress_to_dict(progress, puzzle.size)
    return replace(board, kind="chaos", puzzle=as_json.puzzle_to_dict(puzzle), progress=work)
