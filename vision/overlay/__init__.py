"""Draw answers on the user's picture, or on a clean board.

drawing   what to draw for an Akari board
feedback  what to draw for a check or a hint
chaos     what to draw for a Chaos Construction board, with chaos_glyphs and chaos_light
glyphs    the pictures that go in a cell, drawn with a pen
light     the glow along the runs
canvas    a transparent sheet in board coordinates, which takes all of those
warp      lays a canvas on a picture, through the lattice
clean     lays canvases on white paper
render    picks the pages and writes the file; to_pdf where that is a PDF
"""

from vision.overlay.canvas import Drawable
from vision.overlay.chaos import ChaosDrawing
from vision.overlay.drawing import Drawing
from vision.overlay.feedback import Feedback
from vision.overlay.render import render

__all__ = ["ChaosDrawing", "Drawable", "Drawing", "Feedback", "render"]
