import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from akari.errors import DamagedError, NotFoundError, TooLargeError
from akari.vision.load.document import load_pages
from akari.vision.load.pdf import PDFIUM_LOCK
from tests.vision.pdfs import LOCK, field, on_the_blue_square, pdf


def test_displayed_units_are_points_from_the_top_left():
    [page] = load_pages(pdf())
    assert page.pixels.shape == (1200, 1000, 3)
    for version in (page, page.sharper()):
        assert on_the_blue_square(version).lattice.corners[0] == pytest.approx((100, 280), abs=1)
    assert page.sharper().scale == page.scale / 2


def test_pages_come_one_at_a_time_or_by_number():
    data = pdf(pages=500)
    assert next(load_pages(data)).number == 1
    assert [page.number for page in load_pages(data, only=500)] == [500]
    with pytest.raises(NotFoundError, match="pages 1 to 500"):
        next(load_pages(data, only=0))


def test_a_poster_is_rendered_at_a_bounded_size():
    [page] = load_pages(pdf(box="0 0 14400 14400"))
    assert len(page.pixels) < 2500
    assert len(page.pixels) * page.scale == pytest.approx(14400, rel=0.001)


@pytest.mark.parametrize(
    ("data", "error", "words"),
    [
        (pdf(pages=501), TooLargeError, "500 pages"),
        (pdf(content="/I Do", picture_side=20_000), TooLargeError, "20000x20000"),
        (pdf(trailer=LOCK), DamagedError, "encrypted"),
        (pdf()[:200], DamagedError, "truncated"),
    ],
    ids=["long", "huge picture", "locked", "cut"],
)
def test_a_pdf_that_cannot_be_read_names_the_cause(data, error, words):
    with pytest.raises(error, match=words):
        next(load_pages(data))


def test_threads_may_load_pdfs_at_once():
    data = pdf(pages=2)
    expected = [page.pixels.sum() for page in load_pages(data)]
    with ThreadPoolExecutor(4) as pool:
        sums = pool.map(lambda _: [page.pixels.sum() for page in load_pages(data)], range(8))
        assert list(sums) == [expected] * 8


def test_what_is_filled_into_a_form_shows():
    form = "/AcroForm << /Fields [] /NeedAppearances true >>"
    empty, filled = (next(load_pages(pdf(entries=field(v), catalog=form))) for v in ("", "O"))
    assert (filled.pixels != empty.pixels).any(axis=2).sum() > 1000
    assert np.array_equal(empty.pixels, next(load_pages(pdf())).pixels)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_while_another_thread_renders_can_render():
    holding = threading.Event()

    def hold():
        with PDFIUM_LOCK:
            holding.set()
            time.sleep(0.2)

    threading.Thread(target=hold).start()
    holding.wait()
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=lambda: next(load_pages(pdf())), daemon=True)
    child.start()
    child.join(20)
    assert child.exitcode == 0
