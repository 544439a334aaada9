"""Train the network that reads Akari cells. The same command resumes a stopped run."""

from __future__ import annotations

from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from akari.vision import outputs
from akari.vision.network import in_blocks
from akari.vision.outputs import SYMBOLS, Place
from akari.vision.straighten import normalise
from training import loop
from training.draw import fonts
from training.draw.dice import Dice
from training.network import CellNetwork
from training.revive import revived
from training.windows import IGNORE, Window, draw_window

STEPS = 39000
BATCHES = {6: 20, 8: 14, 10: 10, 13: 6}
"""Windows in a batch, by the side of the window in cells."""
USES = 3
"""How often a window is shown, turned and recoloured: drawing costs as much as learning."""
KEPT = 1500
"""Windows of each size to choose a batch from."""
EXAMPLES = 200
"""Windows by which to revive an exported model."""


def varied(dice: Dice, window: Window) -> tuple[Tensor, ...]:
    """A window turned and recoloured: its pixels, then symbols, places, turns and offsets."""
    # Mostly upright: a turned board need only show which way is up, and is then read again.
    turn = dice.pick({0: 7, 1: 1, 2: 1, 3: 1})
    pixels = np.rot90(normalise(window.pixels), turn)
    if dice.chance(0.15):
        pixels = pixels[..., dice.sample(range(3), 3)]
    offsets = window.offsets
    for _ in range(turn):
        offsets = np.stack([offsets[..., 1], -offsets[..., 0]], -1)
    numbered = np.isin(window.symbols, [SYMBOLS.index(clue) for clue in "1234?"])
    labels = (window.symbols, window.places, np.where(numbered, turn, IGNORE), offsets)
    board = torch.from_numpy(in_blocks(pixels))
    return board, *(torch.from_numpy(label).rot90(turn) for label in labels)


class Lessons:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.kept: dict[int, deque[Window]] = {side: deque(maxlen=KEPT) for side in BATCHES}

    def __call__(self, network: nn.Module, step: int) -> dict[str, Tensor]:
        dice = Dice(f"cells {self.seed} {step}")
        side = dice.choice(list(BATCHES))
        count, kept = BATCHES[side], self.kept[side]
        fresh = [
            draw_window(dice, side)
            for _ in range(round(count / USES) if len(kept) > 8 * count else count)
        ]
        batch = fresh + [dice.choice(kept) for _ in range(count - len(fresh))]
        kept.extend(fresh)
        pixels, symbols, places, turns, offsets = (
            torch.stack(part)
            for part in zip(*(varied(dice, window) for window in batch), strict=True)
        )
        said = network(pixels)
        missed = functional.smooth_l1_loss(
            said[:, outputs.OFFSET_CHANNELS],
            offsets.permute(0, 3, 1, 2),
            reduction="none",
            beta=0.03,
        )
        return {
            "symbol": 2 * loop.entropy(said[:, outputs.SYMBOL_CHANNELS], symbols),
            "place": 0.5 * loop.entropy(said[:, outputs.PLACE_CHANNELS], places),
            "turn": 0.7 * loop.entropy(said[:, outputs.TURN_CHANNELS], turns),
            "offset": 2
            * (missed.sum(1) * (places > Place.OUTSIDE) * (places != Place.ASTRAY)).mean(),
        }


def first_network(model: Path | None, seed: int) -> nn.Module:
    network = CellNetwork(outputs.CHANNELS)
    if model is None:
        return network
    dice = Dice(f"examples {seed}")
    examples = [varied(dice, draw_window(dice, 8))[0] for _ in range(EXAMPLES)]
    return revived(network, model, torch.stack(examples))


def main() -> None:
    parser = loop.options(__doc__, "cells", STEPS)
    parser.add_argument("--start-from", type=Path, metavar="ONNX", help="a model to go on from")
    args = parser.parse_args()
    fonts.require()
    loop.train(lambda: first_network(args.start_from, args.seed), Lessons(args.seed), args)


if __name__ == "__main__":
    main()
