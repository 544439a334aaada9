"""`check`, `hint` and `generate` through the real command."""

import json

import pytest

import akari
from tests.service.puzzles import PIGEONHOLE


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["check", "1.*/*.#"], 0, "Solved"),
        (["check", "1../*.#"], 1, "Not lit yet: r1c2, r1c3."),
        (["check", "1*./..#"], 1, "- The bulb at r1c2 is wrong"),
        (["check", PIGEONHOLE, "--timeout", "0.1"], 4, "out of time"),
        (["hint", "2../.../..."], 0, "Hint: The 2 at r1c1"),
        (["hint", "2../.../...", "--all"], 0, "one solution, easy"),
        (["hint", "1.*/*.#"], 0, "Solved"),
        (["hint", "1*./..#"], 1, "- The bulb at r1c2 is wrong"),
        (["hint", "../.."], 1, "no forced step"),
        (["hint", "2../.../..1"], 1, "r1c1, r3c3"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_answer_has_its_words_and_exit_status(run_akari, arguments, status, words) -> None:
    done = run_akari(*arguments)
    assert done.returncode == status
    assert words in done.stdout
    below_the_title = done.stdout.partition("\n")[2]
    assert below_the_title.count("*") == arguments[1].count("*"), "it shows only their own bulbs"


def test_a_wrong_move_is_one_item_with_its_rules_under_it(run_akari) -> None:
    *_, title, move, first, second = run_akari("hint", "2*./.*./...").stdout.splitlines()[:8]
    assert (title, move[:29]) == ("There is a mistake:", "- The bulb at r2c2 is wrong: ")
    assert first.startswith("    The bulbs at") and second.startswith("    The 2 at r1c1")


def test_a_longer_reason_is_offered_and_then_told(run_akari) -> None:
    offered, told = (run_akari("check", "1*./..#", *flags).stdout for flags in ([], ["--why"]))
    assert "Add --why" in offered and "  1. " not in offered
    assert "Add --why" not in told and "  1. A bulb at r1c2" in told and "  2. Then" in told


def test_overlays_in_a_folder_are_named_after_the_command(run_akari, tmp_path) -> None:
    run_akari("check", "1*./..#", "-o", "out/")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["puzzle-checked.png"]


def test_generate_prints_and_saves_the_puzzles_of_its_seed(run_akari, tmp_path) -> None:
    done = run_akari("generate", "6x5", "--seed", "7", "--count", "2", "-o", "new.txt")
    grids = [board.grid for board in akari.generate("6x5", seed=7, count=2).boards]
    assert [block.split() for block in done.stdout.split("\n\n")] == grids
    assert (tmp_path / "new.txt").read_text() == done.stdout


def test_generate_gives_a_json_line_and_a_picture_for_each_puzzle(run_akari, tmp_path) -> None:
    done = run_akari(
        "generate", "5x5", "--difficulty", "hard", "--count", "2", "--json", "-o", "./"
    )
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["boards"][0]["difficulty"] for answer in answers] == ["hard", "hard"]
    assert {path.stem for path in tmp_path.glob("*.png")} == {a["source"] for a in answers}


def test_a_grade_out_of_reach_is_wrong_usage(run_akari) -> None:
    done = run_akari("generate", "2x2", "--difficulty", "hard")
    assert (done.returncode, done.stdout) == (2, "")
    assert "too small" in done.stderr
