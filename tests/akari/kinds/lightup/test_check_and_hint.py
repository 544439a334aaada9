"""`check` and `hint` as Python callers see them, with their overlays."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import akari

SIDE = 60
LONG_CHAIN = "......./1.....1/..2.#.*/#.*...#/..4.2../#.....1/......x"


def mistakes_of(grid: str) -> list[tuple[str, list[str]]]:
    (board,) = akari.check(grid).boards
    assert board.verdict == "mistakes"
    return [(mistake.kind, mistake.cells) for mistake in board.mistakes]


def test_a_bulb_that_breaks_no_rule_can_still_be_wrong() -> None:
    assert mistakes_of("1*./..#") == [("wrong-bulb", ["r1c2"])]


def test_a_clash_names_both_bulbs_and_states_the_rule() -> None:
    assert mistakes_of("*.*") == [("wrong-bulb", ["r1c1", "r1c3"]), ("clash", ["r1c1", "r1c3"])]
    message = akari.check("*.*").boards[0].mistakes[1].message
    assert "r1c1 and r1c3" in message
    assert "may not share a row" in message


def test_wrong_moves_come_first_and_are_what_the_summary_counts() -> None:
    result = akari.check("2*./..*/*..")
    mistakes = result.to_dict()["boards"][0]["mistakes"]
    assert [(m["kind"], m["cells"], m["because"], m["from"]) for m in mistakes] == [
        ("wrong-bulb", ["r2c3"], ["r1c1", "r2c1"], []),
        ("wrong-bulb", ["r3c1"], ["r1c1", "r2c1"], []),
        ("too-few", ["r1c1"], [], ["r2c3", "r3c1"]),
    ]
    assert mistakes[2]["message"].startswith("The 2 at r1c1 cannot get its second bulb")
    assert result.summary == "There are two mistakes."


@pytest.mark.parametrize("ask", [akari.check, akari.hint])
def test_a_chain_is_told_only_on_request(ask) -> None:
    plain, told = ask(LONG_CHAIN), ask(LONG_CHAIN, why=True)
    [move], [same] = plain.boards[0].mistakes, told.boards[0].mistakes
    assert (move.links, move.why, same.message) == (3, [], move.message)
    assert [link.bulbs for link in same.why] == [["r5c2", "r5c4", "r6c3"], ["r5c6"], []]
    assert "r5c6" not in json.dumps(plain.boards[0].to_dict()["mistakes"])
    assert akari.Result.from_dict(told.to_dict()).boards == told.boards
    assert told.render() != plain.render()


def test_a_bulb_and_a_mark_can_be_wrong_only_together() -> None:
    assert mistakes_of("*./.x") == [("wrong-bulb", ["r1c1", "r2c2"])]
    assert {akari.check(grid).boards[0].verdict for grid in ("*./..", "../.x")} == {"incomplete"}


def test_hint_says_when_no_step_is_forced() -> None:
    result = akari.hint("../..")
    assert result.boards[0].steps == []
    assert "no forced step" in result.warnings[-1]


def test_a_corner_2_gets_the_plain_reason() -> None:
    (step,) = akari.hint("2../.../...").boards[0].steps
    assert (step.rule, step.bulbs, step.because) == ("just-enough", ["r1c2", "r2c1"], ["r1c1"])
    assert "two free neighbours" in step.message


@pytest.mark.parametrize("ask", [akari.check, akari.hint])
def test_a_puzzle_with_no_solution_has_a_conflict_and_no_verdict(ask) -> None:
    (board,) = ask("2../.../..1").boards
    assert (board.status, board.conflict, board.verdict) == ("none", ["r1c1", "r3c3"], None)


@pytest.mark.parametrize("grid", ["*./.*", "x*/*."])
def test_any_valid_answer_is_solved(grid: str) -> None:
    assert akari.check(grid).boards[0].verdict == "solved"


def test_a_position_with_a_mistake_gets_that_and_no_step() -> None:
    (board,) = akari.hint("1*./..#", all=True).boards
    assert (board.steps, board.mistakes[0].cells) == ([], ["r1c2"])


def test_all_steps_of_a_puzzle_with_a_choice_end_in_a_warning_and_no_grade() -> None:
    result = akari.hint(".1#..", all=True)
    assert (result.boards[0].steps[0].bulbs, result.boards[0].difficulty) == (["r1c1"], None)
    assert "no forced step" in result.warnings[-1]


@pytest.mark.parametrize("ask", [akari.check, akari.hint])
def test_the_json_holds_no_solution(ask) -> None:
    answer = pickle.loads(pickle.dumps(ask("1../..#"))).to_dict()
    assert answer["boards"][0]["solution"] is None
    assert "*" not in json.dumps(answer)


def test_a_doubtful_bulb_makes_a_question() -> None:
    doubt = {"cell": "r1c3", "read": "*", "or": "x", "confidence": 0.6}
    board = akari.Result.from_dict({"grid": ["*.*"], "doubts": [doubt]})
    mistake = akari.check(board).boards[0].mistakes[-1]
    assert (mistake.sure, mistake.message[:22]) == (False, "Is r1c3 really a bulb?")


def test_the_samples_are_checked_from_their_pictures(samples: Path) -> None:
    assert akari.check(samples / "pencil.jpg").boards[0].verdict == "solved"
    (board,) = akari.check(samples / "half-played.png").boards
    assert board.mistakes[0].cells == ["r6c1"]


def grey_cells(ask, grid: str, **options) -> np.ndarray:
    """The inside of each cell of a 3x3 overlay on white, in greyscale."""
    paper = np.full((3 * SIDE, 3 * SIDE, 3), 255, np.uint8)
    corners = np.array([(0, 0), (3, 0), (3, 3), (0, 3)]) * SIDE
    result = ask(paper, corners=corners.tolist(), grid=grid, **options)
    grey = np.asarray(Image.open(io.BytesIO(result.render())).convert("L")).astype(int)
    return grey.reshape(3, SIDE, 3, SIDE).swapaxes(1, 2)[..., 4:-4, 4:-4]


def test_a_check_draws_the_cells_of_the_solution_like_any_other_unlit_cell() -> None:
    cells = grey_cells(akari.check, "2../.../...")
    assert cells[1, 1].max() < 200
    assert all(np.abs(cells[cell] - cells[1, 1]).max() < 8 for cell in [(0, 1), (1, 0), (2, 2)])


def test_mistakes_and_unlit_cells_differ_in_greyscale() -> None:
    cells = grey_cells(akari.check, "2../.../*..")
    clue, wrong, unlit, lit = (cells[cell] < 128 for cell in [(0, 0), (2, 0), (1, 1), (2, 1)])
    assert not (lit.any() or unlit.any())
    assert min((a != b).mean() for a, b in [(clue, wrong), (wrong, unlit)]) > 0.03
    assert cells[1, 1].mean() < cells[2, 1].mean() - 30


def test_all_steps_are_drawn_as_the_first_alone() -> None:
    cells = grey_cells(akari.hint, "2../.../...", all=True)
    assert (cells < 128).any(axis=(2, 3)).tolist() == [[1, 1, 0], [1, 0, 0], [0, 0, 0]]
