"""A Chaos Construction's doubts, corrections and wrong moves, as a caller sees them."""

import json

import pytest

import akari

PUZZLE = {  # Its regions are the rows 312, 123 and 231.
    "size": 3,
    "lights": [3],
    "givens": {"r1c1": 3, "r1c2": 1, "r2c1": 1},
    "arrows": {"r1c1": ["E"]},
}
SLIP = {"digits": ["..2", "...", "3.."]}


def begun(**work):
    return json.dumps({"puzzle": PUZZLE, "progress": work})


def reading(**doubt):
    board = {"puzzle": PUZZLE, "progress": SLIP, "doubts": [{"cell": "r3c1", **doubt}]}
    return akari.Result.from_dict({"boards": [board]})


def test_a_wrong_digit_comes_first_with_its_reason_and_is_scored():
    (board,) = akari.check(begun(**SLIP)).boards
    wrong, repeat = board.mistakes
    assert (wrong.kind, wrong.cells, wrong.links) == ("wrong-digit", ["r3c1"], 1)
    assert "r1c1" in wrong.because and "column 1 has more than one 3" in wrong.message
    assert (repeat.kind, repeat.causes) == ("repeat", ["r3c1"])
    assert board.score == akari.Score(right=1, wrong=1, missing=4)


def test_a_lettered_grid_is_told_its_wrong_borders_and_joins():
    grid = {"digits": ["312", "123", "231"], "regions": ["AAA", "BBB", "CCB"]}
    (board,) = akari.check(json.dumps({"puzzle": PUZZLE, "solution": grid})).boards
    moves = [(m.kind, m.cells) for m in board.mistakes if m.is_move]
    assert moves == [("wrong-border", ["r3c2", "r3c3"]), ("wrong-join", ["r2c3", "r3c3"])]
    assert all(m.causes for m in board.mistakes[2:]) and board.mistakes[2:]


@pytest.mark.parametrize(
    ("read", "other", "chances"),
    [
        ("your 3", "no digit", {"own-3": 0.7, ".": 0.3}),
        ("your 3", "something hidden", {"own-3": 0.7}),
        (
            "no arrow up and right, no border on the right, no king",
            "a printed arrow up and right, a printed border on the right, a printed king",
            {
                "no-arrow-up-right+no-border-right+no-king": 0.7,
                "arrow-up-right+printed-border-right+king": 0.3,
            },
        ),
        ("a smudge", "a blot", {}),
    ],
)
def test_a_doubt_that_was_stored_in_words_gains_chances(read, other, chances):
    (doubt,) = akari.read(reading(read=read, confidence=0.7, **{"or": other})).boards[0].doubts
    assert (doubt.read, doubt.other, doubt.chances) == (read, other, chances)


@pytest.mark.parametrize(("other", "solve_is_sure"), [("own-2", True), ("printed-3", False)])
def test_a_doubt_about_the_players_work_does_not_trouble_solve(other, solve_is_sure):
    seen = reading(read="one", chances={"own-3": 0.6, other: 0.4}, **{"or": "another"})
    assert akari.solve(seen).boards[0].sure == solve_is_sure
    assert not akari.check(seen).boards[0].sure and not akari.read(seen).boards[0].sure


@pytest.mark.parametrize(
    ("cell", "chances", "matters"),
    [
        ("r2c3", {".": 0.6, "printed-3": 0.4}, False),
        ("r2c3", {".": 0.6, "printed-2": 0.4}, True),
        ("r1c3", {"printed-2": 0.6, "own-2": 0.4}, False),
        ("r2c1", {"printed-1": 0.6, "own-1": 0.4}, True),
    ],
)
def test_a_doubtful_clue_troubles_solve_only_if_the_solution_hangs_on_it(cell, chances, matters):
    doubt = {"cell": cell, "read": "one", "or": "another", "chances": chances}
    puzzle = {**PUZZLE, "givens": {**PUZZLE["givens"], "r1c3": 2}}
    seen = akari.Result.from_dict({"boards": [{"puzzle": puzzle, "doubts": [doubt]}]})
    assert akari.solve(seen).boards[0].sure != matters
    assert not akari.solve(seen, to="text").boards[0].sure


def test_a_doubt_makes_a_question_until_its_cell_is_set_or_edited():
    seen = reading(read="your 3", **{"or": "your 2"})
    mistakes = akari.check(seen).boards[0].mistakes
    assert not any(mistake.sure for mistake in mistakes)
    assert mistakes[0].message.startswith("Is there really your 3 at r3c1?")
    by_hand = seen.to_dict()
    by_hand["boards"][0]["progress"]["digits"][2] = "2.."
    for result, verdict in [
        (akari.check(seen, set="r3c1=3"), "mistakes"),
        (akari.check(seen, set="R3C1=Own-2"), "incomplete"),
        (akari.check(akari.Result.from_dict(by_hand)), "incomplete"),
    ]:
        assert (result.boards[0].sure, result.boards[0].verdict) == (True, verdict)


def test_one_cell_can_be_set_twice():
    (board,) = akari.read(begun(), set=["r2c2=2+arrow-left", "r2c2=border-below"]).boards
    assert board.puzzle["arrows"]["r2c2"] == ["W"]
    assert board.progress == {"digits": ["...", ".2.", "..."], "borders": [["r2c2", "r3c2"]]}


def test_chances_that_are_no_values_are_refused():
    with pytest.raises(akari.BadTextError, match='"chances" at r3c1'):
        reading(read="your 3", chances={"three": 1}, **{"or": "your 2"})
