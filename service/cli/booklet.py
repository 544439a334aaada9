"""`akari print`: gather the puzzles of every input, and write them as one booklet."""

from pathlib import Path

from akari import AkariError
from akari.booklets import Design, checked_for_print, distinct, print_booklet
from akari.options import Options
from akari.outputs import refuse_to_replace, write_atomically
from akari.pipeline import run
from akari.results.summary import status_in_words
from akari.service.cli.terminal import progress_line, warn
from akari.service.shell.exits import Exit, exit_of_error, exit_of_result
from akari.service.shell.inputs import Item
from akari.service.shell.messages import advised, tell


def print_inputs(items: list[Item], output: Path, design: Design, options: Options) -> Exit:
    """One bad input never stops the rest, but the exit status tells of it."""
    refuse_to_replace(output, [*(item.path for item in items if item.path), *options.files])
    results, worst = [], Exit.DONE
    for item in items:
        try:
            with progress_line(item.name) as on_progress:
                result = checked_for_print(run("solve", item.open(), options, on_progress))
        except AkariError as error:
            tell("error", item.name, advised(error))
            worst = max(worst, exit_of_error(error))
            continue
        warn(result)
        results.append(result)
        worst = max(worst, exit_of_result("solve", result))
    boards = distinct(results)
    if repeats := sum(len(result.boards) for result in results) - len(boards):
        tell("note", f"Each puzzle is printed once. Answers and repeats left out: {repeats}.")
    for number, board in enumerate(boards, 1):
        if board.status and board.status != "unique":
            tell("warning", f"Puzzle {number} is printed with no grade: {status_in_words(board)}.")
    if boards:
        write_atomically(output, print_booklet(boards, design, options))
        tell("saved", str(output))
    return worst
