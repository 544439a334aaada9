"""Write new PDFs, of clean boards or of pictures."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence

import numpy as np
from pikepdf import Dictionary, Name, Object, Pdf
from PIL.JpegImagePlugin import JpegImageFile

from akari.vision.draw.canvas import Drawable
from akari.vision.draw.vector_canvas import GlyphStore, VectorCanvas, operator
from akari.vision.lattice import Lattice, crossings

A4_PT = (595.28, 841.89)
MARGIN_PT = 48  # wide enough that the page also prints on US Letter
LARGEST_CELL_PT = 42  # 15 mm


def clean_pages(drawings: Sequence[Drawable]) -> bytes:
    """An A4 page for each board."""
    with Pdf.new() as pdf:
        glyphs = GlyphStore(pdf)
        for drawing in drawings:
            rows, cols = drawing.shape
            canvas = VectorCanvas(glyphs, Lattice(crossings(rows, cols) * LARGEST_CELL_PT))
            drawing.draw(canvas)
            size = np.multiply((cols, rows), LARGEST_CELL_PT)
            scale = min(1, *(np.subtract(A4_PT, 2 * MARGIN_PT) / size))
            left, bottom = (A4_PT - size * scale) / 2
            _add_page(pdf, A4_PT, canvas.finish(), (scale, 0, 0, -scale, left, A4_PT[1] - bottom))
        return _saved(pdf)


def picture_pages(jpegs: Iterable[bytes]) -> bytes:
    """A page for each colour JPEG, of its own shape and as long as A4."""
    with Pdf.new() as pdf:
        for jpeg in jpegs:
            size = JpegImageFile(io.BytesIO(jpeg)).size
            image = pdf.make_stream(
                jpeg,
                Type=Name.XObject,
                Subtype=Name.Image,
                Width=size[0],
                Height=size[1],
                ColorSpace=Name.DeviceRGB,
                BitsPerComponent=8,
                Filter=Name.DCTDecode,
            )
            width, height = (length * A4_PT[1] / max(size) for length in size)
            _add_page(pdf, (width, height), image, (width, 0, 0, height, 0, 0))
        return _saved(pdf)


def _add_page(pdf: Pdf, size: Sequence[float], shown: Object, matrix: Sequence[float]) -> None:
    page = pdf.add_blank_page()
    page.obj.MediaBox = [0, 0, *size]
    page.obj.Resources = Dictionary(XObject=Dictionary(Shown=shown))
    page.obj.Contents = pdf.make_stream(f"{operator('cm', matrix)} /Shown Do".encode())


def _saved(pdf: Pdf) -> bytes:
    file = io.BytesIO()
    pdf.save(file, min_version="1.4", deterministic_id=True)
    return file.getvalue()
