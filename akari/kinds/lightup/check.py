"""`check` for plain Akari."""

from dataclasses import replace
from functools import partial

from akari.encode.board import Board
from akari.found import Found
from akari.kinds.answer import Answer, warnings_of
from akari.kinds.lightup import marking
from akari.kinds.lightup.review import draw_review, result_of, review_of
from akari.options import Options


def check(found: Found[Board], options: Options) -> Answer:
    review = review_of(found, options.timeout, most_steps=0)
    draw = partial(draw_review, found, review, with_unlit=True)
    warnings = [*warnings_of(review.outcome), *marking.warnings_on(found, options)]
    board = replace(result_of(found, review), score=review.score)
    return Answer(found, board, draw, warnings, flagged=review.flagged)
