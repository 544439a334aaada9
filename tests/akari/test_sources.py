"""The forms in which an input may come, and what is refused before it is parsed."""

import base64
import io

import pytest

import akari
from akari.encode.solver import regions

ROWS = ["1..", "..#"]
TEXT = "\n".join(ROWS)


@pytest.mark.parametrize(
    "given",
    [
        io.BytesIO(TEXT.encode()),
        io.StringIO(TEXT),
        ROWS,
        tuple(ROWS),
        "data:,1../..#",
        b"data:text/plain;charset=utf-8,1..%0A..%23\n",
        "data:;base64," + base64.b64encode(TEXT.encode()).decode().rstrip("="),
    ],
)
def test_each_form_gives_the_same_board(given):
    assert akari.read(given).boards[0].grid == ROWS


@pytest.mark.parametrize("rows", [["2", ".", "."], ["x.", ".x"], ["1x2", "..."]])
def test_a_boards_own_rows_are_taken_as_they_stand(rows):
    result = akari.read(rows)
    assert (result.boards[0].grid, result.warnings) == (rows, [])


def test_an_open_file_keeps_its_name_and_is_never_replaced(tmp_path, samples):
    (path := tmp_path / "puzzle.png").write_bytes((samples / "screenshot.png").read_bytes())
    with path.open("rb") as file:
        result = akari.read(file)
    assert result.source == str(path)
    with pytest.raises(akari.UsageError, match="never replaced"):
        result.save(path)
    with pytest.raises(akari.NotFoundError, match="closed"):
        akari.read(file)
    with path.open(encoding="utf-8") as text, pytest.raises(akari.UnsupportedError, match="rb"):
        akari.read(text)


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ("data:image/png;base64,A", akari.DamagedError, "data: URI"),
        ("https://tinyurl.com/abc", akari.NotFoundError, "shortened"),
        ([1, 2], akari.UnsupportedError, "list of rows"),
        ("12:00:01 INFO started\n" * 100_000, akari.TooLargeError, "does not start with grids"),
        ("[" + '{"id": 1},' * 200_000 + "]", akari.TooLargeError, "JSON"),
    ],
    ids=["uri", "link", "list", "log", "json"],
)
def test_what_cannot_be_read_names_the_cause(given, error, words):
    with pytest.raises(error, match=words):
        akari.read(given)


def test_a_board_too_large_to_search_leaves_the_others_answered(monkeypatch):
    monkeypatch.setattr(regions, "MAX_REGION_CELLS", 20)
    result = akari.solve("2../.../...\n\n" + "...../" * 5 + "\n\n2../.../...")
    assert [board.status for board in result.boards] == ["unique", None, "unique"]
    assert result.warnings[0].startswith("Board 2: The puzzle leaves 25 cells")
    assert not result.complete
