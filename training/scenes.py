"""Whole pictures, for samples, tests and benchmarks: a page with a board, shot or photographed."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from akari.vision.lattice import Lattice, crossings
from akari.vision.page import Floats, Pixels
from training.draw import camera, colours
from training.draw.akari_board import paint_akari
from training.draw.clutter import add_clutter
from training.draw.dice import Dice
from training.draw.paper import wear
from training.draw.sheet import Sheet
from training.draw.surroundings import paint_surroundings

STEP_PX = 8
"""The page's bends are worked out at every so many pixels, and interpolated between."""


@dataclass(frozen=True)
class Pose:
    """How a page lies before the camera."""

    tilt: float = 0
    """Degrees from head-on."""
    roll: float = 0
    """Degrees, clockwise."""
    curl: float = 0
    """How far the page's left side bends towards a spine, as a share of its width."""
    fill: float = 0.85
    """The page's share of the picture."""


def lay_out(
    dice: Dice,
    grid: list[str],
    paper: bool,
    cell_px: int,
    by_hand: bool = False,
    firm: bool = False,
) -> Sheet:
    """A sheet with the board in a random style, among random surroundings."""
    left, top, right, bottom = (dice.uniform(0.7, 3) for _ in range(4))
    sheet = Sheet.blank(
        len(grid), len(grid[0]), (cell_px, cell_px), (left, top, right, bottom), paper
    )
    sheet.by_hand, sheet.firm = by_hand, firm
    paint_surroundings(dice, sheet)
    paint_akari(dice, sheet, list(grid))
    add_clutter(dice, sheet)
    if paper and not firm:
        wear(dice, sheet, 0.2)
    return sheet


def _view(page: tuple[int, int], picture: tuple[int, int], pose: Pose) -> Floats:
    """The homography from the page's pixels to the picture's."""
    corners = np.array([[0, 0], [page[0], 0], page, [0, page[1]]], np.float32)
    x, y = ((corners - corners.mean(axis=0)) / max(page)).T
    tilt, roll = math.radians(pose.tilt), math.radians(pose.roll)
    seen = (x + 1j * y * math.cos(tilt)) / (1.7 - y * math.sin(tilt)) * np.exp(1j * roll)
    quad = np.stack([seen.real, seen.imag], axis=1)
    quad -= (quad.max(axis=0) + quad.min(axis=0)) / 2
    quad = (
        quad * pose.fill * (np.array(picture) / np.ptp(quad, axis=0)).min() + np.array(picture) / 2
    )
    return np.asarray(cv2.getPerspectiveTransform(corners, quad.astype(np.float32)), np.float32)


def _curl(places: Floats, page: tuple[int, int], pose: Pose) -> Floats:
    """From where each point would lie on a flat page, to the point of the page seen there."""
    bend = pose.curl * np.exp(-4 * np.clip(places[..., 0] / page[0], -0.1, 2))
    return np.stack([-bend * page[0], bend * (places[..., 1] - page[1] * 0.1) * 0.6], axis=-1)


def lattice_on_desk(
    sheet: Sheet, pose: Pose, size: tuple[int, int], mesh: Floats | None = None
) -> Lattice:
    """Where `lay_on_desk` puts the sheet's grid, or another mesh on that sheet."""
    flat = mesh = sheet.mesh if mesh is None else mesh
    for _ in range(20):
        flat = mesh - _curl(flat, sheet.image.size, pose)
    view = _view(sheet.image.size, size, pose)
    return Lattice(np.asarray(cv2.perspectiveTransform(flat, view), np.float32))


def _desk(dice: Dice, width: int, height: int) -> Pixels:
    wood = colours.mix((200, 160, 110), (70, 45, 30), dice.random())
    grain = cv2.resize(dice.clouds(width // 30, height, 5), (width, height))
    return np.asarray(np.clip((1 + 0.06 * grain[..., None]) * wood, 0, 255), np.uint8)


def lay_on_desk(dice: Dice, page: Pixels, pose: Pose, size: tuple[int, int]) -> Pixels:
    """The page in perspective on a wooden desk, in a picture of `size` (width, height)."""
    height, width = page.shape[:2]
    coarse = (crossings(size[1] // STEP_PX - 1, size[0] // STEP_PX - 1) + 0.5) * STEP_PX
    back = np.linalg.inv(_view((width, height), size, pose))
    places = np.asarray(cv2.perspectiveTransform(coarse, back), np.float32)
    places += _curl(places, (width, height), pose)
    picture = _desk(dice, *size)
    smooth = cv2.GaussianBlur(
        page, (0, 0), max(0.3, 0.4 * max(width, height) / min(size) / pose.fill)
    )
    dense = cv2.resize(places, size)
    return np.asarray(
        cv2.remap(smooth, dense, None, cv2.INTER_LINEAR, picture, cv2.BORDER_TRANSPARENT), np.uint8
    )


def photograph(
    dice: Dice, sheet: Sheet, pose: Pose, size: tuple[int, int] = (1200, 1600)
) -> Pixels:
    """The sheet on a desk, with random faults of light and lens."""
    pixels = lay_on_desk(dice, np.array(sheet.image), pose, size)
    cell_px = sheet.unit_px * pose.fill * min(size) / max(sheet.image.size)
    return camera.noise(dice, camera.photograph(dice, pixels, not sheet.paper, cell_px, 0.5))


def random_pose(dice: Dice) -> Pose:
    roll = dice.gauss(0, 10) + dice.choice([0, 0, 0, 90, 180, 270])
    return Pose(
        dice.uniform(0, 40), roll, dice.choice([0, dice.uniform(0, 0.1)]), dice.uniform(0.72, 0.98)
    )
