"""`akari batch` on real folders: what it writes, and what it leaves alone."""

import csv
import json
import os
import shutil

from hypothesis import given
from hypothesis import strategies as st

from akari import NoBoardError, Result
from akari.service.batch.record import Record
from akari.service.batch.table import Tables, spelled_out
from tests.service.batch.batches import PUZZLE, files_in, results, write


def test_a_mixed_folder_gives_a_line_a_row_and_an_overlay_each(run_akari, samples, tmp_path):
    write(tmp_path / "in", {"a/.hidden": PUZZLE, ".git/x": PUZZLE, "b/empty.png": ""})
    copies = {"a/1.png": "screenshot.png", "b/1.png": "half-played.png", "a/1.jpg": "photo.jpg"}
    for name, sample in {**copies, "c.pdf": "sheet.pdf"}.items():
        shutil.copy(samples / sample, tmp_path / "in" / name)
    out = tmp_path / "in/out"

    done = run_akari("batch", "in", "-o", "in/out", "--jobs", "2", "--json")

    assert done.returncode == 3
    assert "5 inputs" in done.stderr and "1 failed" in done.stderr
    alone = run_akari("solve", "in/c.pdf", "in/a", "in/b", "--json").stdout
    assert done.stdout == alone
    stored = results(out)
    assert [line.pop("batch")["version"] for line in stored] == [3] * 5
    assert stored == [json.loads(line) for line in alone.splitlines()]
    overlays = ["c.pdf-solved.pdf", "a/1.jpg-solved.jpg", "a/1.png-solved.png"]
    overlays.append("b/1.png-solved.png")
    assert files_in(out) == set(overlays)
    with (out / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["overlay"] for row in rows] == [*overlays, ""]
    assert (rows[0]["boards"], rows[-1]["error"]) == ("2", "damaged")

    again = run_akari("batch", "in", "-o", "in/out")
    assert again.returncode == 3
    assert "5 inputs" in again.stdout and "5 of them done before" in again.stdout


def test_only_what_changed_is_redone_and_nothing_stale_stays(run_akari, tmp_path):
    names = ["same", "changed", "spoilt", "undrawn", "sub/gone"]
    write(tmp_path / "in", dict.fromkeys(names, PUZZLE))
    out = tmp_path / "out"
    assert run_akari("batch", "in", "-o", "out", "--jobs", "1").returncode == 0
    first = (out / "same-solved.png").stat()
    changed = tmp_path / "in/changed"
    before = changed.stat()
    write(tmp_path / "in", {"changed": "..1\n#..\n", "spoilt": "no puzzle"})
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    (tmp_path / "in/sub/gone").unlink()
    (out / "undrawn-solved.png").unlink()

    assert "1 of them done before" in run_akari("batch", "in", "-o", "out", "--prune").stdout

    assert files_in(out) == {"same-solved.png", "changed-solved.png", "undrawn-solved.png"}
    assert not (out / "sub").exists()
    assert (out / "same-solved.png").stat().st_mtime_ns == first.st_mtime_ns
    assert results(out)[0]["boards"][0]["grid"] == ["..1", "#.."]

    assert "done before" not in run_akari("batch", "in", "-o", "out", "--timeout", "9").stdout
    assert "3 unfinished" in run_akari("batch", "in", "-o", "out", "--check").stdout
    assert files_in(out) == {"same-checked.png", "changed-checked.png", "undrawn-checked.png"}
    assert results(out)[0]["boards"][0]["solution"] is None


def test_any_name_gets_its_own_overlay(run_akari, tmp_path):
    names = ["=1+1", 'say "hi",\n', "灯り 💡", os.fsdecode(b"\xff\xfe"), "index.html/x"]
    names += ["x" * 254 + "1", "x" * 254 + "2", "a/1.txt", "b/1.txt"]
    write(tmp_path, dict.fromkeys(names, PUZZLE))
    arguments = [*names[:-2], "a", "b", "a/1.txt", "1../..#"]

    assert run_akari("batch", *arguments, "-o", "out", "--jobs", "1").returncode == 0

    lines = results(tmp_path / "out")
    assert [line["source"] for line in lines] == [*names, "1../..#"]
    assert len(files_in(tmp_path / "out")) == len(lines)
    assert "b/1.txt-solved.png" in files_in(tmp_path / "out")
    assert """\n"'=1+1",""" in (tmp_path / "out/results.csv").read_text(encoding="utf-8")
    again = run_akari("batch", *arguments, "out", "-o", "out")
    assert "10 of them done before" in again.stdout


def test_other_peoples_files_are_never_replaced_or_removed(run_akari, tmp_path):
    write(tmp_path, {"in/a": PUZZLE, "in/b": PUZZLE, "site/index.html": "mine"})
    write(tmp_path, {"out/a-solved.png": "mine"})
    refused = run_akari("batch", "in", "-o", "site")
    assert refused.returncode == 2 and "no batch's folder" in refused.stderr
    assert [path.read_text() for path in (tmp_path / "site").iterdir()] == ["mine"]
    assert "in the output folder" in run_akari("batch", "in", "-o", "in").stderr
    assert "is a file" in run_akari("batch", "in/b", "-o", "in/a").stderr

    run_akari("batch", "in", "-o", "out", "--jobs", "1")
    write(tmp_path, {"out/b-solved.png": "mine"})
    run_akari("batch", "in", "-o", "out", "--jobs", "1")

    for name in "ab":
        assert (tmp_path / f"out/{name}-solved.png").read_text() == "mine"
        assert (tmp_path / f"out/{name}-solved-2.png").read_bytes().startswith(b"\x89PNG")


def test_a_mistyped_input_or_a_newer_format_changes_nothing(run_akari, tmp_path):
    write(tmp_path, {"in/a": PUZZLE})
    run_akari("batch", "in", "-o", "out")
    journal = tmp_path / "out/results.jsonl"
    assert "left as they were" in run_akari("batch", "inn", "-o", "out").stderr
    newer = journal.read_text().replace('"version": 3', '"version": 4')
    journal.write_text(newer)

    done = run_akari("batch", "in", "-o", "out")

    assert done.returncode == 2 and "Upgrade akari-vision" in done.stderr
    assert journal.read_text() == newer
    assert (tmp_path / "out/index.html").exists() and (tmp_path / "out/a-solved.png").exists()


@given(st.sampled_from(["=", "+", "-", "@", " =", "\N{FULLWIDTH EQUALS SIGN}"]), st.text())
def test_a_name_like_a_formula_stays_text(start: str, rest: str) -> None:
    result = Result.from_error(start + rest, NoBoardError("None.")).to_dict()
    tables = Tables()
    tables.add(Record().changed(result), result, [])
    _, row = csv.reader(tables.inputs().decode().split("\r\n")[:2])
    assert row[0] == f"'{spelled_out(start + rest)}"
