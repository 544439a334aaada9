"""What the command prints: results on stdout, everything else on stderr."""

import json
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

import click

from akari import AkariError, BoardResult, Doubt, Mistake, Result
from akari.options import Task
from akari.progress import OnProgress, Unit, silent
from akari.results.mistakes import folded
from akari.results.notes import NoteCode
from akari.results.summary import is_broken, repairs_in_words, score_in_words, status_in_words
from akari.service.grids import lines_of
from akari.service.shell.messages import advised, has_colour, printable, tell

MAX_LISTED_CELLS = 12
MAX_FOLDED_RULES = 3
LEAST_FOR_PROGRESS = 3  # pages or boards
_FLAGS_FOR: dict[NoteCode, list[str]] = {
    "unsure": ["If it is read right, add --accept."],
    "other-rules": ["If it is a plain Akari, add --kind akari."],
    "guessed-format": ["See --from."],
    "crosses": ["If they stand for bulbs, give --crosses bulbs."],
    "grid-omits-bulbs": ["To correct single cells and keep the rest, use --set."],
    "out-of-time": ["Allow more with --timeout."],
    "repairs-out-of-time": ["Allow more with --repair-timeout."],
}
_CONFLICT = {
    "akari": "These clues and cells cannot all be met and lit",
    "chaos": "The clues in these cells cannot all be met",
}


class Report(Protocol):
    def result(self, result: Result) -> None: ...
    def failure(self, source: str, error: AkariError) -> None: ...


class JsonReport:
    """A line for each input, whatever happened to it."""

    def result(self, result: Result) -> None:
        click.echo(json.dumps(result.to_dict()))
        warn(result)

    def failure(self, source: str, error: AkariError) -> None:
        click.echo(json.dumps(Result.from_error(source, error).to_dict()))
        tell("error", source, advised(error))


class TextReport:
    """Boards for people to read; or, if written in a format, nothing on stdout but grids."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._gap = ""

    def result(self, result: Result, only: Collection[int] | None = None) -> None:
        """With `only`, just the boards of those numbers."""
        for board in result.boards:
            if only is not None and board.number not in only:
                continue
            title = _title(result, board)
            if board.text is None or board.verdict:
                self._print(
                    "\n".join(filter(None, [_described(title, board, self._task), board.text]))
                )
                continue
            self._print(board.text)  # solved or not, so that later answers keep their places
            if board.status and not board.solution:
                click.echo(" ".join([f"{title}.", *_notes(board)]), err=True)
        warn(result)

    def failure(self, source: str, error: AkariError) -> None:
        tell("error", source, advised(error))

    def _print(self, text: str) -> None:
        click.echo(self._gap + text, color=has_colour(sys.stdout))
        self._gap = "\n"


@contextmanager
def progress_line(name: str) -> Iterator[OnProgress]:
    """On a terminal, one line says how far a long input has come. It is wiped afterwards."""
    shown = ""

    def show(unit: Unit, place: int, total: int) -> None:
        nonlocal shown
        if total >= LEAST_FOR_PROGRESS:
            room = shutil.get_terminal_size().columns - 1
            line = f"{printable(name)}: {unit} {place} of {total}"[-room:]
            click.echo("\r" + line.ljust(len(shown)), nl=False, err=True)
            shown = line.ljust(len(shown))

    try:
        yield show if sys.stderr.isatty() else silent
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)


def warn(result: Result) -> None:
    for note in result.notes:
        tell("warning", result.source, " ".join([note.message, *_FLAGS_FOR.get(note.code, ())]))


def _title(result: Result, board: BoardResult) -> str:
    """The board's number is the one that --board takes. The page only says where it is."""
    place = printable(result.source)
    is_paged = result.boards[-1].page not in (None, 1)
    if len(result.boards) > 1 or board.number > 1:
        place += f", board {board.number}" + f" (page {board.page})" * is_paged
    elif is_paged:
        place += f", page {board.page}"
    facts = [f"{board.width}x{board.height}"]
    if board.printed_answer:
        facts.append("the printed answer")
    if board.status:
        facts.append(status_in_words(board))
    if is_broken(board):
        facts.append("broken as printed")
    if board.key:
        facts.append(f"puzzle {board.key} of the key")
    if board.difficulty:
        facts.append(board.difficulty)
    if not board.sure:
        facts.append("unsure reading")
    return f"{place}: {', '.join(facts)}"


def _described(title: str, board: BoardResult, task: Task) -> str:
    rows = lines_of(board, on_terminal=sys.stdout.isatty(), colour=has_colour(sys.stdout))
    return "\n".join([click.style(title, bold=True), *rows, *_advice(board, task), *_notes(board)])


def _notes(board: BoardResult) -> list[str]:
    notes = [f"Solution code: {board.code}"] if board.code else []
    if board.ambiguous and board.solution:
        notes.append(f"This is one of them. They differ at {_listed(board.ambiguous)}.")
    if board.conflict and "cut" not in board.unsure:
        notes.append(_conflict(board))
    if board.repairs:
        lead = "To mend it" if board.sure else "If that is a misprint"
        notes.append(f"{lead}, {repairs_in_words(board.repairs)}.")
    elif (is_broken(board) or board.unsure == ["improper"]) and board.status:
        notes += ["`akari solve --repair` looks for a misprint."] * (not board._has_repairs)
    if board.status == "timeout":
        notes.append("Allow more time with --timeout.")
    if doubts := [doubt for doubt in board.doubts if doubt.matters]:
        notes += _on_doubts(doubts)
    return notes


def _on_doubts(doubts: Sequence[Doubt]) -> list[str]:
    """The first reading is nearly always the right one, so accepting it comes first."""
    both = [f"{doubt.cell} (read as {doubt.read}, may be {doubt.other})" for doubt in doubts]
    first = doubts[0]
    other = [*first.chances][1] if len(first.chances) > 1 else first.other
    return [
        _wrapped("In doubt: ", f"{_listed(both)}."),
        "If the picture agrees with the reading, add --accept. "
        f'If not, correct it, as with --set "{first.cell}={other}".',
    ]


def _advice(board: BoardResult, task: Task) -> list[str]:
    if task == "hint" and board.verdict == "incomplete":
        return _steps(board) or ["No mistakes so far, and no forced step."]
    return _verdict(board)


def _verdict(board: BoardResult) -> list[str]:
    if board.verdict is None and not board.mistakes:
        return []
    if board.verdict == "solved":
        return ["Solved: every cell is lit, and every rule holds."]
    lines = _mistakes(board.mistakes) or ["No mistakes so far, but it is not finished."]
    if board.score and board.score.right + board.score.wrong:
        lines.append(f"{'Digits' if board.puzzle else 'Bulbs'}: {score_in_words(board.score)}.")
    if board.unlit and all(mistake.cells != board.unlit for mistake in board.mistakes):
        lines.append(f"Not lit yet: {_listed(board.unlit)}.")
    return lines


def _mistakes(mistakes: Sequence[Mistake]) -> list[str]:
    """One item a wrong move. Under it stand its chain, if asked for, and the rules it breaks."""
    if not (items := folded(mistakes)):
        return []
    if any(mistake.sure for mistake in mistakes):
        lines = ["There are mistakes:" if len(items) > 1 else "There is a mistake:"]
    else:
        lines = ["There may be a mistake, or the picture was misread:"]
    for item, rules in items:
        lines.append(_wrapped("- ", item.message))
        if item.links > 1:
            lines += [_wrapped(f"{n:>3}. ", link.message) for n, link in enumerate(item.why, 1)]
        messages = [rule.message for rule in rules]
        if len(rules) > MAX_FOLDED_RULES:
            more = len(rules) - MAX_FOLDED_RULES + 1
            messages[-more:] = [f"It breaks {more} more rules, which --json lists."]
        lines += [click.style(_wrapped("    ", message), dim=True) for message in messages]
    if any(item.links > 1 and not item.why for item, _ in items):
        lines.append("Add --why to see the steps. They may show part of the solution.")
    return lines


def _steps(board: BoardResult) -> list[str]:
    if len(board.steps) == 1:
        return [_wrapped("Hint: ", board.steps[0].message)]
    digits = len(str(len(board.steps)))
    return [_wrapped(f"{n:>{digits}}. ", step.message) for n, step in enumerate(board.steps, 1)]


def _wrapped(label: str, message: str) -> str:
    """Folded to fit a terminal; in a pipe, one line."""
    if not sys.stdout.isatty():
        return label + message
    width = shutil.get_terminal_size().columns
    return textwrap.fill(label + message, width, subsequent_indent=" " * len(label))


def _conflict(board: BoardResult) -> str:
    if len(board.conflict) == 1:
        return f"The clue at {board.conflict[0]} cannot be met."
    return f"{_CONFLICT[board.kind]}: {_listed(board.conflict)}."


def _listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:MAX_LISTED_CELLS])
    hidden = len(items) - MAX_LISTED_CELLS
    return f"{shown} and {hidden} more" if hidden > 0 else shown
