"""How well Chaos Constructions are read: python -m benchmarks.chaos_reading FILE...

Each file is a picture or a link. Beside it, NAME.json holds its "puzzle", and perhaps the
player's "progress" and the "verdict" on it. A file is right when all of these are.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import click

import akari


def parts_of(board: dict[str, Any]) -> set[tuple[str, ...]]:
    """Every clue, and everything that the player wrote, whatever order the JSON has them in."""
    puzzle, progress = board.get("puzzle", board), board.get("progress") or {}
    parts: set[tuple[str, ...]] = {("size", str(puzzle.get("size")))}
    parts |= {("given", cell, str(digit)) for cell, digit in puzzle.get("givens", {}).items()}
    parts |= {("king", cell) for cell in puzzle.get("kings", [])}
    for cell, directions in puzzle.get("arrows", {}).items():
        parts |= {("arrow", cell, direction) for direction in directions}
    parts |= {("printed border", *sorted(pair)) for pair in puzzle.get("borders", [])}
    parts |= {("border", *sorted(pair)) for pair in progress.get("borders", [])}
    for row, digits in enumerate(progress.get("digits", []), 1):
        parts |= {("digit", f"r{row}c{col}", d) for col, d in enumerate(digits, 1) if d != "."}
    return parts


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    total: Counter[str] = Counter()
    for path in files:
        truth = json.loads(path.with_suffix(".json").read_bytes())
        try:
            boards = (akari.check if "verdict" in truth else akari.read)(path).to_dict()["boards"]
        except akari.AkariError:
            boards = []
        board = boards[0] if len(boards) == 1 else {}
        misread = parts_of(board) ^ parts_of(truth)
        right = not misread and board.get("verdict") == truth.get("verdict")
        sure = bool(board.get("sure"))
        total.update(files=1, right=right, sure=right and sure, silent=sure and not right)
        if not right:
            some = "; ".join(" ".join(part) for part in sorted(misread)[:6])
            click.echo(f"  {path.name}: wrong{', and sure' * sure}: {some}")
    click.echo("  ".join(f"{name} {int(count)}" for name, count in total.items()))


if __name__ == "__main__":
    main()
