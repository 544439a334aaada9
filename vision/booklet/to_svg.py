"""Pages as one SVG, one below another. Its text is set in the fonts of whoever opens it."""

from xml.etree.ElementTree import Element, SubElement, tostring

from akari.vision.booklet.fonts import FAMILY
from akari.vision.booklet.shapes import BLACK, WHITE, Line, Pages, Polygon, Ring, Shape, Text


def to_svg(pages: Pages) -> bytes:
    width, page_height = pages.size
    height = page_height * len(pages.shapes)
    svg = _element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=f"{width:.2f}pt",
        height=f"{height:.2f}pt",
        viewBox=f"0 0 {width:.2f} {height:.2f}",
        font_family=f"'{FAMILY}', Helvetica, Arial, sans-serif",
        stroke_linecap="square",
    )
    SubElement(svg, "title").text = pages.title
    svg.append(_element("rect", width=width, height=height, fill=_colour(WHITE)))
    for index, shapes in enumerate(pages.shapes):
        shift = f"translate(0 {index * page_height:.2f})"
        page = SubElement(svg, "g", id=f"page-{index + 1}", transform=shift)
        page.extend(map(_drawn, shapes))
    return bytes(tostring(svg, encoding="utf-8", xml_declaration=True))


def _drawn(shape: Shape) -> Element:
    match shape:
        case Line((x1, y1), (x2, y2), width, grey):
            ink = _colour(grey)
            return _element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=ink, stroke_width=width)
        case Polygon(corners, grey):
            points = " ".join(f"{x:.2f},{y:.2f}" for x, y in corners)
            return _element("polygon", points=points, fill=_colour(grey))
        case Ring((x, y), radius, width):
            ink = _colour(BLACK)
            return _element(
                "circle", cx=x, cy=y, r=radius, fill="none", stroke=ink, stroke_width=width
            )
        case Text(words, (x, y), size, anchor, bold, grey):
            text = _element(
                "text", x=x, y=y, font_size=size, text_anchor=anchor, fill=_colour(grey)
            )
            if bold:
                text.set("font-weight", "bold")
            text.text = words
            return text
    raise AssertionError(shape)


def _element(tag: str, **attributes: str | float) -> Element:
    return Element(
        tag,
        {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:.2f}"
            for name, value in attributes.items()
        },
    )


def _colour(grey: int) -> str:
    return "#" + f"{grey:02x}" * 3
