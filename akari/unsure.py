"""What `sure` means: a reading is sure exactly when there is no reason to doubt it.

Both `sure` and the advice to a person follow from the reasons. Each kind's `decide.py` finds them.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Unsure = Literal["cut", "edge", "fit", "small", "kind", "hidden", "doubts", "improper"]


@dataclass(frozen=True)
class Reason:
    code: Unsure
    """As the JSON has it. A kind may give a code more exact advice of its own."""
    advice: str


CUT = Reason("cut", "The board runs off the picture, or may: get the whole grid in, with a margin.")
EDGE = Reason("edge", "It is not clear where the grid ends: check its size, or place its corners.")
FIT = Reason("fit", "The grid's lines could not be followed closely: lay the page flat.")
SMALL = Reason("small", "The cells are very small: move closer, or zoom in.")
KIND = Reason("kind", "This may be another kind of puzzle.")
HIDDEN = Reason("hidden", "Some cells are hidden or strange: avoid glare, and keep the grid clear.")
DOUBTS = Reason(
    "doubts", "Some cells are hard to make out: zoom in or move closer, and avoid blur and glare."
)
IMPROPER = Reason(
    "improper", "Unlike the other boards on the page, this one does not have exactly one solution."
)
REASONS = {r.code: r for r in (CUT, EDGE, FIT, SMALL, KIND, HIDDEN, DOUBTS, IMPROPER)}


def codes_of(reasons: Collection[Reason]) -> list[Unsure]:
    return list(dict.fromkeys(reason.code for reason in reasons))


def advice_on(reasons: Collection[Reason]) -> str:
    """The warning for an unsure reading. Hidden cells are doubts too, which goes without saying."""
    told = [reason.advice for reason in reasons if reason != DOUBTS or HIDDEN not in reasons]
    return " ".join(["The reading is unsure: compare the grid with the picture.", *told])
