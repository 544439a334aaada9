"""Compare what was read with the truth. A board that is read turned is right, as its overlay is."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from akari import BoardResult, Result
from akari.encode.board import Board
from akari.encode.checking.key import quarter_turns
from akari.options import Options, Task
from akari.pipeline import run
from akari.source import Source
from akari.vision.load.sniff import picture_format

Rows = Sequence[str]


def pictures_in(folder: Path) -> list[Path]:
    """One with a NAME.json beside it shows another kind of board, and is passed over."""
    files = (p for p in sorted(folder.iterdir()) if not p.with_suffix(".json").exists())
    return [p for p in files if p.is_file() and picture_format(p.read_bytes())]


def truths_of(picture: Path) -> list[list[str]]:
    """NAME.txt holds the text grids of NAME.*, in reading order. Without it, there is no Akari."""
    label = picture.with_suffix(".txt")
    blocks = label.read_text().strip().split("\n\n") if label.exists() else []
    return [block.split() for block in blocks]


def _print(cells: np.ndarray) -> np.ndarray:
    return np.where(np.isin(cells, list("*x")), ".", cells)


def matches(rows: Rows, truth: Rows) -> Counter[str]:
    """In which ways one board agrees with one truth. It is harmless if it only missed marks."""
    read, true = (np.array([list(row) for row in grid]) for grid in (rows, truth))
    ways: Counter[str] = Counter()
    for turn in range(4):
        turned = np.rot90(true, turn)
        if np.array_equal(_print(read), _print(turned)):
            missed_mark = (read == ".") & (turned == "x")
            ways.update(right=1, upright=turn == 0, marks=int((read == turned).all()))
            ways.update(harmless=int(((read == turned) | missed_mark).all()))
    return ways


def is_right(task: Task, board: BoardResult, truth: Rows) -> bool:
    """Whether the task gives this answer for the truth too. A missed mark is no fault of `read`."""
    if task == "read":
        return bool(board.grid and matches(board.grid, truth)["harmless"])
    turns = [list(turned.rows) for turned in quarter_turns(Board(tuple(truth)))]
    alike = (rows for rows in turns if (len(rows), len(rows[0])) == (board.height, board.width))
    sources = (Source.of(Result(boards=[BoardResult(grid=rows)])) for rows in alike)
    return board.grid in turns or any(
        _answer(run(task, source, Options()).boards[0]) == _answer(board) for source in sources
    )


def _answer(board: BoardResult) -> object:
    rows = board.solution if board.status == "unique" and board.solution else []
    bulbs = [[symbol == "*" for symbol in row] for row in rows]
    moves = {
        cell for each in board.mistakes if each.kind.startswith("wrong-") for cell in each.cells
    }
    return board.status, bulbs, board.verdict, board.score, moves


def judge(task: Task, boards: Sequence[BoardResult], truths: Sequence[Rows]) -> Counter[str]:
    """Score one picture. For `read`, the right answer is the right walls and clues."""
    score, is_paired = Counter(pictures=1), len(boards) == len(truths)
    pairs = list(zip(boards, truths, strict=False))
    for way in ("right", "marks", "upright"):
        score[way] = is_paired and all(b.grid and matches(b.grid, truth)[way] for b, truth in pairs)
    if task != "read":
        score["right"] = is_paired and all(is_right(task, *pair) for pair in pairs)
    score["sure"] = score["right"] and all(board.sure for board in boards)
    score["silent"] = any(
        board.sure and not any(is_right(task, board, truth) for truth in truths) for board in boards
    )
    return score
