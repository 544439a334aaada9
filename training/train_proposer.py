"""Train the network that proposes where boards lie. The same command resumes a stopped run."""

from __future__ import annotations

from collections import deque

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from akari.vision.find import heatmap
from akari.vision.outputs import Place
from training import loop
from training.collages import Collage, draw_collage, draw_sheet
from training.draw import digits, fonts
from training.draw.dice import Dice
from training.draw.sheet import Sheet
from training.network import ProposerNetwork
from training.replay import Replay

STEPS, BATCH = 10000, 16
SLACK = 1.3
"""Over this factor beyond the range of pitches, the heat fades to nothing."""
PER = heatmap.STRIDE_PX // heatmap.HEAT_STRIDE_PX


def lesson(collage: Collage) -> tuple[Tensor, ...]:
    """The input, the heat, and the other outputs in order. NaN is for what does not matter."""
    a, b = collage.steps[..., 0], collage.steps[..., 1]
    pitch, (least, most) = np.sqrt(np.abs((a.conj() * b).imag)), heatmap.PITCHES_PX
    grid, unknown = collage.places > Place.OUTSIDE, collage.places < 0
    beyond = np.maximum(np.log(least / pitch), np.log(pitch / most)) / np.log(SLACK)
    marked = grid & (beyond < 0.7)
    heat = np.where(unknown, np.nan, grid * collage.heat * (1 - beyond).clip(0, 1))
    finer = np.where(
        unknown, np.nan, grid * (np.log(least / pitch) / np.log(SLACK) + 0.7).clip(0, 1)
    )
    board = np.where(marked, collage.places != Place.OTHER, np.nan)
    total, product = (a**2 + b**2) / pitch**2, (a * b) ** 2 / pitch**4
    shape = [np.log(pitch / least), total.real, total.imag, product.real, product.imag]
    coarse = np.stack([finer, board, *np.where(marked, shape, np.nan)])
    coarse = coarse[:, PER // 2 :: PER, PER // 2 :: PER].astype(np.float32)
    fine = functional.pixel_unshuffle(torch.from_numpy(heat.astype(np.float32))[None], PER)
    board_input = torch.from_numpy(heatmap.prepare(collage.pixels))
    return board_input, torch.cat([fine, torch.from_numpy(coarse)])


class Lessons:
    def __init__(self, seed: int, advanced: bool) -> None:
        self.seed, self.advanced = seed, advanced
        self.sheets: deque[Sheet] = deque(maxlen=1000)
        self.kept = Replay(lambda dice: lesson(draw_collage(dice, self.sheets)), 4000)

    def __call__(self, network: nn.Module, step: int) -> dict[str, Tensor]:
        dice = Dice(f"proposer {self.seed} {step}", advanced=self.advanced)
        self.sheets.append(draw_sheet(dice))
        pixels, truth = loop.batched(self.kept.batch(dice, BATCH))
        logits, known, truth = network(pixels), ~truth.isnan(), truth.nan_to_num()
        first = heatmap.LOG_PITCH
        wrong = known[:, :first] * functional.binary_cross_entropy_with_logits(
            logits[:, :first], truth[:, :first], reduction="none"
        )
        missed = known[:, first:] * functional.smooth_l1_loss(
            logits[:, first:], truth[:, first:], reduction="none", beta=0.05
        )
        ideal = torch.special.entr(truth[:, :first]) + torch.special.entr(1 - truth[:, :first])
        losses = {
            "heat": 8 * (wrong - ideal)[:, heatmap.HEAT_CHANNELS].mean(1),
            "finer": wrong[:, heatmap.FINER],
            "board": wrong[:, heatmap.BOARD],
            "steps": 2 * missed[:, 0] + 0.5 * missed[:, 1:].sum(1),
        }
        self.kept.report(torch.stack(list(losses.values())).sum(0).mean((1, 2)).tolist())
        return {name: loss.mean() for name, loss in losses.items()}


def main() -> None:
    args = loop.options(__doc__, "proposer", STEPS).parse_args()
    fonts.require()
    digits.require()
    loop.train(
        lambda: ProposerNetwork(heatmap.CHANNELS), Lessons(args.seed, bool(args.start)), args
    )


if __name__ == "__main__":
    main()
