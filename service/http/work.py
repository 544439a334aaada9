"""What a worker does for one request: bytes in, bytes out."""

import json
from dataclasses import dataclass

from akari import BoardResult
from akari.kinds import Task
from akari.options import Options
from akari.pipeline import run
from encode.board import Board
from encode.formats import write_board
from service.http.forms import source_in


@dataclass(frozen=True)
class Order:
    task: Task
    options: Options
    format: str
    """json, or the kind of picture."""
    to: str | None
    """The puzzle format of each board's `text`."""
    content_type: str


def fulfil(order: Order, body: bytearray) -> bytes:
    result = run(order.task, source_in(bytes(body), order.content_type), order.options)
    if order.format != "json":
        return result.render(order.format, overlay=order.task != "read")
    answer = result.to_dict()
    if order.to:
        for fields, board in zip(answer["boards"], result.boards, strict=True):
            fields["text"] = _written(board, order.to)
    return json.dumps(answer).encode()


def _written(board: BoardResult, format: str) -> str:
    """As `--to` prints it: the solution where the answer has one, and else the grid."""
    return write_board(Board(tuple(board.solution or board.grid)), format)
