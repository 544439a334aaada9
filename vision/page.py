"""A page: the upright pixels of one picture, or of one page of a PDF."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Page:
    """RGB pixels, possibly fewer than the file holds.

    Displayed units are what the user sees: pixels of the upright picture, or points of a PDF page.
    """

    pixels: Pixels
    scale: float = 1.0
    """Displayed units for each element of `pixels`."""
    number: int = 1
    sharper: Callable[[], Page] | None = None
    """Decodes the page again in more detail; None when `pixels` is all there is."""
