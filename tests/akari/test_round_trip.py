"""A result goes out as JSON, and comes back."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import akari
from akari.results.notes import NoteCode

GRIDS = st.integers(1, 5).flatmap(
    lambda width: st.lists(
        st.text("....#012*x?", min_size=width, max_size=width), min_size=1, max_size=4
    )
)
CELLS = st.sampled_from([f"r{row}c{col}" for row in range(1, 5) for col in range(1, 5)])
CHAOS = st.builds(
    lambda givens, digit: json.dumps(
        {
            "puzzle": {"size": 4, "givens": givens},
            "progress": {"digits": [f"{digit}...", "....", "....", "...."]},
        }
    ),
    st.dictionaries(CELLS, st.integers(1, 4), max_size=4),
    st.sampled_from(".1234"),
)
COMMANDS = [
    (akari.read, {"to": "penpa-url"}),
    (akari.solve, {}),
    (akari.solve, {"repair": True, "accept": True}),
    (akari.check, {}),
    (akari.check, {"key": "1../..#"}),
    (akari.hint, {}),
]


def assert_comes_back(result):
    sent = json.loads(json.dumps(result.to_dict()))
    back = akari.Result.from_dict(sent)
    assert back.to_dict() == sent
    assert back == result
    assert [note["message"] for note in sent["notes"]] == sent["warnings"]


@pytest.mark.parametrize(("command", "options"), COMMANDS)
@pytest.mark.parametrize("puzzles", [GRIDS, CHAOS], ids=["akari", "chaos"])
@settings(max_examples=15)
@given(data=st.data())
def test_every_result_comes_back_the_same(command, options, puzzles, data):
    assert_comes_back(command(data.draw(puzzles), **options))


@pytest.mark.parametrize("name", ["pencil.jpg", "chaos.png"])
def test_so_does_that_of_a_picture(samples, name):
    assert_comes_back(akari.check(samples / name, mesh=True))


def test_so_do_new_puzzles_and_failures():
    assert_comes_back(akari.generate("5x5", seed=1, count=2))
    assert_comes_back(akari.Result.from_error("a.png", akari.DamagedError("It is empty.")))


def test_a_result_is_a_source_and_keeps_its_picture(samples):
    path = samples / "half-played.png"
    direct, again = akari.hint(path), akari.hint(akari.solve(path))
    assert again == direct
    assert again._repr_png_() == direct.render()
    with pytest.raises(akari.UsageError, match="never replaced"):
        again.save(path)


def test_without_its_picture_it_is_drawn_on_a_clean_board():
    solved = akari.solve("1../..#")
    assert akari.Result.from_dict(solved.to_dict()).render() == solved.render()


def test_the_reading_of_another_picture_of_the_same_name_is_refused(samples, tmp_path):
    for folder, name in (("a", "screenshot.png"), ("b", "half-played.png")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "1.png").write_bytes((samples / name).read_bytes())
    kept = akari.read(tmp_path / "a/1.png").to_dict()
    with pytest.raises(akari.UsageError, match="another picture"):
        akari.check(tmp_path / "b/1.png", reading=kept)
    assert akari.check(samples / "screenshot.png", reading=kept).warnings == []


def test_the_manual_lists_every_code():
    page = (Path(__file__).parents[2] / "docs/json.md").read_text()
    table = page[page.index("## Notes") : page.index("## Errors")]
    assert set(re.findall("`([a-z-]+)`", table)) == set(get_args(NoteCode))


def test_a_pictures_reading_is_refused_for_a_text(samples):
    with pytest.raises(akari.UsageError, match="another picture"):
        akari.check("1../..#", reading=akari.read(samples / "screenshot.png"))


@pytest.mark.parametrize("edit", [{"unlit": ["zz"]}, {"grid": ["1"]}])
def test_an_answer_that_does_not_fit_its_board_is_not_drawn(edit):
    (board,) = akari.check("1*./..#").to_dict()["boards"]
    with pytest.raises(akari.AkariError):
        akari.Result.from_dict(board | edit).render()
