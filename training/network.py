"""The cell network: fully convolutional over a straightened board, with board-wide context."""

from __future__ import annotations

import torch
from torch import Tensor, nn

WIDTH = 96
"""Features for each cell."""
GROUPS = 4
"""Soft groups of cells (walls, floors, the player's marks...) that are pooled over the board."""


def _layer(inputs: int, outputs: int, kernel: int, stride: int = 1, padding: int = 0) -> nn.Module:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Context(nn.Module):
    """Tells each cell about its neighbours, its row and column, and the board as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self.near = _layer(WIDTH, WIDTH // 2, 3, padding=1)
        self.own = nn.Conv2d(WIDTH + WIDTH // 2, WIDTH * 2, 1, bias=False)
        self.row = nn.Conv2d(WIDTH // 2, WIDTH * 2, 1, bias=False)
        self.column = nn.Conv2d(WIDTH // 2, WIDTH * 2, 1, bias=False)
        self.membership = nn.Conv2d(WIDTH, GROUPS, 1)
        self.values = nn.Conv2d(WIDTH, GROUPS * 24, 1)
        self.board = nn.Conv2d(GROUPS * 25, WIDTH * 2, 1, bias=False)
        self.merge = nn.Sequential(
            nn.BatchNorm2d(WIDTH * 2), nn.ReLU(inplace=True), nn.Conv2d(WIDTH * 2, WIDTH, 1)
        )

    def forward(self, cells: Tensor) -> Tensor:
        near = self.near(cells)
        belongs = torch.sigmoid(self.membership(cells))
        pooled = []
        for group, values in enumerate(self.values(cells).split(24, dim=1)):
            weight = belongs[:, group : group + 1]
            share = weight.mean((2, 3), keepdim=True)
            pooled += [(values * weight).mean((2, 3), keepdim=True) / (share + 0.01), share]
        board = self.board(torch.cat(pooled, 1))
        row, column = self.row(near.mean(3, keepdim=True)), self.column(near.mean(2, keepdim=True))
        # A plain sum, but OpenCV fuses a convolution with an addition even where that broadcasts.
        mixed = self.own(torch.cat([cells, near], 1)) - (-board - row - column)
        result: Tensor = cells + self.merge(mixed)
        return result


class CellNetwork(nn.Module):
    """From a board at 24 px a cell, as `in_blocks` gives it, to `channels` numbers a cell."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(12, 16, 2),
            _layer(16, 32, 4, 2, 1),
            _layer(32, 32, 3, 1, 1),
            _layer(32, 64, 4, 2, 1),
            _layer(64, 64, 3),
            _layer(64, 160, 3, 3),
            _layer(160, WIDTH, 1),
            Context(),
            Context(),
            _layer(WIDTH, WIDTH, 1),
        )
        self.head = nn.Conv2d(WIDTH, channels, 1)

    def forward(self, board: Tensor) -> Tensor:
        features = self.layers(board)
        with torch.autocast("cpu", enabled=False):
            result: Tensor = self.head(features.float())
        return result
