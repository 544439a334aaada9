"""A Chaos Construction's doubts: which of them matter, and those that the user's edits settle."""

from dataclasses import replace

from akari.encode.board import Cell, cell_name, named_cell
from akari.encode.chaos import edits
from akari.encode.chaos.chances import SURE_PART, both_in_words, left_after, print_risk, still_reads
from akari.encode.chaos.position import Position
from akari.encode.chaos.rereading import that_change_the_solution
from akari.encode.sat import Deadline
from akari.errors import BadTextError, UsageError
from akari.limits import DECIDING_SECONDS
from akari.options import Options, Task
from akari.results.board import BoardResult, Doubt, names_of
from akari.results.puzzles import chaos_of, with_chaos


def doubt_of(cell: Cell, confidence: float, chances: dict[str, float]) -> Doubt:
    read, other = both_in_words(chances)
    return Doubt(cell_name(cell), read, other, round(confidence, 2), chances=chances)


def that_matter(board: BoardResult, task: Task, options: Options) -> list[str]:
    """A solution does not hang on the player's work, nor on every clue."""
    doubts = {named_cell(doubt.cell): doubt.chances for doubt in board.doubts}
    if task != "solve":
        return names_of(doubts)
    position = chaos_of(board)
    doubts = {c: v for c, v in doubts.items() if print_risk(position, c, v) > 1 - SURE_PART}
    if not doubts or options.vouch_for_puzzle or options.to:
        return names_of(doubts)
    deadline = Deadline(min(options.timeout, DECIDING_SECONDS))
    return names_of(that_change_the_solution(position, doubts, deadline))


def edited(board: BoardResult, options: Options) -> BoardResult:
    """A doubt is settled if its unclear parts are set, or no longer hold what was read."""
    position, doubts = chaos_of(board), {named_cell(doubt.cell): doubt for doubt in board.doubts}
    for cell, value in options.set:
        position = edits.edited(position, cell, value)
        if cell in doubts and (left := left_after(doubts.pop(cell).chances, value)):
            doubts[cell] = doubt_of(cell, next(iter(left.values())), left)
    kept = [doubts[c] for c in sorted(doubts) if still_reads(position, c, doubts[c].chances)]
    try:
        puzzle = replace(position.puzzle, lights=options.lights or position.puzzle.lights)
    except BadTextError as error:
        raise UsageError(f"The lights do not fit the grid. {error}") from None
    return with_chaos(replace(board, doubts=kept), Position(puzzle, position.progress))
