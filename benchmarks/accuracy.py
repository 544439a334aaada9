"""How well pictures are read: python -m benchmarks.accuracy FOLDER...

NAME.txt holds the text grids of the picture NAME.*, in reading order. A picture without one shows
no Akari; one with NAME.json shows another kind of board, and is passed over. A board that is read
turned counts as right, since its overlay is.
"""

from collections import Counter
from pathlib import Path

import click
import cv2

import akari
from akari.options import TASKS, Options, Task
from akari.options.declared import Ocr
from akari.pipeline import run
from akari.source import Source
from training.scoring import judge, pictures_in, truths_of

COLUMNS = ("pictures", "right", "marks", "upright", "sure", "silent")


def score_picture(picture: Path, ocr: Ocr, task: Task = "read") -> Counter[str]:
    try:
        boards = run(task, Source.of(picture), Options(ocr=ocr)).boards
    except akari.AkariError:
        boards = []
    return judge(task, boards, truths_of(picture))


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(True, False, path_type=Path))
@click.option("--task", type=click.Choice(TASKS), default="read", help="Whose answer to score.")
@click.option("--ocr", type=click.Choice(["auto", "builtin", "tesseract"]), default="auto")
@click.option("--misses", is_flag=True, help="Name the pictures that were misread.")
def main(folders: tuple[Path, ...], task: Task, ocr: Ocr, misses: bool) -> None:
    cv2.setNumThreads(1)
    for folder in folders:
        total: Counter[str] = Counter()
        for picture in pictures_in(folder):
            score = score_picture(picture, ocr, task)
            total.update({column: int(score[column]) for column in COLUMNS})
            if misses and not score["marks"]:
                fault = "marks wrong" if score["right"] else "wrong"
                click.echo(f"  {picture.name}: {fault}{', and sure' * score['silent']}")
        click.echo(f"{folder.name}: " + "  ".join(f"{name} {total[name]}" for name in COLUMNS))


if __name__ == "__main__":
    main()
