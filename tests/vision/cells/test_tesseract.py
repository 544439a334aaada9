"""Tesseract's failures, each caused by a stand-in program."""

import numpy as np
import pytest

import akari
from akari.vision.cells import tesseract
from akari.vision.lattice import Lattice
from akari.vision.straighten import Pyramid
from training.plain import Plain, plain_sheet

GRID = [".#...", "..0..", "1...2", "..#..", ".1..."]
FAULTS = {
    "failed": "echo 'Failed loading language' >&2; exit 1",
    "crashed": "kill -SEGV $$",
    "hung": "exec /bin/sleep 60",
    "unread": 'echo > "$2.txt"',
}


@pytest.fixture(params=FAULTS)
def failure(request, tmp_path, monkeypatch):
    program = tmp_path / "tesseract"
    program.write_text(f"#!/bin/sh\nulimit -c 0\n{FAULTS[request.param]}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    if request.param == "hung":
        monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 0.2)
    return request.param


def test_each_failure_is_an_outcome_with_a_warning(failure):
    sheet = plain_sheet(GRID, 48, Plain())
    picture, lattice = Pyramid(np.array(sheet.image)), Lattice(sheet.mesh)
    opinion = tesseract.read_digits(picture, lattice, sheet.cells("012"))
    assert opinion == tesseract.Opinion({}, failure)
    assert opinion.warnings[0].startswith("Tesseract ")


def test_whoever_asked_for_it_is_warned_and_still_gets_the_grid(failure):
    result = akari.read(np.array(plain_sheet(GRID, 48, Plain()).image), ocr="tesseract")
    assert result.boards[0].grid == GRID
    assert tesseract.Opinion(failure=failure).warnings[0] in result.warnings
