"""The networks: three that read cells, and one that proposes boards."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 96
"""Features for each cell."""
HEADS, HEAD_WIDTH = 2, 32


def _layer(inputs: int, outputs: int, kernel: int, stride: int = 1, padding: int = 0) -> nn.Module:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Attention(nn.Module):
    """Each cell hears from the cells that it asks for, such as those that look like it.

    It has no sense of position, so it works on a board of any size.
    """

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.BatchNorm2d(WIDTH)
        self.project = nn.Conv2d(WIDTH, 3 * HEADS * HEAD_WIDTH, 1)
        with torch.no_grad():  # With keys equal to queries, it starts by finding look-alikes.
            queries, keys, _ = self.project.weight.chunk(3)
            keys.copy_(queries.mul_(1.5))

    def forward(self, cells: Tensor) -> Tensor:
        parts = self.project(self.norm(cells)).split(HEAD_WIDTH, 1)
        return torch.cat([self._head(*parts[head::HEADS]) for head in range(HEADS)], 1)

    def _head(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        """Once exported it must not reshape by the board's size, which OpenCV 4 cannot follow."""
        asking = queries.permute(0, 2, 3, 1)
        keys, values = (part.reshape(len(part), 1, HEAD_WIDTH, -1) for part in (keys, values))
        flat = asking.flatten(1, 2)[:, None] if self.training else asking  # The same, but faster.
        heard = torch.softmax(flat @ keys * HEAD_WIDTH**-0.5, 3) @ values.transpose(2, 3)
        return (heard.view(asking.shape) if self.training else heard).permute(0, 3, 1, 2)


class Context(nn.Module):
    """Tells each cell about its neighbours, its row and column, and the rest of the board."""

    def __init__(self) -> None:
        super().__init__()
        self.near = _layer(WIDTH, WIDTH // 2, 3, padding=1)
        self.attention = Attention()
        self.own = nn.Conv2d(WIDTH + WIDTH // 2 + HEADS * HEAD_WIDTH, WIDTH * 2, 1, bias=False)
        self.row = nn.Conv2d(WIDTH // 2, WIDTH * 2, 1, bias=False)
        self.column = nn.Conv2d(WIDTH // 2, WIDTH * 2, 1, bias=False)
        self.merge = nn.Sequential(
            nn.BatchNorm2d(WIDTH * 2), nn.ReLU(inplace=True), nn.Conv2d(WIDTH * 2, WIDTH, 1)
        )

    def forward(self, cells: Tensor) -> Tensor:
        near = self.near(cells)
        row, column = self.row(near.mean(3, keepdim=True)), self.column(near.mean(2, keepdim=True))
        own = self.own(torch.cat([cells, near, self.attention(cells)], 1))
        # A plain sum, but OpenCV fuses a convolution with an addition even where that broadcasts.
        result: Tensor = cells + self.merge(own - (-row - column))
        return result


class Head(nn.Conv2d):
    """The last layer, always in full precision: it gives positions as well as logits."""

    def forward(self, features: Tensor) -> Tensor:  # type: ignore[override,unused-ignore]
        with torch.autocast("cpu", enabled=False):
            result: Tensor = super().forward(features.float())
        return result


class CellNetwork(nn.Sequential):
    """From a board at 24 px a cell, as `in_blocks` gives it, to `channels` numbers a cell."""

    def __init__(self, channels: int) -> None:
        super().__init__(
            _layer(12, 16, 2),
            _layer(16, 32, 4, 2, 1),
            _layer(32, 32, 3, 1, 1),
            _layer(32, 64, 4, 2, 1),
            _layer(64, 64, 3),
            _layer(64, 192, 3, 3),
            _layer(192, WIDTH, 1),
            Context(),
            Context(),
            Context(),
            _layer(WIDTH, WIDTH, 1),
            Head(WIDTH, channels, 1),
        )


class ClueNetwork(nn.Sequential):
    """From a row of walls, 40 px each, to `channels` numbers a wall. A clue may be in a corner."""

    def __init__(self, channels: int) -> None:
        super().__init__(
            _layer(12, 16, 2),
            _layer(16, 32, 4, 2, 1),
            _layer(32, 32, 3, 1, 1),
            _layer(32, 64, 4, 2, 1),
            _layer(64, 96, 3, 1, 1),
            _layer(96, 192, 1),
            nn.MaxPool2d(5),
            _layer(192, WIDTH, 1),
            Context(),
            _layer(WIDTH, WIDTH, 1),
            Head(WIDTH, channels, 1),
        )


class ChaosNetwork(nn.Sequential):
    """Like `CellNetwork`, at 36 px a cell: more for the strokes, and less for the context."""

    def __init__(self, channels: int) -> None:
        super().__init__(
            _layer(12, 16, 2),
            _layer(16, 32, 4, 2, 1),
            _layer(32, 32, 3, 1, 1),
            _layer(32, 96, 5, 3, 1),
            _layer(96, 96, 3),
            _layer(96, 256, 3, 3),
            _layer(256, WIDTH, 1),
            Context(),
            Context(),
            _layer(WIDTH, WIDTH, 1),
            Head(WIDTH, channels, 1),
        )


class ProposerNetwork(nn.Module):
    """From a picture, as `in_blocks` gives it, to `channels` numbers for every 8x8 pixels."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(12, 32, 3, 2), _layer(32, 48, 4, 2, 1), _layer(48, 48, 3, 1, 1)
        )
        self.coarse = nn.Sequential(
            _layer(48, 64, 4, 2, 1), _layer(64, 64, 3, 1, 1), _layer(64, 48, 3, 1, 1)
        )
        self.merge = nn.Sequential(
            _layer(96, 64, 1), _layer(64, 48, 3, 1, 1), Head(48, channels, 1)
        )

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        coarse = functional.interpolate(self.coarse(fine), scale_factor=2.0)
        result: Tensor = self.merge(torch.cat([fine, coarse], 1))
        return result
