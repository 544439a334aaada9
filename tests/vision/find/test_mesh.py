import numpy as np

from akari.vision.find.mesh import Patch
from akari.vision.lattice import Lattice, crossings


def test_a_mesh_in_perspective_is_recovered_from_half_of_its_centres():
    true = Lattice.from_corners([(50, 40), (420, 70), (480, 460), (10, 400)], 10, 12)
    patch = Patch.of(true)
    patch.weights[np.random.default_rng(1).random((10, 12)) < 0.5] = 0
    assert np.abs(patch.lattice().points - true.points).max() < 0.5


def test_a_bend_is_followed_and_carried_on_outwards():
    points = crossings(8, 12) * 30
    points[..., 1] += 25 * np.exp(-points[..., 0] / 90)
    known = Patch.of(Lattice(points[:, 1:]))
    assert np.abs(known.padded(0, 0, 1, 0).lattice().points - points).max() < 6


def test_one_centre_and_a_pitch_make_a_mesh():
    patch = Patch(
        np.array([[[15, 25]]], "f"), np.ones((1, 1), "f"), np.array([[10, 0], [0, 10]], "f")
    )
    assert np.allclose(patch.padded(1, 1, 1, 1).lattice().corners[[0, 2]], [[0, 10], [30, 40]])


def test_centres_that_slipped_onto_something_else_are_put_back():
    true = Lattice(crossings(9, 9) * 30)
    slipped = Patch.of(true)
    slipped.centres[4, 3:5] += (0, 14)
    assert np.abs(slipped.steadied().centres - true.centres).max() < 3
