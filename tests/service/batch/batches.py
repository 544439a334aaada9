"""Folders to run batches on, and runs for tests to hurt."""

import csv
import json
import subprocess
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.service.serving import PATIENCE_SECONDS, wait_until

PUZZLE = "1..\n..#\n"
MANY = [f"{number:03}" for number in range(40)]


def write(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def results(out: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (out / "results.jsonl").read_bytes().splitlines()]


def grids(out: Path) -> dict[str, list[str]]:
    return {
        line["source"]: ["/".join(board.get("grid", "")) for board in line["boards"]]
        for line in results(out)
    }


def board_rows(out: Path) -> list[dict[str, str]]:
    with (out / "boards.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def in_one_thread(*_):
    """In place of `Workers.start`."""
    return ThreadPoolExecutor(1), lambda: 1


def files_in(out: Path) -> set[str]:
    """All but the four files of the contract, and the batch's own folder."""
    names = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    own = (".akari-batch/", "results.", "boards.csv")
    return {name for name in names if not name.startswith(own)} - {"index.html"}


def contents_of(out: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


def lines_in(out: Path) -> int:
    journal = out / "results.jsonl"
    return journal.read_bytes().count(b"\n") if journal.exists() else 0


def assert_each_once(out: Path) -> None:
    assert [line["source"] for line in results(out)] == [f"in/{name}" for name in MANY]
    assert files_in(out) == {f"{name}-solved.png" for name in MANY}
    assert (out / "results.csv").read_bytes().count(b"\n") == len(MANY) + 1


@contextmanager
def under_way(command: str, folder: Path, *options: str) -> Iterator[subprocess.Popen[str]]:
    """A batch of MANY, once its first results are in."""
    write(folder / "in", dict.fromkeys(MANY, PUZZLE))
    arguments = [command, "batch", "in", "-o", "out", *options]
    with subprocess.Popen(
        arguments, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            wait_until(lambda: lines_in(folder / "out") >= 3 or process.poll() is not None)
            assert process.poll() is None, last_words(process)
            yield process
        finally:
            process.kill()


def last_words(process: subprocess.Popen[str]) -> str:
    words = process.communicate(timeout=PATIENCE_SECONDS)[0]
    assert "Traceback" not in words, words
    return words
