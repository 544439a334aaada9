"""CPU time to solve Chaos Construction puzzles and prove their status.

    python benchmarks/chaos_solving.py samples/chaos.json [MORE.json ...] [--turns 8]

A file is a puzzle, or an object with one under "puzzle". Where that object also has "solutions"
(0, 1, or 2 for several), "solution" and "code", the answer is held to them. `--turns` times
mirrored and transposed copies too, which shows how much of a time is luck.
"""

import argparse
import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from akari.encode.board import Cell
from akari.encode.chaos import as_json
from akari.encode.chaos.puzzle import DIRECTIONS, Puzzle
from akari.encode.chaos.solve import Solutions, code_of, solve

STATUSES = ("none", "unique", "multiple")  # by number of solutions
SYMMETRIES = 8


def turned(puzzle: Puzzle, turn: int) -> Puzzle:
    """The bits of `turn` say: transpose, mirror the rows, mirror the columns."""

    def moved(cell: Cell, last: int = puzzle.size - 1) -> Cell:
        row, col = cell[::-1] if turn & 1 else cell
        return last - row if turn & 2 else row, last - col if turn & 4 else col

    names = {step: name for name, step in DIRECTIONS.items()}
    return replace(
        puzzle,
        givens={moved(cell): digit for cell, digit in puzzle.givens.items()},
        kings=frozenset(map(moved, puzzle.kings)),
        arrows={
            moved(cell): tuple(names[moved(DIRECTIONS[name], 0)] for name in directions)
            for cell, directions in puzzle.arrows.items()
        },
        borders=frozenset((moved(one), moved(other)) for one, other in puzzle.borders),
    )


def is_right(outcome: Solutions, case: dict[str, Any], turn: int) -> bool:
    if outcome.status != STATUSES[case.get("solutions", 1)]:
        return False
    if turn or not (outcome.solution and case.get("solution")):
        return True
    answer = as_json.solution_to_dict(outcome.solution), code_of(outcome.solution)
    return answer == (case["solution"], case.get("code", answer[1]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--turns", type=int, default=1, choices=range(1, SYMMETRIES + 1))
    arguments = parser.parse_args()
    totals, wrong = [0.0] * arguments.turns, 0
    for path in arguments.files:
        text = path.read_text(encoding="utf-8")
        print(f"{path.stem:24}", end="")
        for turn in range(arguments.turns):
            puzzle, started = turned(as_json.read_all(text)[0].puzzle, turn), time.process_time()
            outcome = solve(puzzle)
            seconds = time.process_time() - started
            totals[turn] += seconds
            right = is_right(outcome, json.loads(text), turn)
            wrong += not right
            print(f"{seconds:6.2f}{' ' if right else '!'}", end="", flush=True)
        print("", outcome.status)
    print(f"{'CPU seconds':24}{''.join(f'{total:6.2f} ' for total in totals)} {wrong} wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
