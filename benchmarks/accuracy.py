"""How well pictures are read: python -m benchmarks.accuracy FOLDER...

NAME.txt holds the text grids of the picture NAME.*, in reading order. A picture without one shows
no Akari; one with NAME.json shows another kind of board, and is passed over. A board that is read
turned counts as right, since its overlay is.
"""

from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

import akari
from akari.options import Ocr
from akari.vision.load.sniff import picture_format

COLUMNS = ("pictures", "right", "marks", "upright", "sure", "silent")


def pictures_in(folder: Path) -> list[Path]:
    files = (p for p in sorted(folder.iterdir()) if not p.with_suffix(".json").exists())
    return [p for p in files if p.is_file() and picture_format(p.read_bytes())]


def _cells(rows: list[str]) -> np.ndarray:
    return np.array([list(row) for row in rows])


def _without(cells: np.ndarray, symbols: str) -> np.ndarray:
    return np.where(np.isin(cells, list(symbols)), ".", cells)


def _matches(read: np.ndarray, truth: np.ndarray) -> Counter[str]:
    """In which ways one board agrees with one truth, at any turn."""
    ways: Counter[str] = Counter()
    for turn in range(4):
        turned = np.rot90(truth, turn)
        if np.array_equal(_without(read, "*x"), _without(turned, "*x")):
            missed_mark = (read == ".") & (turned == "x")
            ways.update(right=1, upright=turn == 0, marks=int((read == turned).all()))
            ways.update(harmless=int(((read == turned) | missed_mark).all()))
    return ways


def judge(boards: list[tuple[list[str], bool]], truths: list[list[str]]) -> Counter[str]:
    """Score one picture, given each board's grid and whether it was reported as sure."""
    ways = [[_matches(_cells(grid), _cells(truth)) for truth in truths] for grid, _ in boards]
    score = Counter(pictures=1)
    for way in ("right", "marks", "upright"):
        score[way] = len(boards) == len(truths) and all(w[k][way] for k, w in enumerate(ways))
    score["sure"] = score["right"] and all(sure for _, sure in boards)
    score["silent"] = any(
        sure and not any(way["harmless"] for way in row)
        for (_, sure), row in zip(boards, ways, strict=True)
    )
    return score


def score_picture(picture: Path, ocr: Ocr) -> Counter[str]:
    label = picture.with_suffix(".txt")
    blocks = label.read_text().strip().split("\n\n") if label.exists() else []
    try:
        boards = akari.read(picture, ocr=ocr).boards
    except akari.AkariError:
        boards = []
    return judge(
        [(list(b.grid or []), b.sure) for b in boards], [block.split() for block in blocks]
    )


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(True, False, path_type=Path))
@click.option("--ocr", type=click.Choice(["auto", "builtin", "tesseract"]), default="auto")
@click.option("--misses", is_flag=True, help="Name the pictures that were misread.")
def main(folders: tuple[Path, ...], ocr: Ocr, misses: bool) -> None:
    cv2.setNumThreads(1)
    for folder in folders:
        total: Counter[str] = Counter()
        for picture in pictures_in(folder):
            score = score_picture(picture, ocr)
            total.update({column: int(score[column]) for column in COLUMNS})
            if misses and not score["marks"]:
                fault = "marks wrong" if score["right"] else "wrong"
                click.echo(f"  {picture.name}: {fault}{', and sure' * score['silent']}")
        click.echo(f"{folder.name}: " + "  ".join(f"{name} {total[name]}" for name in COLUMNS))


if __name__ == "__main__":
    main()
