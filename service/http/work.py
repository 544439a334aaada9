"""What a worker does for one request: bytes in, bytes out."""

import json
from dataclasses import dataclass

from akari.errors import NoBoardError
from akari.pipeline import run
from akari.service.http.forms import form_in
from akari.service.http.parameters import MEDIA_TYPES, Parameters


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str


def fulfil(parameters: Parameters, body: bytearray) -> Reply:
    source, fields = form_in(bytes(body), parameters.content_type)
    parameters = parameters.with_fields(fields)
    task, options, format = parameters.task, parameters.options(), parameters.format()
    try:
        result = run(task, source, options)
    except NoBoardError:
        wants_page = task == "read" and format != "json" and options.view == "picture"
        if not wants_page or not isinstance(source.content, bytes):
            raise
        from akari.vision.draw import render  # the server's own process never loads OpenCV

        # This is when a client most needs the picture: to let the user place the corners.
        page = options.page[0] if options.page else None
        return Reply(render(source.content, [], format, page), MEDIA_TYPES[format])
    if format != "json":
        return Reply(result.render(format, overlay=task != "read"), MEDIA_TYPES[format])
    return Reply(json.dumps(result.to_dict()).encode(), MEDIA_TYPES[format])
