"""New puzzles."""

import pytest

import akari
from akari.encode.hints.step import GRADE_OF_RULE, GRADES


@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize("size", [(5, 5), (7, 10), (14, 14)])
def test_puzzles_are_symmetric_unique_open_and_of_the_grade(size, difficulty) -> None:
    boards = akari.generate(size, difficulty=difficulty, seed=1, count=3).boards
    assert len({tuple(board.grid) for board in boards}) == 3
    for board in boards:
        assert (len(board.grid[0]), len(board.grid)) == size
        walls = [symbol != "." for symbol in "".join(board.grid)]
        assert walls == walls[::-1]
        assert sum(walls) / len(walls) <= (0.25 if size > (5, 5) else 0.4)
        (walked,) = akari.hint("\n".join(board.grid), all=True).boards
        hardest = max((GRADE_OF_RULE[step.rule] for step in walked.steps), key=GRADES.index)
        assert (walked.status, walked.difficulty, hardest) == ("unique", difficulty, difficulty)


def test_an_easy_puzzle_needs_each_of_its_clues_to_stay_easy() -> None:
    text = "/".join(akari.generate("8x8", difficulty="easy", seed=2).boards[0].grid)
    fewer = [f"{text[:at]}#{text[at + 1 :]}" for at, s in enumerate(text) if s.isdigit()]
    grades = [akari.hint(grid, all=True).boards[0].difficulty for grid in fewer]
    assert grades
    assert "easy" not in grades


def test_each_puzzle_of_a_set_can_be_made_again_from_its_seed() -> None:
    assert akari.generate("7x7", seed=5, count=2).boards[1:] == akari.generate("7x7", seed=6).boards


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_printed_puzzles_read_back(suffix: str) -> None:
    made = akari.generate("9x7", seed=3, count=2)
    assert [b.grid for b in akari.read(made.render(suffix)).boards] == [b.grid for b in made.boards]


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        ("2x2", {"difficulty": "hard"}, "too small"),
        ("big", {}, "10x14"),
        ("101x5", {}, "100x100"),
        ("5x5", {"difficulty": "evil"}, "easy, medium, hard"),
        ("5x5", {"count": 0}, "from 1"),
        ("5x5", {"seed": "one"}, "whole number"),
    ],
)
def test_what_cannot_be_made_is_a_usage_error(size, options, words) -> None:
    with pytest.raises(akari.UsageError, match=words):
        akari.generate(size, **options)
