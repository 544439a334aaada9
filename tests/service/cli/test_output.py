"""What reaches stdout and the terminal, and what happens when it cannot."""

import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

import akari


@pytest.mark.parametrize("arguments", [["solve", "1../..#"], ["--help"], ["generate", "5x5"]])
def test_a_full_stdout_is_status_2(akari_command, arguments):
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [akari_command, *arguments], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2
    assert done.stderr.endswith("error: Cannot write the output: No space left on device.\n")


def test_a_closed_pipe_is_status_2_in_silence(akari_command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [akari_command, "solve", "2../.../..."], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_an_unsolvable_board_keeps_its_place(run_akari):
    done = run_akari("solve", "--to", "text", "4./..", "data:,2./..")
    assert (done.stdout, done.returncode) == ("4.\n..\n\n2*\n*.\n", 1)
    assert "no solution" in done.stderr


def test_a_long_pdf_shows_progress_on_a_terminal_alone(akari_command, run_akari, samples, tmp_path):
    grids = "\n\n".join([(samples / "screenshot.txt").read_text()] * 3)
    book = akari.read(grids).save(tmp_path / "book.pdf")
    terminal, its_end = pty.openpty()
    done = subprocess.run([akari_command, "solve", book], stdout=subprocess.PIPE, stderr=its_end)
    os.close(its_end)
    shown = b""
    with suppress(OSError):
        while more := os.read(terminal, 4096):
            shown += more
    os.close(terminal)
    assert b"book.pdf: page 2 of 3\r" in shown
    assert shown.endswith(b" \r")
    plain = run_akari("solve", book)
    assert (plain.stdout, plain.stderr) == (done.stdout.decode(), "")


def test_the_key_is_never_written_over(akari_command, tmp_path):
    key = akari.read("1../..#").save(tmp_path / "key.png")
    before = key.read_bytes()
    command = [akari_command, "check", "1../..#", "--key", key, "-o", key]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "is an input" in done.stderr) == (2, True)
    assert key.read_bytes() == before
