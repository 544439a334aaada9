"""Add drawings to the user's own PDF, which keeps its text, forms, layers, links and ink."""

from __future__ import annotations

import io
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import count

import pikepdf
from pikepdf import Annotation, AnnotationFlag, Array, Dictionary, Matrix, Name, Object, Rectangle

from akari.errors import DamagedError
from akari.vision.draw.canvas import Drawable
from akari.vision.draw.pdf_privacy import keep_pages, remove_metadata, remove_signatures
from akari.vision.draw.vector_canvas import GlyphStore, VectorCanvas, form, operator
from akari.vision.draw.warp import ground
from akari.vision.lattice import Lattice
from akari.vision.load.pdf import Pdf

UNSEEN = (Name.Link, Name.Popup)
VERSION = "1.4"  # the first with transparency


def drawn_over(data: bytes, drawings: Sequence[Drawable], only: Sequence[int] | None) -> bytes:
    """With every page, or with `only` those and nothing of the others."""
    on_page: dict[int, list[tuple[Drawable, Lattice]]] = defaultdict(list)
    for drawing in drawings:
        if drawing.lattice is not None:
            on_page[drawing.page].append((drawing, drawing.lattice))
    try:
        with closing(Pdf(data)) as shown, _opened(data, shown) as pdf:
            glyphs, pages = GlyphStore(pdf), _pages(pdf, shown)
            if only is not None and (wanted := pages.keys() & only) != pages.keys():
                pages = {number: pages[number] for number in sorted(wanted)}
                keep_pages(pdf, list(pages.values()))
            remove_signatures(pdf)
            remove_metadata(pdf)
            for number, boards in on_page.items():
                for drawn in _forms(glyphs, shown, number, boards):
                    _add(pdf, pages[number], drawn)
            return _saved(pdf)
    except (pikepdf.PdfError, pikepdf.DataDecodingError) as error:
        raise _too_damaged() from error


def _opened(data: bytes, shown: Pdf) -> pikepdf.Pdf:
    try:
        return pikepdf.open(io.BytesIO(data))
    except pikepdf.PdfError:  # pdfium overlooks more damage, and writes a sound copy
        return pikepdf.open(io.BytesIO(shown.saved()))


def _pages(pdf: pikepdf.Pdf, shown: Pdf) -> dict[int, pikepdf.Page]:
    """By the numbers that they were read under: pdfium counts a lost page, and qpdf does not."""
    numbers = list(range(1, len(shown) + 1))
    if len(numbers) != len(pdf.pages):
        numbers = [number for number in numbers if shown.has_page(number)]
    if len(numbers) != len(pdf.pages):
        raise _too_damaged()
    return dict(zip(numbers, pdf.pages, strict=True))


def _forms(
    glyphs: GlyphStore, shown: Pdf, number: int, boards: list[tuple[Drawable, Lattice]]
) -> Iterator[Object]:
    """Each drawing as a form, in the page's own coordinates."""
    beneath = shown.rendered(number)
    for drawing, lattice in boards:
        brightness = ground(beneath.pixels, lattice.scaled(1 / beneath.scale))
        canvas = VectorCanvas(glyphs, lattice, brightness)
        drawing.draw(canvas)
        drawn = canvas.finish()
        drawn.Matrix = Array(shown.matrix(number))
        yield drawn


def _add(pdf: pikepdf.Pdf, page: pikepdf.Page, drawn: Object) -> None:
    """Annotations lie over all of a page's content, so only another can lie over the user's ink."""
    area = Matrix(drawn.Matrix).transform(Rectangle(Array(drawn.BBox)))
    annotations = page.obj.get(Name.Annots)
    listed = list(annotations) if isinstance(annotations, Array) else []
    beneath = [each for each in listed if _shows_in(each, area)]
    if not beneath:
        _add_to_content(page, drawn)
        return
    for field in beneath:
        if field.get(Name.Subtype) == Name.Widget:
            _add_to_field(pdf, field, drawn)
    stamp = Dictionary(
        Type=Name.Annot,
        Subtype=Name.Stamp,
        Rect=area.as_array(),
        F=int(AnnotationFlag.print),
        AP=Dictionary(N=drawn),
        P=page.obj,
    )
    page.obj.Annots = Array([*listed, pdf.make_indirect(stamp)])  # the old list may be shared


def _shows_in(annotation: Object, area: Rectangle) -> bool:
    if not isinstance(annotation, Dictionary) or annotation.get(Name.Subtype) in UNSEEN:
        return False
    box = Annotation(annotation).rect
    return box.llx < area.urx and area.llx < box.urx and box.lly < area.ury and area.lly < box.ury


def _add_to_content(page: pikepdf.Page, drawn: Object) -> None:
    """The page may leave its coordinates changed, even inside a `q` that it never closes."""
    depth = 0
    with warnings.catch_warnings(action="ignore"), suppress(pikepdf.PdfError, TypeError):
        for instruction in pikepdf.parse_content_stream(page, "q Q"):
            depth = max(0, depth + (1 if str(instruction.operator) == "q" else -1))
    name = page.add_resource(drawn, Name.XObject, _free_name(page))
    page.contents_add(b"q\n", prepend=True)
    page.contents_add(f"\n{'Q ' * (depth + 1)}q {name} Do Q\n".encode())


def _free_name(page: pikepdf.Page) -> Name:
    taken = page.resources.get(Name.XObject, Dictionary())
    return next(name for n in count(len(taken)) if (name := Name(f"/Akari{n}")) not in taken)


def _add_to_field(pdf: pikepdf.Pdf, field: Object, drawn: Object) -> None:
    """Some viewers paint fields last, so one with a background must show the drawing itself."""
    widget, looks = Annotation(field), field.get(Name.MK)
    own = widget.get_appearance_stream(Name.N)
    if not (
        isinstance(looks, Dictionary) and looks.get(Name.BG) and isinstance(own, pikepdf.Stream)
    ):
        return
    box = widget.rect
    operators = [
        operator("cm", (1, 0, 0, 1, -box.llx, -box.lly)),
        widget.get_page_content_for_appearance(Name.Own, 0).decode(),
        "/Drawn Do",
    ]
    resources = Dictionary(XObject=Dictionary(Own=own, Drawn=drawn))
    both = form(pdf, operators, (0, 0, box.width, box.height), resources)
    if isinstance(states := field.AP.N, Dictionary):  # a check box has a look for each state
        both = Dictionary({**states.as_dict(), str(field.AS): both})
    field.AP = Dictionary({**field.AP.as_dict(), "/N": both})


def _saved(pdf: pikepdf.Pdf) -> bytes:
    file = io.BytesIO()
    pdf.save(
        file,
        min_version=VERSION,
        fix_metadata_version=False,
        encryption=pdf.is_encrypted or None,
        deterministic_id=not pdf.is_encrypted,
    )
    return file.getvalue()


def _too_damaged() -> DamagedError:
    return DamagedError(
        "The PDF is too damaged to draw on. Save or print a new copy of it, or ask for a PNG."
    )
