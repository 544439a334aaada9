"""Join neighbouring squares into patches of lattice: the guesses that the network then judges."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.mesh import Patch, cell_steps
from vision.page import Floats
from vision.squares import Squares

PITCH_RANGE = (0.9, 1.65)
"""From one centre to the next, in sides of a square: lines and gutters make it more than 1."""
ASTRAY = 0.22
"""How far from its expected place a square may lie, in cells."""
AREA_RATIO = 1.5
WIDEST_PATCH = 130
"""Cells; growth stops here, well past the largest board that is read."""


def _links(squares: Squares) -> tuple[NDArray[np.bool_], Floats]:
    """Whether each square has a like neighbour on each side (axis, way), and the steps to them."""
    ways = np.array([1, -1], np.float32)[:, None]
    centres = squares.centres[:, None, None]
    other = squares.at(centres + 1.25 * squares.sides[:, :, None] * ways)
    steps = (squares.centres[other] - centres) * ways
    in_sides = steps @ np.linalg.inv(squares.sides)[:, None]
    along = np.stack([in_sides[:, 0, :, 0], in_sides[:, 1, :, 1]], axis=1)
    aside = np.stack([in_sides[:, 0, :, 1], in_sides[:, 1, :, 0]], axis=1)
    alike = np.abs(np.log(squares.areas[other] / squares.areas[:, None, None])) < np.log(AREA_RATIO)
    near = (along > PITCH_RANGE[0]) & (along < PITCH_RANGE[1]) & (np.abs(aside) < ASTRAY)
    return (other >= 0) & alike & near, steps


def find_patches(squares: Squares, taken: Callable[[Floats, Floats], bool]) -> Iterator[Patch]:
    """Patches, from the best-linked squares to lone ones, skipping centres and pitches `taken`."""
    if not len(squares.centres):
        return
    linked, steps = _links(squares)
    counts = linked.sum(axis=2)
    measured = (steps * linked[..., None]).sum(axis=2) / np.maximum(counts, 1)[..., None]
    lengths = np.linalg.norm(squares.sides, axis=2, keepdims=True)
    guessed = squares.sides * (1.04 + 1 / lengths)
    pitches = np.where(counts[..., None] > 0, measured, guessed).astype(np.float32)
    merit = counts.sum(axis=1) + 2 * counts.all(axis=1)
    used = np.zeros(len(merit), bool)
    for seed in np.lexsort((-_typicality(squares), -merit)).tolist():
        if used[seed] or np.linalg.det(pitches[seed]) <= 0:
            continue
        if not taken(squares.centres[seed], pitches[seed]):
            start = Patch.single(squares.centres[seed], pitches[seed])
            patch = _grow(start, squares, float(squares.areas[seed]), bold=True)
            if patch.roughness() > ASTRAY:
                patch = _grow(start, squares, float(squares.areas[seed]), bold=False)
            used[squares.at(patch.centres[patch.weights > 0])] = True
            yield patch


def _typicality(squares: Squares) -> Floats:
    """Cells come in numbers, are about as wide as tall, and are larger than letters."""
    sizes = np.log(squares.areas)
    ranked = np.sort(sizes)
    alike = np.searchsorted(ranked, sizes + 0.15) - np.searchsorted(ranked, sizes - 0.15)
    width, height = np.linalg.norm(squares.sides, axis=2).T
    return np.asarray(np.log(alike) + 0.7 * sizes - 3 * np.abs(np.log(width / height)), np.float32)


def _grow(patch: Patch, squares: Squares, seed_area: float, bold: bool) -> Patch:
    """Take in the squares that lie where the mesh expects a cell, further out each round.

    Bold growth takes few rounds, but may skip a row at a fold. Else only the nearest are taken.
    """
    fill = seed_area / np.linalg.det(patch.pitch)
    areas = squares.areas
    while max(patch.weights.shape) < WIDEST_PATCH:
        count = int(patch.weights.sum())
        reach = 2 + int(np.sqrt(count) / 6)
        wider = patch.padded(reach, reach, reach, reach)
        lattice = wider.lattice()
        expected, steps = lattice.centres, cell_steps(lattice)
        cell_areas = np.maximum(np.linalg.det(steps), 1)
        found = squares.at(expected)
        astray = np.linalg.norm(squares.centres[found] - expected, axis=2) / np.sqrt(cell_areas)
        alike = np.abs(np.log(areas[found] / cell_areas / fill)) < np.log(AREA_RATIO)
        away = cv2.distanceTransform((wider.weights == 0).astype(np.uint8), cv2.DIST_C, 3)
        fresh = (found >= 0) & (astray < ASTRAY) & alike & (away > 0) & (away <= reach)
        if not fresh.any():
            break
        if not bold or count == 1:
            fresh &= away == away[fresh].min()
        wider.centres[fresh], wider.weights[fresh] = squares.centres[found[fresh]], 1
        patch = wider.trimmed()
    return patch
