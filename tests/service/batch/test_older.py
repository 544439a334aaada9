"""Folders of earlier releases. Format 1 stored neither options nor where the inputs are."""

import json
import shutil
import time
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

import akari
from tests.conftest import ROOT
from tests.service.batch.batches import board_rows, files_in, grids, results, write

OUT = Path("results")
FIRST_KEYS = (
    *("kind", "grid", "page", "corners", "sure", "doubts", "corrections", "status", "solution"),
    *("ambiguous", "conflict", "verdict", "mistakes", "unlit", "steps", "difficulty"),
)


def as_format_1(out):
    lines = []
    for line in results(out):
        batch = {
            key: line["batch"][key] for key in ("fingerprint", "exit", "overlay", "overlay_digest")
        }
        old = {key: line[key] for key in ("source", "error", "warnings")}
        old["boards"] = [{key: board[key] for key in FIRST_KEYS} for board in line["boards"]]
        lines.append(json.dumps(old | {"batch": batch | {"version": 1, "preview": None}}) + "\n")
    (out / "results.jsonl").write_text("".join(lines))
    (out / "boards.csv").unlink()
    shutil.rmtree(out / ".akari-batch")
    (out / ".akari-batch").mkdir()


def test_add_from_another_folder_finds_each_result(here, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/release/batch", tmp_path, dirs_exist_ok=True)
    before, overlays = grids(OUT), files_in(OUT)
    monkeypatch.chdir("in")

    here("batch", ".", "-o", "../results", "--add", status=3)

    now = grids(tmp_path / OUT)
    assert len(results(tmp_path / OUT)) == len(before)
    assert {f"in/{name}": boards for name, boards in now.items()} == before
    assert files_in(tmp_path / OUT) == overlays and not list(tmp_path.glob("*/*-edited*"))


def test_a_correction_of_format_2_outlasts_a_change_of_metadata(here, tmp_path):
    shutil.copytree(ROOT / "tests/release/batch-2", tmp_path, dirs_exist_ok=True)
    here("correct", OUT, "in/misread.png", "--set", "r1c1=x", status=1)
    before, tags = grids(OUT), PngInfo()
    tags.add_text("Title", "Tuesday's")
    Image.open("in/misread.png").save("in/misread.png", pnginfo=tags)

    here("batch", "in/misread.png", "-o", OUT, "--add", status=3)

    assert grids(OUT) == before and len(results(OUT)) == len(before)


def test_add_goes_on_checking(here):
    write(Path(), {"in/a": "no puzzle", "in/b": "1.", "c": ".1"})
    here("batch", "in", "-o", OUT, "--check", status=3)
    as_format_1(OUT)
    here("batch", "c", "-o", OUT, "--add", status=3)
    assert files_in(OUT) == {"b-checked.png", "c-checked.png"}


def test_another_puzzle_under_an_old_name_replaces_nothing(here):
    write(Path("in"), {"a": "1..\n..#\n"})
    here("batch", "in", "-o", OUT)
    as_format_1(OUT)
    write(Path("in"), {"a": "0..\n#..\n"})
    here("batch", "in", "-o", OUT, "--add")
    assert [line["boards"][0]["grid"][0] for line in results(OUT)] == ["1..", "0.."]


def test_another_pupils_sheet_under_an_old_name_replaces_nothing(here):
    write(Path("in"), {"a": "1*....\n..#...\n"})
    here("batch", "in", "-o", OUT, "--check", status=1)
    as_format_1(OUT)
    write(Path("in"), {"a": "1.....\n..#...\n"})
    here("batch", "in", "-o", OUT, "--add", status=1)
    assert [line["boards"][0]["grid"][0] for line in results(OUT)] == ["1*....", "1....."]
    here("batch", "in", "-o", OUT, "--add", "--prune", status=1)
    assert len(results(OUT)) == 1


def test_an_untouched_file_has_one_result_however_it_was_read_then(here):
    write(Path("in"), {"a": "1..\n..#\n"})
    time.sleep(0.05)  # past a tick of the file system's clock
    here("batch", "in", "-o", OUT)
    as_format_1(OUT)
    file = OUT / "results.jsonl"
    file.write_text(file.read_text().replace('"1..", "..#"', '"0..", "#.."'))
    here("batch", "in", "-o", OUT, "--add")
    assert [line["boards"][0]["grid"][0] for line in results(OUT)] == ["1.."]


def test_a_correction_starts_from_the_stored_boards(here):
    book = akari.booklet(akari.generate("7x7", seed=1), answers=True)
    Path("book.pdf").write_bytes(book)
    here("batch", "book.pdf", "-o", OUT, "--page", "1", "--check", status=1)
    write(Path(), {"walls": "1..\n..x\n"})
    here("batch", "walls", "-o", OUT, "--add", "--from", "text-x", status=1)
    as_format_1(OUT)
    (grid,) = grids(OUT)["book.pdf"]

    here("correct", OUT, "book.pdf", "--set", f"r1c{grid.index('.') + 1}=x", status=1)
    here("correct", OUT, "walls", "--set", "r1c2=x", status=1)

    assert grids(OUT) == {"book.pdf": [grid.replace(".", "x", 1)], "walls": ["1x./..#"]}
    assert all(row["verdict"] for row in board_rows(OUT))
    assert files_in(OUT) == {"book.pdf-checked.pdf", "walls-checked.png"}
