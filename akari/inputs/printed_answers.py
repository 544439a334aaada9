"""The publisher's answer, printed small on its puzzle's page. It is nobody's work."""

from collections.abc import Sequence

import cv2
import numpy as np

from akari.kinds import KINDS
from akari.results.board import BoardResult

MOST_SCALE = 0.8
"""Of a printed answer, against its puzzle."""


def is_printed_answer(board: BoardResult, on_page: Sequence[BoardResult]) -> bool:
    """A solved board that is the same puzzle as a larger one, however turned."""
    kind = KINDS[board.kind]
    larger = [b for b in on_page if b.kind == board.kind and _scale(board, b) <= MOST_SCALE]
    if matched := kind.match(board, larger):
        return kind.is_solved(matched)
    return any(kind.match(other, [board]) for other in larger) and kind.is_solved(board)


def _scale(board: BoardResult, other: BoardResult) -> float:
    """Its cells against the other's, in that one's plane: a sheet farther off is no smaller."""
    flat = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (other.width, other.height)
    view = cv2.getPerspectiveTransform(np.array(other.corners, "f"), flat.astype("f"))
    outline = cv2.perspectiveTransform(np.array([board.corners], "f"), view)
    return float(np.sqrt(cv2.contourArea(outline) / (board.width * board.height)))
