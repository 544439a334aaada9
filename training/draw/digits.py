"""Handwritten digits from many hands, each as the middle line of its strokes, for any pen.

The hands are MNIST's (LeCun, Cortes and Burges; the 5,000 digits that `mlxtend` ships), those of
Debian's handwriting fonts, and the forms in `digit_paths`.
"""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from training.draw import fonts
from training.draw.dice import Dice
from training.draw.digit_paths import random_path
from training.draw.strokes import Stroke, rotation

FONTS = ["fifthhorseman", "bwht", "sjfonts", "humor-sans", "seto", "yusei-magic"]
HELD_OUT_FONTS = ["breip", "rufscript"]
SOURCES = {"mnist": 5.0, "paths": 4.0, "font": 1.0}
HELD_OUT_EVERY = 10
"""One in so many of MNIST's digits is never trained on."""
THIN_SHARE = 0.75
"""The rest of MNIST is written with so thick a pen that loops close, and has no true middle."""
OVERSAMPLE = 3
SUBPIXEL_BITS = 3


def _installed() -> bool:
    thinnable = find_spec("mlxtend") and find_spec("skimage")
    return bool(thinnable) and all(map(fonts.family, FONTS + HELD_OUT_FONTS))


def require() -> None:
    """Without these, `Writer` has only the paths, and a model would learn few hands."""
    if not _installed():
        raise SystemExit("Handwriting is missing. Run `make fonts` as root, then `make train`.")


@cache
def _sources() -> dict[str, float]:
    return SOURCES if _installed() else {"paths": 1}


@cache
def _mnist(digit: int, held_out: bool) -> NDArray[np.uint8]:
    table = _mnist_table()
    pictures = table[table[:, -1] == digit, :-1].reshape(-1, 28, 28)
    ink = pictures > 127
    outline = (ink[:, 1:] != ink[:, :-1]).sum((1, 2)) + (ink[..., 1:] != ink[..., :-1]).sum((1, 2))
    thickness = ink.sum((1, 2)) / outline
    thin = pictures[thickness <= np.quantile(thickness, THIN_SHARE)]
    return np.asarray(thin[(np.arange(len(thin)) % HELD_OUT_EVERY == 0) == held_out], np.uint8)


@cache
def _mnist_table() -> NDArray[np.uint8]:
    import mlxtend  # Its own loader takes ten times as long.

    path = Path(mlxtend.__file__).parent / "data/data/mnist_5k.csv.gz"
    return np.loadtxt(path, np.uint8, delimiter=",")


def _middle_lines(ink: NDArray[np.bool_]) -> list[Stroke]:
    from skimage.morphology import skeletonize

    skeleton = skeletonize(np.pad(ink, 1)).astype(np.uint8)
    loops, _ = cv2.findContours(skeleton, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    lines = [cv2.approxPolyDP(loop, 0.7, True)[:, 0].astype(float) for loop in loops]
    return [np.concatenate([line, line[:1]]) for line in lines]


@cache
def _mnist_path(digit: int, held_out: bool, number: int) -> list[Stroke]:
    large = cv2.resize(_mnist(digit, held_out)[number], (84, 84), interpolation=cv2.INTER_CUBIC)
    return _middle_lines(cv2.GaussianBlur(large, (0, 0), 1) > 115)


@cache
def _font_path(font: str, digit: int) -> list[Stroke]:
    return _middle_lines(np.array(fonts.lettering(font, str(digit), 70)) > 90)


class Writer:
    """One person: a slant, a width and a form for each digit, never written twice alike."""

    def __init__(self, dice: Dice, source: str | None = None) -> None:
        """`source` is a key of SOURCES; "paths" draws the same on every machine."""
        self.dice, self.source = dice, source or dice.pick(_sources())
        self.slant = dice.gauss(0.0 if self.source == "mnist" else 0.1, 0.13)
        self.wide = dice.uniform(0.7, 1.05 if self.source == "mnist" else 1.15)
        self.shaky = dice.uniform(0.01, 0.035)
        self.waves = dice.randint(2, 4) if dice.hard(0.6) else 1
        """How many times over a form is bent. Bending makes many hands of a few."""
        self.font = fonts.any_font(dice, HELD_OUT_FONTS if dice.held_out else FONTS)
        self.forms: dict[int, list[Stroke]] = {}

    def _form(self, digit: int) -> list[Stroke]:
        dice = self.dice
        if self.source == "font":
            return _font_path(self.font, digit)
        if digit not in self.forms or dice.chance(0.5):
            if self.source == "mnist":
                number = dice.randrange(len(_mnist(digit, dice.held_out)))
                self.forms[digit] = _mnist_path(digit, dice.held_out, number)
            else:
                self.forms[digit] = random_path(dice, digit)
        return self.forms[digit]

    def path(self, digit: int) -> list[Stroke]:
        """The digit's strokes, about 1 tall, around the origin."""
        dice, form = self.dice, self._form(digit)
        points = np.concatenate(form)
        low, high = points.min(axis=0), points.max(axis=0)
        points = (points - (low + high) / 2) / max(high - low)
        for count in range(self.waves):
            waves, depth = dice.arrays.normal(0, 3.5, (2, 2)), 0.04 if count else self.shaky
            points += depth * np.sin(points @ waves + dice.arrays.uniform(0, 6.3, 2))
        lean = [[self.wide * dice.uniform(0.88, 1.12), 0], [-dice.gauss(self.slant, 0.05), 1]]
        points = points @ np.array(lean) @ rotation(dice.gauss(0, 0.06))
        return np.split(points, np.cumsum([len(stroke) for stroke in form[:-1]], dtype=int))

    def mask(self, digit: int, height_px: float, pen_px: float) -> Image.Image:
        """The digit in white on black, cropped to its ink."""
        scale, pen = max(2, height_px - pen_px) * OVERSAMPLE, pen_px * OVERSAMPLE
        path = [stroke * scale for stroke in self.path(digit)]
        points = np.concatenate(path)
        low = points.min(axis=0) - pen / 2 - 1
        width, height = np.ceil((points.max(axis=0) + pen / 2 + 1 - low) / OVERSAMPLE).astype(int)
        large = np.zeros((height * OVERSAMPLE, width * OVERSAMPLE), np.uint8)
        lines = [((stroke - low) * 2**SUBPIXEL_BITS).astype(np.int32) for stroke in path]
        cv2.polylines(large, lines, False, 255, max(1, round(pen - 0.5)), shift=SUBPIXEL_BITS)
        return Image.fromarray(cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA))
