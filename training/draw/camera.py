"""What light, lenses, sensors and compression do to a picture."""

from __future__ import annotations

import io
import math

import cv2
import numpy as np
from PIL import Image

from akari.vision.page import Floats, Pixels
from training.draw.dice import Dice

FIELD_PX = 96
"""Light is worked out at this size and enlarged, since it is smooth."""


def _slope(dice: Dice, side: int = FIELD_PX) -> Floats:
    """The signed distance from a random line, as a share of the picture."""
    angle, along = dice.uniform(0, 2 * math.pi), np.linspace(-0.5, 0.5, side, dtype=np.float32)
    tilt = along * math.cos(angle) + along[:, None] * math.sin(angle)
    return np.asarray(tilt + dice.uniform(-0.35, 0.35), np.float32)


def _shadows(dice: Dice) -> Floats:
    light = np.exp(
        _slope(dice) * dice.uniform(0, 0.9)
        + dice.clouds(FIELD_PX, FIELD_PX, 50) * dice.uniform(0, 0.13)
    )
    if dice.chance(0.3):
        edge = _slope(dice) + dice.clouds(FIELD_PX, FIELD_PX, 35) * dice.choice([0, 0.02, 0.15])
        shape = dice.pick({"edge": 3, "corner": 1, "stripes": 1.2})
        if shape == "stripes":
            turns = dice.uniform(8, 30)
            edge = np.sin(edge * turns) / turns
        elif shape == "corner":
            edge = np.minimum(edge, _slope(dice))
        light *= 1 - dice.uniform(0.2, 0.72) * np.clip(edge / dice.spread(0.008, 0.2) + 0.5, 0, 1)
    if dice.chance(0.1):
        fold = _slope(dice)
        light *= 1 - dice.uniform(0.1, 0.4) * np.exp(
            -np.abs(fold) / np.where(fold > 0, 0.006, dice.spread(0.01, 0.2))
        )
    return np.asarray(light / np.percentile(light[::4, ::4], 90), np.float32)


def _glare(dice: Dice) -> Floats:
    veil = np.full((FIELD_PX, FIELD_PX), dice.choice([0.01, dice.uniform(0, 0.2)]), np.float32)
    if dice.chance(0.22):
        spot = (_slope(dice) / dice.spread(0.08, 0.5)) ** 2 + (
            _slope(dice) / dice.spread(0.15, 0.7)
        ) ** 2
        veil += (1 - veil) * dice.uniform(0.25, 0.8) * np.exp(-spot)
    return veil


def light(dice: Dice, pixels: Pixels, screen: bool) -> Pixels:
    """Uneven, tinted light with shadows and glare; a screen has hardly any shadows."""
    height, width = pixels.shape[:2]
    level = dice.choice(
        [dice.uniform(0.65, 1.05), dice.uniform(0.65, 1.05), dice.uniform(0.28, 0.8)]
    )
    level = max(level, 0.7) if screen else level
    warmth, green = dice.gauss(0.03, 0.09), dice.gauss(0, 0.035)
    tint = np.array([1 + warmth, 1 + green, 1 - warmth * 1.4], np.float32) * level
    shadows, veil = _shadows(dice) ** (0.3 if screen else 1), _glare(dice)
    gain = (shadows * (1 - veil))[..., None] * tint
    lift = (veil * np.sqrt(shadows))[..., None] * (tint + level) / 2
    gain8, lift8 = (
        cv2.resize(cv2.convertScaleAbs(f, alpha=a), (width, height))
        for f, a in ((gain, 200), (lift, 255))
    )
    lit = cv2.add(cv2.multiply(pixels, gain8, scale=1 / 200), lift8)
    return np.asarray(lit, np.uint8)


def moire(dice: Dice, pixels: Pixels, cell_px: float) -> Pixels:
    """What a camera makes of a screen: bands and rings of beats, and the screen's own pixels."""
    height, width = pixels.shape[:2]
    y, x = np.ogrid[-height // 2 : height // 2, -width // 2 : width // 2]
    x, y = x.astype(np.float32) / cell_px, y.astype(np.float32) / cell_px
    gain = np.full((height, width, 3), 200, np.uint8)
    for _ in range(dice.randint(1, 2)):
        beats, angle = dice.spread(0.6, min(45, cell_px * 1.8)), dice.uniform(0, math.pi)
        bend = [dice.gauss(0, beats / 20) for _ in range(3)]
        phase = (
            x * (beats * math.cos(angle) + bend[0] * x)
            + y * (beats * math.sin(angle) + bend[1] * y)
            + bend[2] * x * y
        )
        steps = (phase * (128 / math.pi)).astype(np.int32).astype(np.uint8)
        hues = np.arange(3) * dice.choice([0, 2.1, dice.uniform(0, 2.1)])
        wave = np.sin(np.arange(256)[:, None, None] * math.pi / 128 + hues)
        table = (200 + dice.spread(4, 34) * wave).astype(np.uint8)
        bands = cv2.LUT(cv2.merge([steps] * 3), table)
        gain = np.asarray(cv2.multiply(gain, bands, scale=1 / 200), np.uint8)
    if dice.chance(0.5):
        period, depth = dice.uniform(2.1, 4.5) / cell_px, dice.uniform(0.03, 0.2)
        down, across = (1 - depth * (0.5 + 0.5 * np.sin(at * 6.283 / period)) for at in (y, x))
        mesh = cv2.convertScaleAbs(down * across, alpha=255)
        gain = np.asarray(cv2.multiply(gain, cv2.merge([mesh] * 3), scale=1 / 255), np.uint8)
    return np.asarray(cv2.multiply(pixels, gain, scale=1 / 200), np.uint8)


def e_ink(dice: Dice, pixels: Pixels) -> Pixels:
    """A few dull greys, dithered."""
    levels = dice.choice([2, 4, 4, 16])
    palette = Image.new("P", (1, 1))
    palette.putpalette([round(255 * k / (levels - 1)) for k in range(levels) for _ in range(3)])
    grey = Image.fromarray(pixels).convert("L").convert("RGB").quantize(palette=palette)
    dull = np.array(grey.convert("RGB")) * np.float32(dice.uniform(0.6, 0.85))
    return np.asarray(dull + dice.uniform(5, 35), np.uint8)


def blur(dice: Dice, pixels: Pixels, cell_px: float) -> Pixels:
    """Defocus or shake, as strong as a careful person could still read through."""
    if dice.chance(0.12):
        reach, angle = dice.uniform(0.04, 0.13) * cell_px, dice.uniform(0, math.pi)
        half = math.ceil(reach)
        kernel = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
        for t in np.linspace(-reach, reach, 25):
            kernel[round(half + t * math.sin(angle)), round(half + t * math.cos(angle))] += 1 / 25
        return np.asarray(cv2.filter2D(pixels, -1, kernel), np.uint8)
    sigma = dice.choice([dice.spread(0.008, 0.03), dice.uniform(0.015, 0.068)]) * cell_px
    soft = cv2.GaussianBlur(pixels, (0, 0), max(0.3, sigma))
    if dice.chance(0.25):
        amount = dice.uniform(0.3, 1.2)
        soft = cv2.addWeighted(
            soft, 1 + amount, cv2.GaussianBlur(soft, (0, 0), sigma + 0.8), -amount, 0
        )
    return np.asarray(soft, np.uint8)


def photograph(dice: Dice, pixels: Pixels, screen: bool, cell_px: float, soft: float) -> Pixels:
    """Paper or a screen, as it reaches the sensor. `soft` scales the blur."""
    pixels = blur(dice, light(dice, pixels, screen), cell_px * soft)
    return moire(dice, pixels, cell_px) if screen and dice.chance(0.85) else pixels


def noise(dice: Dice, pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    grain = dice.spread(1, 2.5)
    shape = (int(height / grain), int(width / grain), dice.choice([1, 1, 3]))
    speckle = cv2.resize(dice.arrays.integers(0, 256, shape, np.uint8), (width, height))
    if speckle.ndim == 2:
        speckle = cv2.merge([speckle] * 3)
    strength = dice.spread(1, 9) / 55 * (0.2 + 1.2 * cv2.mean(pixels)[1] / 255)
    return np.asarray(cv2.addWeighted(pixels, 1, speckle, strength, -127.5 * strength), np.uint8)


def compress(dice: Dice, pixels: Pixels) -> Pixels:
    _, data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(40, 95)])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)


def smear(dice: Dice, pixels: Pixels) -> Pixels:
    """Lossy WebP, which wipes out faint lines in patches."""
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "WEBP", quality=dice.randint(35, 85), method=0)
    return np.array(Image.open(data).convert("RGB"))


def scan(dice: Dice, pixels: Pixels) -> Pixels:
    """A flatbed: grey or pure black and white, with dust."""
    grey = cv2.GaussianBlur(
        cv2.cvtColor(noise(dice, pixels), cv2.COLOR_RGB2GRAY), (0, 0), dice.uniform(0.4, 1)
    )
    return dust(dice, np.asarray(cv2.merge([grey] * 3), np.uint8), dice.randint(0, 50))


def dust(dice: Dice, pixels: Pixels, specks: int) -> Pixels:
    for _ in range(specks):
        speck = (dice.randrange(pixels.shape[1]), dice.randrange(pixels.shape[0]))
        cv2.circle(pixels, speck, dice.choice([0, 1, 1]), [dice.choice([20, 70, 150, 255])] * 3, -1)
    return pixels


def stain(dice: Dice, pixels: Pixels, cell_px: int) -> None:
    """A few soft smudges of dirt or ink, anywhere."""
    for _ in range(dice.randint(1, 3)):
        top, left = (dice.randrange(side - cell_px) for side in pixels.shape[:2])
        away = np.linspace(-1, 1, cell_px) ** 2
        spot = np.exp(-away[:, None] / dice.spread(0.02, 0.3) - away / dice.spread(0.02, 0.3))
        spot *= dice.uniform(0.15, 0.5) * (1 + 0.3 * dice.clouds(cell_px, cell_px, 4))
        area = pixels[top : top + cell_px, left : left + cell_px]
        area[:] = area * (1 - spot.clip(0, 1))[..., None]


def bilevel(dice: Dice, pixels: Pixels) -> Pixels:
    return np.asarray(
        cv2.threshold(pixels, dice.uniform(130, 190), 255, cv2.THRESH_BINARY)[1], np.uint8
    )
