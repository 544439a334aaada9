"""`check` and `hint` for an Akari: the mistakes and next steps, with the solution kept back."""

from dataclasses import replace
from itertools import islice

from akari.encode.board import BULB, MARK, OPEN, Board, named_cell
from akari.encode.checking import check
from akari.encode.checking.doubtful_mistakes import as_questions
from akari.encode.checking.why import explained
from akari.encode.hints import walk
from akari.encode.hints.grade import grade
from akari.encode.sat import Deadline, OutOfTime
from akari.encode.solver.solve import solve
from akari.encode.solver.verify import broken_rule
from akari.kinds.status import no_forced_step, with_status
from akari.options import Options
from akari.results.board import BoardResult, Link, Mistake, Score, Step, names_of, noted
from akari.results.mistakes import mistake_of
from akari.results.notes import Note
from akari.results.puzzles import grid_of

AMBIGUITY_SHARE = 0.25  # of the time limit: the verdict and the steps matter more
A_CHOICE = "each free cell holds a bulb in one solution and none in another, so choose one."
CROSSES = Note("crosses", "There are no bulbs, but the crosses are exactly a solution.")


def checked(board: BoardResult, options: Options, steps: int | None) -> BoardResult:
    grid, deadline = grid_of(board), Deadline(options.timeout)
    solved = solve(grid.puzzle, options.timeout, ambiguity_share=AMBIGUITY_SHARE)
    answer = with_status(board, solved)
    if solved.bulbs is None:
        return answer
    if steps == 0 and solved.status == "unique":
        played, wanted = grid.bulbs, solved.bulbs
        score = Score(len(played & wanted), len(played - wanted), len(wanted - played))
        answer = replace(answer, score=score)
    if grid.marks and not grid.bulbs:
        crosses_solve = not broken_rule([row.replace(MARK, BULB) for row in grid.rows])
        answer = noted(answer, *[CROSSES] * crosses_solve)
    try:
        answer = _with_verdict(answer, grid, deadline, options.why)
        return answer if answer.mistakes or steps == 0 else _hinted(answer, grid, steps, deadline)
    except OutOfTime:
        return replace(board, status="timeout")


def _with_verdict(board: BoardResult, grid: Board, deadline: Deadline, why: bool) -> BoardResult:
    judged = check.judge(grid, deadline)
    board = replace(board, verdict=judged.verdict, unlit=names_of(judged.unlit))
    if not judged.mistakes:
        return board
    others = {named_cell(doubt.cell): doubt.other for doubt in board.doubts if doubt.matters}
    asked = as_questions(grid, explained(grid, judged.mistakes, others), others, deadline)
    return replace(board, mistakes=[_reported(mistake, why) for mistake in asked])


def _reported(mistake: check.Mistake, why: bool) -> Mistake:
    links = [
        Link(link.message, names_of(link.because), names_of(link.bulbs), names_of(link.empty))
        for link in mistake.why
    ]
    return mistake_of(mistake, links, why)


def _hinted(board: BoardResult, grid: Board, most: int | None, deadline: Deadline) -> BoardResult:
    """With no limit on the steps, the puzzle is graded too."""
    steps = list(islice(walk.walk(grid, deadline), most))
    is_graded = most is None and board.status == "unique"
    board = replace(
        board,
        steps=[
            Step(s.rule, names_of(s.bulbs), names_of(s.empty), names_of(s.because), s.message)
            for s in steps
        ],
        difficulty=grade(grid, deadline) if is_graded else None,
    )
    if most is None or not steps:
        lit = grid.lit_by(grid.bulbs.union(*(step.bulbs for step in steps)))
        is_stuck = not lit.issuperset(grid.puzzle.find(OPEN))
    else:
        is_stuck = steps[-1].rule == "lit"  # which is given only when nothing else is forced
    return no_forced_step(board, A_CHOICE) if is_stuck else board
