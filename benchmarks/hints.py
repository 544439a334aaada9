"""Whether hints finish real puzzles, how long the reason for a wrong bulb is, what both cost,
and how fast puzzles are made.

    python -m benchmarks.hints walk PUZZLES.jsonl   every step of each puzzle up to 25x25
    python -m benchmarks.hints check PUZZLES.jsonl  positions with one wrong bulb
    python -m benchmarks.hints generate             new puzzles at each grade

A line of PUZZLES.jsonl has `id`, `grid`, `solutions` and `solution`. Where an id is one of Simon
Tatham's parameter strings, such as 7x7b20s4d1, the grades are set against his levels.
"""

import random
import re
import statistics
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import click

import akari
from akari.encode.board import BULB, MARK, OPEN, Board, cell_name
from akari.encode.hints.grade import grade
from akari.encode.hints.step import GRADE_OF_RULE, GRADES
from akari.encode.hints.walk import Step, walk
from akari.encode.sat import Deadline
from akari.limits import DEFAULT_TIMEOUT_SECONDS
from akari.results.mistakes import folded
from benchmarks.exits import finish
from benchmarks.solver import load, puzzles_argument, timed

MIN_SHORT_SHARE = 0.9
MAX_CHECK_MS = 50
TATHAM_LEVEL = re.compile(r"b\d+s\dd(\d)")
TATHAM_LEVELS = ("easy", "tricky", "hard")


@click.group(help=__doc__)
def main() -> None:
    akari.hint("../..")  # leaves imports out of the timings


@main.command("walk")
@puzzles_argument
@click.option("--side", default=25, help="Leave out puzzles with a longer side.")
def walk_all(path: Path, side: int) -> None:
    puzzles = [p for p in load(path) if max(len(p["grid"]), len(p["grid"][0])) <= side]
    puzzles = [puzzle for puzzle in puzzles if puzzle["solutions"] == 1]
    rules: Counter[str] = Counter()
    levels: Counter[tuple[str, str]] = Counter()
    words, finished, seconds, slowest = [], 0, 0.0, 0.0
    for puzzle in puzzles:
        board = Board(tuple(puzzle["grid"]))
        (steps, hardest_position), spent = timed(partial(timed_walk, board))
        seconds += spent
        slowest = max(slowest, timed(partial(akari.hint, hardest_position))[1])
        graded = grade(board, Deadline(DEFAULT_TIMEOUT_SECONDS))
        hardest = max((GRADE_OF_RULE[step.rule] for step in steps), key=GRADES.index)
        finished += is_right(puzzle, steps) and hardest == graded
        rules.update(step.rule for step in steps)
        words += [len(step.message.split()) for step in steps if GRADE_OF_RULE[step.rule] == "hard"]
        level = TATHAM_LEVEL.search(puzzle["id"])
        levels[TATHAM_LEVELS[int(level[1])] if level else "all", graded] += 1
    print(f"finished, no step wrong, graded as the hardest step: {finished} of {len(puzzles)}")
    print(f"all steps: {seconds:.1f} s; the slowest single hint: {slowest:.3f} s")
    print(f"steps: {dict(rules.most_common())}")
    if words:
        print(f"words in a hard step: median {statistics.median(words):.0f}, most {max(words)}")
    for name in sorted({name for name, _ in levels}):
        print(f"{name}: " + ", ".join(f"{levels[name, graded]} {graded}" for graded in GRADES))


def timed_walk(board: Board) -> tuple[list[Step], str]:
    """The steps, and the position from which a step took longest."""
    steps, times, start = [], [], time.process_time()
    for step in walk(board, Deadline(DEFAULT_TIMEOUT_SECONDS)):
        steps.append(step)
        times.append(time.process_time() - start)
        start += times[-1]
    before = steps[: times.index(max(times))]
    played = {cell: BULB for step in before for cell in step.bulbs}
    played |= {cell: MARK for step in before for cell in step.empty}
    return steps, "\n".join(board.with_cells(played).rows) + "\n"


def is_right(puzzle: dict[str, Any], steps: list[Step]) -> bool:
    solution = Board(tuple(puzzle["solution"])).bulbs
    bulbs = sorted(cell for step in steps for cell in step.bulbs)
    wrong = [cell_name(cell) for step in steps for cell in step.empty if cell in solution]
    return bulbs == sorted(solution) and not wrong and all(step.because for step in steps)


@main.command()
@puzzles_argument
@click.option("--positions", default=200)
@click.option("--seed", default=0)
def check(path: Path, positions: int, seed: int) -> None:
    """A position has a share of the right bulbs, from none to all, and one bulb elsewhere."""
    rng = random.Random(seed)
    solved = [Board(tuple(p["solution"])) for p in load(path) if p["solutions"] == 1]
    shares = []
    for place, in_the_dark in (("any empty cell", False), ("an unlit cell", True)):
        texts = [with_a_wrong_bulb(rng.choice(solved), rng, in_the_dark) for _ in range(positions)]
        found = [akari.check(text).boards[0].mistakes for text in texts]
        if any(len(folded(mistakes)) != 1 for mistakes in found):
            finish(right=False, within_bounds=False)
        links = [mistakes[0].links for mistakes in found]
        short = sum(1 <= count <= 3 for count in links)
        shares.append(short / positions)
        print(f"in {place}: {short} of {positions} within three links, {links.count(0)} with none")
    size = max((b.width, b.height) for b in solved if max(b.width, b.height) <= 25)
    large = [board for board in solved if (board.width, board.height) == size]
    texts = [with_a_wrong_bulb(rng.choice(large), rng, True) for _ in range(positions)]
    times = [timed(partial(akari.check, text))[1] * 1000 for text in texts]
    median = statistics.median(times)
    print(f"{size[0]}x{size[1]}: median {median:.1f} ms, most {max(times):.1f} ms")
    finish(right=True, within_bounds=shares[0] >= MIN_SHORT_SHARE and median < MAX_CHECK_MS)


def with_a_wrong_bulb(solved: Board, rng: random.Random, in_the_dark: bool) -> str:
    while True:
        right = rng.sample(sorted(solved.bulbs), rng.randint(0, len(solved.bulbs)))
        lit = solved.lit_by(right if in_the_dark else ())
        if cells := [cell for cell in solved.find(OPEN) if cell not in lit]:
            board = solved.puzzle.with_cells(dict.fromkeys([*right, rng.choice(cells)], BULB))
            return "\n".join(board.rows) + "\n"


@main.command()
@click.option("--size", default="14x14")
@click.option("--seeds", default=30)
def generate(size: str, seeds: int) -> None:
    for wanted in GRADES:
        make = partial(akari.generate, size, difficulty=wanted)
        made = [timed(partial(make, seed=seed)) for seed in range(seeds)]
        seconds = [spent for _, spent in made]
        cells = "".join(row for result, _ in made for row in result.boards[0].grid)
        walls = len(cells) - cells.count(".")
        print(
            f"{size} {wanted}: median {statistics.median(seconds):.2f} s, "
            f"most {max(seconds):.2f} s; {walls / len(cells):.0%} walls, "
            f"{1 - cells.count('#') / walls:.0%} of them numbered"
        )


if __name__ == "__main__":
    main()
