"""Scores, keys, crosses that stand for bulbs, and repairs, as the API gives them."""

import json

import numpy as np
import pytest

import akari
from akari import Score

KEY = "2.\n..\n\n1..\n..#\n"
BLANK = np.full((200, 400, 3), 255, np.uint8)
CORNERS = [[20, 20], [170, 20], [170, 120], [20, 120]]


def pictured(seen, *doubts, **options):
    """Check a picture that was read so, with each doubt as (cell, read, or)."""
    notes = [dict(zip(("cell", "read", "or"), doubt, strict=True)) for doubt in doubts]
    rows = seen.split("/")
    board = {"grid": rows, "pictured": rows, "corners": CORNERS, "doubts": notes}
    return akari.check(BLANK, reading={"boards": [board]}, **options)


@pytest.mark.parametrize(
    ("grid", "score"),
    [
        ("1../..#", Score(0, 0, 2)),
        ("1.*/..#", Score(1, 0, 1)),
        ("1*./*.#", Score(1, 1, 1)),
        ("1.*/*.#", Score(2, 0, 0)),
        ("*./..", None),
    ],
)
def test_the_score_counts_bulbs_against_the_one_solution(grid, score):
    assert akari.check(grid).boards[0].score == score


@pytest.mark.parametrize("sheet", ["1.*/*.#", "*1/../#*", "#.*/*.1", "*#/../1*"])
def test_a_sheet_is_matched_at_any_quarter_turn(sheet):
    (board,) = akari.check(sheet, key=KEY).boards
    assert (board.key, board.verdict, board.grid) == (2, "solved", sheet.split("/"))


def test_another_puzzle_has_no_verdict_however_well_it_is_solved():
    assert akari.check("1*").boards[0].verdict == "solved"
    result = akari.check("1*", key=KEY)
    (board,) = result.to_dict()["boards"]
    assert (board["key"], board["verdict"], board["score"]) == (None, None, None)
    assert "none of the key's" in result.warnings[0]
    assert "key" not in akari.check("1*").to_dict()["boards"][0]


def test_a_key_settles_a_doubt_about_the_print():
    sheet = ("2.*/*.#", ("r1c1", "2", "1"))
    assert not pictured(*sheet).boards[0].sure
    (board,) = pictured(*sheet, key=KEY).boards
    assert (board.sure, board.doubts, board.verdict) == (True, [], "solved")
    assert board.grid == ["1.*", "*.#"]


@pytest.mark.parametrize(
    "sheet", [("1.*/*.#", ("r1c3", "*", "x")), ("1.#/*.#", ("r1c3", "#", "."))], ids=str
)
def test_a_key_leaves_a_doubt_about_the_work(sheet):
    (board,) = pictured(*sheet, key=KEY).boards
    assert (board.key, board.sure, [doubt.cell for doubt in board.doubts]) == (2, False, ["r1c3"])


def test_a_key_may_be_a_file_its_bytes_or_a_result(tmp_path):
    (tmp_path / "key").write_text(KEY)
    for key in (tmp_path / "key", KEY.encode(), akari.read(KEY)):
        assert akari.check("1../..#", key=key).boards[0].key == 2


def test_an_unsure_key_says_so():
    key = {"boards": [{"grid": ["1..", "..#"], "unsure": ["edge"]}]}
    assert "key's reading is unsure" in akari.check("1../..#", key=json.dumps(key)).warnings[0]


def test_a_chaos_construction_is_matched_at_any_quarter_turn():
    key = json.dumps({"size": 4, "givens": {"r1c1": 1, "r1c2": 2}})
    for second, number in (("r2c4", 1), ("r3c4", None)):
        sheet = json.dumps({"size": 4, "givens": {"r1c4": 1, second: 2}})
        assert akari.check(sheet, key=key).boards[0].key == number


@pytest.mark.parametrize(
    ("chances", "left"),
    [
        ({"printed-1": 0.6, "own-1": 0.4}, []),
        ({"printed-1": 0.6, "own-1": 0.3, "own-4": 0.1}, [("your 1", "your 4")]),
    ],
)
def test_a_doubtful_given_that_the_key_lacks_is_the_players_digit(chances, left):
    puzzle = {"size": 4, "givens": {"r1c1": 1, "r1c2": 2}}
    seen = {"size": 4, "givens": puzzle["givens"] | {"r3c1": 1}}
    doubts = [{"cell": "r3c1", "read": "a printed 1", "or": "your 1", "chances": chances}]
    reading = {"boards": [{"puzzle": seen, "doubts": doubts}]}
    (board,) = akari.check(json.dumps(seen), reading=reading, key=json.dumps(puzzle)).boards
    assert (board.puzzle["givens"], board.progress["digits"][2]) == (puzzle["givens"], "1...")
    assert (board.verdict, board.sure) == ("mistakes", not left)
    assert [(doubt.read, doubt.other) for doubt in board.doubts] == left


@pytest.mark.parametrize(
    ("task", "key", "words"),
    [
        (akari.solve, KEY, "is for `check`"),
        (akari.check, b"no puzzle", "key cannot be read"),
        (akari.check, "missing.txt", "key cannot be used"),
    ],
)
def test_a_key_that_cannot_serve_is_a_usage_error(task, key, words):
    with pytest.raises(akari.UsageError, match=words):
        task("1../..#", key=key)


def test_crosses_that_are_a_solution_are_pointed_out_and_can_be_bulbs():
    assert akari.check("1.x/x.#").notes[0].code == "crosses"
    assert not akari.check("1.x/..#").warnings
    result = akari.check("1.x/x.#", crosses="bulbs")
    assert (result.boards[0].verdict, result.warnings) == ("solved", [])


def test_with_crosses_as_bulbs_it_does_not_matter_which_a_cell_holds():
    assert pictured("1.x/*.#", ("r1c3", "x", "*"), crosses="bulbs").boards[0].sure
    assert not pictured("1.x/*.#", ("r1c3", "x", "."), crosses="bulbs").boards[0].sure


def test_a_grid_that_leaves_out_pictured_bulbs_is_warned_of():
    assert "picture shows, at r2c1." in pictured("2.*/*.#", grid="1.*/..#").warnings[0]
    assert not pictured("2.*/*.#", grid="1.*/*.#").warnings


def test_repairs_come_on_request_and_for_a_broken_puzzle_alone():
    assert "repairs" not in akari.solve("3../..#").to_dict()["boards"][0]
    assert akari.solve("1../..#", repair=True).to_dict()["boards"][0]["repairs"] == []
    result = akari.solve("3../..#", repair=True)
    assert akari.Repair("r1c1", "1") in result.boards[0].repairs
    assert "make r1c1 a 0, a 1 or a 2." in result.summary


def test_repairs_have_a_time_limit_of_their_own():
    result = akari.solve("3../..#", repair=True, repair_timeout=1e-9)
    assert (result.boards[0].status, result.boards[0].repairs) == ("none", [])
    assert result.notes[0].code == "repairs-out-of-time"


def test_a_broken_chaos_construction_is_told_that_it_gets_no_repairs():
    result = akari.solve(json.dumps({"size": 4, "givens": {"r1c1": 1, "r1c2": 1}}), repair=True)
    assert "only for a plain Akari" in result.warnings[-1]


def test_a_result_is_not_saved_over_its_key(tmp_path):
    key = akari.generate("7x7", seed=1).save(tmp_path / "key.png")
    with pytest.raises(akari.UsageError, match="is an input"):
        akari.check("1../..#", key=key).save(key)
