"""What to draw for a board, from its own fields. `vision.draw` knows how each thing looks."""

from akari.results.board import BoardResult
from akari.results.overlays import chaos, lightup
from akari.vision.draw import Drawable


def overlay_of(board: BoardResult) -> Drawable:
    return {"akari": lightup.overlay_of, "chaos": chaos.overlay_of}[board.kind](board)
