"""Compare what was read with the truth. A board that is read turned is right, as its overlay is."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from akari.vision.load.sniff import picture_format

Rows = Sequence[str]


def pictures_in(folder: Path) -> list[Path]:
    """One with a NAME.json beside it shows another kind of board, and is passed over."""
    files = (p for p in sorted(folder.iterdir()) if not p.with_suffix(".json").exists())
    return [p for p in files if p.is_file() and picture_format(p.read_bytes())]


def truths_of(picture: Path) -> list[list[str]]:
    """NAME.txt holds the text grids of NAME.*, in reading order. Without it, there is no Akari."""
    label = picture.with_suffix(".txt")
    blocks = label.read_text().strip().split("\n\n") if label.exists() else []
    return [block.split() for block in blocks]


def _print(cells: np.ndarray) -> np.ndarray:
    return np.where(np.isin(cells, list("*x")), ".", cells)


def matches(rows: Rows, truth: Rows) -> Counter[str]:
    """In which ways one board agrees with one truth. It is harmless if it only missed marks."""
    read, true = (np.array([list(row) for row in grid]) for grid in (rows, truth))
    ways: Counter[str] = Counter()
    for turn in range(4):
        turned = np.rot90(true, turn)
        if np.array_equal(_print(read), _print(turned)):
            missed_mark = (read == ".") & (turned == "x")
            ways.update(right=1, upright=turn == 0, marks=int((read == turned).all()))
            ways.update(harmless=int(((read == turned) | missed_mark).all()))
    return ways


def judge(boards: Sequence[tuple[Rows, bool]], truths: Sequence[Rows]) -> Counter[str]:
    """Score one picture, given each board's grid and whether it was reported as sure."""
    ways = [[matches(grid, truth) for truth in truths] for grid, _ in boards]
    score = Counter(pictures=1)
    for way in ("right", "marks", "upright"):
        score[way] = len(boards) == len(truths) and all(w[k][way] for k, w in enumerate(ways))
    score["sure"] = score["right"] and all(sure for _, sure in boards)
    score["silent"] = any(
        sure and not any(way["harmless"] for way in row)
        for (_, sure), row in zip(boards, ways, strict=True)
    )
    return score
