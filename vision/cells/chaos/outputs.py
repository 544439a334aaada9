"""What the Chaos Construction network says about each cell: the definition that training shares."""

CELL_PX = 36
"""Finer than for an Akari: a handwritten digit beside an arrow may be a third of a cell tall."""
LOPSIDED = (2, 3, 4, 5, 7)
"""The digits that show which way is up. A handwritten 1 may be a bare line."""
NONE, PRINTED, OWN = range(3)
"""Who drew a border: no one, the setter or the player."""

DIGIT_CHANNELS = slice(0, 10)
"""No digit, then 1 to 9."""
TURN_CHANNELS = slice(10, 14)
"""By how many quarter turns, anticlockwise, a digit has been turned from upright."""
BORDER_CHANNELS = slice(14, 17), slice(17, 20)
"""Who drew a border on the cell's right side, and who below it."""
FLAG_CHANNELS = slice(20, 31)
"""Independent of each other, in this order; the arrows go clockwise from north."""
ARROWS, KING, OWN_DIGIT, HIDDEN = slice(0, 8), 8, 9, 10
CHANNELS = FLAG_CHANNELS.stop
