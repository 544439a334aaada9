"""Keller Jordan's Muon: momentum, with each step made nearly orthogonal.

torch's own always multiplies in bfloat16, which doubles a run on a CPU that only emulates it.
This one follows autocast.
"""

from __future__ import annotations

import torch
from torch import Tensor

MOMENTUM = 0.95
DECAY = 0.03
QUINTIC = (3.4445, -4.775, 2.0315)
"""An odd polynomial that, repeated, draws every singular value towards 1."""
REPEATS = 4


def _orthogonal(matrix: Tensor) -> Tensor:
    rows, cols = matrix.shape
    if rows > cols:
        return _orthogonal(matrix.T).T * (rows / cols) ** 0.5
    first, third, fifth = QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(REPEATS):
        gram = matrix @ matrix.T
        cubic = torch.addmm(gram, gram, gram, beta=third, alpha=fifth)
        matrix = torch.addmm(matrix, cubic, matrix, beta=first)
    return matrix


class Muon(torch.optim.Optimizer):
    """For the weights of convolutions, each taken as a matrix with a row for each output."""

    def __init__(self, weights: list[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            slope = weight.grad.flatten(1)
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(slope))
            velocity.lerp_(slope, 1 - MOMENTUM)
            way = _orthogonal(slope.lerp(velocity, MOMENTUM)).reshape(weight.shape)
            weight.mul_(1 - group["lr"] * DECAY).sub_(way, alpha=group["lr"])
