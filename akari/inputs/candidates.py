"""Which of the grids on a page are boards to report."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from akari.confidence import THRESHOLDS
from akari.inputs.printed_answers import is_printed_answer
from akari.inputs.spreads import with_spreads_joined
from akari.kinds import KINDS
from akari.kinds.candidate import looks_right
from akari.options import Options
from akari.results.board import KindName
from akari.results.notes import notes_from
from akari.results.result import Result
from akari.vision.find.refine import LEAST_SIDE
from akari.vision.read import MISSED, PageReader
from akari.vision.reading import Reading

LEFT_OUT = "A board that the edge of the picture cuts off was left out."


def boards_among(
    readings: Sequence[Reading[Any]], reader: PageReader, page: int, options: Options
) -> Result:
    """With a note for any board that is left out. Raises NoBoardError if there is none."""
    judged = with_spreads_joined(
        readings, lambda one: KINDS[cast(KindName, one.kind)].from_picture(one, options)
    )
    candidates = [candidate for _, candidate in judged if candidate]
    if not candidates:
        raise reader.other_grid()
    convincing = [candidate for candidate in candidates if candidate.convincing] or candidates
    kept = [candidate for candidate in convincing if not candidate.partial] or convincing
    left_out = [LEFT_OUT] * (len(kept) < len(convincing))
    passed_over = (r for r, c in judged if c not in convincing and (c or looks_right(r)))
    left_out += [MISSED] * any(map(_has_a_boards_outline, passed_over))
    boards = [replace(candidate.board, page=page) for candidate in kept]
    boards = [replace(b, printed_answer=is_printed_answer(b, boards)) for b in boards]
    return Result(boards=boards, notes=notes_from("missed-board", left_out, page))


def _has_a_boards_outline(reading: Reading[Any]) -> bool:
    """Squared paper looks like the inside of a board, and a toolbar like a strip of one."""
    is_wide = min(reading.lattice.rows, reading.lattice.cols) >= LEAST_SIDE
    return is_wide and reading.framing.edge_confidence >= THRESHOLDS.edge
