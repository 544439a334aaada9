"""Train the network that reads Akari cells. The same command resumes a stopped run."""

from __future__ import annotations

from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from akari.vision import outputs
from akari.vision.network import in_blocks
from akari.vision.outputs import SYMBOLS
from akari.vision.straighten import normalise
from training import loop
from training.draw import digits, fonts
from training.draw.dice import Dice
from training.network import CellNetwork
from training.replay import Replay
from training.windows import IGNORE, Window, draw_window, recoloured

STEPS = 32000
TIGHT_STEPS, ROOMY_SHARE = 10000, 0.4
"""Symbols are learned first. After so many steps, this share of windows has wide margins."""
BATCHES = {8: 16, 10: 12, 13: 8}
"""Windows in a batch, by the side of the window in cells."""
KEPT = 3000
"""Windows of each size to choose a batch from."""
PRIORITIES = (0.005, 0.3)
"""The range of loss over which a window is replayed more; past it, it may be unreadable."""
WALLS = torch.arange(len(SYMBOLS))[outputs.WALL_CHANNELS]
LOPSIDED = [SYMBOLS.index(clue) for clue in outputs.LOPSIDED]


def augment(dice: Dice, window: Window) -> tuple[Tensor, ...]:
    """A window turned and recoloured: its pixels, then its labels."""
    # Mostly upright: a turned board need only show which way is up, and where it is unclear.
    turn = dice.pick({0: 12, 1: 1, 2: 1, 3: 1})
    pixels, offsets = recoloured(dice, window.pixels), window.offsets
    for _ in range(turn):
        offsets = np.stack([offsets[..., 1], -offsets[..., 0]], -1)
    turns = np.where(np.isin(window.symbols, LOPSIDED), turn, IGNORE)
    edges, opens = (np.roll(sides, -turn, 2) for sides in (window.edges, window.opens))
    labels = (window.symbols, window.places, turns, edges, opens, window.voids[..., None], offsets)
    board = torch.from_numpy(in_blocks(normalise(np.ascontiguousarray(np.rot90(pixels, turn)))))
    return board, *(torch.from_numpy(label).rot90(turn) for label in labels)


def _flags(logits: Tensor, labels: Tensor) -> Tensor:
    """For each cell, the loss of its labelled yes-or-no outputs."""
    wrong = functional.binary_cross_entropy_with_logits(
        logits, labels.clamp(0).float(), reduction="none"
    )
    return (wrong * (labels != IGNORE)).sum(3)


class Lessons:
    def __init__(self, seed: int, advanced: bool) -> None:
        self.seed, self.advanced, self.step = seed, advanced, 0
        self.kept = {side: Replay(partial(self.draw, side=side), KEPT) for side in BATCHES}

    def draw(self, dice: Dice, side: int) -> Window:
        roomy = (self.advanced or self.step > TIGHT_STEPS) and dice.chance(ROOMY_SHARE)
        return draw_window(dice, side, roomy)

    def __call__(self, network: nn.Module, step: int) -> dict[str, Tensor]:
        dice, self.step = Dice(f"cells {self.seed} {step}", advanced=self.advanced), step
        side = dice.choice(list(BATCHES))
        batch = self.kept[side].batch(dice, BATCHES[side])
        pixels, symbols, places, turns, edges, opens, voids, offsets = loop.batched(
            augment(dice, window) for window in batch
        )
        logits = network(pixels)
        by_cell = logits.permute(0, 2, 3, 1)
        entropy = partial(functional.cross_entropy, reduction="none")
        missed = functional.smooth_l1_loss(
            by_cell[..., outputs.OFFSET_CHANNELS], offsets.nan_to_num(), reduction="none", beta=0.03
        )
        symbol = entropy(logits[:, outputs.SYMBOL_CHANNELS], symbols)
        is_wall = torch.isin(symbols, WALLS)
        clue = entropy(
            logits[:, outputs.WALL_CHANNELS], torch.where(is_wall, symbols - WALLS[0], IGNORE)
        )
        losses = {
            "symbol": 4.5 * (symbol - clue),
            "clue": 1.5 * clue,  # The clue network has the last word on those.
            "place": 0.5 * entropy(logits[:, outputs.PLACE_CHANNELS], places),
            "turn": 0.5 * entropy(logits[:, outputs.TURN_CHANNELS], turns),
            "edge": 0.3 * _flags(by_cell[..., outputs.EDGE_CHANNELS], edges),
            "open": 1.0 * _flags(by_cell[..., outputs.OPEN_CHANNELS], opens),
            "void": 0.3 * _flags(by_cell[..., outputs.VOID_CHANNEL, None], voids),
            "offset": 1.5 * (missed * ~offsets.isnan()).sum(3),
        }
        hard = losses["symbol"] + losses["place"] + losses["edge"] + 0.4 * losses["open"]
        self.kept[side].report(hard.mean((1, 2)).clamp(*PRIORITIES).tolist())
        return {name: loss.mean() for name, loss in losses.items()}


def main() -> None:
    args = loop.options(__doc__, "cells", STEPS).parse_args()
    fonts.require()
    digits.require()
    loop.train(lambda: CellNetwork(outputs.CHANNELS), Lessons(args.seed, bool(args.start)), args)


if __name__ == "__main__":
    main()
