"""What `check` and `hint` share: the mistakes and next steps, with the solution kept back."""

from __future__ import annotations

from dataclasses import dataclass, replace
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
from akari.kinds.lightup import marking
from akari.kinds.lightup import solve as lightup
from akari.results import BoardResult, Mistake, Score, Step

if TYPE_CHECKING:
    from akari.vision.draw import Drawable

AMBIGUITY_SHARE = 0.25  # of the time limit: the verdict and the steps matter more


@dataclass(frozen=True)
class Review:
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


def review_of(found: Found[Board], timeout: float, most_steps: int | None) -> Review:
    """With no limit on the steps, the puzzle is graded too."""
    board, deadline = found.puzzle, Deadline(timeout)
    solved = solve(board.puzzle, timeout, ambiguity_share=AMBIGUITY_SHARE)
    outcome, score = replace(solved, solution=None), marking.score(board, solved)
    if outcome.status in ("none", "timeout"):
        return Review(outcome)
    try:
        judgement = judge(board, deadline)
        if judgement.mistakes:
            others = {doubt.cell: doubt.other for doubt in found.doubts}
            mistakes = as_questions(board, judgement.mistakes, others, deadline)
            return Review(outcome, replace(judgement, mistakes=mistakes), score=score)
        steps = tuple(islice(walk.walk(board, deadline), most_steps))
        is_graded = most_steps is None and outcome.status == "unique"
        difficulty = grade(board, deadline) if is_graded else None
        return Review(outcome, judgement, steps, difficulty, score)
    except OutOfTime:
        return Review(Outcome("timeout"))


def result_of(found: Found[Board], review: Review) -> BoardResult:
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


def draw_review(found: Found[Board], review: Review, *, with_unlit: bool) -> Drawable:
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
