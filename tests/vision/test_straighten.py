import cv2
import numpy as np
import pytest

from akari.vision import straighten
from akari.vision.lattice import crossings
from akari.vision.network import in_blocks


@pytest.mark.parametrize("source_px", [17, 40, 75])
def test_an_even_mesh_gives_the_same_cells_by_either_warp(source_px, monkeypatch):
    noise = np.random.default_rng(1).integers(0, 256, (60, 80, 3), np.uint8)
    picture = straighten.Pyramid(cv2.resize(noise, None, fx=8, fy=8))
    steps = source_px * np.array([[1, 0.05], [-0.05, 1]])
    mesh = np.float32(crossings(4, 6) @ steps + 60)
    fast = straighten.straighten(picture, mesh, 24)
    monkeypatch.setattr(straighten, "EVEN", 0)
    assert cv2.absdiff(fast, straighten.straighten(picture, mesh, 24)).max() <= 2


@pytest.mark.parametrize("source_px", [50, 56, 112])
def test_a_hairline_keeps_its_weight_wherever_it_falls(source_px):
    """A Chaos Construction's borders differ from its other lines by weight alone."""
    mesh, inks = crossings(4, 4) * source_px + 99, []
    for x in range(200, 220):
        pixels = np.full((800, 800, 3), 255, np.uint8)
        pixels[:, x] = 0
        inks.append((255 - straighten.straighten(straighten.Pyramid(pixels), mesh, 24)[50]).sum())
    assert max(inks) < 1.3 * min(inks)


def test_blocks_hold_every_pixel_inside_a_border_of_zeros():
    board = np.arange(1, 73, dtype=np.float32).reshape(4, 6, 3)
    planes = in_blocks(board).reshape(2, 2, 3, 3, 4)
    bordered = np.pad(board, ((1, 1), (1, 1), (0, 0)))
    for down, across in np.ndindex(2, 2):
        assert np.array_equal(planes[down, across].transpose(1, 2, 0), bordered[down::2, across::2])
