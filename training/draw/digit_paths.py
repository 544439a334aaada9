"""The ways in which people form each digit, as the paths that a pen takes."""

from __future__ import annotations

import numpy as np

from training.draw.dice import Dice
from training.draw.strokes import Stroke

# Each point is two digits, x then y, on a grid from 0 to 9 with y down. A smooth curve joins the
# points. "/" is a corner, at which the next curve starts, and "|" lifts the pen.
FORMS = {
    0: ["50 22 16 39 67 73 50 31", "40 13 17 49 77 73 50", "60 31 15 28 58 74 61 41"],
    1: [
        "40 49", "50 39", "22 50 / 59", "15 33 50 / 49", "06 33 50 / 59",
        "22 40 / 49 | 19 79", "13 32 50 / 49 | 19 79", "31 40 / 49 | 29 69",
        "22 50 / 39 / 19 / 78", "04 32 50 / 59 | 19 48 88", "23 50 / 48 | 09 38 78",
    ],
    2: [
        "12 30 61 63 36 19 / 79", "11 40 62 46 19 / 48 88", "22 40 61 55 28 08 17 48 79",
        "10 50 61 / 19 / 79", "23 21 50 62 46 18 29 78", "11 30 52 47 29 07 26 58 88",
    ],
    3: [
        "11 40 61 53 34 / 65 77 49 18", "10 70 / 34 / 64 77 49 18", "21 50 62 34 / 66 58 29 08",
        "12 30 61 53 24 / 54 76 58 29", "10 40 52 24 / 55 57 19",
    ],
    4: [
        "50 06 / 86 | 50 59", "20 15 / 75 | 61 59", "30 13 16 46 85 | 53 49",
        "10 13 25 54 / 60 / 59", "40 06 / 86 | 53 59", "59 60 / 06 / 86", "40 23 16 36 76 | 54 59",
    ],
    5: [
        "70 20 / 14 / 43 65 67 49 18", "20 14 / 44 76 58 29 08 | 20 70",
        "70 31 23 54 66 48 18", "21 24 / 54 66 58 19 | 31 80", "20 13 / 43 65 68 39 17 | 20 60",
    ],
    6: [
        "60 31 15 28 49 77 55 26", "50 23 17 39 68 66 45 17", "71 50 22 16 39 68 65 35 16",
        "40 14 18 49 77 65 46 39", "60 33 17 39 57 45 26",
    ],
    7: [
        "10 70 / 39", "10 70 / 39 | 25 75", "12 10 / 70 / 54 49", "11 41 70 / 44 29 | 15 74",
        "01 30 70 / 44 29", "10 60 / 59 | 35 85", "13 11 / 70 / 49",
    ],
    8: [
        "61 40 21 23 55 67 49 27 35 62 61", "44 22 40 62 44 | 44 17 49 77 44",
        "60 30 12 44 67 49 18 26 53 71", "50 21 33 56 58 29 17 44 62 50",
        "43 21 40 61 43 | 43 16 28 59 76 43",
    ],
    9: [
        "61 40 12 24 53 61 / 59", "61 40 12 24 54 61 / 66 49 18", "70 31 13 34 62 70 / 39",
        "64 35 13 30 61 64 57 29", "60 30 12 24 44 61 / 65 68 49 28", "51 30 12 24 52 / 50 / 69",
    ],
}  # fmt: skip
FLOURISHED = {
    0: ["70 31 15 28 58 74 51 22 63", "30 14 28 68 74 50 20"],
    1: ["30 50 / 49 | 29 69", "40 46 59 78"],
    2: [
        "23 11 40 72 66 29 07 26 57 89", "25 13 31 60 72 56 29 18 26 58 89 97",
        "20 41 64 58 29 07 25 55 75", "12 30 52 47 59 77 85", "30 51 44 38 59 88",
        "01 30 42 26 29 58 87",
    ],
    3: ["20 60 / 33 / 55 57 39 09", "12 40 62 44 33 44 76 68 39 17"],
    4: ["20 24 46 75 / 61 / 59 78", "60 15 26 85 | 63 49"],
}  # fmt: skip
"""Rarer forms: cursive, looped or hasty."""
POINTS_IN_A_BEND = 4


def _curve(points: Stroke) -> Stroke:
    """The Catmull-Rom spline through the points."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[k : len(padded) - 3 + k, None] for k in range(4))
    t = (np.arange(POINTS_IN_A_BEND) / POINTS_IN_A_BEND)[:, None]
    bends = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.concatenate([bends.reshape(-1, 2), points[-1:]])


def random_path(dice: Dice, digit: int) -> list[Stroke]:
    """One person's form of the digit."""
    sloppy, path = dice.uniform(0.1, 0.42), []
    forms = FLOURISHED if digit in FLOURISHED and dice.hard(0.3) else FORMS
    for stroke in dice.choice(forms[digit]).split("|"):
        curves: list[Stroke] = []
        for part in stroke.split("/"):
            points = np.array([[int(x), int(y)] for x, y in map(tuple, part.split())], float)
            points += dice.arrays.normal(0, sloppy, points.shape)
            curves.append(_curve(np.concatenate([curves[-1][-1:], points]) if curves else points))
        path.append(np.concatenate(curves))
    return path
