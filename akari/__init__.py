"""Read and solve Akari (Light Up) puzzles from pictures and text.

>>> import akari
>>> akari.solve("1../..#").boards[0].solution
['1.*', '*.#']
"""

from akari.api import check, generate, hint, read, solve
from akari.errors import (
    AkariError,
    BadTextError,
    CrashedError,
    DamagedError,
    NoBoardError,
    NotFoundError,
    TooLargeError,
    UnsupportedError,
    UsageError,
)
from akari.results import BoardResult, Correction, Doubt, Mistake, Result, Step

__all__ = [
    "AkariError",
    "BadTextError",
    "BoardResult",
    "Correction",
    "CrashedError",
    "DamagedError",
    "Doubt",
    "Mistake",
    "NoBoardError",
    "NotFoundError",
    "Result",
    "Step",
    "TooLargeError",
    "UnsupportedError",
    "UsageError",
    "check",
    "generate",
    "hint",
    "read",
    "solve",
]
