"""What a worker does for one request: bytes in, bytes out."""

from contextlib import closing
from dataclasses import replace

from akari.errors import NoBoardError
from akari.options import Options
from akari.pipeline import run
from akari.service.http.forms import form_in
from akari.service.http.parameters import Parameters
from akari.service.http.replies import MEDIA_TYPES, Reply, reply_of
from akari.source import Source


def fulfil(parameters: Parameters, body: bytearray) -> Reply:
    source, parameters = _opened(parameters, body)
    task, options, format = parameters.task, parameters.options(), parameters.format()
    try:
        result = run(task, source, options)
    except NoBoardError:
        # This is when a client most needs the picture: to let the user place the corners.
        if task == "read" and format in ("png", "jpg") and options.view == "picture":
            return page_picture(source, options, format)
        raise
    result = replace(result, notes=[*parameters.notes(), *result.notes])
    return reply_of(result, format, overlay=parameters.overlay())


def show_page(parameters: Parameters, body: bytearray) -> Reply:
    source, parameters = _opened(parameters, body)
    return page_picture(source, parameters.options(), "jpg")


def _opened(parameters: Parameters, body: bytearray) -> tuple[Source, Parameters]:
    source, fields = form_in(bytes(body))
    return source.unpacked(), parameters.with_fields(fields)


def page_picture(source: Source, options: Options, format: str) -> Reply:
    """The upright page, with nothing found or drawn."""
    # The server's own process never loads OpenCV.
    from akari.vision.draw.render import encode_picture
    from akari.vision.load.document import check_page, open_document

    assert isinstance(source.content, bytes)
    number = options.page[0] if options.page else 1
    with closing(open_document(source.content)) as document:
        check_page(number, count := len(document))
        page = document.displayed(number)
    height, width = (side * page.scale for side in page.pixels.shape[:2])
    headers = {"Akari-Pages": str(count), "Akari-Page-Size": f"{width:.1f},{height:.1f}"}
    return Reply(encode_picture(page.pixels, format), MEDIA_TYPES[format], headers)
