"""Sheets to review, and a real `akari review` on loopback."""

import os
import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import httpx
from PIL import ImageDraw

import akari
from akari.encode.board import Board
from tests.service.serving import PATIENCE_SECONDS
from training.plain import plain_sheet

CELL_PX = 36


@cache
def solutions():
    puzzles = ["\n".join(board.grid) for board in akari.generate("7x7", seed=1, count=3).boards]
    return [Board(tuple(akari.solve(puzzle).boards[0].solution)) for puzzle in puzzles]


def misprinted(board):
    """With a 4 on its rim, which no reader can call sure. Also that cell, and its right symbol."""
    cell = next(cell for cell in board.find("#0123") if {0, 6} & set(cell))
    return board.with_cells({cell: "4"}), cell, board[cell]


def sheet(board, name=""):
    image = plain_sheet(list(board.rows), CELL_PX, margins=(1, 2, 1, 1)).image.convert("RGB")
    ImageDraw.Draw(image).text((CELL_PX, 20), name, "navy", font_size=24)
    return image


@dataclass
class Running:
    process: subprocess.Popen[str]
    address: str
    client: httpx.Client

    def stop(self):
        """As Ctrl-C does. Returns all that it said after its address."""
        self.process.send_signal(signal.SIGINT)
        said = "".join(self.process.communicate(timeout=PATIENCE_SECONDS))
        assert "Traceback" not in said, said
        return said


@contextmanager
def reviewing(command, *, browser=""):
    """Of the folder `out`. `browser` is a command that stands in for one."""
    arguments = [command, "review", "out", *["--no-browser"] * (not browser)]
    environment = os.environ | {"BROWSER": browser}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, text=True, env=environment, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), process.stderr.read()
            base, secret = address.split("#")
            headers = {"Authorization": f"Bearer {secret}"}
            with httpx.Client(
                base_url=base, headers=headers, timeout=PATIENCE_SECONDS, trust_env=False
            ) as client:
                yield Running(process, address, client)
        finally:
            process.kill()
