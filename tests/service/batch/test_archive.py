"""A batch that is kept: added to, run again, and given all that a camera roll holds."""

import errno
import os
import pty
import shutil
import subprocess
from datetime import datetime
from pathlib import Path

import pytest
from PIL import Image

import akari.vision
from akari.service.batch import settings, work
from tests.service.batch.batches import PUZZLE, board_rows, files_in, grids, last_words, write

OUT = Path("out")


def test_add_keeps_the_results_of_inputs_that_it_does_not_name(here):
    write(Path(), {"in/x/a": PUZZLE, "in/gone": PUZZLE, "more/a": "2.\n..\n"})
    here("batch", "in", "-o", OUT)
    shutil.move("in/gone", "elsewhere")

    here("batch", "more", "-o", OUT, "--add")
    here("batch", "in/x/a", "-o", OUT, "--add", "--grid", "1.")

    assert grids(OUT) == {"in/gone": ["1../..#"], "in/x/a": ["1."], "more/a": ["2./.."]}
    assert files_in(OUT) == {"gone-solved.png", "x/a-solved.png", "a-solved.png"}


def test_added_files_of_one_name_get_an_overlay_each(here):
    write(Path(), {"may/1": PUZZLE, "june/1": PUZZLE})
    here("batch", "may", "-o", OUT)
    here("batch", "june", "-o", OUT, "--add")
    assert files_in(OUT) == {"1-solved.png", "1-solved-2.png"}


def test_without_add_or_a_terminal_they_are_dropped_with_a_warning(here):
    write(Path("in"), {"a": PUZZLE, "b": PUZZLE})
    here("batch", "in", "-o", OUT)
    assert "Dropping the results" in here("batch", "in/a", "-o", OUT).stderr
    assert list(grids(OUT)) == ["in/a"]


@pytest.mark.parametrize(("reply", "left"), [(b"\n", ["in/a", "in/b"]), (b"y\n", ["in/a"])])
def test_on_a_terminal_it_asks_before_dropping_them(here, akari_command, reply, left):
    write(Path("in"), {"a": PUZZLE, "b": PUZZLE})
    here("batch", "in", "-o", OUT)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, reply)

    command = [akari_command, "batch", "in/a", "-o", "out"]
    ends = {"stdin": terminal, "stderr": terminal, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **ends) as batch:
        last_words(batch)

    assert b"1 other file, which" in os.read(keyboard, 4096)
    assert list(grids(OUT)) == left
    os.close(keyboard), os.close(terminal)


def test_videos_and_system_files_are_counted_and_fail_nothing(here):
    clutter = ["IMG_1.MOV", "x/clip.mp4", "IMG_1.AAE", "Thumbs.db", "x/desktop.ini"]
    write(Path("in"), {"a": PUZZLE, **dict.fromkeys(clutter, "\0")})

    assert "system files: 5." in here("batch", "in", "-o", OUT).stderr
    assert list(grids(OUT)) == ["in/a"]
    assert "system files: 5." in here("solve", "in").stderr
    here("solve", "in/IMG_1.MOV", status=3)


def test_a_linked_folder_is_named_and_not_entered(here):
    write(Path(), {"in/a": PUZZLE, "far/b": PUZZLE})
    Path("in/link").symlink_to("../far")

    assert "linked folders: in/link." in here("batch", "in", "-o", OUT).stderr
    assert list(grids(OUT)) == ["in/a"]
    here("batch", "in", "in/link", "-o", OUT)
    assert list(grids(OUT)) == ["in/a", "in/link/b"]


def test_an_unreadable_folder_is_an_error_and_keeps_its_results(here, monkeypatch):
    write(Path("in"), {"a": PUZZLE, "locked/deep/b": PUZZLE})
    here("batch", "in", "-o", OUT)
    listed = Path.iterdir

    def refusing(folder):  # permissions would not stop root, who may be running this
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return listed(folder)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "iterdir", refusing)
        for command in (["solve", "in"], ["batch", "in", "-o", OUT]):
            words = here(*command, status=3).stderr
            assert "in/locked: The folder cannot be read: Permission denied" in words
    assert grids(OUT)["in/locked/deep/b"] == ["1../..#"]
    assert "locked/deep/b-solved.png" in files_in(OUT)

    assert "2 inputs" in (words := here("batch", "in", "-o", OUT).stdout)
    assert "2 of them done before" in words


@pytest.mark.parametrize("file", ["models/cells.onnx", "read.py"])
def test_other_code_or_models_have_the_results_redone(here, monkeypatch, tmp_path, file):
    write(Path(), {"in/a": PUZZLE, f"vision/{file}": "old"})
    monkeypatch.setattr(
        akari.vision, "__path__", [str(tmp_path / "vision"), *akari.vision.__path__]
    )
    monkeypatch.setattr(work, "code_version", settings.code_version.__wrapped__)
    here("batch", "in", "-o", OUT)
    assert "done before" in here("batch", "in", "-o", OUT).stdout

    write(Path("vision"), {file: "new"})

    assert "done before" not in here("batch", "in", "-o", OUT).stdout


def test_a_puzzle_has_one_id_at_any_turn_and_a_date_and_a_grade(here):
    write(Path("in"), {"a": "1*.\n..#\n", "turned": ".1\n..\n#.\n", "mirrored": "..1\n#..\n"})
    noon = datetime(2020, 2, 29, 12).astimezone()
    os.utime("in/a", (0, noon.timestamp()))
    here("batch", "in", "-o", OUT)

    first, mirrored, turned = board_rows(OUT)

    assert first["puzzle"] == turned["puzzle"] != mirrored["puzzle"]
    assert list(first.items())[-3::2] == [("taken", noon.isoformat()), ("difficulty", "medium")]


def test_pictures_with_no_puzzle_are_counted_apart_from_failures(here):
    write(Path("in"), {"a": PUZZLE, "empty": ""})
    Image.new("RGB", (200, 150), "white").save("in/cat.png")
    words = here("batch", "in", "-o", OUT, status=3)
    assert "1 failed\n  1 solved\n  1 no puzzle" in words.stdout and "cat" not in words.stderr


def test_each_board_has_a_row_that_names_the_first_of_its_kind(here):
    write(Path("in"), {"a": "2.\n..\n\n1..\n..#\n", "b": "1*.\n..#\n", "c": "no puzzle"})

    done = here("batch", "in", "-o", OUT, "--to", "text", status=3)

    rows = board_rows(OUT)
    assert [(r["source"], r["board"], r["size"], r["same_as"]) for r in rows] == [
        ("in/a", "1", "2x2", ""),
        ("in/a", "2", "3x2", ""),
        ("in/b", "1", "3x2", "in/a"),
    ]
    assert rows[2]["text"].split() == ["1.*", "*.#"]
    assert here("read", rows[2]["link"]).stdout == PUZZLE
    assert "3 boards: 3 solved" in done.stdout
