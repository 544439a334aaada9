"""`akari correct`: the user's own readings, which outlast every run and every kill."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import akari
from akari.options import Options
from akari.service.batch.archive import Archive
from akari.service.batch.folder import CORRECTIONS, Folder
from akari.service.batch.gallery import as_typed
from tests.conftest import ROOT
from tests.service.batch.batches import PUZZLE, board_rows, files_in, grids, results, write

OUT = Path("out")
BROKEN = "..4....\n.....#.\n2..#...\n..#.0..\n...#..1\n.#.....\n....#..\n"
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
    assert [row["corrected"] for row in board_rows(OUT)] == ["no", "no", "yes"]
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
    assert "its corners" in here("correct", OUT, "blank.png", "--set", "r1c1=1", status=2).stderr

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
        ("out in/a", 2, "Give --accept"),
        ("in in/a --set r1c1=0", 2, "no batch's folder"),
        ("out in --set r1c1=0", 2, "This is a folder"),
        ("out 0. --set r1c1=0", 2, "not among the results"),
        ("out in/two --set r1c1=0", 2, "Say which"),
        ("out in/two --board 3 --set r1c1=0", 3, "no board 3"),
        ("out in/a --set r9c9=0", 2, "no cell r9c9"),
        ("out in/a --size 3x3", 2, "for pictures"),
        ("out in/a --undo", 2, "no correction"),
        ("out in/two --undo --board 2", 2, "of every board"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(here, archive, arguments, status, words):
    before = results(OUT)
    assert words in here("correct", *arguments.split(), status=status).stderr
    assert results(OUT) == before and not (OUT / CORRECTIONS).exists()


def test_an_unsure_board_is_accepted_and_stays_so(here):
    Path("broken.png").write_bytes(akari.read(BROKEN).render())
    here("batch", "broken.png", "-o", OUT, status=1)
    assert board_rows(OUT)[0]["outcome"] == "unsure"

    here("correct", OUT, "broken.png", "--accept", status=1)
    here("batch", "broken.png", "-o", OUT, "--timeout", "9", status=1)

    assert [board_rows(OUT)[0][name] for name in ("outcome", "corrected")] == ["none", "yes"]


def test_a_result_whose_file_is_gone_is_corrected_and_keeps_its_pictures(here):
    Path("a.png").write_bytes(picture := akari.read(BROKEN).render())
    here("batch", "a.png", "-o", OUT, "--check", status=1)
    (before,), overlay = Archive(OUT).records(), (OUT / "a.png-checked.png").read_bytes()
    Path("a.png").unlink()

    here("correct", OUT, "./a.png", "--set", "r1c3=1,r1c1=x", status=1)
    here("correct", OUT, "a.png", "--accept", status=1)

    (row,), (after,) = board_rows(OUT), Archive(OUT).records()
    assert (row["sure"], row["corrected"]) == ("yes", "yes") and "before" in row["warnings"]
    assert grids(OUT)["a.png"][0].startswith("x.1") and after.previews == before.previews
    assert (OUT / after.overlay).read_bytes() == overlay
    assert "is gone" in here("correct", OUT, "a.png", "--size", "6x6", status=3).stderr

    Path("back.png").write_bytes(picture)
    here("batch", "back.png", "-o", OUT, "--add", status=1)
    assert grids(OUT)["back.png"][0].startswith("x.1")
    assert (OUT / "back.png-checked.png").read_bytes() != overlay


def test_without_the_file_its_name_means_the_latest_and_a_change_can_be_undone(here):
    for text in ("1.", ".1"):
        write(Path(), {"a": text})
        here("batch", "a", "-o", OUT)
    Path("a").unlink()
    opened = Archive(OUT)

    def rows():
        opened.publish()
        return [(r.result["boards"][0]["grid"], r.boards[0].corrected) for r in opened.records()]

    opened.correct(opened.find("a"), Options.of({"set": "r1c1=x"}))
    assert rows() == [(["x1"], True), (["1."], False)]
    opened.undo()
    assert rows() == [([".1"], False), (["1."], False)]


def test_an_open_archive_answers_at_once_undoes_and_gives_way_to_a_batch(here, archive):
    opened = Archive(OUT)
    id = opened.records()[0].id
    opened.correct(id, Options.of({"set": "r1c2=x"}))
    assert opened.correct(id, Options.of({"set": "r2c1=*"})).boards[0].grid == ["1x.", "*.#"]
    assert opened.undo() == id and opened.result(id).boards[0].grid == ["1x.", "..#"]
    with Folder(OUT).locked(), pytest.raises(akari.UsageError, match="in use by another batch"):
        opened.undo()

    here("batch", "1.", "-o", OUT, "--add")
    Archive(OUT).publish()

    assert grids(OUT)["in/a"] == ["1x./..#"] and len(opened.records()) == 3
    assert (opened.undo(), opened.undo()) == (id, None)
    assert opened.result(id).boards[0].grid == ["1..", "..#"]
    opened.publish()
    assert grids(OUT)["in/a"] == ["1../..#"]


@pytest.mark.parametrize(
    ("command", "now"),
    [
        ("correct out in/a --set r2c1=*", {"in/a": ["1x./*.#"]}),
        ("batch in -o out --add --to text", {"in/c": ["1."]}),
    ],
    ids=["correct", "add"],
)
def test_nothing_is_lost_wherever_it_is_killed(here, tmp_path, monkeypatch, command, now):
    write(Path("archive/in"), {"a": PUZZLE, "b": "2.\n..\n"})
    monkeypatch.chdir("archive")
    here("batch", "in", "-o", OUT)
    here("correct", OUT, "in/a", "--set", "r1c2=x")
    before = grids(OUT)
    write(Path("in"), {"c": "1.\n"})

    killing = [sys.executable, "-m", "tests.service.batch.killing", tmp_path / "archive"]
    subprocess.run([*killing, *command.split()], cwd=ROOT, check=True, capture_output=True)

    copies = list(tmp_path.glob("archive-*"))
    assert len(copies) > 10
    for copy in copies:
        monkeypatch.chdir(copy)
        left = {r.source: ["/".join(r.result["boards"][0]["grid"])] for r in Archive(OUT).records()}
        assert all(left[name] in (old, now.get(name)) for name, old in before.items()), copy
        here(*command.split())
        assert grids(OUT) == before | now, copy
        assert files_in(OUT) == {f"{name[3:]}-solved.png" for name in before | now}, copy
        assert len(board_rows(OUT)) == len(before | now)


def test_another_files_reading_is_refused(here):
    Path("other.json").write_text(json.dumps({"source": "b.png", "boards": [{"grid": ["..."]}]}))
    write(Path(), {"a.txt": PUZZLE})
    here("batch", "a.txt", "-o", OUT)
    before = results(OUT)
    assert "b.png" in here("correct", OUT, "a.txt", "--reading", "other.json", status=2).output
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


def test_crosses_that_were_taken_for_bulbs_are_not_stored_as_bulbs(here):
    write(Path(), {"pile": "1x\n\nx1\n"})
    here("batch", "pile", "-o", OUT, "--check", "--crosses", "bulbs")
    here("correct", OUT, "pile", "--board", "1", "--set", "r1c2=*")
    assert [row["verdict"] for row in board_rows(OUT)] == ["solved", "solved"]

    here("batch", "pile", "-o", OUT, "--check", status=1)

    assert grids(OUT) == {"pile": ["1*", "x1"]}
