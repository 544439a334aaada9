"""Labelled pictures in the fonts, hands and families of style that training never sees.

python -m training.corpus DIR draws them into a folder for each kind.
"""

from __future__ import annotations

import argparse
import json
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import akari
from akari.encode.board import Board
from akari.encode.solver.solve import solve
from akari.vision.lattice import Lattice
from training import scenes
from training.draw import camera, parts, scanner
from training.draw.dice import Dice
from training.draw.positions import VOID, Cell, play, sight
from training.draw.shapes import random_shape
from training.draw.spread import spread


@dataclass(frozen=True)
class Kind:
    """The chances of each trait, and what else befalls the board."""

    paper: float
    photographed: float
    played: float
    by_hand: bool = False
    twist: str | None = None
    """With one, the hard cases are drawn too."""


KINDS = {
    "screens": Kind(0, 0, 0.7),
    "screen-photos": Kind(0, 1, 0.7),
    "photos": Kind(1, 1, 0),
    "pencil": Kind(1, 1, 1),
    "hand-drawn": Kind(1, 1, 0.4, by_hand=True),
    "games": Kind(0, 0, 0.8, twist="skin"),
    "scans": Kind(1, 0, 0.5, twist="scan"),
    "shaped": Kind(0.5, 0.4, 0.4, twist="shape"),
    "parts": Kind(0.4, 0.35, 0.4, twist="part"),
    "spreads": Kind(1, 0.8, 0.3, twist="spread"),
    "misprints": Kind(0.7, 0.6, 0.2, twist="misprint"),
}
PHOTO_SIZE = (960, 1040)


@dataclass(frozen=True)
class Labelled:
    data: bytes
    suffix: str
    grid: list[str]
    """Of a part, the whole board; of a misprint, what was printed."""
    lattice: Lattice


def _puzzle(dice: Dice, twist: str | None) -> list[list[str]]:
    side = dice.choice([6, 7, 7, 8, 10, 10, 12, 14])
    if twist == "shape":
        return _shaped_puzzle(dice, side)
    size = (max(10, side + 2), side) if twist == "spread" else (side, side)
    (puzzle,) = akari.generate(size, difficulty="easy", seed=dice.randrange(10**6)).boards
    cells = [list(row) for row in puzzle.grid or []]
    if twist == "misprint":
        row, col = dice.choice(np.argwhere(np.array(cells) != ".").tolist())
        cells[row][col] = dice.choice([other for other in "01234#." if other != cells[row][col]])
    return cells


def _shaped_puzzle(dice: Dice, side: int) -> list[list[str]]:
    """Random walls, numbered by random bulbs, until those are the only solution."""
    shape = random_shape(dice, side, side)
    while True:
        cells = np.where(shape, np.where(dice.arrays.random(shape.shape) < 0.3, "#", "."), VOID)
        bulbs, lit = np.zeros((side + 2, side + 2), int), set[Cell]()
        for row, col in dice.arrays.permutation(np.argwhere(cells == ".")).tolist():
            if (row, col) not in lit:
                bulbs[row + 1, col + 1] = 1
                lit.update(sight(cells.tolist(), row, col))
        counts = bulbs[:-2, 1:-1] + bulbs[2:, 1:-1] + bulbs[1:-1, :-2] + bulbs[1:-1, 2:]
        numbered = (cells == "#") & (dice.arrays.random(shape.shape) < 0.8)
        grid = np.where(numbered, counts.astype(str), cells).tolist()
        if solve(Board(tuple("".join(row).replace(VOID, "#") for row in grid))).status == "unique":
            return list(grid)


def _happens(dice: Dice, chance: float) -> bool:
    return chance == 1 or (chance > 0 and dice.chance(chance))


def draw(name: str, seed: int, number: int) -> Labelled:
    kind = KINDS[name]
    dice = Dice(f"{name} {seed} {number}", held_out=True, advanced=bool(kind.twist))
    paper, photographed = _happens(dice, kind.paper), _happens(dice, kind.photographed)
    cells = _puzzle(dice, kind.twist)
    if dice.chance(kind.played):
        play(dice, cells)
    cell_px = 40 if photographed or kind.twist == "scan" else round(dice.spread(18, 72))
    firm = kind.twist == "scan" and dice.chance(0.6)
    sheet = scenes.lay_out(dice, ["".join(r) for r in cells], paper, cell_px, kind.by_hand, firm)
    truth = [row.replace(VOID, "#") for row in sheet.grid]
    if kind.twist == "part":
        sheet = parts.hide(dice, sheet, dice.choice([0, 1, 2, 3, 3, 3]), dice.randint(1, 2))
    pixels, lattice = np.array(sheet.image), Lattice(sheet.mesh)
    if kind.twist == "spread":
        pixels, lattice = spread(dice, sheet)
    elif firm:
        pixels = scanner.black_and_white(dice, pixels, cell_px)
    elif kind.twist == "scan":
        pixels = scanner.enhance(dice, camera.light(dice, pixels, screen=False), cell_px)
    if photographed:
        pose, page = scenes.random_pose(dice), replace(sheet, image=Image.fromarray(pixels))
        pixels = scenes.photograph(dice, page, pose, PHOTO_SIZE)
        lattice = scenes.lattice_on_desk(page, pose, PHOTO_SIZE, lattice.points)
    suffix = ".jpg" if photographed or dice.chance(0.3) else ".png"
    settings = [cv2.IMWRITE_JPEG_QUALITY, dice.randint(55, 92)] * (suffix == ".jpg")
    data = cv2.imencode(suffix, pixels[..., ::-1], settings)[1].tobytes()
    return Labelled(data, suffix, truth, lattice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    args = parser.parse_args()
    for kind in args.kinds:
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
