"""The user's word settles what it speaks of, and nothing else."""

import numpy as np

import akari
from akari.corrections import corrected
from akari.options import Options
from akari.source import Source


def test_adding_a_board_settles_one_missed_board_of_its_page():
    board = {"grid": ["1.."], "page": 1, "corners": [[0, 0], [60, 0], [60, 20], [0, 20]]}
    notes = [{"code": "missed-board", "message": "Missed.", "page": page} for page in (1, 2)]
    reading = akari.Result.from_dict({"boards": [board], "notes": notes, "complete": False})
    change = Options.of({"board": 2, "corners": "0,50,60,50,60,70,0,70", "grid": "..1"})
    whole = corrected(reading, Source.of(np.zeros((99, 99, 3), np.uint8)), change)
    assert (len(whole.boards), [note.page for note in whole.notes]) == (2, [2])
    assert not whole.complete


def test_setting_one_part_of_a_chaos_cell_leaves_the_doubt_about_another():
    chances = {"printed-1": 0.5, "printed-2": 0.5}
    doubt = {"cell": "r1c1", "read": "a printed 1", "or": "a printed 2", "chances": chances}
    puzzle = {"size": 4, "givens": {"r1c1": 1}}
    reading = akari.Result.from_dict({"puzzle": puzzle, "doubts": [doubt]})
    assert akari.read(reading, set="r1c1=border-below").boards[0].doubtful == ["r1c1"]
    assert akari.read(reading, set="r1c1=1").boards[0].sure


def test_naming_the_kind_settles_a_stored_links_claim():
    reading = akari.Result.from_dict({"grid": ["1..", "..#"], "unsure": ["kind"]})
    assert [akari.solve(reading, kind=kind).boards[0].sure for kind in (None, "akari")] == [
        False,
        True,
    ]
