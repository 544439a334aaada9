"""`check` and `hint` for Chaos Construction. Neither lets the solution out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from akari.encode.board import Cell, cell_name
from akari.encode.chaos import as_json
from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.check import Breach, broken_rules
from akari.encode.chaos.doubts import Doubt, as_questions
from akari.encode.chaos.hints.step import Step
from akari.encode.chaos.hints.walk import steps as steps_from
from akari.encode.chaos.judge import judge
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress, filled_in
from akari.encode.chaos.puzzle import Puzzle
from akari.encode.chaos.solve import Outcome, solve
from akari.encode.checking.check import Verdict
from akari.encode.sat import Deadline, OutOfTime
from akari.found import Found
from akari.kinds.answer import Answer, warnings_of, with_status
from akari.kinds.chaos.solve import draw_reading, lettered_grid, progress_of, read
from akari.options import Options
from akari.results import ChaosStep, Mistake

if TYPE_CHECKING:
    from akari.vision.draw import Drawable

EXPLAINING_SHARE = 0.05  # of the time limit: the verdict and the steps matter more
LOOK_LONGER = "The cells listed were found in a short search. `solve` searches for longer."
NO_FORCED_STEP = "all that is left differs between solutions, so choose a digit or a border."


@dataclass(frozen=True)
class _Review:
    progress: Progress
    outcome: Outcome
    verdict: Verdict | None = None
    mistakes: tuple[Breach, ...] = ()
    steps: tuple[Step, ...] = ()


def check(found: Found[Puzzle], options: Options) -> Answer:
    return _answer(found, _review(found, options.timeout, most_steps=0), options)


def hint(found: Found[Puzzle], options: Options) -> Answer:
    review = _review(found, options.timeout, most_steps=None if options.all else 1)
    answer = _answer(found, review, options)
    end = Position(found.puzzle, Progress.of([review.progress, *(s.move for s in review.steps)]))
    if review.verdict != "incomplete" or not (end.empty or end.undecided):
        return answer
    if review.steps and not options.all:
        return answer
    stuck = "After that, there" if review.steps else "There"
    return replace(
        answer, warnings=[*answer.warnings, f"{stuck} is no forced step: {NO_FORCED_STEP}"]
    )


def _review(found: Found[Puzzle], timeout: float, most_steps: int | None) -> _Review:
    """A broken rule is named even if the puzzle's status allows no verdict."""
    puzzle, progress, deadline = found.puzzle, progress_of(found), Deadline(timeout)
    if lettered := lettered_grid(found):
        progress = filled_in(puzzle, lettered)
    position = Position(puzzle, progress)
    outcome = solve(puzzle, timeout, EXPLAINING_SHARE)
    verdict: Verdict | None = None
    steps: tuple[Step, ...] = ()
    mistakes = tuple(broken_rules(puzzle, lettered) if lettered else breaches(position))
    try:
        if outcome.solution and lettered:
            verdict = "mistakes" if mistakes else "solved"
        elif outcome.solution:
            judgement = judge(position, outcome, deadline)
            verdict, mistakes = judgement.verdict, judgement.mistakes
        if verdict == "incomplete":
            steps = tuple(islice(steps_from(position, outcome, deadline), most_steps))
    except OutOfTime:
        outcome, verdict = Outcome("timeout"), None
    doubts = [Doubt(doubt.cell, doubt.read, doubt.other) for doubt in found.doubts]
    asked = tuple(as_questions(position, mistakes, doubts))
    return _Review(progress, replace(outcome, solution=None), verdict, asked, steps)


def _answer(found: Found[Puzzle], review: _Review, options: Options) -> Answer:
    outcome, mistakes = review.outcome, review.mistakes
    played = replace(found, work=review.progress)
    board = replace(
        with_status(read(played, options).board, outcome),
        verdict=review.verdict,
        mistakes=[Mistake(m.kind, _names(m.cells), m.message, m.sure) for m in mistakes],
        unlit=_names(cell for m in mistakes if m.kind == "dark" for cell in m.cells),
        steps=list(map(_step, review.steps)),
    )
    warnings = warnings_of(replace(outcome, complete=True)) + [LOOK_LONGER] * (not outcome.complete)
    flagged = [
        *outcome.conflict,
        *(cell for m in mistakes if m.kind != "region-size" for cell in m.cells),
        *(cell for step in review.steps[:1] for cell in step.move.cells),
    ]
    return Answer(played, board, partial(_draw, played, review), warnings, flagged=flagged)


def _step(step: Step) -> ChaosStep:
    digits = {cell_name(cell): digit for cell, digit in step.move.digits.items()}
    borders, joins = map(as_json.pairs_to_list, (step.move.borders, step.move.joins))
    return ChaosStep(step.rule, digits, borders, joins, _names(step.because), step.message)


def _names(cells: Iterable[Cell]) -> list[str]:
    return list(map(cell_name, cells))


def _draw(found: Found[Puzzle], review: _Review) -> Drawable:
    from akari.vision.draw.chaos_feedback import ChaosFeedback

    certain = [mistake for mistake in review.mistakes if mistake.sure]
    alone = [mistake for mistake in certain if len(mistake.moves) == 1]
    regions = [mistake for mistake in certain if mistake.kind == "region-size"]
    involved = {cell for m in certain if m not in alone + regions for cell in m.cells}
    asked = {c for m in review.mistakes if not m.sure and m.kind != "region-size" for c in m.cells}
    reading = replace(
        draw_reading(found),
        doubts=sorted(asked.union(found.flagged) - involved),
        mistakes=sorted(involved.union(review.outcome.conflict)),
    )
    wrong = Progress.of(mistake.moves for mistake in alone)
    feedback = ChaosFeedback(reading, review.verdict == "solved", wrong, [m.cells for m in regions])
    if not review.steps:
        return feedback
    step = review.steps[0]  # all of them would be the solution
    return replace(feedback, step=step.move, because=step.because)
