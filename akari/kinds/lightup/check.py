"""`check` and `hint` for plain Akari. Neither lets the solution out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from akari.encode.board import Board, Cell, cell_name
from akari.encode.checking.check import Judgement, judge
from akari.encode.checking.doubtful_mistakes import as_questions
from akari.encode.hints import walk
from akari.encode.hints.grade import grade
from akari.encode.hints.step import Grade
from akari.encode.sat import Deadline, OutOfTime
from akari.encode.solver.solve import Outcome, solve
from akari.found import Found
from akari.kinds.answer import Answer, warnings_of
from akari.kinds.lightup import marking
from akari.kinds.lightup import solve as lightup
from akari.options import Options
from akari.results import BoardResult, Mistake, Score, Step

if TYPE_CHECKING:
    from akari.vision.draw import Drawable

AMBIGUITY_SHARE = 0.25  # of the time limit: the verdict and the steps matter more
NO_FORCED_STEP = "each free cell holds a bulb in one solution and none in another, so choose one."


@dataclass(frozen=True)
class _Review:
    outcome: Outcome
    judgement: Judgement | None = None
    steps: tuple[walk.Step, ...] = ()
    difficulty: Grade | None = None
    score: Score | None = None

    @property
    def flagged(self) -> list[Cell]:
        mistakes = self.judgement.mistakes if self.judgement else ()
        hinted = [cell for step in self.steps[:1] for cell in step.bulbs + step.empty]
        return [*self.outcome.conflict, *(cell for m in mistakes for cell in m.cells), *hinted]


def check(found: Found[Board], options: Options) -> Answer:
    review = _review(found, options.timeout, most_steps=0)
    draw = partial(_draw, found, review, with_unlit=True)
    warnings = [*warnings_of(review.outcome), *marking.warnings_on(found, options)]
    board = replace(_result(found, review), score=review.score)
    return Answer(found, board, draw, warnings, flagged=review.flagged)


def hint(found: Found[Board], options: Options) -> Answer:
    review = _review(found, options.timeout, most_steps=None if options.all else 1)
    warnings = warnings_of(review.outcome)
    if review.judgement and review.judgement.verdict == "incomplete":
        if not review.steps:
            warnings.append(f"There is no forced step: {NO_FORCED_STEP}")
        elif _end_at_a_choice(found.puzzle, review.steps, options.all):
            warnings.append(f"After that, there is no forced step: {NO_FORCED_STEP}")
    draw = partial(_draw, found, review, with_unlit=False)
    return Answer(found, _result(found, review), draw, warnings, flagged=review.flagged)


def _review(found: Found[Board], timeout: float, most_steps: int | None) -> _Review:
    """With no limit on the steps, the puzzle is graded too."""
    board, deadline = found.puzzle, Deadline(timeout)
    solved = solve(board.puzzle, timeout, ambiguity_share=AMBIGUITY_SHARE)
    outcome, score = replace(solved, solution=None), marking.score(board, solved)
    if outcome.status in ("none", "timeout"):
        return _Review(outcome)
    try:
        judgement = judge(board, deadline)
        if judgement.mistakes:
            others = {doubt.cell: doubt.other for doubt in found.doubts}
            mistakes = as_questions(board, judgement.mistakes, others, deadline)
            return _Review(outcome, replace(judgement, mistakes=mistakes), score=score)
        steps = tuple(islice(walk.walk(board, deadline), most_steps))
        is_graded = most_steps is None and outcome.status == "unique"
        difficulty = grade(board, deadline) if is_graded else None
        return _Review(outcome, judgement, steps, difficulty, score)
    except OutOfTime:
        return _Review(Outcome("timeout"))


def _end_at_a_choice(board: Board, steps: tuple[walk.Step, ...], are_all: bool) -> bool:
    if not are_all:
        return steps[-1].rule == "lit"  # which is given only when nothing else is forced
    lit = board.lit_by(board.bulbs.union(*(step.bulbs for step in steps)))
    return not lit.issuperset(board.puzzle.find("."))


def _result(found: Found[Board], review: _Review) -> BoardResult:
    board, judgement = lightup.with_outcome(found, review.outcome), review.judgement
    if judgement is None:
        return board
    return replace(
        board,
        verdict=judgement.verdict,
        mistakes=[Mistake(m.kind, _names(m.cells), m.message, m.sure) for m in judgement.mistakes],
        unlit=_names(judgement.unlit),
        steps=[
            Step(s.rule, _names(s.bulbs), _names(s.empty), _names(s.because), s.message)
            for s in review.steps
        ],
        difficulty=review.difficulty,
    )


def _names(cells: tuple[Cell, ...]) -> list[str]:
    return list(map(cell_name, cells))


def _draw(found: Found[Board], review: _Review, *, with_unlit: bool) -> Drawable:
    from akari.vision.draw import Feedback

    beneath = replace(lightup.draw_reading(found), conflict=review.outcome.conflict)
    if review.judgement is None:
        return beneath
    wrong: set[Cell] = set()
    involved: set[Cell] = set()
    asked: set[Cell] = set()
    for mistake in review.judgement.mistakes:
        is_wrong = mistake.kind in ("wrong-bulb", "wrong-mark") and len(mistake.cells) == 1
        (asked if not mistake.sure else wrong if is_wrong else involved).update(mistake.cells)
    clashes = [m.cells for m in review.judgement.mistakes if m.kind == "clash" and m.sure]
    feedback = Feedback(
        replace(beneath, doubts=tuple(sorted(asked.union(beneath.doubts) - wrong - involved))),
        solved=review.judgement.verdict == "solved",
        wrong=wrong,
        involved=involved,
        clashes=[(cells[0], cells[-1]) for cells in clashes],
        unlit=review.judgement.unlit if with_unlit else (),
    )
    if not review.steps:
        return feedback
    step = review.steps[0]  # all of them would be the solution
    return replace(feedback, bulbs=step.bulbs, empty=step.empty, because=step.because)
