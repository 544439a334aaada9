"""Chaos Construction as text: JSON and Penpa+ links, in and out."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from akari.encode.chaos import as_json
from akari.encode.chaos.progress import filled_in
from akari.encode.chaos.puzzle import Puzzle, from_drawing
from akari.errors import BadTextError, UsageError
from akari.found import Findings, Found
from akari.kinds.answer import Answer
from akari.options import Options

TEXT_SIGNS = ("{", "\N{FULLWIDTH LEFT CURLY BRACKET}", "p=")  # of JSON, and of a Penpa+ link


def claims(text: str) -> bool:
    if not any(sign in text for sign in TEXT_SIGNS):
        return False
    from akari.encode.chaos.text import is_chaos  # a plain grid must not pay for the other readers

    return is_chaos(text)


def find_in_text(text: str, options: Options) -> Findings:
    from akari.encode.chaos.text import read as read_text

    named = options.kind is not None
    try:
        documents, warnings = read_text(text, options.lights, named=named)
    except BadTextError as error:
        if not options.lights:
            raise
        read_text(text, None, named=named)  # fails again if the fault is in the text itself
        raise UsageError(error.message) from None
    if options.corners or options.size:
        warnings.append("The corners and size are ignored: they are for pictures.")
    return Findings(
        [Found(each.puzzle, work=each.progress or each.solution) for each in documents], warnings
    )


def from_json(fields: Mapping[str, Any], options: Options) -> Found[Puzzle]:
    """A result's "solution" is the program's, so it is not taken for the player's work."""
    puzzle = as_json.puzzle_from(fields["puzzle"], options.lights)
    return Found(puzzle, work=as_json.progress_from(fields.get("progress"), puzzle))


def write(answer: Answer, format: str) -> tuple[str, list[str]]:
    if format == "penpa-url":
        return _as_link(answer)
    board = answer.board
    lost = f"The format {format} cannot hold a Chaos Construction, so it is written as JSON."
    fields: object = board.puzzle
    if board.solution:
        fields = {"puzzle": board.puzzle, "solution": board.solution, "code": board.code}
    elif board.progress:
        fields = {"puzzle": board.puzzle, "progress": board.progress}
    return json.dumps(fields), [lost] * (format != "text")


def _as_link(answer: Answer) -> tuple[str, list[str]]:
    from akari.encode.chaos.to_penpa import link_to
    from akari.kinds.chaos.solve import progress_of

    puzzle: Puzzle = answer.found.puzzle
    work = filled_in(puzzle, answer.solution) if answer.solution else progress_of(answer.found)
    clues = puzzle.givens, puzzle.kings, puzzle.arrows, puzzle.borders
    drawn, _ = from_drawing(puzzle.size, *clues, puzzle.lights)
    lost = ['its "king_diagonal"'] * (drawn.king_diagonal != puzzle.king_diagonal)
    lost += ["that its lone 8 is no king"] * (drawn.kings != puzzle.kings)
    return link_to(puzzle, work), [f"A Penpa+ link cannot say {what}." for what in lost]
