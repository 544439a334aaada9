"""JSON and Penpa+ links, well and badly formed."""

import json
from contextlib import suppress
from itertools import pairwise
from typing import Any

import pytest
from hypothesis import given
from hypothesis import strategies as st

from akari.encode.chaos import as_json, text
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle, default_lights
from akari.errors import BadTextError
from tests.encode.formats.foreign import penpa_link

FLAGS = {"arrow_eight": "W NW N NE E SE S SW", "arrow_cross": "W N E S NW NE SE SW"}


@st.composite
def puzzles(draw: st.DrawFn) -> Puzzle:
    size = draw(st.integers(2, 9))
    bare = Puzzle(size, default_lights(size))
    cells = st.sampled_from(bare.cells)
    edges = [(a, b) for a in bare.cells for side in "ES" for b in bare.ray(a, side)[:1]]
    ways = st.sets(st.sampled_from(list(DIRECTIONS)), min_size=1).map(tuple)
    return Puzzle(
        size,
        bare.lights,
        draw(st.dictionaries(cells, st.integers(1, size))),
        draw(st.frozensets(cells, min_size=1)),
        draw(st.dictionaries(cells, ways, min_size=1)),
        draw(st.frozensets(st.sampled_from(edges))),
    )


def link_of(puzzle: Puzzle, shape: str = "arrow_eight", **more: Any) -> str:
    """Kings are circled beside short arrows, and shaded beside long ones."""
    stride = puzzle.size + 4
    index = {(row, col): (row + 2) * stride + col + 2 for row, col in puzzle.cells}
    circled = puzzle.kings & set(puzzle.givens) if shape == "arrow_eight" else frozenset()
    corners = [(index[a] + stride**2, 1 if a[1] == b[1] else stride) for a, b in puzzle.borders]
    drawn = {
        "surface": {index[king]: 3 for king in puzzle.kings - circled},
        "number": {
            index[c]: [str(d), 6 if c in circled else 1, "1"] for c, d in puzzle.givens.items()
        },
        "symbol": {
            index[cell]: [[int(way in ways) for way in FLAGS[shape].split()], shape, 2]
            for cell, ways in puzzle.arrows.items()
        },
        "lineE": {f"{end - step},{end}": 2 for end, step in corners},
    }
    steps = [after - before for before, after in pairwise([0, *index.values()])]
    header = f"square,{puzzle.size},{puzzle.size},38,0,1,1,0,0,0,0"
    return penpa_link([header, "[0,0,0,0]", "", json.dumps(drawn | more), "", json.dumps(steps)])


def read(given: str, *, named: bool = False) -> tuple[list[Puzzle], list[str]]:
    documents, warnings = text.read(given, None, named=named)
    return [document.puzzle for document in documents], warnings


@given(puzzles(), st.sampled_from(list(FLAGS)))
def test_json_and_links_are_recognised_and_read_back(puzzle: Puzzle, shape: str) -> None:
    for written in json.dumps(as_json.puzzle_to_dict(puzzle)), link_of(puzzle, shape):
        assert text.is_chaos(written)
        assert read(f"{written}\r\n\r\n{written}") == ([puzzle, puzzle], [])


def test_a_whole_number_may_have_a_decimal_point() -> None:
    written = '{"size": 4.0, "lights": [4.0], "givens": {"r1c1": 2.0}}'
    (puzzle,), _ = read(written)
    assert written.replace(".0", "")[:-1] in json.dumps(as_json.puzzle_to_dict(puzzle))


def test_a_lone_eight_becomes_the_king_with_a_warning_and_two_do_not() -> None:
    arrows = {(0, 0): ("E",)}
    (lone,), warnings = read(link_of(Puzzle(9, (9,), {(4, 4): 8}, arrows=arrows)))
    assert (lone.kings, lone.lights) == ({(4, 4)}, (7, 8, 9))
    assert "r5c5 is taken as the king" in warnings[0]
    (pair,), warnings = read(link_of(Puzzle(9, (9,), {(4, 4): 8, (5, 5): 8}, arrows=arrows)))
    assert not pair.kings and not warnings


def test_a_link_without_arrows_is_read_only_when_the_kind_is_named() -> None:
    sudoku = Puzzle(4, (3, 4), {(0, 0): 1})
    assert not text.is_chaos(link_of(sudoku))
    assert read(link_of(sudoku), named=True) == ([sudoku], [])


def test_what_a_link_holds_beyond_these_rules_gets_a_warning() -> None:
    _, warnings = read(link_of(Puzzle(4, (4,), arrows={(0, 0): ("E",)}), thermo=[[18, 19]]))
    assert "thermo" in warnings[0]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ('"lights": [3]', 'no "size"'),
        ('"size": "4"', '"size" must be a whole number'),
        ('"size": 4.5', '"size" must be a whole number'),
        ('"size": 10', '"size" must be from 2 to 9'),
        ('"size": 4, "lights": [3, 5]', '"lights"'),
        ('"size": 4, "lights": [true]', '"lights"'),
        ('"size": 4, "givens": {"r1c1": 5}', '"givens": r1c1'),
        ('"size": 4, "givens": {"r1c1": 1, "r1c1": 2}', '"r1c1" twice'),
        ('"size": 4, "givens": {"r1c1": 1, "R1C1": 2}', '"r1c1" twice'),
        ('"size": 4, "kings": ["r5c1"]', '"kings": r5c1 is off'),
        ('"size": 4, "kings": ["a1"]', '"kings": "a1" is not a cell'),
        ('"size": 4, "arrows": {"r1c1": ["up"]}', '"arrows": r1c1'),
        ('"size": 4, "arrows": {"r1c1": "NE"}', '"arrows": r1c1 must be a list'),
        ('"size": 4, "borders": [["r1c1", "r2c2"]]', '"borders": r1c1 and r2c2'),
        ('"size": 4, "borders": ["r1c1"]', '"borders"'),
        ('"size": 4, "king_diagonal": "any"', '"king_diagonal"'),
        ('"size": 4, "arrow": {}', 'no field "arrow"'),
        ('"size": 4,\n,', "line 2"),
    ],
)
def test_an_error_names_the_field(fields: str, words: str) -> None:
    assert text.is_chaos(f"{{{fields}}}")
    with pytest.raises(BadTextError, match=words):
        read(f"{{{fields}}}")


WORDS = st.sampled_from([*as_json.FIELDS, *FLAGS, "r1c1", "r0c2", "N", "18", "82,83", "puzzle"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 10) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(as_json.FIELDS), st.sampled_from(["number", "symbol", "lineE"]), JSON)
def test_any_value_gives_a_puzzle_or_a_clean_error(field: str, tool: str, value: object) -> None:
    link = link_of(Puzzle(4, (4,)), **{tool: {"18": value, "82,83": value}})
    for written in json.dumps({"size": 4, field: value}), link:
        with suppress(BadTextError):
            assert len(read(written, named=True)[0]) == 1
