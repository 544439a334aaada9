"""Small PDFs, written by hand so that they can have the flaws of real ones."""

import numpy as np

from akari.encode.board import Board
from akari.vision.draw import Drawing
from akari.vision.lattice import Lattice

# The blue square's scaling is never undone, as happens in real files.
CONTENT = "BT /F 12 Tf 100 400 Td (Puzzle one) Tj ET 2 0 0 2 0 0 cm 0 0 1 rg 50 100 60 60 re f"
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"


def pdf(
    pages=1, box="0 0 500 600", entries="", content=CONTENT, trailer="", picture_side=1, catalog=""
):
    kids = " ".join(f"{6 + index} 0 R" for index in range(pages))
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    resources = f"/Resources << /Font << /F {font} >> /XObject << /I 5 0 R >> >>"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {pages} /Kids [{kids}] /MediaBox [{box}] >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        "<< /Author (Private name) /Title (My puzzles) >>",
        f"<< /Subtype /Image /Width {picture_side} /Height {picture_side} /BitsPerComponent 8 "
        "/ColorSpace /DeviceGray /Length 1 >>\nstream\n0\nendstream",
        *[f"<< /Type /Page /Parent 2 0 R /Contents 3 0 R {resources} {entries} >>"] * pages,
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R /Info 4 0 R {trailer} >>\n%%EOF".encode()


def on_the_blue_square(page):
    """A 2x2 board that lies on the square, with a bulb in its top right cell."""
    ys, xs = np.nonzero((page.pixels == (0, 0, 255)).all(axis=2))
    left, top, right, bottom = np.array([xs.min(), ys.min(), xs.max(), ys.max()]) * page.scale
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    lattice = Lattice.from_corners(corners, 2, 2)
    return Drawing(Board(("#.", "#.")), lattice, page.number, frozenset({(0, 1)}))


def field(value, background=""):
    """A filled text field over the blue square's top right quarter, with no look of its own."""
    return (
        f"/Annots [<< /Type /Annot /Subtype /Widget /FT /Tx /T (r1c2) /V ({value}) /F 4 "
        f"/Rect [160 260 220 320] /DA (/Helv 50 Tf 0 g) /MK << {background} >> >>]"
    )
