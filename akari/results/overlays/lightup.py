"""What to draw for an Akari."""

from dataclasses import replace

from akari.encode.board import SYMBOLS
from akari.results.board import BoardResult, Link, Step, cells_of
from akari.results.puzzles import grid_of, solved_grid_of
from akari.vision.draw import Drawable, Drawing, Feedback
from akari.vision.draw.feedback import DrawnLink


def overlay_of(board: BoardResult) -> Drawable:
    grid, solution = grid_of(board), solved_grid_of(board)
    pictured = board.pictured if isinstance(board.pictured, list) else None
    edited = (
        [(r, c) for r, c in grid.find(SYMBOLS) if pictured[r][c] != grid[r, c]] if pictured else []
    )
    drawing = Drawing(
        grid,
        board._lattice,
        board.page or 1,
        solution=solution.bulbs if solution else None,
        doubts=cells_of(board.doubtful),
        conflict=cells_of(board.conflict),
        ambiguous=cells_of(board.ambiguous) if solution else (),
        edited=tuple(edited),
    )
    return _feedback(board, drawing) if board.verdict else drawing


def _feedback(board: BoardResult, beneath: Drawing) -> Feedback:
    """Only what the messages name is drawn: of a long chain its end, and with `why` one chain."""
    sure = [mistake for mistake in board.mistakes if mistake.sure]
    moves = [mistake for mistake in sure if mistake.is_move]
    told = next((move.why for move in moves if len(move.why) > 1), [])
    involved = {cell for mistake in sure for cell in mistake.cells + mistake.because[:1]}
    asked = {cell for mistake in board.mistakes for cell in mistake.cells}.union(board.doubtful)
    asked -= {cell for mistake in sure for cell in mistake.cells}
    clashes = [cells_of(mistake.cells) for mistake in sure if mistake.kind == "clash"]
    feedback = Feedback(
        replace(beneath, doubts=cells_of(sorted(asked))),
        solved=board.verdict == "solved",
        wrong=cells_of(move.cells[0] for move in moves if len(move.cells) == 1),
        together=cells_of(cell for move in moves if len(move.cells) > 1 for cell in move.cells),
        involved=cells_of(involved),
        clashes=[(cells[0], cells[-1]) for cells in clashes],
        because=cells_of(cell for move in moves if move.links == 1 for cell in move.because),
        chain=[
            DrawnLink(*map(cells_of, (link.because, link.bulbs, link.empty)))
            for link in told
            if isinstance(link, Link)
        ],
    )
    match board.steps:
        case [Step() as step, *_]:  # all of them would be the solution
            bulbs, empty, because = map(cells_of, (step.bulbs, step.empty, step.because))
            return replace(feedback, bulbs=bulbs, empty=empty, because=because)
    return replace(feedback, unlit=cells_of(board.unlit))
