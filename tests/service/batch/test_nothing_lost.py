"""A result belongs to its input's content, and only the user removes what cannot be made again."""

import base64
import io
import json
import os
from pathlib import Path

import pytest
from PIL import ExifTags, Image

import akari
from akari.service.batch import work
from akari.service.batch.folder import CORRECTIONS
from tests.service.batch.batches import (
    PUZZLE,
    board_rows,
    contents_of,
    files_in,
    grids,
    results,
    write,
)
from training.plain import plain_sheet

OUT = Path("out")
ONE = ["..1....", ".....#.", "2..#...", "..#.0..", "...#..1", ".#.....", "....#.."]
OTHER = ONE[::-1]


def photo(rows, **metadata):
    file, exif = io.BytesIO(), Image.Exif()
    for name, value in metadata.items():
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base[name]] = value
    plain_sheet(rows, 30).image.convert("RGB").save(file, "JPEG", quality=90, exif=exif)
    return file.getvalue()


def rows_read(out=OUT):
    return [line["boards"][0]["grid"] for line in results(out)]


def test_add_goes_on_with_the_folders_task_and_options(here):
    write(Path(), {"in/a": "1*.\n..#\n", "key": f"1.\n\n{PUZZLE}"})
    here("batch", "in", "-o", OUT, "--check", "--key", "key", status=1)
    Path("key").unlink()
    write(Path(), {"in/b": "1.*\n*.#\n"})

    assert "1 of them done before" in here("batch", "in", "-o", OUT, "--add", status=1).stdout

    rows = [(row["outcome"], row["key"]) for row in board_rows(OUT)]
    assert rows == [("mistakes", "2"), ("solved", "2")]
    assert files_in(OUT) == {"a-checked.png", "b-checked.png"}
    here("batch", "in/b", "-o", OUT, "--add", "--key", "1../..#", status=1)
    assert [row["key"] for row in board_rows(OUT)] == ["2", "1"]


def test_add_keeps_each_results_own_options_and_lends_no_grid(here):
    Path("book.pdf").write_bytes(akari.booklet(akari.generate("5x5", seed=1, count=2), per_page=1))
    write(Path(), {"a": PUZZLE, "b": PUZZLE})
    here("batch", "a", "-o", OUT, "--grid", "1.")
    here("batch", "book.pdf", "-o", OUT, "--add", "--page", "2")

    here("batch", "a", "book.pdf", "b", "-o", OUT, "--add", "--to", "text")

    rows = [(row["source"], row["page"], row["size"]) for row in board_rows(OUT)]
    assert rows == [("a", "", "2x1"), ("book.pdf", "2", "5x5"), ("b", "", "3x2")]


def test_the_result_of_a_deleted_file_stays_until_it_is_pruned(here):
    write(Path("in"), {"a": PUZZLE, "gone": "4.\n"})
    here("batch", "in", "-o", OUT, status=1)
    Path("in/gone").unlink()

    assert "--prune" in here("batch", "in", "-o", OUT).stdout
    assert list(grids(OUT)) == ["in/a", "in/gone"] and "gone-solved.png" in files_in(OUT)
    here("batch", "in", "-o", OUT, "--prune")
    assert list(grids(OUT)) == ["in/a"] and files_in(OUT) == {"a-solved.png"}


def test_a_renamed_file_has_one_result_under_its_new_name(here):
    write(Path("in"), {"a": PUZZLE, "b": "1."})
    here("batch", "in", "-o", OUT)
    Path("in/a").rename("in/z")
    here("batch", "in", "-o", OUT, "--add")
    assert list(grids(OUT)) == ["in/z", "in/b"]
    assert files_in(OUT) == {"z-solved.png", "b-solved.png"}

    Path("in").rename("moved")
    assert "2 of them done before" in here("batch", "moved", "-o", OUT).stdout
    assert list(grids(OUT)) == ["moved/b", "moved/z"]


def test_another_picture_of_the_same_name_is_another_result(here):
    Path("IMG_1.jpg").write_bytes(photo(ONE))
    here("batch", "IMG_1.jpg", "-o", OUT, status=None)
    first = (OUT / "IMG_1.jpg-solved.jpg").read_bytes()
    Path("IMG_1.jpg").write_bytes(photo(OTHER))

    here("batch", "IMG_1.jpg", "-o", OUT, "--add", status=None)

    assert rows_read() == [ONE, OTHER]
    assert ["earlier file" in row["warnings"] for row in board_rows(OUT)] == [True, False]
    overlays = [(OUT / line["batch"]["overlay"]) for line in results(OUT)]
    assert overlays[0].read_bytes() == first and overlays[1].name == "IMG_1.jpg-solved.jpg"


def test_pictures_that_have_no_names_are_told_apart(here):
    one, other = (
        f"data:image/jpeg;base64,{base64.b64encode(photo(r)).decode()}" for r in (ONE, OTHER)
    )
    for rows in (ONE, OTHER, ONE):
        here("batch", "-", "-o", OUT, "--add", input=photo(rows), status=None)
    here("batch", one, other, "-o", "uris", status=None)
    assert rows_read() == rows_read(Path("uris")) == [ONE, OTHER]


def test_what_a_batch_wrote_is_no_input_of_another(here):
    write(Path("in"), {"a": PUZZLE})
    here("batch", "in", "-o", "in/first")
    write(Path("in"), {"first/mine": PUZZLE})
    here("batch", "in", "--check", "-o", OUT, status=1)
    assert list(grids(OUT)) == ["in/a", "in/first/mine"]


def test_an_edited_table_survives_under_another_name(here):
    write(Path("in"), {"a": PUZZLE})
    here("batch", "in", "-o", OUT)
    for remark in (b"good", b"better"):
        with (OUT / "boards.csv").open("ab") as table:
            table.write(remark)
        assert "kept as" in here("batch", "in", "-o", OUT).stderr
    here("batch", "in", "-o", OUT)

    edited = {path.name: path.read_bytes()[-4:] for path in OUT.glob("*-edited*")}
    assert edited == {"boards-edited.csv": b"good", "boards-edited-2.csv": b"tter"}
    assert len(board_rows(OUT)) == 1


def pretty(text):
    return "\n".join(json.dumps(json.loads(line), indent=2) for line in text.splitlines())


@pytest.mark.parametrize(
    "saved", [str.rstrip, pretty, lambda t: "\ufeff" + t.replace("\n", "\r\n")]
)
def test_results_that_an_editor_has_saved_are_all_kept(here, saved):
    write(Path(), {"in/a": PUZZLE, "in/b": "1.", "c": ".1"})
    here("batch", "in", "-o", OUT)
    file = OUT / "results.jsonl"
    file.write_bytes(saved(file.read_text()).encode())
    here("batch", "c", "-o", OUT, "--add")
    assert list(grids(OUT)) == ["in/a", "in/b", "c"]


@pytest.mark.parametrize(
    "damaged",
    [
        lambda text: text.replace("}", "", 1),
        lambda text: pretty(text)[:-9],
        lambda text: text.replace('"number": 1', '"number": "n/a"'),
        lambda text: text.replace('"in/b",', '"in/b"').rstrip(),
        lambda text: json.dumps(list(map(json.loads, text.splitlines()))),
        lambda text: text.replace('"a-solved.png"', '"../a-solved.png"'),
        lambda text: text.replace('"verdict"', '"mark"'),
    ],
)
def test_results_that_are_damaged_are_refused_and_nothing_is_touched(here, damaged):
    write(Path(), {"in/a": PUZZLE, "in/b": "1.", "c": ".1"})
    here("batch", "in", "-o", OUT)
    file = OUT / "results.jsonl"
    file.write_text(damaged(file.read_text()))
    before = contents_of(OUT)
    assert "damaged at line" in here("batch", "c", "-o", OUT, "--add", status=2).stderr
    assert contents_of(OUT) == before


@pytest.mark.parametrize("meanwhile", ["nothing", "dropped"])
def test_a_correction_outlasts_a_change_of_metadata(here, meanwhile):
    Path("a.jpg").write_bytes(photo(ONE, DateTimeOriginal="2019:05:04 09:30:00"))
    here("batch", "a.jpg", "-o", OUT, status=None)
    here("correct", OUT, "a.jpg", "--set", "r1c1=x", status=None)
    if meanwhile == "dropped":
        here("batch", "1.", "-o", OUT, "--prune")
    tagged = photo(ONE, DateTimeOriginal="2019:05:04 09:30:00", OffsetTimeOriginal="+02:00")
    Path("a.jpg").write_bytes(tagged)

    here("batch", "a.jpg", "-o", OUT, "--prune", status=None)

    assert rows_read() == [["x.1....", *ONE[1:]]]
    assert board_rows(OUT)[0]["taken"] == "2019-05-04T09:30:00+02:00"
    here("correct", OUT, "a.jpg", "--undo", status=None)
    assert rows_read() == [ONE]


def test_a_correction_outlasts_a_new_title_on_a_pdf_but_not_new_pages(here):
    first, second = (plain_sheet(rows, 30).image.convert("RGB") for rows in (ONE, OTHER))

    def run_on(*pages, title):
        first.save("pile.pdf", save_all=True, append_images=pages, title=title, quality=90)
        here("batch", "pile.pdf", "-o", OUT, "--prune", status=None)
        return [row["corrected"] for row in board_rows(OUT)]

    run_on(second, title="Scan")
    here("correct", OUT, "pile.pdf", "--board", "2", "--set", "r1c1=x", status=None)
    assert run_on(second, title="Class 4b") == ["no", "yes"]
    assert run_on(second, first, title="Class 4b") == ["no", "no", "no"]


@pytest.mark.parametrize(
    ("damaged", "words"),
    [
        (lambda text: text.replace('"warnings": []', '"warnings": null'), "damaged"),
        (lambda text: text.replace('"grid": [', '"grid": [7, '), "damaged"),
        (lambda text: text[:9], "damaged"),
        (lambda text: '{"version": 2}', "newer"),
    ],
)
def test_a_correction_that_cannot_be_used_is_one_error_and_stays(here, damaged, words):
    write(Path("in"), {"a": PUZZLE})
    here("batch", "in", "-o", OUT)
    here("correct", OUT, "in/a", "--set", "r1c2=x")
    (file,) = (OUT / CORRECTIONS).iterdir()
    file.write_text(stored := damaged(file.read_text()))
    write(Path("in"), {"b": "1."})

    (error,) = here("batch", "in", "-o", OUT, status=2).stderr.splitlines()

    assert words in error and file.read_text() == stored
    assert grids(OUT) == {"in/a": ["1x./..#"], "in/b": ["1."]}


@pytest.mark.parametrize(
    ("name", "spelled"), [("a\x1b[2J\n", r"a\x1b[2J\n"), (os.fsdecode(b"a\xff"), r"a\udcff")]
)
def test_a_name_that_cannot_be_typed_is_spelled_out_and_can_be_corrected(here, name, spelled):
    write(Path("in"), {name: PUZZLE})
    here("batch", "in", "-o", OUT)
    assert board_rows(OUT)[0]["source"] == f"in/{spelled}"
    assert f"{spelled}-solved.png" in (OUT / "results.csv").read_text(encoding="utf-8")
    here("correct", OUT, f"in/{spelled}", "--set", "r1c2=x")
    assert grids(OUT) == {f"in/{name}": ["1x./..#"]}


@pytest.mark.parametrize("name", ["in/a", "in/renamed"])
def test_a_crash_does_not_replace_a_result(here, monkeypatch, name):
    write(Path("in"), {"a": PUZZLE})
    here("batch", "in", "-o", OUT)
    Path("in/a").rename(name)

    def crashing(*_):
        raise akari.CrashedError("Out of memory.")

    with monkeypatch.context() as patch:
        patch.setattr(work, "run", crashing)
        words = here("batch", "in", "-o", OUT, "--to", "text", status=3).stderr
    assert "Out of memory. Its earlier result is kept." in words
    assert grids(OUT) == {"in/a": ["1../..#"]}


def test_a_broken_link_is_a_failed_row(here):
    write(Path("in"), {"a": PUZZLE})
    Path("in/b").symlink_to("nowhere")
    for _ in range(2):
        here("batch", "in", "-o", OUT, status=3)
        assert [line["error"] and line["error"]["code"] for line in results(OUT)] == [
            None,
            "not-found",
        ]


def test_a_table_that_is_held_open_is_named_and_the_run_resumes(here, monkeypatch):
    write(Path("in"), {"a": PUZZLE, "b": "1."})
    replace = Path.replace

    def as_on_windows(draft, target):
        if Path(target).name == "boards.csv":
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        words = here("batch", "in", "-o", OUT, status=2).stderr
    assert "out/boards.csv. If that is open in a spreadsheet" in words
    assert "2 of them done before" in here("batch", "in", "-o", OUT).stdout
    assert len(board_rows(OUT)) == 2 and not list(OUT.glob("*-edited*"))


def test_what_an_add_gave_to_most_of_the_folder_goes_for_new_inputs_too(here):
    write(Path(), {"in/a": "1*.\n..#\n", "key": PUZZLE})
    here("batch", "in", "-o", OUT)
    here("batch", "in", "-o", OUT, "--add", "--check", "--key", "key", status=1)
    write(Path(), {"in/late": "1*.\n..#\n"})

    here("batch", "in", "-o", OUT, "--add", status=1)

    assert [(row["outcome"], row["key"]) for row in board_rows(OUT)] == [("mistakes", "1")] * 2


def test_what_was_said_of_one_board_is_not_carried_to_another(here):
    write(Path(), {"two": f"{PUZZLE}\n2.\n..\n"})
    here("batch", "two", "-o", OUT, "--board", "1", "--set", "r1c1=0", "--accept", status=None)
    here("batch", "two", "-o", OUT, "--add", "--board", "2", status=None)
    (board,) = results(OUT)[0]["boards"]
    assert (board["grid"], board["accepted"]) == (["2.", ".."], False)


def test_a_pile_that_is_renamed_and_tagged_has_one_result_with_its_correction(here):
    first, second = (plain_sheet(rows, 30).image.convert("RGB") for rows in (ONE, OTHER))
    first.save("scan.pdf", save_all=True, append_images=[second], quality=90)
    here("batch", "scan.pdf", "-o", OUT, status=None)
    here("correct", OUT, "scan.pdf", "--board", "2", "--set", "r1c1=x", status=None)
    Path("scan.pdf").unlink()
    first.save("4b.pdf", save_all=True, append_images=[second], quality=90, title="Class 4b")

    here("batch", "4b.pdf", "-o", OUT, status=None)

    rows = [(row["source"], row["corrected"]) for row in board_rows(OUT)]
    assert rows == [("4b.pdf", "no"), ("4b.pdf", "yes")]


def test_one_pictures_corners_are_not_lent_to_another(here):
    wider = [f"{row}.#." for row in ONE]
    Path("a.jpg").write_bytes(photo(ONE))
    Path("b.jpg").write_bytes(photo(wider))
    corners = ",".join(str(n) for point in akari.read("a.jpg").boards[0].corners for n in point)
    here("batch", "a.jpg", "-o", OUT, "--corners", corners, status=None)
    here("batch", "b.jpg", "-o", OUT, "--add", status=None)
    assert rows_read() == [ONE, wider]


def test_a_tagged_picture_keeps_its_own_options(here):
    Path("a.jpg").write_bytes(photo(ONE))
    here("batch", "1.", "-o", OUT)
    here("batch", "a.jpg", "-o", OUT, "--add", "--set", "r1c1=x", status=None)
    Path("a.jpg").write_bytes(photo(ONE, DateTimeOriginal="2019:05:04 09:30:00"))
    here("batch", "a.jpg", "-o", OUT, "--add", status=None)
    assert rows_read() == [["1."], ["x.1....", *ONE[1:]]]


def test_one_inputs_own_reading_does_not_stop_the_others(here):
    write(Path(), {"in/a": PUZZLE, "in/b": "1.", "a.json": '{"boards": [{"grid": [".1"]}]}'})
    here("batch", "in/a", "-o", OUT, "--reading", "a.json")
    here("batch", "in", "-o", OUT, "--add")
    assert rows_read() == [[".1"], ["1."]]
