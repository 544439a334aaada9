"""A link that speaks of other rules is not answered by ours as if nothing were amiss."""

from dataclasses import replace

from akari.encode.formats.parsed import Claim
from akari.encode.solver.solve import Status
from akari.errors import BadTextError
from akari.results.board import BoardResult, noted
from akari.results.notes import Note
from akari.results.summary import STATUSES


def with_claim_weighed(
    board: BoardResult, claim: Claim, status: Status, *, is_alone: bool
) -> BoardResult:
    """Among other boards it is never refused, since they would be lost with it."""
    if status == "unique" and not claim.is_firm:
        return board
    words = f"The puzzle has {claim.evidence}, so it may have other rules."
    if status in ("none", "multiple"):
        words += f" By the standard ones it has {STATUSES[status]}."
        if claim.is_firm and is_alone:
            raise BadTextError(f"{words} To apply them anyway, name its kind.", option="kind")
    return noted(replace(board, unsure=[*board.unsure, "kind"]), Note("other-rules", words))
