"""Draw folders of labelled pictures in the fonts and style families that training never sees."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
from PIL import Image

import akari
from training import scenes
from training.draw.dice import Dice
from training.draw.positions import play


def draw(dice: Dice, kind: str, path: Path) -> None:
    side = dice.choice([6, 7, 7, 8, 10, 10, 12, 14])
    (puzzle,) = akari.generate((side, side), difficulty="easy", seed=dice.randrange(10**6)).boards
    cells = [list(row) for row in puzzle.grid or []]
    if kind == "pencil" or (kind == "screens" and dice.chance(0.65)):
        play(dice, cells)
    cell_px = round(dice.spread(16, 64)) if kind == "screens" else 48
    sheet = scenes.lay_out(dice, ["".join(row) for row in cells], kind != "screens", cell_px)
    if kind == "screens":
        sheet.image.save(path.with_suffix(".png"))
    else:
        pixels = scenes.photograph(dice, sheet, scenes.random_pose(dice), (960, 1280))
        Image.fromarray(np.asarray(pixels)).save(
            path.with_suffix(".jpg"), quality=dice.randint(60, 90)
        )
    path.with_suffix(".txt").write_text("\n".join(sheet.grid) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=150, help="pictures in each folder")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for kind in ("screens", "photos", "pencil"):
        folder = args.folder / f"unseen-{kind}"
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(args.count):
            draw(Dice(f"{kind} {args.seed} {number}", held_out=True), kind, folder / f"{number:03}")


if __name__ == "__main__":
    main()
