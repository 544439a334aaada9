"""Fit the thresholds of `sure`, and write them beside akari/kinds/thresholds.py.

It reads labelled folders, as `training.corpus` draws them, and takes the thresholds under which
most right readings are sure while the wrong ones that are sure stay within the given rate.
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

from akari.encode.solver.solve import status_of
from akari.errors import NoBoardError
from akari.kinds import thresholds
from akari.kinds.decision import looks_right
from akari.kinds.lightup.decide import LEAST_SIDE, likeliest_board, risks
from akari.kinds.thresholds import Thresholds
from akari.limits import DECIDING_SECONDS
from akari.outputs import write_atomically
from akari.vision.cells.lightup import READER, AkariCells
from akari.vision.load.document import load_pages
from akari.vision.read import PageReader
from training.scoring import matches, pictures_in, truths_of

RISKS = (0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.14, 0.2)
EDGES = (0.9, 0.8)
MISFITS = (0.16, 0.2)
ASTRAY = (0.005, 0.01)
"""The candidates, the strictest first. None is laxer than drawn pictures can vouch for."""


def evidence(picture: Path) -> list[tuple[float, ...]]:
    """For each board that thresholds could make sure: wrong, proper, its framing and its risks."""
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
            wrong = not any(matches(board.rows, truth)["harmless"] for truth in truths_of(picture))
            proper = status_of(board, DECIDING_SECONDS) == "unique"
            framed = framing.edge_confidence, framing.misfit, framing.astray
            rows.append((wrong, proper, *framed, *worst))
    return rows


def _candidates() -> Iterator[Thresholds]:
    every = (Thresholds(*values) for values in product(*[RISKS] * 4, EDGES, MISFITS, ASTRAY))
    return (limits for limits in every if limits.print_if_improper <= limits.print)


def outcome(boards: np.ndarray, limits: Thresholds) -> tuple[int, int]:
    """How many boards are right and sure, and how many wrong and sure."""
    wrong, proper, edge, misfit, astray = boards.T[:5]
    most = np.where(proper[:, None], limits.of_cells(True), limits.of_cells(False))
    framed = (edge >= limits.edge) & (misfit <= limits.misfit) & (astray <= limits.astray)
    sure = framed & (boards[:, 5:] <= most).all(axis=1)
    return int((sure & (wrong == 0)).sum()), int((sure & (wrong == 1)).sum())


def fit(boards: np.ndarray, most_wrong: float) -> Thresholds:
    allowed = [limits for limits in _candidates() if outcome(boards, limits)[1] <= most_wrong]
    if not allowed:
        raise SystemExit("No thresholds reach that rate: the model is too often confidently wrong.")
    return max(allowed, key=lambda limits: outcome(boards, limits)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rate", type=float, default=0.001, help="of pictures wrong and sure")
    args = parser.parse_args()
    pictures = [picture for folder in args.folders for picture in pictures_in(folder)]
    with ProcessPoolExecutor() as pool:
        boards = np.array([row for rows in pool.map(evidence, pictures) for row in rows])
    limits = fit(boards, args.rate * len(pictures))
    write_atomically(thresholds.PATH, f"{json.dumps(asdict(limits), indent=2)}\n".encode())
    right, wrong = outcome(boards, limits)
    print(limits)
    print(f"Of {len(pictures)} pictures, {right} are right and sure, {wrong} wrong and sure.")


if __name__ == "__main__":
    main()
