"""Train the network that reads Chaos Construction cells: the print, and the player's work."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from akari.vision.cells.chaos import outputs
from akari.vision.network import in_blocks
from akari.vision.straighten import normalise
from training import loop
from training.chaos_windows import ChaosWindow, draw_window
from training.draw import digits as handwriting
from training.draw import fonts
from training.draw.dice import Dice
from training.network import ChaosNetwork
from training.replay import Replay
from training.windows import IGNORE

STEPS, BATCH = 13000, 12
WORST_LOSS = 1.0
"""A window that costs more is partly illegible, and is shown no more often for that."""


def augment(dice: Dice, window: ChaosWindow) -> tuple[Tensor, ...]:
    """A turned window teaches only which way is up: the reader then looks again, upright."""
    turn = dice.pick({0: 27, 1: 1, 2: 1, 3: 1})
    pixels = np.roll(window.pixels, (dice.randint(-1, 1), dice.randint(-1, 1)), (0, 1))
    if dice.chance(0.3):
        pixels = pixels[..., dice.sample(range(3), 3)]
    digits, lopsided = window.digits, np.isin(window.digits, outputs.LOPSIDED)
    # A turned 6 is a 9, and an arrow turns into another, but the lopsided digits keep their names.
    named = np.where((turn == 0) | lopsided | (digits == 0), digits, IGNORE)
    borders = np.where(turn == 0, window.borders, IGNORE)
    counted = np.full(window.flags.shape, turn == 0)
    counted[digits == IGNORE, : outputs.HIDDEN] = False
    board = torch.from_numpy(in_blocks(np.rot90(normalise(np.ascontiguousarray(pixels)), turn)))
    labels = (named, np.where(lopsided, turn, IGNORE), borders, window.flags, counted)
    return board, *(torch.from_numpy(label).rot90(turn) for label in labels)


class Lessons:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.replay = Replay(draw_window, 4000)

    def __call__(self, network: nn.Module, step: int) -> dict[str, Tensor]:
        dice = Dice(f"chaos {self.seed} {step}")
        examples = (augment(dice, window) for window in self.replay.batch(dice, BATCH))
        pixels, digits, turns, borders, flags, counted = loop.batched(examples)
        logits = network(pixels)
        missed = functional.binary_cross_entropy_with_logits(
            logits[:, outputs.FLAG_CHANNELS].permute(0, 2, 3, 1), flags, reduction="none"
        )

        def entropy(channels: slice, labels: Tensor) -> Tensor:
            return functional.cross_entropy(logits[:, channels], labels, reduction="none")

        right, below = map(entropy, outputs.BORDER_CHANNELS, borders.unbind(3))
        losses = {
            "digit": 2 * entropy(outputs.DIGIT_CHANNELS, digits),
            "turn": 0.5 * entropy(outputs.TURN_CHANNELS, turns),
            "borders": 1.5 * (right + below),
            "flags": 1.5 * (missed * counted).sum(3),
        }
        each = torch.stack(list(losses.values())).sum(0).mean((1, 2))
        self.replay.report(each.clamp(max=WORST_LOSS).tolist())
        return {name: loss.mean() for name, loss in losses.items()}


def main() -> None:
    args = loop.options(__doc__, "chaos", STEPS).parse_args()
    fonts.require()
    handwriting.require()
    side = in_blocks(normalise(draw_window(Dice(0)).pixels)).shape[1]
    loop.train(lambda: ChaosNetwork(outputs.CHANNELS), Lessons(args.seed), args, side)


if __name__ == "__main__":
    main()
