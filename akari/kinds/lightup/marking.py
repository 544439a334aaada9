"""Marking a sheet: its puzzle in the key, crosses that stand for bulbs, and its score."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from akari import unsure
from akari.encode.board import BULB, FLOORS, MARK, OPEN, Board, Cell
from akari.encode.checking import key
from akari.encode.solver.solve import Outcome
from akari.encode.solver.verify import broken_rule
from akari.encode.words import named
from akari.found import CellDoubt, Found
from akari.kinds.answer import Answer
from akari.options import Options
from akari.results import Score

Task = Callable[[Found[Board], Options], Answer]

CROSSES_ARE_A_SOLUTION = (
    "There are no bulbs, but the crosses are exactly a solution. "
    "If they stand for bulbs, give --crosses bulbs."
)
OF_THE_WORK = ("small", "hidden", "doubts")
"""The reasons for doubt that a key cannot settle, since they may touch the player's work."""


def match(sheet: Found[Board], puzzles: Sequence[Found[Board]]) -> tuple[int, Found[Board]] | None:
    """The number of the sheet's puzzle, and the player's work on that one's walls and clues."""
    found = key.match(sheet.puzzle, set(sheet.flagged), [each.puzzle for each in puzzles])
    if found is None:
        return None
    original, printed = puzzles[found.index], found.puzzle
    work = {cell: sheet.puzzle[cell] for cell in sheet.puzzle.find(BULB + MARK)}
    work |= {d.cell: d.other for d in sheet.doubts if d.read not in FLOORS and d.other in FLOORS}
    board = printed.with_cells({cell: s for cell, s in work.items() if printed.is_open(cell)})
    doubts = tuple(
        kept
        for doubt in sheet.doubts
        for kept in _left_of(doubt, board, original.sure and doubt.cell not in found.unsettled)
    )
    reasons = tuple(
        reason
        for reason in sheet.unsure
        if not original.sure
        or (reason.code in OF_THE_WORK and (doubts or reason.code == "small" or not sheet.doubts))
    )
    if doubts and not reasons:
        reasons = (unsure.DOUBTS,)
    as_set = replace(sheet, puzzle=board, doubts=doubts, corrections=(), unsure=reasons)
    return original.number, as_set


def _left_of(doubt: CellDoubt, board: Board, is_print_known: bool) -> Iterator[CellDoubt]:
    """What is still in doubt about the cell, now that its puzzle is known."""
    symbol, readings = board[doubt.cell], {doubt.read, doubt.other}
    if not is_print_known or readings <= set(FLOORS):
        yield replace(doubt, read=symbol, other=doubt.other if symbol == doubt.read else doubt.read)
    elif symbol in FLOORS and (doubt.read not in FLOORS):
        # It looked like a wall, and is none: something dark was drawn there.
        yield replace(doubt, read=symbol, other=OPEN if symbol == BULB else BULB)


def heeding_crosses(task: Task) -> Task:
    def heeding(found: Found[Board], options: Options) -> Answer:
        return task(_crosses_as_bulbs(found) if options.crosses == "bulbs" else found, options)

    return heeding


def _crosses_as_bulbs(found: Found[Board]) -> Found[Board]:
    def swapped(board: Board) -> Board:
        return board.with_cells(dict.fromkeys(board.marks, BULB))

    doubts = [
        replace(d, read=d.read.replace(MARK, BULB), other=d.other.replace(MARK, BULB))
        for d in found.doubts
    ]
    left = tuple(doubt for doubt in doubts if doubt.read != doubt.other)
    settled = ("doubts", "hidden") if doubts and not left else ()
    return replace(
        found,
        puzzle=swapped(found.puzzle),
        pictured=found.pictured and swapped(found.pictured),
        doubts=left,
        unsure=tuple(reason for reason in found.unsure if reason.code not in settled),
    )


def score(board: Board, outcome: Outcome) -> Score | None:
    if outcome.status != "unique" or outcome.bulbs is None:
        return None
    wanted = outcome.bulbs
    return Score(len(board.bulbs & wanted), len(board.bulbs - wanted), len(wanted - board.bulbs))


def warnings_on(found: Found[Board], options: Options) -> Iterator[str]:
    """The ways in which a verdict may be on something else than what the player meant."""
    board = found.puzzle
    if board.marks and not board.bulbs and not broken_rule(_crosses_as_bulbs(found).puzzle.rows):
        yield CROSSES_ARE_A_SOLUTION
    if options.grid and found.pictured and (left_out := _left_out(found.pictured, board, options)):
        yield (
            f"Your grid leaves out bulbs that the picture shows, at {named(left_out)}. "
            "To correct single cells and keep the rest, use --set."
        )


def _left_out(pictured: Board, board: Board, options: Options) -> list[Cell]:
    return sorted(pictured.bulbs - board.bulbs - set(options.set or ()))
