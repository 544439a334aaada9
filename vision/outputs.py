"""What the cell network says about each cell: the one definition that training shares."""

from __future__ import annotations

from enum import IntEnum

CELL_PX = 24
"""The side of a cell as the network sees it."""

UNREADABLE = "!"
WALL_SYMBOLS = "#01234?"
SYMBOLS = "." + WALL_SYMBOLS + "*x" + UNREADABLE
LOPSIDED = "1234?"
"""The clues that show which way is up."""


class Place(IntEnum):
    """What a cell of a guessed lattice belongs to."""

    OUTSIDE = 0
    """No grid at all."""
    AKARI = 1
    OTHER = 2
    """Another puzzle, a table, a keyboard."""
    CHAOS = 3
    ASTRAY = 4
    """A grid lies here, but the lattice does not fit it: wrong size, angle or position."""


SYMBOL_CHANNELS = slice(0, len(SYMBOLS))
WALL_CHANNELS = slice(1, 1 + len(WALL_SYMBOLS))
PLACE_CHANNELS = slice(SYMBOL_CHANNELS.stop, SYMBOL_CHANNELS.stop + len(Place))
TURN_CHANNELS = slice(PLACE_CHANNELS.stop, PLACE_CHANNELS.stop + 4)
"""By how many quarter turns, anticlockwise, a clue has been turned from upright."""
OFFSET_CHANNELS = slice(TURN_CHANNELS.stop, TURN_CHANNELS.stop + 2)
"""From the guessed centre of the cell to the true one: x and y, in cells."""
EDGE_CHANNELS = slice(OFFSET_CHANNELS.stop, OFFSET_CHANNELS.stop + 4)
"""That the cell's grid ends at its top, right, bottom and left side, whatever lies beyond."""
OPEN_CHANNELS = slice(EDGE_CHANNELS.stop, EDGE_CHANNELS.stop + 4)
"""For a cell at that end of its grid: that the board goes on there, covered or cut off."""
VOID_CHANNEL = OPEN_CHANNELS.stop
"""That the cell lies outside the shape of its board. It is still of the grid, as a plain wall."""
CHANNELS = VOID_CHANNEL + 1
