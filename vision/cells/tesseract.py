"""Tesseract's opinion of some clues, in one call: it takes as long for one digit as for fifty."""

from __future__ import annotations

import os
import shutil
from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from akari.encode.board import DIGITS, Cell
from akari.errors import UsageError
from akari.vision.lattice import Lattice
from akari.vision.page import Pixels
from akari.vision.straighten import RIM, Pyramid, straighten

CELL_PX = 72
DIGIT_PX = 36
"""The height at which a digit is set in the strip."""
SLOT_PX = 34
LINE_PX = 72
PER_LINE = 16
MARGIN_PX = 24
TIMEOUT_SECONDS = 10

Failure = Literal["failed", "crashed", "hung", "unread"]
_CAUSES: dict[Failure, str] = {
    "failed": "ended with an error (see that it has its English data)",
    "crashed": "crashed",
    "hung": "did not answer in time",
    "unread": "could not make out any clue",
}


@dataclass(frozen=True)
class Opinion:
    digits: dict[Cell, str] = field(default_factory=dict)
    """For each cell that Tesseract could read."""
    failure: Failure | None = None

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.failure is None:
            return ()
        return (f"Tesseract {_CAUSES[self.failure]}, so the built-in reader read the clues alone.",)


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def require() -> None:
    if not is_installed():
        raise UsageError(
            "Tesseract is not installed. Install it (Debian: tesseract-ocr), "
            "or choose the builtin OCR.",
            option="ocr",
        )


def _digit(picture: Pyramid, lattice: Lattice, cell: Cell) -> Pixels:
    """The cell's digit, black on white and cropped to its ink."""
    row, col = cell
    flat = straighten(picture, lattice.points[row : row + 2, col : col + 2], CELL_PX)
    trim = round((RIM + 0.09) * CELL_PX)
    grey = cv2.cvtColor(flat[trim:-trim, trim:-trim], cv2.COLOR_RGB2GRAY)
    _, ink = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    if np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]]).mean() > 127:
        ink = 255 - ink
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    if count < 2:
        return np.full((DIGIT_PX, 1), 255, np.uint8)
    largest = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
    left, top, width, height = stats[largest, :4]
    shape = np.where(labels[top : top + height, left : left + width] == largest, 0, 255)
    size = (int(np.clip(width * DIGIT_PX / height, 1, SLOT_PX - 4)), DIGIT_PX)
    return np.asarray(
        cv2.resize(shape.astype(np.uint8), size, interpolation=cv2.INTER_AREA), np.uint8
    )


def read_digits(picture: Pyramid, lattice: Lattice, cells: list[Cell]) -> Opinion:
    """The lattice must be upright. However Tesseract fails, this does not raise."""
    if not cells:
        return Opinion()
    import pytesseract  # Slow to import, and most pictures never need it.

    lines = -(-len(cells) // PER_LINE)
    strip = np.full(
        (lines * LINE_PX + 2 * MARGIN_PX, PER_LINE * SLOT_PX + 2 * MARGIN_PX), 255, np.uint8
    )
    for index, cell in enumerate(cells):
        digit = _digit(picture, lattice, cell)
        top = MARGIN_PX + index // PER_LINE * LINE_PX + (LINE_PX - DIGIT_PX) // 2
        left = MARGIN_PX + index % PER_LINE * SLOT_PX + (SLOT_PX - digit.shape[1]) // 2
        strip[top : top + DIGIT_PX, left : left + digit.shape[1]] = digit
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    config = f"--psm 6 -c tessedit_char_whitelist={DIGITS}"
    try:
        text = pytesseract.image_to_string(strip, config=config, timeout=TIMEOUT_SECONDS)
    except pytesseract.TesseractError as error:
        return Opinion(failure="crashed" if error.status < 0 else "failed")
    except RuntimeError:  # pytesseract's word for a timeout
        return Opinion(failure="hung")
    except (OSError, UnicodeError):
        return Opinion(failure="failed")
    digits = _matched(text, cells)
    return Opinion(digits, None if digits else "unread")


def _matched(text: str, cells: list[Cell]) -> dict[Cell, str]:
    said = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    asked = [cells[start : start + PER_LINE] for start in range(0, len(cells), PER_LINE)]
    if len(said) != len(asked):
        return {}
    # A line with a digit lost or gained cannot be matched to its cells.
    pairs = [zip(a, s, strict=True) for a, s in zip(asked, said, strict=True) if len(a) == len(s)]
    return {cell: digit for line in pairs for cell, digit in line if digit in DIGITS}
