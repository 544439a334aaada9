import numpy as np

from akari.vision import network, outputs
from akari.vision.lattice import Lattice, crossings
from akari.vision.straighten import RIM, Pyramid
from training.draw.dice import Dice
from training.windows import draw_window


def test_a_seed_names_a_picture():
    first, again, other = (draw_window(Dice(seed), 6).pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_shipped_model_agrees_with_the_labels_of_fresh_drawings():
    lattice = Lattice((crossings(8, 8) + np.float32(RIM)) * outputs.CELL_PX)
    agreed = []
    for seed in range(40):
        window = draw_window(Dice(seed), 8)
        said = network.run("cells", Pyramid(window.pixels), lattice, outputs.CELL_PX)
        read = said[..., outputs.SYMBOL_CHANNELS].argmax(axis=2)
        agreed += list((read == window.symbols)[window.symbols >= 0])
    assert np.mean(agreed) > 0.9


def test_every_shipped_model_is_under_three_megabytes():
    assert 0 < max(path.stat().st_size for path in network.MODELS.glob("*.onnx")) < 3_000_000
