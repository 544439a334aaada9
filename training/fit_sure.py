"""Fit the thresholds of `sure`, and write them to akari/confidence.json.

It reads labelled folders, as `training.corpus` draws them. Starting from the strictest thresholds,
it keeps relaxing the one that makes the most right answers sure for each wrong one, for as long as
the wrong ones that this makes sure stay within each task's rate. A few are sure even under the
strictest, such as a part that looks whole and has one solution: only a better model mends those.
"""

import argparse
import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from akari import BoardResult, NoBoardError
from akari.confidence import THRESHOLDS, THRESHOLDS_PATH
from akari.inputs.candidates import boards_among
from akari.kinds import KINDS
from akari.options import Options, Task
from akari.outputs import write_atomically
from akari.pipeline import run
from akari.source import Source
from akari.vision.load.document import load_pages
from akari.vision.read import PageReader
from training.scoring import is_right, pictures_in, truths_of

RATES: Mapping[Task, float] = {"solve": 0.002, "check": 0.002, "read": 0.004}
"""The share of pictures that relaxing may make wrong and sure."""
RISKS = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.14, 0.2)
CANDIDATES = {
    "answer": RISKS[:4],
    "print": RISKS,
    "bulb": (0.03,),  # at 0.01, check doubts one ordinary pencilled board in seven
    "mark": (*RISKS[3:], 0.3),
    "edge": (0.9, 0.8),
    "misfit": (0.16, 0.2, 0.25),
    "astray": (0.005, 0.01),  # a small board with a line too few can show just above this
    "open_side": (0.5,),
    "whole": (0.01,),
}
"""The strictest first. None is laxer than drawn pictures can vouch for. One that stands alone is
set by hand."""
STRICTEST = {name: values[0] for name, values in CANDIDATES.items()}
LAXEST = {name: values[-1] for name, values in CANDIDATES.items()}


def evidence(picture: Path) -> list[list[int]]:
    """For each answer that can be sure: its task, whether it is right, and for each threshold
    the place of the strictest candidate that lets it be sure."""
    cv2.setNumThreads(1)
    reader = PageReader([kind.cell_reader() for kind in reversed([*KINDS.values()])], ocr="builtin")

    def answers(task: Task, thresholds: Mapping[str, float]) -> list[BoardResult]:
        with patch.dict(vars(THRESHOLDS), thresholds):
            found = boards_among(readings, reader, 1, Options())
            return run(task, Source.of(found), Options()).boards

    def is_sure(task: Task, board: BoardResult, thresholds: Mapping[str, float]) -> bool:
        return any(b.sure and b.corners == board.corners for b in answers(task, thresholds))

    def rows() -> Iterator[list[int]]:
        for index, task in enumerate(RATES):
            for board in (board for board in answers(task, LAXEST) if board.sure):
                sure, needs = partial(is_sure, task, board), [0] * len(CANDIDATES)
                if not sure(STRICTEST):
                    needs = [
                        next(k for k, value in enumerate(values) if sure(LAXEST | {name: value}))
                        for name, values in CANDIDATES.items()
                    ]
                right = any(is_right(task, board, truth) for truth in truths_of(picture))
                yield [index, right, *needs]

    try:
        readings = reader.read(next(load_pages(picture.read_bytes()))).readings
        return list(rows())
    except NoBoardError:
        return []


def sure_counts(answers: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For each task, how many wrong answers and how many right ones are sure."""
    tasks, right = answers[(answers[:, 2:] <= places).all(axis=1), :2].T
    return np.bincount(2 * tasks + right, minlength=2 * len(RATES)).reshape(-1, 2)


def fit(answers: np.ndarray, more_wrong: np.ndarray) -> np.ndarray:
    """The place of each threshold among its candidates."""
    places = np.zeros(len(CANDIDATES), int)
    most_wrong = sure_counts(answers, places)[:, 0] + more_wrong
    while True:
        before, moves = sure_counts(answers, places), []
        for index, values in enumerate(CANDIDATES.values()):
            for place in range(places[index] + 1, len(values)):
                laxer = np.where(np.arange(len(places)) == index, place, places)
                after = sure_counts(answers, laxer)
                wrong, right = (after - before).sum(axis=0)
                if right and (after[:, 0] <= most_wrong).all():
                    moves.append((right / (wrong + 0.01), laxer))
        if not moves:
            return places
        places = max(moves, key=lambda move: move[0])[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    pictures = [
        picture for folder in parser.parse_args().folders for picture in pictures_in(folder)
    ]
    with ProcessPoolExecutor() as pool:
        answers = np.array([row for rows in pool.map(evidence, pictures) for row in rows])
    places = fit(answers, np.array([*RATES.values()]) * len(pictures))
    fitted = {name: CANDIDATES[name][k] for name, k in zip(CANDIDATES, places, strict=True)}
    write_atomically(THRESHOLDS_PATH, f"{json.dumps(fitted, indent=2)}\n".encode())
    print(fitted)
    for task, (wrong, right) in zip(RATES, sure_counts(answers, places), strict=True):
        print(
            f"{task}: of {len(pictures)} pictures, {right} right and {wrong} wrong boards are sure."
        )


if __name__ == "__main__":
    main()
