"""Between a board's JSON fields and the types that the logic works on."""

from dataclasses import replace

from akari.encode.board import Board
from akari.encode.chaos import as_json
from akari.encode.chaos.position import Position
from akari.encode.chaos.puzzle import Solution
from akari.results.board import BoardResult


def grid_of(board: BoardResult) -> Board:
    return Board(tuple(board.grid))


def solved_grid_of(board: BoardResult) -> Board | None:
    return Board(tuple(board.solution)) if isinstance(board.solution, list) else None


def chaos_of(board: BoardResult) -> Position:
    """Raises BadTextError."""
    return _position(board.puzzle, board.progress)


def pictured_chaos_of(board: BoardResult) -> Position | None:
    """Raises BadTextError."""
    if not isinstance(board.pictured, dict):
        return None
    return _position(board.pictured.get("puzzle"), board.pictured.get("progress"))


def _position(clues: object, work: object) -> Position:
    puzzle = as_json.puzzle_from(clues)
    return Position(puzzle, as_json.progress_from(work, puzzle))


def solved_chaos_of(board: BoardResult) -> Solution | None:
    return as_json.solution_from(board.solution, board.width) if board.solution else None


def with_chaos(board: BoardResult, position: Position) -> BoardResult:
    return replace(board, kind="chaos", **as_json.position_to_dict(position))


def is_print_edited(board: BoardResult) -> bool:
    """Whether the user changed a wall or clue from what the picture shows."""
    if seen := pictured_chaos_of(board):
        return seen.puzzle != chaos_of(board).puzzle
    rows = board.pictured
    return isinstance(rows, list) and Board(tuple(rows)).puzzle != grid_of(board).puzzle
