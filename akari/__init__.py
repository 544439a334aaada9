"""Read and solve Akari (Light Up) puzzles from pictures and text.

>>> import akari
>>> akari.solve("1../..#").boards[0].solution
['1.*', '*.#']
"""

from akari.api import booklet, check, generate, hint, read, solve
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
from akari.results.board import (
    BoardResult,
    ChaosLink,
    ChaosStep,
    Correction,
    Doubt,
    Link,
    Mistake,
    Repair,
    Score,
    Step,
)
from akari.results.notes import Note
from akari.results.result import Result

__all__ = [
    "AkariError",
    "BadTextError",
    "BoardResult",
    "ChaosLink",
    "ChaosStep",
    "Correction",
    "CrashedError",
    "DamagedError",
    "Doubt",
    "Link",
    "Mistake",
    "NoBoardError",
    "NotFoundError",
    "Note",
    "Repair",
    "Result",
    "Score",
    "Step",
    "TooLargeError",
    "UnsupportedError",
    "UsageError",
    "booklet",
    "check",
    "generate",
    "hint",
    "read",
    "solve",
]
