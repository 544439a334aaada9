"""What a worker does for one request: bytes in, bytes out."""

import json
from dataclasses import dataclass

from akari.errors import NoBoardError
from akari.kinds import Task
from akari.options import Options
from akari.pipeline import run
from akari.service.http.forms import source_in


@dataclass(frozen=True)
class Parameters:
    task: Task
    options: Options
    format: str
    """json, or the kind of picture."""
    content_type: str


def fulfil(order: Parameters, body: bytearray) -> bytes:
    source = source_in(bytes(body), order.content_type)
    try:
        result = run(order.task, source, order.options)
    except NoBoardError:
        if order.task != "read" or order.format == "json" or not isinstance(source.content, bytes):
            raise
        from akari.vision.draw import render  # the server's own process never loads OpenCV

        # This is when a client most needs the picture: to let the user place the corners.
        return render(source.content, [], order.format, order.options.page)
    if order.format != "json":
        return result.render(order.format, overlay=order.task != "read")
    return json.dumps(result.to_dict()).encode()
