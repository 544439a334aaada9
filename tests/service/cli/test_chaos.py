"""Chaos Construction through every door but the page."""

import csv
import json
import pickle
from pathlib import Path

import pytest

import akari
from akari import Result
from akari.service.http.schema import model_of
from tests.service.serving import serving

PUZZLE = {
    "size": 3,
    "lights": [3],
    "givens": {"r1c1": 3, "r1c2": 1, "r2c1": 1},
    "arrows": {"r1c1": ["E"]},
}
SOLUTION = {"digits": ["312", "123", "231"], "regions": ["AAA", "BBB", "CCC"]}


def played(solution: object) -> str:
    return json.dumps({"puzzle": PUZZLE, "solution": solution})


def begun(**progress: object) -> str:
    return json.dumps({"puzzle": PUZZLE, "progress": progress})


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", json.dumps(PUZZLE)], 0, "Solution code: 2-3-1"),
        (["solve", played("ignored")], 0, "2 | 1   2   3 |"),
        (["solve", json.dumps(PUZZLE), "--lights", "2,3"], 1, "no solution"),
        (["solve", '{"size": 4}'], 0, "several solutions"),
        (["solve", "{}"], 3, "size"),
        (["solve", '{"size": 9}', "--timeout", "0.05"], 4, "out of time"),
        (["solve", json.dumps(PUZZLE), "--kind", "akari"], 3, "error"),
        (["solve", "1../..#", "--kind", "chaos"], 3, "JSON or a Penpa+ link"),
        (["solve", json.dumps(PUZZLE), "--lights", "7-9"], 2, "such as 7,8,9"),
        (["solve", json.dumps(PUZZLE), "--lights", "7,8"], 2, "from 1 to 3"),
        (["solve", '{"size": 10}', "--lights", "7,8"], 3, '"size" must be'),
        (["read", json.dumps(PUZZLE), "--to", "pzpr-url"], 0, "written as JSON"),
        (["check", played(SOLUTION)], 0, "Solved"),
        (["check", played({**SOLUTION, "regions": ["AAA", "BBB", "CCB"]})], 1, "Region C must"),
        (["check", played({**SOLUTION, "digits": ["312"]})], 3, '"digits" must have 3 rows'),
        (["check", json.dumps(PUZZLE)], 1, "not finished"),
        (["check", begun(digits=["...", "...", "3.."])], 1, "Column 1 has more than one 3"),
        (["check", begun(borders=[["r3c1", "r3c2"]])], 1, "between r3c1 and r3c2 is wrong"),
        (["check", json.dumps(PUZZLE), "--set", "r3c1=border-right"], 1, "|[.]x[.]"),
        (["check", json.dumps(PUZZLE), "--set", "r3c1=wall"], 2, "Say a digit"),
        (["check", begun(digits=["..."])], 3, '"digits" must have 3 rows'),
        (["hint", json.dumps(PUZZLE)], 0, "Hint: Row 1 lacks only a 2. So r1c3 is 2."),
        (["hint", begun(digits=["...", "...", "3.."])], 1, "more than one 3"),
        (["hint", '{"size": 3, "lights": [3]}'], 1, "no forced step"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_answer_has_its_words_and_exit_status(run_akari, arguments, status, words) -> None:
    done = run_akari(*arguments)
    assert done.returncode == status
    assert words in done.stdout + done.stderr


def test_what_is_printed_as_text_can_be_read_and_checked(run_akari) -> None:
    puzzle = run_akari("read", json.dumps(PUZZLE)).stdout
    solved = run_akari("solve", "-", "--to", "text", stdin=puzzle).stdout
    assert run_akari("check", "-", stdin=solved).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_editors_save_it_reads_the_same(encoding: str) -> None:
    typed = json.dumps(PUZZLE, indent=2).replace("\n", "\r\n").replace('"', "\u201d")
    for text in typed, f"My puzzle\n```json\n{typed}\n```\n":
        assert akari.solve(text.encode(encoding)).boards[0].solution == SOLUTION


def test_a_corrected_puzzle_replaces_the_reading_and_takes_the_lights() -> None:
    (board,) = akari.solve('{"size": 3}', grid={**PUZZLE, "lights": [1]}, lights=[3]).boards
    assert (board.kind, board.solution) == ("chaos", SOLUTION)


def test_a_check_spoils_nothing_and_pickles_with_its_drawing() -> None:
    result = pickle.loads(pickle.dumps(akari.check(json.dumps(PUZZLE))))
    assert (result.boards[0].solution, result.boards[0].code) == (None, None)
    assert result.render() == akari.read(json.dumps(PUZZLE)).render()


def test_all_the_steps_make_a_solved_grid() -> None:
    steps = akari.hint(json.dumps(PUZZLE), all=True).to_dict()["boards"][0]["steps"]
    written = {cell: digit for step in steps for cell, digit in step["digits"].items()}
    digits = ["".join(str(written.get(f"r{r}c{c}", ".")) for c in "123") for r in "123"]
    borders = [pair for step in steps for pair in step["borders"]]
    assert akari.check(begun(digits=digits, borders=borders)).boards[0].verdict == "solved"


@pytest.mark.parametrize("format", ["text", "penpa-url"])
def test_the_work_goes_out_and_comes_back(format: str) -> None:
    work = {"digits": ["..2", "...", "..."], "borders": [["r1c1", "r2c1"]]}
    (board,) = akari.read(akari.read(begun(**work), to=format).boards[0].text).boards
    assert (board.puzzle["arrows"], board.progress) == (PUZZLE["arrows"], work)
    solved = akari.solve(begun(**work), to=format).boards[0].text
    assert akari.check(solved).boards[0].verdict == "solved"


def test_a_batch_of_both_kinds_lists_sizes_and_codes(run_akari, tmp_path: Path) -> None:
    assert run_akari("batch", json.dumps(PUZZLE), "1../..#", "-o", "out").returncode == 0
    with (tmp_path / "out/results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    facts = [(row["kind"], row["size"], row["code"]) for row in rows]
    assert facts == [("chaos", "3x3", "2-3-1"), ("akari", "3x2", "")]
    assert all((tmp_path / "out" / row["overlay"]).is_file() for row in rows)
    assert "Code: 2-3-1." in (tmp_path / "out/index.html").read_text()


def test_http_answers_fit_the_schema(akari_command: str, tmp_path: Path) -> None:
    wrong = played({**SOLUTION, "digits": ["311", "123", "231"]})
    with serving(akari_command, tmp_path) as server:
        solved = server.client.post("/v1/solve", content=wrong).json()
        checked = server.client.post("/v1/check?kind=chaos&lights=1", content=wrong).json()
        hinted = server.client.post("/v1/hint", content=begun(joins=[["r1c1", "r1c2"]])).json()
    (board,) = model_of(Result).model_validate(hinted).boards
    assert (board.steps[0].digits, board.progress.joins) == ({"r1c3": 2}, [["r1c1", "r1c2"]])
    assert model_of(Result).model_validate(solved).boards[0].code == "2-3-1"
    (board,) = model_of(Result).model_validate(checked).boards
    assert (board.puzzle.lights, board.mistakes[0].kind) == ([1], "repeat")


def test_a_full_grid_outlasts_being_read_or_checked():
    for task in (akari.read, akari.check):
        handed_back = json.dumps(task(played(SOLUTION)).to_dict())
        assert akari.check(handed_back).boards[0].verdict == "solved"


def test_a_mistyped_progress_is_not_taken_for_a_blank_grid():
    with pytest.raises(akari.BadTextError, match='not "progres"'):
        akari.check(json.dumps({"puzzle": PUZZLE, "progres": {"digits": ["333", "...", "..."]}}))
