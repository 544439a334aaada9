"""Train the network that reads the walls' clues from close up."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from akari.vision import outputs
from akari.vision.cells import clues
from akari.vision.lattice import Lattice
from akari.vision.outputs import UNREADABLE, WALL_SYMBOLS
from akari.vision.page import Pixels
from akari.vision.straighten import Pyramid
from training import loop
from training.draw import digits, fonts
from training.draw.akari_board import paint_akari
from training.draw.clutter import add_clutter
from training.draw.dice import Dice
from training.draw.paper import wear
from training.draw.positions import random_position
from training.draw.sheet import Sheet
from training.draw.surroundings import paint_surroundings
from training.network import ClueNetwork
from training.replay import Replay
from training.windows import IGNORE, Labels, lattice_error, recoloured, shoot

STEPS, BATCH = 62000, 21
SIDE, WALL_SHARE, SHOWN = 5, 0.75, 10
"""A drawing is this many cells a side and mostly walls, of which so many are shown at a time."""
PAPER, BY_HAND = 0.62, 0.48
COARSE = 0.2
"""The share with few pixels to a cell. Many of those are illegible, and teach only doubt."""
PRIORITIES = (0.02, 0.3)
"""The range of loss over which a drawing is replayed more; past it, it may be unreadable."""
LOPSIDED = [WALL_SYMBOLS.index(clue) for clue in outputs.LOPSIDED]


@dataclass(frozen=True)
class Walls:
    crops: Pixels
    symbols: Labels


def draw_walls(dice: Dice) -> Walls:
    """Those of one board, and a cell or two of floor, which the reader may take for walls."""
    paper = dice.chance(PAPER)
    coarse = dice.chance(COARSE)
    px = dice.randint(30, 50) if paper else dice.randint(*(16, 28) if coarse else (28, 52))
    tall = round(px * dice.uniform(0.7, 1.5)) if dice.chance(0.08) else px
    sheet = Sheet.blank(SIDE, SIDE, (px, tall), (0.5,) * 4, paper)
    sheet.by_hand = paper and dice.chance(BY_HAND)
    sheet.firm = paper and not sheet.by_hand and dice.chance(0.35)
    sheet.patterned = not sheet.firm and dice.chance(0.45)
    paint_surroundings(dice, sheet)
    # A scanner app's filter weighs each wall against the white around it.
    grid = random_position(dice, SIDE, SIDE, 0.4, WALL_SHARE / 2 if sheet.firm else WALL_SHARE)
    paint_akari(dice, sheet, grid, assorted=dice.chance(0.3))
    if dice.chance(0.25):
        add_clutter(dice, sheet)
    if paper and not sheet.firm and (not sheet.by_hand or dice.chance(0.4)):
        wear(dice, sheet, 0.25)
    mesh = sheet.mesh + lattice_error(dice, SIDE) * np.float32(0.6 * sheet.unit_px)
    least_px, blur = 26 if not coarse else 20 if sheet.by_hand else 14, 0.6 if paper else 0.45
    pixels, mesh = shoot(dice, sheet, np.array(sheet.image), mesh, least_px, blur)
    cells = sheet.cells(WALL_SYMBOLS + UNREADABLE)
    cells += sheet.cells(".*x")[: max(dice.choice([0, 0, 1, 2]), SHOWN - len(cells))]
    symbols = np.array([WALL_SYMBOLS.find(sheet.grid[row][col]) for row, col in cells])
    crops = clues.crops(Pyramid(pixels), Lattice(mesh), np.array(cells))
    return Walls(crops, np.where(symbols < 0, IGNORE, symbols))


def augment(dice: Dice, walls: Walls) -> tuple[Tensor, ...]:
    """Some of the walls, shifted, turned and recoloured: their pixels, then their labels."""
    turn, shown = dice.pick({0: 16, 1: 1, 2: 1, 3: 1}), dice.sample(range(len(walls.crops)), SHOWN)
    crops = walls.crops[shown]
    if dice.chance(0.2):  # The print on the other side, which stretching the contrast brings out.
        behind, share = np.roll(crops, 1, 0)[:, :, ::-1], dice.spread(0.03, 0.16)
        crops = np.asarray(cv2.addWeighted(crops, 1 - share, behind, share, 0), np.uint8)
    column = np.rot90(crops, turn, (1, 2)).reshape(-1, clues.CROP_PX, 3)
    column = np.roll(recoloured(dice, column), (dice.randint(-2, 2), dice.randint(-2, 2)), (0, 1))
    crops = np.ascontiguousarray(column).reshape(SHOWN, -1, clues.CROP_PX, 3)
    symbols = walls.symbols[shown][None]
    turns = np.where(np.isin(symbols, LOPSIDED), turn, IGNORE)
    return tuple(map(torch.from_numpy, (clues.prepare(crops), symbols, turns)))


class Lessons:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.replay = Replay(draw_walls, 8000, uses=7)

    def __call__(self, network: nn.Module, step: int) -> dict[str, Tensor]:
        dice = Dice(f"clues {self.seed} {step}", advanced=True)
        examples = (augment(dice, walls) for walls in self.replay.batch(dice, BATCH))
        pixels, symbols, turns = loop.batched(examples)
        logits = network(pixels)
        missed = functional.cross_entropy(
            logits[:, clues.SYMBOL_CHANNELS], symbols, reduction="none"
        )
        self.replay.report(missed.mean((1, 2)).clamp(*PRIORITIES).tolist())
        turned = loop.entropy(logits[:, clues.TURN_CHANNELS], turns)
        return {"symbol": missed.mean(), "turn": 0.3 * turned}


def main() -> None:
    args = loop.options(__doc__, "clues", STEPS).parse_args()
    fonts.require()
    digits.require()
    side = clues.CROP_PX // 2 + 1
    loop.train(lambda: ClueNetwork(clues.CHANNELS), Lessons(args.seed), args, side)


if __name__ == "__main__":
    main()
