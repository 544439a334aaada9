"""Fit the thresholds of `sure`, and write them beside akari/kinds/thresholds.py.

It reads labelled folders, as `training.corpus` draws them, and takes the thresholds under which
most right readings are sure while the wrong ones that are sure stay within the given rates. An
invented no-bulb mark changes no solution, so it has a rate of its own: under one rate, doubting
nearly every pencilled board would be the cheapest way to pay for a few misread clues.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from akari.kinds.decision import looks_right
from akari.kinds.lightup.decide import LEAST_SIDE, likeliest_board, risks
from akari.kinds.thresholds import Thresholds

from akari.encode.board import MARK, OPEN
from akari.encode.solver.solve import status_of
from akari.errors import NoBoardError
from akari.kinds import thresholds
from akari.limits import DECIDING_SECONDS
from akari.outputs import write_atomically
from akari.vision.cells.lightup import READER, AkariCells
from akari.vision.load.document import load_pages
from akari.vision.read import PageReader
from training.scoring import Rows, matches, pictures_in, truths_of

RISKS = (0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.14, 0.2)
EDGES = (0.9, 0.8)
MISFITS = (0.16, 0.2)
ASTRAY = (0.005, 0.01)
"""The candidates, the strictest first. None is laxer than drawn pictures can vouch for."""
RIGHT, MISREAD, INVENTED_MARK = range(3)


def fault_of(rows: Rows, truths: list[list[str]]) -> int:
    unmarked = [row.replace(MARK, OPEN) for row in rows]
    for fault, read in ((RIGHT, rows), (INVENTED_MARK, unmarked)):
        if any(matches(read, truth)["harmless"] for truth in truths):
            return fault
    return MISREAD


def evidence(picture: Path) -> list[tuple[float, ...]]:
    """For each board that thresholds could make sure: fault, proper, framing and risks."""
    cv2.setNumThreads(1)
    try:
        page = PageReader([READER], ocr="builtin").read(next(load_pages(picture.read_bytes())))
    except NoBoardError:
        return []
    rows: list[tuple[float, ...]] = []
    for reading in page.readings:
        assert isinstance(reading.cells, AkariCells)
        board, framing = likeliest_board(reading.cells.probabilities), reading.framing
        worst = risks(reading.cells.probabilities).max(axis=(0, 1))
        is_whole = not framing.cut and min(board.height, board.width) >= LEAST_SIDE
        if looks_right(reading) and board.clues and is_whole:
            fault = fault_of(board.rows, truths_of(picture))
            proper = status_of(board, DECIDING_SECONDS) == "unique"
            framed = framing.edge_confidence, framing.misfit, framing.astray
            rows.append((fault, proper, *framed, *worst))
    return rows


def _candidates() -> Iterator[Thresholds]:
    every = (Thresholds(*values) for values in product(*[RISKS] * 4, EDGES, MISFITS, ASTRAY))
    return (limits for limits in every if limits.print_if_improper <= limits.print)


def outcome(boards: np.ndarray, limits: Thresholds) -> list[int]:
    """How many of the sure boards are right, are misread, and have only an invented mark."""
    fault, proper, edge, misfit, astray = boards.T[:5]
    most = np.where(proper[:, None], limits.of_cells(True), limits.of_cells(False))
    framed = (edge >= limits.edge) & (misfit <= limits.misfit) & (astray <= limits.astray)
    sure = framed & (boards[:, 5:] <= most).all(axis=1)
    return [int((fault[sure] == each).sum()) for each in (RIGHT, MISREAD, INVENTED_MARK)]


def fit(boards: np.ndarray, most_misread: float, most_invented: float) -> Thresholds:
    allowed = {}
    for limits in _candidates():
        right, misread, invented = outcome(boards, limits)
        if misread <= most_misread and invented <= most_invented:
            allowed[limits] = right
    if not allowed:
        raise SystemExit("No thresholds reach that rate: the model is too often confidently wrong.")
    return max(allowed, key=allowed.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument(
        "--rate", type=float, default=0.001, help="of pictures sure of a wrong wall, clue or bulb"
    )
    parser.add_argument(
        "--mark-rate", type=float, default=0.001, help="of pictures sure of an invented mark"
    )
    args = parser.parse_args()
    pictures = [picture for folder in args.folders for picture in pictures_in(folder)]
    with ProcessPoolExecutor() as pool:
        boards = np.array([row for rows in pool.map(evidence, pictures) for row in rows])
    limits = fit(boards, args.rate * len(pictures), args.mark_rate * len(pictures))
    write_atomically(thresholds.PATH, f"{json.dumps(asdict(limits), indent=2)}\n".encode())
    right, misread, invented = outcome(boards, limits)
    print(limits)
    print(f"Sure, of {len(pictures)}: {right} right, {misread} misread, {invented} invented marks.")


if __name__ == "__main__":
    main()
