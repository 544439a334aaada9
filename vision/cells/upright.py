"""Which way is up, by the vote of a board's digits."""

from __future__ import annotations

import numpy as np

from akari.vision.network import softmax
from akari.vision.page import Floats

UPRIGHT_PRIOR = 2.0
"""Log odds that a picture is upright rather than turned in one given way."""
LEAST_SHARE = 0.02
"""No single digit may rule a turn out."""


def quarters_to_upright(turn_logits: Floats, voters: Floats) -> int:
    """The anticlockwise quarter turns that stand the board up; `voters` weighs each cell."""
    votes = (np.log(softmax(turn_logits) + LEAST_SHARE) * voters[..., None]).sum(axis=(0, 1))
    votes[0] += UPRIGHT_PRIOR
    return -int(votes.argmax()) % 4
