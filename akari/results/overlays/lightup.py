"""What to draw for an Akari."""

from dataclasses import replace

from akari.encode.board import SYMBOLS, Cell
from akari.results.board import BoardResult, Step, cells_of
from akari.results.puzzles import grid_of, solved_grid_of
from akari.vision.draw import Drawable, Drawing, Feedback


def overlay_of(board: BoardResult) -> Drawable:
    grid, solution, pictured = grid_of(board), solved_grid_of(board), board.pictured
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
    wrong: set[Cell] = set()
    involved: set[Cell] = set()
    asked = set(beneath.doubts)
    for mistake in board.mistakes:
        is_wrong = mistake.kind in ("wrong-bulb", "wrong-mark") and len(mistake.cells) == 1
        group = asked if not mistake.sure else wrong if is_wrong else involved
        group.update(cells_of(mistake.cells))
    clashes = [cells_of(m.cells) for m in board.mistakes if m.kind == "clash" and m.sure]
    feedback = Feedback(
        replace(beneath, doubts=tuple(sorted(asked - wrong - involved))),
        solved=board.verdict == "solved",
        wrong=wrong,
        involved=involved,
        clashes=[(cells[0], cells[-1]) for cells in clashes],
    )
    match board.steps:
        case [Step() as step, *_]:  # all of them would be the solution
            bulbs, empty, because = map(cells_of, (step.bulbs, step.empty, step.because))
            return replace(feedback, bulbs=bulbs, empty=empty, because=because)
    return replace(feedback, unlit=cells_of(board.unlit))
