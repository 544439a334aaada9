"""What the Chaos Construction network says about each cell: the definition that training shares."""

LOPSIDED = (1, 2, 3, 4, 5, 7)
"""The digits that show which way is up."""

DIGIT_CHANNELS = slice(0, 10)
"""No digit, then 1 to 9."""
TURN_CHANNELS = slice(10, 14)
"""By how many quarter turns, anticlockwise, a digit has been turned from upright."""
FLAG_CHANNELS = slice(14, 26)
"""Independent of each other, in this order; the arrows go clockwise from north."""
ARROWS, KING, RIGHT_BORDER, LOWER_BORDER, HIDDEN = slice(0, 8), 8, 9, 10, 11
CHANNELS = FLAG_CHANNELS.stop
