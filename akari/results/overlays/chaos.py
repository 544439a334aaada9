"""What to draw for a Chaos Construction."""

from dataclasses import replace

from akari.encode.board import named_cell
from akari.encode.chaos.progress import Progress, pair_of
from akari.results.board import BoardResult, ChaosStep, Mistake, cells_of
from akari.results.puzzles import chaos_of, solved_chaos_of
from akari.vision.draw import ChaosDrawing, Drawable
from akari.vision.draw.chaos_feedback import ChaosFeedback


def overlay_of(board: BoardResult) -> Drawable:
    (puzzle, progress), solution = chaos_of(board), solved_chaos_of(board)
    drawing = ChaosDrawing(
        puzzle,
        board._lattice,
        board.page or 1,
        solution,
        doubts=cells_of(board.doubtful),
        mistakes=cells_of(board.conflict),
        progress=progress,
        ambiguous=cells_of(board.ambiguous) if solution else (),
    )
    return _feedback(board, drawing) if board.verdict or board.mistakes else drawing


def _feedback(board: BoardResult, beneath: ChaosDrawing) -> ChaosFeedback:
    wrong, misshapen, involved, asked = [], [], set(beneath.mistakes), set(beneath.doubts)
    for mistake in board.mistakes:
        if mistake.kind == "region-size":
            misshapen += [cells_of(mistake.cells)] * mistake.sure
        elif mistake.sure and (move := _move(mistake, beneath.progress)):
            wrong.append(move)
        else:
            (involved if mistake.sure else asked).update(cells_of(mistake.cells))
    beneath = replace(beneath, doubts=sorted(asked - involved), mistakes=sorted(involved))
    feedback = ChaosFeedback(beneath, board.verdict == "solved", Progress.of(wrong), misshapen)
    match board.steps:
        case [ChaosStep() as step, *_]:  # all of them would be the solution
            digits = {named_cell(name): digit for name, digit in step.digits.items()}
            borders, joins = (
                frozenset(pair_of(*cells_of(pair)) for pair in pairs)
                for pairs in (step.borders, step.joins)
            )
            move = Progress(digits, borders, joins)
            return replace(feedback, step=move, because=cells_of(step.because))
    return feedback


def _move(mistake: Mistake, progress: Progress) -> Progress | None:
    """The one digit, border or join that the mistake is, if it is one."""
    match mistake.kind, cells_of(mistake.cells):
        case "wrong-digit", [cell] if cell in progress.digits:
            return Progress({cell: progress.digits[cell]})
        case "wrong-border", [one, other]:
            pair = frozenset([pair_of(one, other)])
            return Progress({}, pair & progress.borders, pair & progress.joins)
    return None
