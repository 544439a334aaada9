import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from PIL import Image

import akari

PUZZLE = "1..\n..#\n"
SOLUTION = ["1.*", "*.#"]


def test_a_path_bytes_and_text_give_the_same_boards(tmp_path: Path) -> None:
    path = tmp_path / "puzzle.png"  # the content decides, not the suffix
    path.write_text(PUZZLE)
    for source in (path, str(path), PUZZLE, PUZZLE.encode("utf-16"), "1../..#"):
        assert [board.solution for board in akari.solve(source).boards] == [SOLUTION]


def test_the_json_has_every_key_even_where_it_does_not_apply() -> None:
    empty = ["doubts", "corrections", "ambiguous", "conflict", "mistakes", "unlit", "steps"]
    null = ["page", "corners", "status", "solution", "verdict", "difficulty", "score"]
    board = {"kind": "akari", "grid": ["1*.", "x.#"], "sure": True, "unsure": [], "number": 1}
    board |= {"printed_answer": False, "whole": False, "accepted": False, "open_sides": []}
    assert akari.read("1*./x.#").to_dict() == {
        "summary": "One board was read.",
        "complete": True,
        "source": "<text>",
        "error": None,
        "warnings": [],
        "notes": [],
        "sha256": None,
        "boards": [board | {key: [] for key in empty} | dict.fromkeys(null)],
    }


def test_several_solutions_give_one_of_them_and_a_warning() -> None:
    result = akari.solve("../..")
    (board,) = result.boards
    assert (board.status, board.ambiguous) == ("multiple", ["r1c1", "r1c2", "r2c1", "r2c2"])
    assert board.solution in (["*.", ".*"], [".*", "*."])
    assert "several solutions" in result.warnings[0]


def test_one_board_can_be_chosen_and_corrected() -> None:
    text = "0.0\n\n" + PUZZLE
    assert [board.status for board in akari.solve(text).boards] == ["none", "unique"]
    assert [board.solution for board in akari.solve(text, board=2).boards] == [SOLUTION]
    assert akari.solve(text, board=1, grid="1.1").boards[0].solution == ["1*1"]
    with pytest.raises(akari.NotFoundError, match="no board 3"):
        akari.solve(text, board=3)
    with pytest.raises(akari.UsageError, match="2 boards"):
        akari.solve(text, grid="1.1")


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("missing.png", akari.NotFoundError),
        (Path(__file__).parent, akari.NotFoundError),
        (b"", akari.DamagedError),
        (bytes(range(256)), akari.UnsupportedError),
        (7, akari.UnsupportedError),
        ("..\n.", akari.BadTextError),
        ("." * 1001, akari.TooLargeError),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_each_kind_of_bad_input_has_its_own_error(source: Any, error: type[Exception]) -> None:
    with pytest.raises(error):
        akari.solve(source)


def test_a_huge_file_is_refused(tmp_path: Path) -> None:
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**33)
    with pytest.raises(akari.TooLargeError, match="64 MB"):
        akari.read(tmp_path / "huge")


@pytest.mark.parametrize(
    "options",
    [
        {"timeout": 0},
        {"timeout": "nan"},
        {"ocr": "other"},
        {"page": 0},
        {"board": 1.5},
        {"size": "10"},
        {"corners": "1,2,3"},
        {"corners": "0,0,9,9,9,0,0,9"},
        {"corners": "0,0,inf,0,9,9,0,9"},
        {"grid": "../."},
        {"grid": "../..", "size": (3, 2)},
        {"colour": "red"},
    ],
    ids=str,
)
def test_a_bad_option_is_named(options: dict[str, Any]) -> None:
    with pytest.raises(akari.UsageError, match=next(iter(options))):
        akari.solve(PUZZLE, **options)


@pytest.mark.parametrize(("suffix", "format"), [("png", "PNG"), ("JPG", "JPEG"), ("webp", "WEBP")])
def test_text_is_drawn_in_the_format_of_the_suffix(
    tmp_path: Path, suffix: str, format: str
) -> None:
    result = pickle.loads(pickle.dumps(akari.solve(PUZZLE)))
    path = result.save(tmp_path / "new" / f"solved.{suffix}")
    with Image.open(path) as picture:
        assert picture.format == format
    assert list(path.parent.iterdir()) == [path]


def test_saving_never_replaces_the_input(tmp_path: Path) -> None:
    path = tmp_path / "puzzle.png"
    path.write_text(PUZZLE)
    (tmp_path / "link.png").symlink_to(path)
    for target in (path, tmp_path / "link.png"):
        with pytest.raises(akari.UsageError, match="never replaced"):
            akari.solve(path).save(target)
    assert path.read_text() == PUZZLE


def test_text_imports_no_picture_or_web_library() -> None:
    code = (
        "import sys, akari, akari.service.cli.commands; akari.solve(b'../..'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pysat" in loaded
    assert not {"cv2", "numpy", "PIL", "fastapi"}.intersection(loaded)
