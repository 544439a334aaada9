"""The real command, in a process of its own."""

import json
import os
import pty
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from tests.service.puzzles import PIGEONHOLE

Run = Callable[..., subprocess.CompletedProcess[str]]

PUZZLE = "1../..#"


def test_solve_prints_the_status_and_the_solution(run_akari: Run) -> None:
    done = run_akari("solve", "-", stdin="1..\r\n..#\r\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "-: 3x2, one solution\n1.*\n*.#\n"


def test_the_sample_text_has_one_solution(run_akari: Run, samples: Path) -> None:
    assert "one solution" in run_akari("solve", samples / "puzzle.txt").stdout


def test_what_read_pipes_out_is_a_puzzle_file(run_akari: Run) -> None:
    assert run_akari("read", "1*./..#", ".x").stdout == "1*.\n..#\n\n.x\n"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["..#/..#"], 0, "several solutions"),
        (["2../.../..1"], 1, "r1c1, r3c3"),
        (["2../.../..1", "--to", "text"], 1, "no solution"),
        ([PUZZLE, "--size", "big"], 2, "10x14"),
        ([PUZZLE, "-o", "solved.doc"], 2, ".png"),
        ([PUZZLE, PUZZLE, "-o", "solved.png"], 2, "must be a folder"),
        (["missing.png", "0.0"], 3, "no such file"),
        (["."], 3, "no files"),
        ([PIGEONHOLE, "missing.png", "--timeout", "0.2"], 4, "out of time"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_exit_status_is_the_highest(
    run_akari: Run, arguments: list[str], status: int, words: str
) -> None:
    done = run_akari("solve", *arguments)
    assert done.returncode == status
    assert words in done.stdout + done.stderr


def test_json_has_a_line_for_each_input_whatever_happened(run_akari: Run, tmp_path: Path) -> None:
    files = {"empty": b"", "binary": bytes(range(256)), "ragged": b"..\n.", "good": b"1.1"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    lines = map(json.loads, run_akari("solve", "--json", "gone", *files).stdout.splitlines())
    assert [(line["source"], line["error"] and line["error"]["code"]) for line in lines] == [
        ("gone", "not-found"),
        ("empty", "damaged"),
        ("binary", "unsupported"),
        ("ragged", "bad-text"),
        ("good", None),
    ]


def test_overlays_of_a_folder_never_collide(run_akari: Run, tmp_path: Path) -> None:
    for name in ("a/1.txt", "a/1.dat", "b/1.txt", "b/.hidden"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(PUZZLE)
    for _ in range(2):  # the second run must not take the first one's pictures as inputs
        assert run_akari("solve", ".", "-o", "out").returncode == 0
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("out/**/*.*")}
    assert written == {"out/a/1-solved.png", "out/a/1-solved-2.png", "out/b/1-solved.png"}


def test_the_output_is_never_an_input(run_akari: Run, tmp_path: Path) -> None:
    (tmp_path / "in.png").write_text(PUZZLE)
    assert run_akari("solve", "in.png", "-o", "./in.png").returncode == 2
    assert (tmp_path / "in.png").read_text() == PUZZLE


def test_a_photo_comes_back_at_its_size(run_akari: Run, samples: Path, tmp_path: Path) -> None:
    done = run_akari("solve", samples / "photo.jpg", "-o", "solved.png", "--debug", "stages")
    assert done.returncode == 0
    with Image.open(samples / "photo.jpg") as given, Image.open(tmp_path / "solved.png") as solved:
        assert solved.size == given.size
    assert any((tmp_path / "stages").iterdir())


def test_a_file_name_cannot_steer_the_terminal(run_akari: Run, tmp_path: Path) -> None:
    (tmp_path / "é\x1b]0;x\x07").write_text(PUZZLE)
    assert run_akari("solve", ".").stdout.startswith("é\\x1b]0;x\\x07: ")


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_a_numbered_grid(akari_command: str, no_colour: str) -> None:
    screen, terminal = pty.openpty()
    env = os.environ | {"NO_COLOR": no_colour, "TERM": "xterm"}
    subprocess.run([akari_command, "solve", PUZZLE], stdout=terminal, env=env, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how a closed terminal says that there is no more
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b" 1  2  3" in shown
    assert (b"\x1b[" in shown) == (not no_colour)


def test_ctrl_c_stops_a_hard_search(akari_command: str) -> None:
    with subprocess.Popen(
        [akari_command, "solve", "--json", "..#/..#", PIGEONHOLE],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout
        process.stdout.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors.splitlines()[-1]) == (130, "Interrupted.")


def test_a_reading_is_saved_mended_and_drawn(run_akari, samples: Path, tmp_path: Path) -> None:
    photo = samples / "photo.jpg"
    first = run_akari("read", photo, "--json", "--mesh", "--view=board", "-o", "board.png")
    (tmp_path / "kept.json").write_text(first.stdout, encoding="utf-16")  # as PowerShell saves it
    mended = run_akari("read", photo, "--reading=kept.json", "--set=r1c1=4", "--set=r1c2=x")
    assert mended.stdout.startswith("4x")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    assert "one solution" in run_akari("solve", "kept.json").stdout
    several = run_akari("read", photo, samples / "pencil.jpg", "--reading=kept.json")
    assert (several.returncode, several.stdout) == (2, "")
