"""`akari generate`: print new puzzles as they come, and save them."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

import click

from akari import Result
from akari.encode.board import Board
from akari.encode.formats import write_board
from akari.generating import gathered
from akari.options import Options
from akari.outputs import BOOKLET_FORMATS, format_of, write_atomically
from akari.service.shell.messages import tell

TEXT_SUFFIX = ".txt"


def deliver(
    puzzles: Iterable[Result], name_them: bool, to: str, as_json: bool, output: str | None
) -> None:
    """`output` is a picture, a booklet, a text file, or a folder that gets a PNG of each."""
    path = Path(output or "")
    is_folder = bool(output) and (str(output).endswith(("/", os.sep)) or path.is_dir())
    is_text = path.suffix.lower() == TEXT_SUFFIX
    is_booklet = path.suffix[1:].lower() in BOOKLET_FORMATS
    if output and not (is_folder or is_text or is_booklet):
        format_of(path)  # a bad name fails before any work
    made: list[Result] = []
    texts = []
    for puzzle in puzzles:
        text = write_board(Board(tuple(puzzle.boards[0].grid)), to)
        click.echo(json.dumps(puzzle.to_dict()) if as_json else "\n" * bool(made) + text)
        if name_them and not as_json:  # the name holds the seed
            tell("made", puzzle.source)
        made.append(puzzle)
        texts.append(text + "\n")
    if is_folder:
        for puzzle in made:
            tell("saved", str(puzzle.save(path / f"{puzzle.source}.png")))
    elif is_text:
        write_atomically(path, "\n".join(texts).encode())
        tell("saved", str(path))
    elif is_booklet:
        from akari.booklets import Design, print_booklet  # only a booklet pays for its fonts

        design = Design(path.suffix[1:].lower(), per_page=1)
        write_atomically(path, print_booklet(gathered(made).boards, design, Options()))
        tell("saved", str(path))
    elif output:
        tell("saved", str(gathered(made).save(path)))
