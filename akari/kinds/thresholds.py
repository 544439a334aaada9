"""Where a reading stops being sure. `python -m training.fit_sure` fits these, and writes them."""

import json
from dataclasses import dataclass
from pathlib import Path

PATH = Path(__file__).with_suffix(".json")
MISSED_MARK = 0.35
"""Not fitted: a no-bulb mark that goes unseen changes no solution, and accuses nobody."""


@dataclass(frozen=True)
class Thresholds:
    print: float
    """The most probability that a wall or clue is other than as read."""
    print_if_improper: float
    """Few published puzzles have no solution or several, while most misread ones do."""
    bulb: float
    """The most probability that a bulb was invented or missed."""
    mark: float
    """The most probability that a no-bulb mark was invented."""
    edge: float
    """The least confidence in where the grid ends."""
    misfit: float
    """The most, in cells, by which the lattice may have been off."""
    astray: float
    """The most of the lattice that may lie across cells, as one with a line too few does."""

    def of_cells(self, proper: bool) -> tuple[float, ...]:
        """For a wrong print, a wrong bulb, an invented mark and a missed mark."""
        return self.print if proper else self.print_if_improper, self.bulb, self.mark, MISSED_MARK


THRESHOLDS = Thresholds(**json.loads(PATH.read_text()))
