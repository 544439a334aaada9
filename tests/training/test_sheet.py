import numpy as np
import pytest

from training.draw.colours import BLACK
from training.draw.sheet import Sheet


@pytest.mark.parametrize("stretch_px", [-1, 0, 1, 2])
def test_a_ring_is_drawn_in_a_cell_of_any_size(stretch_px):
    for side_px in range(8, 50):
        sheet = Sheet.blank(1, 1, (side_px + stretch_px, side_px), (0, 0, 0, 0), paper=False)
        sheet.outline((0.1, 0.1, 0.9, 0.9), BLACK, 0.04, radius=0.4)
        middle_row = np.array(sheet.image.convert("L"))[side_px // 2]
        assert np.count_nonzero(np.diff(middle_row, prepend=255, append=255) < 0) == 2, side_px
