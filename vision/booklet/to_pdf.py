"""Pages as a PDF, with the letters that it uses embedded."""

import logging

from fpdf import FPDF
from fpdf.enums import StrokeCapStyle

from akari.vision.booklet.fonts import FAMILY, Fonts, typeface
from akari.vision.booklet.shapes import Line, Pages, Polygon, Ring, Shape, Text

_SHARE_BEFORE = {"start": 0.0, "middle": 0.5, "end": 1.0}
_BASELINE_IN_CELL = 0.3  # of the font's size, below the middle: where fpdf2 sets a cell's text


def to_pdf(pages: Pages, fonts: Fonts) -> bytes:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it lists each table that it drops
    pdf = FPDF(unit="pt", format=pages.size)
    pdf.set_title(pages.title)
    pdf.set_creator("Akari Vision")
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # or {nb} in a title would become the number of pages
    pdf.c_margin = 0
    pdf.add_font(FAMILY, "", typeface(bold=False))
    pdf.add_font(FAMILY, "B", typeface(bold=True))
    others = [f"title-{number}" for number in range(len(fonts.others))]
    for family, path in zip(others, fonts.others, strict=True):
        pdf.add_font(family, "", path)
    pdf.set_fallback_fonts(others, exact_match=False)
    for index, shapes in enumerate(pages.shapes):
        pdf.add_page()
        if index in pages.bookmarks:
            pdf.start_section(pages.bookmarks[index])
        with pdf.local_context(stroke_cap_style=StrokeCapStyle.SQUARE):
            for shape in shapes:
                _draw(pdf, shape)
    return bytes(pdf.output())


def _draw(pdf: FPDF, shape: Shape) -> None:
    match shape:
        case Line(start, end, width, grey):
            pdf.set_draw_color(grey)
            pdf.set_line_width(width)
            pdf.line(*start, *end)
        case Polygon(corners, grey):
            pdf.set_fill_color(grey)
            pdf.polygon(list(corners), style="F")
        case Ring(centre, radius, width):
            pdf.set_draw_color(0)
            pdf.set_line_width(width)
            pdf.circle(*centre, radius)
        case Text():
            _write(pdf, shape)


def _write(pdf: FPDF, text: Text) -> None:
    pdf.set_font(FAMILY, "B" if text.bold else "", text.size)
    pdf.set_text_color(text.grey)
    # Shaping joins Arabic, orders Hebrew and stacks Devanagari. Plain text is quicker without it.
    pdf.set_text_shaping(not text.words.isascii())
    x, y = text.at
    if text.anchor != "start":
        x -= pdf.get_string_width(text.words) * _SHARE_BEFORE[text.anchor]
    if text.words.isascii():
        pdf.text(x, y, text.words)
    else:  # only a cell is shaped, and falls back on other fonts
        pdf.set_xy(x, y - (0.5 + _BASELINE_IN_CELL) * text.size)
        pdf.cell(h=text.size, text=text.words)
