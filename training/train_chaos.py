"""Train the network that reads Chaos Construction cells, starting from the Akari network."""

from __future__ import annotations

from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from akari.vision.cells.chaos import outputs
from akari.vision.lattice import crossings
from akari.vision.network import in_blocks
from akari.vision.outputs import CELL_PX
from akari.vision.straighten import Pyramid, normalise, straighten
from training import loop, windows
from training.draw import fonts
from training.draw.chaos_board import paint_chaos
from training.draw.chaos_marks import random_marks
from training.draw.dice import Dice
from training.draw.surroundings import paint_surroundings
from training.network import CellNetwork
from training.windows import IGNORE

STEPS = 5000
SIDE, BATCH, FRESH = 8, 12, 4
"""Cells in a window's side, windows in a batch, and how many of those are newly drawn."""
LEAST_CELL_PX = 24
Example = tuple[np.ndarray, np.ndarray, np.ndarray]


def draw(dice: Dice) -> Example:
    """Pixels, digits and flags of one window; off the board, the digit is IGNORE."""
    sheet, top, left = windows.sheet_for(dice, SIDE, dice.chance(0.45), (LEAST_CELL_PX + 4, 56))
    paint_surroundings(dice, sheet)
    marks = random_marks(dice, sheet.rows, sheet.cols)
    paint_chaos(dice, sheet, marks)
    printed = np.dstack([marks.arrows, marks.kings, marks.borders])
    digits, flags = np.full((SIDE, SIDE), IGNORE), np.zeros((SIDE, SIDE, 12), np.float32)
    for row, col in sheet.cells():
        if 0 <= row - top < SIDE and 0 <= col - left < SIDE:
            digits[row - top, col - left] = marks.digits[row, col]
            flags[row - top, col - left, : outputs.HIDDEN] = printed[row, col]
    pixels = np.array(sheet.image)
    if dice.chance(0.08):
        lost = windows.shares(sheet, windows.cover(dice, sheet, pixels), top, left, SIDE)
        flags[..., outputs.HIDDEN] = lost > 0.3
    error = windows.lattice_error(dice, SIDE) * 0.5
    mesh = sheet.to_px(crossings(SIDE, SIDE) + error + np.array([left, top], np.float32))
    pixels, mesh = windows.shoot(dice, sheet, pixels, mesh, LEAST_CELL_PX, blur=0.55)
    return straighten(Pyramid(pixels), mesh, CELL_PX), digits, flags


def varied(dice: Dice, example: Example) -> tuple[Tensor, ...]:
    """A turned window teaches only which way is up: the reader then looks again, upright."""
    pixels, digits, flags = example
    turn = dice.pick({0: 12, 1: 1, 2: 1, 3: 1})
    lopsided = np.isin(digits, outputs.LOPSIDED)
    counted = (digits != IGNORE) & (turn == 0)
    # A turned 6 is a 9, and an arrow turns into another, but the lopsided digits keep their names.
    named = np.where(counted | lopsided | (digits == 0), digits, IGNORE)
    board = torch.from_numpy(in_blocks(np.rot90(normalise(pixels), turn)))
    labels = (named, np.where(lopsided, turn, IGNORE), flags, counted)
    return board, *(torch.from_numpy(label).rot90(turn) for label in labels)


class Lessons:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.kept: deque[Example] = deque(maxlen=3000)

    def __call__(self, network: nn.Module, step: int) -> dict[str, Tensor]:
        dice = Dice(f"chaos {self.seed} {step}")
        fresh = [draw(dice) for _ in range(FRESH if len(self.kept) > 8 * BATCH else BATCH)]
        batch = fresh + [dice.choice(self.kept) for _ in range(BATCH - len(fresh))]
        self.kept.extend(fresh)
        parts = zip(*(varied(dice, example) for example in batch), strict=True)
        pixels, digits, turns, flags, counted = map(torch.stack, parts)
        said = network(pixels)
        missed = functional.binary_cross_entropy_with_logits(
            said[:, outputs.FLAG_CHANNELS], flags.permute(0, 3, 1, 2), reduction="none"
        )
        return {
            "digit": 2 * loop.entropy(said[:, outputs.DIGIT_CHANNELS], digits),
            "turn": loop.entropy(said[:, outputs.TURN_CHANNELS], turns),
            "flags": 2 * (missed.sum(1) * counted).mean(),
        }


def from_akari_network() -> nn.Module:
    """That network already knows digits, lines and camera faults, which saves most of the run."""
    checkpoint = Path("training/runs/cells.pt")
    if not checkpoint.exists():
        raise SystemExit(f"{checkpoint} is missing. Run `python -m training.train_cells` first.")
    network, learned = CellNetwork(outputs.CHANNELS), torch.load(checkpoint)[1][1]
    network.load_state_dict({k: v for k, v in learned.items() if "head" not in k}, strict=False)
    return network


def main() -> None:
    args = loop.options(__doc__, "chaos", STEPS).parse_args()
    fonts.require()
    loop.train(from_akari_network, Lessons(args.seed), args)


if __name__ == "__main__":
    main()
