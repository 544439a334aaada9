"""`akari correct`: the user's own readings, which outlast every run and every kill."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import akari
from akari.service.batch.boards import as_typed
from akari.service.batch.folder import CORRECTIONS, Folder
from akari.service.batch.journal import Journal
from tests.conftest import ROOT
from tests.service.batch.batches import PUZZLE, board_rows, files_in, grids, results, write

OUT = Path("out")
TWO = "2.\n..\n\n1..\n..#\n"


@pytest.fixture
def archive(here):
    write(Path("in"), {"a": PUZZLE, "two": TWO})
    here("batch", "in", "-o", OUT)


def test_a_correction_changes_its_board_alone_and_adds_to_the_last(here, archive):
    other = results(OUT)[0]
    here("correct", OUT, "in/two", "--board", "2", "--set", "r1c2=x")
    shown = here("correct", OUT, "in/two", "--board", "2", "--set", "r2c1=*").stdout

    assert "board 2" in shown and "board 1" not in shown
    assert grids(OUT)["in/two"] == ["2./..", "1x./*.#"]
    assert results(OUT)[0] == other
    assert [row["corrected"] for row in board_rows(OUT)] == ["no", "yes", "yes"]
    assert files_in(OUT) == {"a-solved.png", "two-solved.png"}
    assert "2 of them done before" in here("batch", "in", "-o", OUT).stdout


def test_it_follows_the_content_through_every_later_run(here, archive):
    here("correct", OUT, "in/a", "--grid", "1*./..#")
    here("batch", "in/two", "-o", OUT)
    assert list(grids(OUT)) == ["in/two"]
    Path("in/a").rename("in/renamed")

    here("batch", "in", "-o", OUT, "--check", status=1)

    assert grids(OUT)["in/renamed"] == ["1*./..#"]
    assert results(OUT)[0]["boards"][0]["verdict"] == "mistakes"


def test_copies_are_corrected_too_and_undo_takes_it_back(here, archive):
    shutil.copy("in/a", "in/copy")
    here("batch", "in", "-o", OUT)
    before = grids(OUT)

    here("correct", OUT, "in/a", "--set", "r1c2=x")
    assert grids(OUT)["in/copy"] == ["1x./..#"]
    here("correct", OUT, "in/copy", "--undo")

    assert grids(OUT) == before
    assert not list((OUT / CORRECTIONS).iterdir())


def test_it_builds_on_a_batchs_own_grid_and_then_overrules_it(here, archive):
    with_grid = ("batch", "in/two", "-o", OUT, "--add", "--board", "2", "--grid", "1x./..#")
    here(*with_grid)

    here("correct", OUT, "in/two", "--board", "2", "--set", "r2c1=*")

    assert grids(OUT)["in/two"] == ["1x./*.#"]
    assert "stored correction" in results(OUT)[1]["warnings"][0]
    here("batch", "in", "-o", OUT)
    assert grids(OUT)["in/two"] == ["2./..", "1x./*.#"]


def test_a_board_that_was_not_found_is_placed_by_its_corners(here):
    Image.new("RGB", (200, 150), "white").save("blank.png")
    here("batch", "blank.png", "-o", OUT, status=3)
    assert "--corners" in here("correct", OUT, "blank.png", "--set", "r1c1=1", status=2).stderr

    corners = "20,20,170,20,170,120,20,120"
    here("correct", OUT, "blank.png", "--corners", corners, "--grid", "1../..#")

    assert results(OUT)[0]["boards"][0]["corners"][2] == [170, 120]
    assert files_in(OUT) == {"blank.png-solved.png"}
    here("batch", "blank.png", "-o", OUT, "--timeout", "9")
    assert grids(OUT) == {"blank.png": ["1../..#"]}


def test_a_chaos_construction_is_corrected_with_its_players_work(here):
    progress = {"digits": [".2..", "....", "....", "...."], "borders": []}
    sheet = {"puzzle": {"size": 4, "givens": {"r1c1": 1}}, "progress": progress}
    write(Path(), {"a.json": json.dumps(sheet)})
    here("batch", "a.json", "-o", OUT, "--check", status=1)
    typed = as_typed(results(OUT)[0]["boards"][0])

    here("correct", OUT, "a.json", "--grid", typed.replace(".2..", ".1.."), status=1)

    (board,) = results(OUT)[0]["boards"]
    assert (board["progress"]["digits"][0], board["verdict"]) == (".1..", "mistakes")


def test_an_edited_result_is_a_correction(here, archive):
    edited = json.loads(here("read", "in/two", "--json").stdout)
    del edited["boards"][0]
    Path("edited.json").write_text(json.dumps(edited))
    here("correct", OUT, "in/two", "--reading", "edited.json")
    assert grids(OUT)["in/two"] == ["1../..#"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("out in/a", 2, "Give --set"),
        ("in in/a --set r1c1=0", 2, "no batch's folder"),
        ("out in --set r1c1=0", 2, "This is a folder"),
        ("out 0. --set r1c1=0", 2, "not among the results"),
        ("out in/two --set r1c1=0", 2, "Say which with --board"),
        ("out in/two --board 3 --set r1c1=0", 3, "no board 3"),
        ("out in/a --set r9c9=0", 2, "no cell r9c9"),
        ("out in/a --size 3x3", 2, "for pictures"),
        ("out in/a --undo", 2, "no correction"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(here, archive, arguments, status, words):
    before = results(OUT)
    assert words in here("correct", *arguments.split(), status=status).stderr
    assert results(OUT) == before and not (OUT / CORRECTIONS).exists()


@pytest.mark.parametrize(("stored", "words"), [('{"version": 2}', "newer"), ("{", "damaged")])
def test_a_correction_that_cannot_be_used_is_an_error_and_stays(here, archive, stored, words):
    here("correct", OUT, "in/a", "--set", "r1c2=x")
    (file,) = (OUT / CORRECTIONS).iterdir()
    assert json.loads(file.read_text())["version"] == 1
    file.write_text(stored)

    assert words in here("batch", "in", "-o", OUT, status=2).stderr
    assert file.read_text() == stored


def test_a_folder_of_the_first_release_can_be_corrected(here, tmp_path):
    shutil.copytree(ROOT / "tests/release/batch", tmp_path, dirs_exist_ok=True)
    out, picture = Path("results"), "in/pictures/screen.png"
    before, overlays = results(out), files_in(out)
    (grid,) = grids(out)[picture]
    row, col = divmod(grid.index("."), grid.index("/") + 1)

    here("correct", out, picture, "--set", f"r{row + 1}c{col + 1}=x")

    assert grids(out)[picture] == [grid.replace(".", "x", 1)]
    for now, then in zip(results(out)[:2], before, strict=False):
        assert now | {"batch": None} == then | {"batch": None}
    assert files_in(out) == overlays
    assert [row["source"] for row in board_rows(out)] == ["in/puzzle.txt", picture]


@pytest.mark.parametrize(
    ("command", "now"),
    [
        ("correct out in/a --set r2c1=*", {"in/a": ["1x./*.#"]}),
        ("batch in/b in/c -o out --add", {"in/b": ["0.."], "in/c": ["1."]}),
    ],
    ids=["correct", "add"],
)
def test_nothing_is_lost_wherever_it_is_killed(here, tmp_path, monkeypatch, command, now):
    write(Path("archive/in"), {"a": PUZZLE, "b": "2.\n..\n"})
    monkeypatch.chdir("archive")
    here("batch", "in", "-o", OUT)
    here("correct", OUT, "in/a", "--set", "r1c2=x")
    before = grids(OUT)
    write(Path("in"), {"b": "0..\n", "c": "1.\n"})

    killing = [sys.executable, "-m", "tests.service.batch.killing", tmp_path / "archive"]
    subprocess.run([*killing, *command.split()], cwd=ROOT, check=True, capture_output=True)

    copies = list(tmp_path.glob("archive-*"))
    assert len(copies) > 10
    for copy in copies:
        monkeypatch.chdir(copy)
        left = {r.source: ["/".join(r.boards[0]["grid"])] for r in Journal(Folder(OUT)).records()}
        assert all(left[name] in (old, now.get(name)) for name, old in before.items()), copy
        here(*command.split())
        assert grids(OUT) == before | now, copy
        assert files_in(OUT) == {f"{name[3:]}-solved.png" for name in before | now}, copy
        assert len(board_rows(OUT)) == len(before | now)


def test_another_files_reading_is_refused(here, archive):
    Path("other.json").write_text(json.dumps({"source": "b.png", "boards": [{"grid": ["..."]}]}))
    before = results(OUT)
    assert "b.png" in here("correct", OUT, "in/a", "--reading", "other.json", status=2).output
    assert results(OUT) == before


def test_a_batch_of_one_board_of_one_page_is_corrected_there_again_and_again(here):
    Path("book.pdf").write_bytes(akari.booklet(akari.generate("7x7", seed=1, count=4), per_page=2))
    here("batch", "book.pdf", "-o", OUT, "--page", "2", "--board", "1")
    rows = grids(OUT)["book.pdf"][0].split("/")
    one, other, *_ = (f"r1c{n}" for n, symbol in enumerate(rows[0], 1) if symbol == ".")

    here("correct", OUT, "book.pdf", "--set", f"{one}=x")
    here("correct", OUT, "book.pdf", "--board", "1", "--set", f"{other}=x")
    here("correct", OUT, "book.pdf", "--size", "7x7")

    assert grids(OUT)["book.pdf"] == ["/".join([rows[0].replace(".", "x", 2), *rows[1:]])]
    assert [(row["page"], row["board"]) for row in board_rows(OUT)] == [("2", "1")]
