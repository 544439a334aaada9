"""Labelled pictures in the fonts, hands and families of style that training never sees.

python -m training.corpus DIR draws them into a folder for each kind.
"""

from __future__ import annotations

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

import akari
from akari.vision.lattice import Lattice
from training import scenes
from training.draw.dice import Dice
from training.draw.positions import play

KINDS = {
    # On paper, photographed, drawn by hand, and the chance that it is played.
    "screens": (False, False, False, 0.7),
    "screen-photos": (False, True, False, 0.7),
    "photos": (True, True, False, 0),
    "pencil": (True, True, False, 1),
    "hand-drawn": (True, True, True, 0.4),
}
PHOTO_SIZE = (960, 1040)


@dataclass(frozen=True)
class Labelled:
    data: bytes
    suffix: str
    grid: list[str]
    lattice: Lattice


def draw(kind: str, seed: int, number: int) -> Labelled:
    dice = Dice(f"{kind} {seed} {number}", held_out=True)
    paper, photographed, by_hand, played = KINDS[kind]
    side = dice.choice([6, 7, 7, 8, 10, 10, 12, 14])
    (puzzle,) = akari.generate((side, side), difficulty="easy", seed=dice.randrange(10**6)).boards
    cells = [list(row) for row in puzzle.grid or []]
    if dice.chance(played):
        play(dice, cells)
    cell_px = 40 if photographed else round(dice.spread(18, 72))
    sheet = scenes.lay_out(dice, ["".join(row) for row in cells], paper, cell_px, by_hand)
    pixels, lattice = np.array(sheet.image), Lattice(sheet.mesh)
    if photographed:
        pose = scenes.random_pose(dice)
        pixels = scenes.photograph(dice, sheet, pose, PHOTO_SIZE)
        lattice = scenes.lattice_on_desk(sheet, pose, PHOTO_SIZE)
    suffix = ".jpg" if photographed or dice.chance(0.3) else ".png"
    settings = [cv2.IMWRITE_JPEG_QUALITY, dice.randint(55, 92)] * (suffix == ".jpg")
    data = cv2.imencode(suffix, pixels[..., ::-1], settings)[1].tobytes()
    return Labelled(data, suffix, sheet.grid, lattice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for kind in KINDS:
        folder, manifest = args.folder / f"unseen-{kind}", []
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(args.count):
            picture = draw(kind, args.seed, number)
            path = folder / f"{number:03}{picture.suffix}"
            path.write_bytes(picture.data)
            path.with_suffix(".txt").write_text("\n".join(picture.grid) + "\n")
            manifest.append({"file": path.name, "corners": [picture.lattice.corners.tolist()]})
        (folder / "manifest.jsonl").write_text("".join(json.dumps(m) + "\n" for m in manifest))


if __name__ == "__main__":
    main()
