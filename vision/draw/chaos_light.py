"""The light of a Chaos Construction grid: a glow on each light, and beams to the borders.

Every cell is lit, so a wash would say nothing. Beams are narrow, to show whose they are.
"""

from __future__ import annotations

from functools import partial

import numpy as np

from akari.encode.board import Cell
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle, Solution, lit_by
from akari.vision.draw.canvas import Canvas
from akari.vision.draw.light import ray
from akari.vision.page import Floats

SAMPLES_PER_CELL = 32
GLOW_RADIUS_CELLS = 0.44
BEAM_NEAR, BEAM_FAR = 0.85, 0.4  # strengths run from 0 to 1
BEAM_FADE_CELLS = 2.0
BEAM_SPREAD_CELLS = 0.23


def shine(canvas: Canvas, puzzle: Puzzle, solution: Solution, brightness: float) -> None:
    lights = [cell for cell in puzzle.cells if solution.digit(cell) in puzzle.lights]
    rays = (
        ray(light, DIRECTIONS[direction], len(beam))
        for light in lights
        for direction, beam in lit_by(puzzle, solution, light).items()
        if beam
    )
    floor = np.ones((puzzle.size,) * 2, bool)
    canvas.light(floor, partial(_strength, puzzle, solution, lights, brightness), rays)


def _strength(puzzle: Puzzle, solution: Solution, lights: list[Cell], brightness: float) -> Floats:
    shadow = np.ones((puzzle.size * SAMPLES_PER_CELL,) * 2, np.float32)
    for light in lights:
        shadow[_area(light)] *= 1 - _glow(light)
        for direction, beam in lit_by(puzzle, solution, light).items():
            for cell in (light, *beam):
                shadow[_area(cell)] *= 1 - _beam(light, direction, cell)
    return np.asarray((1 - shadow) * brightness, np.float32)


def _glow(light: Cell) -> Floats:
    distance = np.hypot(*_offsets(light, light))
    return np.asarray(np.exp(-((distance / GLOW_RADIUS_CELLS) ** 6)), np.float32)


def _beam(light: Cell, direction: str, cell: Cell) -> Floats:
    """The part of a beam that lies in one cell."""
    down, right = np.divide(DIRECTIONS[direction], np.hypot(*DIRECTIONS[direction]))
    y, x = _offsets(light, cell)
    along, across = y * down + x * right, x * down - y * right
    strength = BEAM_FAR + (BEAM_NEAR - BEAM_FAR) * np.exp(-np.abs(along) / BEAM_FADE_CELLS)
    profile = np.exp(-((across / BEAM_SPREAD_CELLS) ** 4))
    return np.asarray(strength * profile * (along > 0), np.float32)


def _offsets(light: Cell, cell: Cell) -> tuple[Floats, Floats]:
    """How far each sample of the cell is from the light's centre, down and across."""
    within = (np.arange(SAMPLES_PER_CELL, dtype=np.float32) + 0.5) / SAMPLES_PER_CELL - 0.5
    down, across = (np.asarray(within + step, np.float32) for step in np.subtract(cell, light))
    return down[:, None], across[None]


def _area(cell: Cell) -> tuple[slice, ...]:
    return tuple(slice(at * SAMPLES_PER_CELL, (at + 1) * SAMPLES_PER_CELL) for at in cell)
