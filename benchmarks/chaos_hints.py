"""Follow the hints through Chaos Construction puzzles: which rules they use, and their CPU time.

    python benchmarks/chaos_hints.py samples/chaos.json [MORE.json ...]

Each step is held to the only solution. The first, and each that needs a search, is then asked for
by itself from the position before it, as a player would. Puzzles with no single solution are
skipped.
"""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import akari
from akari.encode.chaos import as_json
from akari.encode.chaos.hints.step import Step
from akari.encode.chaos.hints.walk import steps
from akari.encode.chaos.judge import judge
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.puzzle import Puzzle
from akari.encode.chaos.solve import solve
from akari.encode.sat import Deadline
from akari.limits import DEFAULT_TIMEOUT_SECONDS


def lone_hint_seconds(puzzle: Puzzle, walk: list[Step]) -> Iterator[float]:
    progress = Progress()
    for step in walk:
        if step.rule == "clues" or not progress:
            work = as_json.progress_to_dict(progress, puzzle.size)
            text = json.dumps({"puzzle": as_json.puzzle_to_dict(puzzle), "progress": work})
            started = time.process_time()
            akari.hint(text)
            yield time.process_time() - started
        progress |= step.move


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    rules, failed = Counter[str](), 0
    print(f"{'':24} steps  named    all  slowest hint")
    for path in parser.parse_args().files:
        puzzle = as_json.read_all(path.read_text(encoding="utf-8"))[0].puzzle
        started, deadline = time.process_time(), Deadline(10 * DEFAULT_TIMEOUT_SECONDS)
        if (outcome := solve(puzzle, explaining_share=0)).status != "unique":
            continue
        walk = list(steps(Position(puzzle, Progress()), outcome, deadline))
        seconds = time.process_time() - started
        end = Position(puzzle, Progress.of(step.move for step in walk))
        verdict = judge(end, outcome, deadline).verdict
        failed += verdict != "solved"
        rules.update(step.rule for step in walk)
        named = sum(step.rule != "clues" for step in walk) / len(walk)
        slowest = max(lone_hint_seconds(puzzle, walk))
        row = f"{path.stem:24} {len(walk):5} {named:6.0%} {seconds:5.1f}s {slowest:6.2f}s {verdict}"
        print(row, flush=True)
    for rule, count in rules.most_common():
        print(f"{rule:24} {count:5} {count / rules.total():6.1%}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
