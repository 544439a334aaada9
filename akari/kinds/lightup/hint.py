"""`hint` for plain Akari."""

from functools import partial

from akari.encode.board import Board
from akari.encode.hints import walk
from akari.found import Found
from akari.kinds.answer import Answer, warnings_of
from akari.kinds.lightup.review import draw_review, result_of, review_of
from akari.options import Options

NO_FORCED_STEP = "each free cell holds a bulb in one solution and none in another, so choose one."


def hint(found: Found[Board], options: Options) -> Answer:
    review = review_of(found, options.timeout, most_steps=None if options.all else 1)
    warnings = warnings_of(review.outcome)
    if review.judgement and review.judgement.verdict == "incomplete":
        if not review.steps:
            warnings.append(f"There is no forced step: {NO_FORCED_STEP}")
        elif _end_at_a_choice(found.puzzle, review.steps, options.all):
            warnings.append(f"After that, there is no forced step: {NO_FORCED_STEP}")
    draw = partial(draw_review, found, review, with_unlit=False)
    return Answer(found, result_of(found, review), draw, warnings, flagged=review.flagged)


def _end_at_a_choice(board: Board, steps: tuple[walk.Step, ...], are_all: bool) -> bool:
    if not are_all:
        return steps[-1].rule == "lit"  # which is given only when nothing else is forced
    lit = board.lit_by(board.bulbs.union(*(step.bulbs for step in steps)))
    return not lit.issuperset(board.puzzle.find("."))
