"""What to draw for a Chaos Construction."""

from collections.abc import Iterable
from dataclasses import replace

from akari.encode.board import Cell, named_cell
from akari.encode.chaos.progress import Progress, border, join
from akari.results.board import BoardResult, ChaosLink, ChaosStep, Mistake, cells_of
from akari.results.puzzles import chaos_of, pictured_chaos_of, solved_chaos_of
from akari.vision.draw import ChaosDrawing, Drawable
from akari.vision.draw.chaos_feedback import ChaosFeedback, DrawnLink


def overlay_of(board: BoardResult) -> Drawable:
    position, solution = chaos_of(board), solved_chaos_of(board)
    drawing = ChaosDrawing(
        position.puzzle,
        board._lattice,
        board.page or 1,
        solution,
        doubts=cells_of(board.doubtful),
        mistakes=cells_of(board.conflict),
        progress=position.progress,
        ambiguous=cells_of(board.ambiguous) if solution else (),
        pictured=pictured_chaos_of(board),
        unclear=cells_of(doubt.cell for doubt in board.doubts if not doubt.matters),
    )
    return _feedback(board, drawing) if board.verdict or board.mistakes else drawing


def _feedback(board: BoardResult, beneath: ChaosDrawing) -> ChaosFeedback:
    """A wrong move is drawn as itself, and a mistake that is only a question as a doubt."""
    sure = [mistake for mistake in board.mistakes if mistake.sure]
    others = [mistake for mistake in sure if not _move(mistake)]
    regions = [mistake for mistake in others if mistake.kind == "region-size"]
    involved = _cells(mistake for mistake in others if mistake not in regions)
    involved.update(cells_of(m.because[0] for m in sure if m.links > 1 and m.because))
    told = next((mistake.why for mistake in sure if len(mistake.why) > 1), [])
    asked = _cells(m for m in board.mistakes if not m.sure and m.kind != "region-size")
    feedback = ChaosFeedback(
        replace(beneath, doubts=sorted(asked.union(beneath.doubts) - involved)),
        board.verdict == "solved",
        wrong=Progress.of(map(_move, sure)),
        involved=involved,
        misshapen=_cells(regions),
        because=cells_of(cell for m in sure if m.links == 1 for cell in m.because),
        chain=[
            DrawnLink(_moves_of(link), cells_of(link.because))
            for link in told
            if isinstance(link, ChaosLink)
        ],
    )
    match board.steps:
        case [ChaosStep() as step, *_]:  # all of them would be the solution
            return replace(feedback, step=_moves_of(step), because=cells_of(step.because))
    return feedback


def _cells(mistakes: Iterable[Mistake]) -> set[Cell]:
    return {cell for mistake in mistakes for cell in cells_of(mistake.cells)}


def _move(mistake: Mistake) -> Progress:
    """The one digit, border or join that the mistake is, if it is one. Which digit is not drawn."""
    match mistake.kind, cells_of(mistake.cells):
        case "wrong-digit", [cell]:
            return Progress({cell: 0})
        case "wrong-border", [one, other]:
            return border(one, other)
        case "wrong-join", [one, other]:
            return join(one, other)
    return Progress()


def _moves_of(step: ChaosStep | ChaosLink) -> Progress:
    digits = Progress({named_cell(name): digit for name, digit in step.digits.items()})
    borders = (border(*cells_of(pair)) for pair in step.borders)
    return Progress.of([digits, *borders, *(join(*cells_of(pair)) for pair in step.joins)])
