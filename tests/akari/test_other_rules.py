"""Links whose own words claim other rules."""

import pytest

import akari
from akari.encode.board import Board
from akari.encode.formats.penpa_writer import PenpaBoard
from tests.encode.formats.test_links import titled

PROPER, BROKEN, LOOSE = (Board((top, "..#")) for top in ("1..", "3..", "#.."))


def boards_of(result):
    return [(board.status, board.unsure) for board in result.boards]


def test_a_proper_puzzle_that_claims_other_rules_is_unsure_of_its_kind():
    result = akari.solve(titled("Knight Akari", board=PROPER))
    assert boards_of(result) == [("unique", ["kind"])]
    [note] = [note for note in result.notes if note.code == "other-rules"]
    assert '"Knight Akari"' in note.message


@pytest.mark.parametrize("task", [akari.solve, akari.read, akari.hint])
@pytest.mark.parametrize("board", [BROKEN, LOOSE])
def test_an_improper_one_is_refused(task, board):
    with pytest.raises(akari.BadTextError, match="Shakashaka"):
        task(titled("Shakashaka", board=board))


@pytest.mark.parametrize("settled", [{"kind": "akari"}, {"accept": True}])
def test_the_users_word_settles_it(settled):
    result = akari.solve(titled("Shakashaka", board=BROKEN), **settled)
    assert (boards_of(result), result.warnings) == ([("none", [])], [])


def test_a_mere_name_troubles_only_a_puzzle_that_does_not_work():
    proper, broken = (akari.solve(titled("Sunday stroll", board=each)) for each in (PROPER, BROKEN))
    assert (boards_of(proper), proper.warnings) == ([("unique", [])], [])
    assert boards_of(broken) == [("none", ["kind"])]


def test_one_such_link_costs_no_other_its_answer():
    links = "akari/3/2/bh./\nakari/v:/3/2/dh./"
    assert boards_of(akari.solve(links)) == [("unique", []), ("none", ["kind"])]
    assert akari.solve(links, board=1).boards[0].sure


def test_the_terminal_names_the_flag_that_helps(run_akari):
    done = run_akari("solve", "--json", "akari/v:/3/2/dh./")
    assert done.returncode == 3
    assert "--kind" in done.stderr and "--kind" not in done.stdout
    assert "--from" in run_akari("read", "-", stdin="1x\n..").stderr


def test_a_drawing_with_arrows_that_names_another_puzzle_is_no_chaos_construction():
    sheet = PenpaBoard(4, 4, "number", ("1", 2), title="Arrow Sudoku", rules="Lights: 4")
    link = sheet.link({"symbol": {sheet.centre((1, 1)): [[1] + [0] * 7, "arrow_eight", 2]}}, {})
    with pytest.raises(akari.BadTextError, match="Arrow Sudoku"):
        akari.solve(link)
    assert akari.solve(link, kind="chaos").boards[0].sure
