"""What a release stored opens whole. README.md says how it wrote the files beside this."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import akari

HERE = Path(__file__).parent
READ_KEYS = ("kind", "grid", "puzzle", "progress", "page", "corners", "corrections")
CORRECTED = [".2.1..", "....2#", "..x...", "......", "#2....", "..#.2."]


def as_read(board):
    """What only the picture could tell again."""
    doubts = [
        [each[key] for key in ("cell", "read", "or", "confidence")] for each in board["doubts"]
    ]
    return {key: board.get(key) for key in READ_KEYS} | {"doubts": doubts}


def results_in(folder):
    lines = (folder / "results/results.jsonl").read_text(encoding="utf-8").splitlines()
    return {result["source"]: result for result in map(json.loads, lines)}


def substance(result):
    boards = [(as_read(each), each["status"], each["verdict"]) for each in result["boards"]]
    return result["error"] and result["error"]["code"], boards


def rows_in(folder):
    with (folder / "results/boards.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["source"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize(("name", "flags"), [("batch", []), ("batch-2", ["--check"])])
def test_a_batch_keeps_its_results_when_the_pictures_are_gone(name, flags, run_akari, tmp_path):
    shutil.copytree(HERE / name, tmp_path, dirs_exist_ok=True)
    stored = {source: each for source, each in results_in(tmp_path).items() if each["boards"]}
    shutil.rmtree(tmp_path / "in")
    (tmp_path / "new.txt").write_text("2..\n...\n...\n")

    run_akari("batch", "new.txt", "-o", "results", "--add", "--jobs=1", *flags)
    now = results_in(tmp_path)
    assert set(rows_in(tmp_path)) == {*stored, "new.txt"}
    for source, result in stored.items():
        assert substance(now[source]) == substance(result)
        overlay = Path("results", result["batch"]["overlay"])
        assert (tmp_path / overlay).read_bytes() == (HERE / name / overlay).read_bytes()


def test_a_batch_of_format_1_runs_again(run_akari, tmp_path):
    shutil.copytree(HERE / "batch", tmp_path, dirs_exist_ok=True)
    overlays = set(tmp_path.glob("results/**/*-solved*.png"))
    assert run_akari("batch", "in", "-o", "results", "--jobs=1").returncode == 3

    def solutions(folder):
        return {
            k: [b["solution"] for b in each["boards"]] for k, each in results_in(folder).items()
        }

    assert solutions(tmp_path) == solutions(HERE / "batch")
    assert set(tmp_path.glob("results/**/*-solved*.png")) == overlays


def test_a_stored_correction_holds_in_a_run_with_another_task(run_akari, tmp_path):
    shutil.copytree(HERE / "batch-2", tmp_path, dirs_exist_ok=True)
    assert run_akari("batch", "in", "-o", "results", "--jobs=1").returncode == 3
    now = results_in(tmp_path)
    assert set(now) == set(results_in(HERE / "batch-2"))
    (board,) = now["in/misread.png"]["boards"]
    assert (board["grid"], board["solution"][0]) == (CORRECTED, "*2.1*.")
    assert rows_in(tmp_path)["in/misread.png"]["corrected"] == "yes"


def test_a_stored_correction_is_added_to_with_the_stored_options(run_akari, tmp_path):
    shutil.copytree(HERE / "batch-2", tmp_path, dirs_exist_ok=True)
    assert run_akari("correct", "results", "in/misread.png", "--set", "r1c1=*").returncode == 1
    (board,) = results_in(tmp_path)["in/misread.png"]["boards"]
    assert (board["grid"], board["verdict"]) == (["*2.1..", *CORRECTED[1:]], "incomplete")


@pytest.mark.parametrize("kind", ["akari", "chaos"])
def test_a_reading_keeps_its_board_and_its_doubts(kind, run_akari):
    picture, reading = HERE / f"readings/{kind}.png", HERE / f"readings/{kind}.json"
    (stored,) = json.loads(reading.read_text())["boards"]
    done = run_akari("read", picture, "--reading", reading, "--json", "--mesh", "-o", "read.png")
    assert done.returncode == 0, done.stderr
    (board,) = json.loads(done.stdout)["boards"]
    assert stored["doubts"] and as_read(board) == as_read(stored)
    assert (board["mesh"], board["sure"]) == (stored["mesh"], False)
    assert "doubts" in board["unsure"]


def test_a_doubt_of_a_reading_can_be_settled():
    picture, reading = HERE / "readings/akari.png", HERE / "readings/akari.json"
    (doubt,) = akari.read(picture, reading=reading).boards[0].doubts
    assert isinstance(doubt, akari.Doubt)
    assert (doubt.cell, doubt.read, doubt.other, doubt.confidence) == ("r1c2", "2", "3", 0.48)
    (board,) = akari.solve(picture, reading=reading, set="r1c2=2").boards
    assert (board.doubts, board.sure, board.status) == ([], True, "unique")


def test_a_line_of_a_batch_is_a_reading():
    line = results_in(HERE / "batch")["in/pictures/screen.png"]
    (board,) = akari.solve(HERE / "batch" / line["source"], reading=json.dumps(line)).boards
    assert as_read(board.to_dict()) == as_read(line["boards"][0])
    assert board.solution == line["boards"][0]["solution"]
