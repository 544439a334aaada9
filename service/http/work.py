"""What a worker does for one request: bytes in, bytes out."""

import json
from dataclasses import dataclass

from akari.kinds import Task
from akari.options import Options
from akari.pipeline import run
from service.http.forms import source_in


@dataclass(frozen=True)
class Order:
    task: Task
    options: Options
    format: str
    """json, or the kind of picture."""
    content_type: str


def fulfil(order: Order, body: bytearray) -> bytes:
    result = run(order.task, source_in(bytes(body), order.content_type), order.options)
    if order.format != "json":
        return result.render(order.format, overlay=order.task != "read")
    return json.dumps(result.to_dict()).encode()
