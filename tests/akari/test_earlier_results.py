"""A reading is kept: handed back, edited, and used without the reader."""

import copy
import io
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import akari

BLANK = np.full((200, 400, 3), 255, np.uint8)
CORNERS = [[20, 20], [170, 20], [170, 120], [20, 120]]
DOUBT = {"cell": "r1c1", "read": "1", "or": "2", "confidence": 0.6}


def pixels(result, **how):
    return np.asarray(Image.open(io.BytesIO(result.render(**how))).convert("RGB")).astype(int)


def reading(**changes):
    board = {"grid": ["1..", "..#"], "pictured": ["1..", "..#"], "corners": CORNERS}
    return {"boards": [board | changes]}


@pytest.fixture(scope="module")
def photo(samples):
    return akari.solve(samples / "photo.jpg", mesh=True)


@pytest.fixture(scope="module")
def sheet(samples):
    return akari.read(samples / "sheet.pdf", mesh=True)


def test_the_mesh_has_every_crossing_and_comes_only_on_request(photo):
    (board,) = photo.boards
    assert np.shape(board.mesh) == (len(board.grid) + 1, len(board.grid[0]) + 1, 2)
    assert [board.mesh[0][0], board.mesh[-1][-1]] == board.corners[::2]
    assert "mesh" not in akari.read(BLANK, reading=reading()).to_dict()["boards"][0]


def test_a_reading_gives_the_same_answer_and_picture(photo, samples):
    again = akari.solve(samples / "photo.jpg", reading=json.dumps(photo.to_dict()), mesh=True)
    assert again == photo == pickle.loads(pickle.dumps(again))
    assert np.abs(pixels(again) - pixels(photo)).mean() < 0.1


def test_a_result_keeps_its_curl_without_being_asked_for_the_mesh():
    mesh = [
        [[20 + 50 * col, 20 + 50 * row + 9 * (col == 1)] for col in range(4)] for row in range(3)
    ]
    first = akari.solve(BLANK, reading=reading(mesh=mesh))
    assert akari.solve(BLANK, reading=first, mesh=True).boards[0].mesh == mesh
    assert (pixels(first) != pixels(akari.solve(BLANK, reading=reading()))).any()


def test_checking_and_drawing_from_a_reading_imports_no_reader(photo, samples):
    code = (
        "import akari, sys; result = akari.check(sys.argv[1], reading=sys.stdin.read());"
        "result.render(); result.render(view='board'); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, samples / "photo.jpg"]
    loaded = subprocess.check_output(command, input=json.dumps(photo.to_dict()), text=True).split()
    assert "akari.vision.draw" in loaded
    assert not {"akari.vision.network", "akari.vision.find", "akari.vision.cells"} & set(loaded)


def test_every_board_of_a_pdf_is_answered_with_its_correction(sheet, samples):
    edited = copy.deepcopy(sheet.to_dict())
    rows = edited["boards"][1]["grid"]
    rows[0] = "4" + rows[0][1:]
    result = akari.solve(samples / "sheet.pdf", reading=edited)
    assert [board.status for board in result.boards] == ["unique", "none"]
    assert result.summary.startswith(
        "Two boards: 1 with one solution and 1 with no solution as read"
    )
    (second,) = akari.solve(samples / "sheet.pdf", reading=edited, board=2).boards
    assert (second.number, second.grid) == (2, rows)


def test_cells_are_set_on_one_board_only(sheet, samples):
    with pytest.raises(akari.UsageError, match="2 boards"):
        akari.read(samples / "sheet.pdf", reading=sheet, set="r1c1=4")
    (board,) = akari.read(samples / "sheet.pdf", reading=sheet, set={"r1c1": 4}, board=2).boards
    assert (board.grid[0][0], board.pictured) == ("4", sheet.boards[1].grid)


def test_doubts_are_kept_until_they_are_settled():
    doubtful = reading(doubts=[DOUBT], unsure=["doubts"])
    kept = akari.solve(BLANK, reading=doubtful)
    assert kept.summary == "One solution. The reading is unsure at r1c1."
    assert kept.to_dict()["boards"][0]["doubts"] == [DOUBT | {"matters": True, "chances": {}}]
    assert not akari.solve(BLANK, reading=doubtful, set="r2c1=*").boards[0].sure
    by_hand = reading(grid=["2..", "..#"], doubts=[DOUBT], unsure=["doubts"])
    for settled in (
        akari.read(BLANK, reading=doubtful, set="r1c1=1"),
        akari.read(BLANK, reading=by_hand),
    ):
        (board,) = settled.boards
        assert (board.sure, board.unsure, board.doubts, settled.warnings) == (True, [], [], [])


def test_settling_a_cell_leaves_the_other_reasons():
    cut = reading(doubts=[DOUBT], unsure=["cut", "doubts"])
    assert akari.read(BLANK, reading=cut, set="r1c1=1").boards[0].unsure == ["cut"]


def test_an_improper_board_is_sure_once_an_edit_gives_it_one_solution():
    odd = reading(grid=["3..", "..#"], pictured=["3..", "..#"], unsure=["improper"])
    assert [akari.read(BLANK, reading=odd, set=f"r1c1={n}").boards[0].sure for n in "341"] == [
        False,
        False,
        True,
    ]


def test_json_without_reasons_stays_unsure():
    assert not akari.read(BLANK, reading=reading(sure=False)).boards[0].sure


@pytest.mark.parametrize("task", [akari.read, akari.solve, akari.check])
@pytest.mark.parametrize(
    "edit",
    [
        {"reading": reading(), "set": "r2c2=#"},
        {"reading": reading(grid=["1..", ".##"])},
        {"reading": reading(), "grid": "1../.##"},
    ],
)
def test_a_corrected_cell_is_repainted(task, edit):
    drawn = pixels(task(BLANK, **edit))
    assert drawn[85:105, 85:105].max() < 60
    assert drawn[85:105, 135:155].min() > 200  # this wall is left to the picture


def test_a_missed_board_is_remembered():
    result = akari.check(BLANK, reading=reading() | {"complete": False})
    assert not result.complete
    assert result.summary.endswith("A board may have been missed.")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (reading(corners=None), "corners"),
        (reading(corners=CORNERS[::-1]), "clockwise"),
        (reading(mesh=[[1, 2]]), "mesh"),
        (reading(page=2), "page 2"),
        (reading(grid=["1..", "."]), "Board 1"),
        (reading(doubts=[DOUBT | {"cell": "r9c9"}]), "r9c9"),
        (reading(doubts=[DOUBT | {"or": "7"}]), "r1c1"),
        (reading(unsure=["bored"]), "unsure"),
        ({"boards": []}, "no board"),
        ('{"boards": [', "line 1"),
        ("nowhere.json", "no such file"),
    ],
)
def test_a_bad_reading_names_its_fault(wrong, cause):
    with pytest.raises(akari.UsageError, match=cause):
        akari.solve(BLANK, reading=wrong)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "r1c1", "1..", "*", "cut"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(list(DOUBT)), inner)
    ),
    max_leaves=8,
)
KEYS = "kind grid puzzle pictured page corners mesh doubts corrections unsure sure number"


@given(st.sampled_from(KEYS.split()), JSON)
def test_no_edit_of_a_reading_crashes(key, value):
    try:
        result = akari.check(BLANK, reading=reading(**{key: value}))
    except akari.UsageError:
        return
    assert result.render().startswith(b"\x89PNG")


def test_of_several_results_each_input_takes_its_own(tmp_path):
    lines = [
        {"source": name, "boards": [{"grid": [row]}]}
        for name, row in [("a.txt", "1."), ("b.txt", ".1")]
    ]
    for name in ("b.txt", "c.txt"):
        (tmp_path / name).write_text("..")
    both = "\n".join(map(json.dumps, lines))
    assert akari.read(tmp_path / "b.txt", reading=both).boards[0].grid == [".1"]
    with pytest.raises(akari.UsageError, match="2 results"):
        akari.read(tmp_path / "c.txt", reading=both)
    assert "made from a.txt" in akari.read(tmp_path / "c.txt", reading=lines[0]).warnings[0]


def test_a_result_is_an_input_that_stands_for_its_grids(sheet, samples):
    boards = akari.solve(json.dumps(sheet.to_dict(), indent=1)).boards
    assert [(b.grid, b.page, b.corners) for b in boards] == [
        (b.grid, None, None) for b in sheet.boards
    ]
    assert akari.solve('{"grid": ["1..", "..#"]}').boards[0].solution == ["1.*", "*.#"]
    chaos = akari.read(samples / "chaos.json")
    assert akari.read(json.dumps(chaos.to_dict())).boards == chaos.boards


@pytest.mark.parametrize("around", ["```json\r\n%s\r\n```\r\n", "// from Monday\n%s"])
def test_json_may_stand_in_a_code_fence_or_under_a_comment(around):
    assert akari.read(around % '{"grid": ["1..", "..#"]}').boards[0].grid == ["1..", "..#"]


def test_the_board_view_is_upright_and_numbered_and_reads_back(photo):
    (board,) = photo.boards
    bare = pixels(photo, view="board", overlay=False)
    side = len(bare) // (len(board.grid) + 1)
    assert bare.shape[:2] == ((len(board.grid) + 1) * side, (len(board.grid[0]) + 1) * side)
    assert bare[: side // 2].min() < 100 > bare[:, : side // 2].min()
    middles = bare[side::side, side::side].mean(axis=2)  # a quarter into each cell
    is_open = np.array([list(row) for row in board.grid]) == "."
    assert np.median(middles[~is_open]) < middles[is_open].min()
    assert akari.read(bare.astype(np.uint8)).boards[0].grid == board.grid
    assert (pixels(photo, view="board") != bare).any()


def test_boards_of_a_reading_count_within_the_pages_as_those_of_a_picture_do():
    book = akari.booklet(akari.generate("7x7", seed=1, count=6), per_page=2)
    whole = akari.read(book)
    for choice in ({}, {"board": 3}, {"board": 5}):
        fresh, kept = (akari.read(book, page="2-3", reading=r, **choice) for r in (None, whole))
        assert [(b.number, b.grid) for b in kept.boards] == [
            (b.number, b.grid) for b in fresh.boards
        ]


def test_a_puzzle_that_the_user_broke_is_not_blamed_on_the_print(photo, samples):
    result = akari.solve(samples / "photo.jpg", reading=photo, set="r1c1=3")
    assert result.boards[0].status == "none"
    assert "as printed" not in result.summary
