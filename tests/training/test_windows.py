import numpy as np
import pytest

from akari.vision import network, outputs
from akari.vision.lattice import Lattice, crossings
from akari.vision.straighten import RIM, Pyramid
from training.draw.dice import Dice
from training.windows import IGNORE, draw_window


def test_a_seed_names_a_picture():
    first, again, other = (draw_window(Dice(seed), 6).pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_shipped_model_agrees_with_the_labels_of_fresh_drawings():
    lattice = Lattice((crossings(8, 8) + np.float32(RIM)) * outputs.CELL_PX)
    agreed = []
    for seed in range(40):
        window = draw_window(Dice(seed), 8)
        logits = network.run("cells", Pyramid(window.pixels), lattice, outputs.CELL_PX)
        read = logits[..., outputs.SYMBOL_CHANNELS].argmax(axis=2)
        agreed += list((read == window.symbols)[window.symbols >= 0])
    assert np.mean(agreed) > 0.9


def test_the_shipped_models_together_are_under_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in network.MODELS.glob("*.onnx")) < 10_000_000


@pytest.mark.parametrize("seed", range(30))
def test_a_label_stands_only_where_the_lattice_fits_an_akari(seed):
    window = draw_window(Dice(f"labels {seed}"), 8)
    named = window.symbols >= 0
    assert np.isin(window.places[named], [outputs.Place.AKARI, IGNORE]).all()
    assert np.abs(np.nan_to_num(window.offsets[named])).max(initial=0) < 0.26
