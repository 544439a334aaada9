"""Draw answers on the user's picture, or on a clean board.

lightup   what to draw for an Akari board
feedback  what to draw for a check or a hint
chaos     what to draw for a Chaos Construction board, with chaos_glyphs and chaos_light
glyphs    the pictures that go in a cell, drawn with a pen
light     the glow along the runs
canvas    a transparent sheet in board coordinates, which takes all of those: raster_canvas
          for pictures, and vector_canvas for PDFs
warp      lays a canvas on a picture, through the lattice
clean     lays canvases on white paper
render    picks the pages and writes the file; to_pdf for a new PDF, over_pdf for the user's
pdf_privacy  what must not be passed on with the user's PDF
board_view  the same for boards alone, cut out of their picture
"""

from akari.vision.draw.board_view import render_boards
from akari.vision.draw.canvas import Drawable
from akari.vision.draw.chaos import ChaosDrawing
from akari.vision.draw.feedback import Feedback
from akari.vision.draw.lightup import Drawing
from akari.vision.draw.render import render

__all__ = ["ChaosDrawing", "Drawable", "Drawing", "Feedback", "render", "render_boards"]
