"""`akari print`: gather the puzzles of every input, and write them as one booklet."""

from pathlib import Path

from akari import AkariError
from akari.kinds.answer import Answer
from akari.options import Options
from akari.outputs import refuse_to_replace, write_atomically
from akari.pipeline import run
from akari.printing import Design, check_printable, print_booklet
from akari.results import answers_of
from akari.service.cli.exits import Exit, exit_of_error, exit_of_result
from akari.service.cli.inputs import Item
from akari.service.cli.terminal import progress_line, tell
from akari.summary import STATUSES


def print_inputs(items: list[Item], output: Path, design: Design, options: Options) -> Exit:
    """One bad input never stops the rest, but the exit status tells of it."""
    refuse_to_replace(output, [item.path for item in items if item.path])
    solved: list[Answer] = []
    worst = Exit.DONE
    for item in items:
        try:
            with progress_line(item.name) as progress:
                result = run("solve", item.open(), options, progress)
            check_printable(answers_of(result))
        except AkariError as error:
            tell("error", item.name, error.message)
            worst = max(worst, exit_of_error(error))
            continue
        for warning in result.warnings:
            tell("warning", item.name, warning)
        for number, board in enumerate(result.boards, len(solved) + 1):
            if board.status and board.status != "unique":
                flaw = STATUSES[board.status]
                tell("warning", item.name, f"Puzzle {number} is printed with no grade: {flaw}.")
        solved += answers_of(result)
        worst = max(worst, exit_of_result("solve", result))
    if solved:
        write_atomically(output, print_booklet(solved, design, options))
        tell("saved", str(output))
    return worst
