"""The likeliest reading of a board's doubtful cells that makes a proper puzzle."""

from __future__ import annotations

import heapq
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from akari.encode.board import Board, Cell
from akari.encode.solver.solve import status_of

MOST_CHANGES = 4
MOST_TRIES = 150


@dataclass(frozen=True)
class Alternative:
    cell: Cell
    symbol: str
    cost: float
    """The log of how much less likely it is than the symbol that was read."""


def cheapest_first(alternatives: Sequence[Alternative], budget: float) -> Iterator[dict[Cell, str]]:
    """Every set of changes to different cells that costs at most `budget`, cheapest first."""
    options = sorted(alternatives, key=lambda option: option.cost)
    queue: list[tuple[float, tuple[int, ...]]] = [(options[0].cost, (0,))] if options else []
    while queue and queue[0][0] <= budget:
        cost, chosen = heapq.heappop(queue)
        changes = {options[index].cell: options[index].symbol for index in chosen}
        if len(changes) == len(chosen):
            yield changes
        # Each set has one parent: it either adds the next option, or swaps its last one for it.
        last = chosen[-1]
        if last + 1 < len(options):
            step = options[last + 1].cost
            heapq.heappush(queue, (cost - options[last].cost + step, (*chosen[:-1], last + 1)))
            if len(chosen) < MOST_CHANGES:
                heapq.heappush(queue, (cost + step, (*chosen, last + 1)))


def repair(
    board: Board, alternatives: Sequence[Alternative], budget: float, timeout: float
) -> dict[Cell, str]:
    """The cheapest changes that give the board exactly one solution; none if there are none."""
    end = time.monotonic() + timeout
    for changes in islice(cheapest_first(alternatives, budget), MOST_TRIES):
        left = end - time.monotonic()
        if left <= 0:
            break
        if status_of(board.with_cells(changes), left) == "unique":
            return changes
    return {}
