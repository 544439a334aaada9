"""From the command's arguments to its inputs. Nothing is opened until its turn comes."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from akari import NotFoundError
from akari.encode.formats import is_link, is_puzzle
from akari.service.shell.messages import tell
from akari.service.shell.walk import Unreadable, Walk
from akari.source import Source, is_data_uri, read_stream

STDIN = "-"
DATA_URI = "<data>"
# ../.. always names a folder too, but is far likelier a blank board. The folder is ../../
_BLANK_GRID = re.compile(r"(\.+)(/\1)+")


@dataclass(frozen=True)
class Item:
    name: str
    """As given, or as found in a folder."""
    open: Callable[[], Source]
    path: Path | None = None
    relative: Path = Path("puzzle")
    """The name for what is made from it, with its subfolders if it was found in a folder."""
    in_folder: bool = False


def expand(arguments: Iterable[str], skip: str | None = None) -> list[Item]:
    """The inputs in order, after a word on what was left out. The folder `skip` is not entered."""
    walk = Walk(skipped=os.path.realpath(skip) if skip else None)
    items = [item for argument in arguments for item in items_of(argument, walk)]
    for note in walk.notes():
        tell("note", note)
    return items


def items_of(argument: str, walk: Walk) -> Iterable[Item]:
    """A folder's come one at a time."""
    if argument == STDIN:
        return [Item(STDIN, _from_stdin)]
    if is_data_uri(argument):
        return [Item(DATA_URI, partial(Source, DATA_URI, argument))]
    if _BLANK_GRID.fullmatch(argument):
        return [Item(argument, partial(Source, argument, argument))]
    # Unlike Path's, these tests take a grid that is too long to be a name.
    if os.path.isdir(argument):  # noqa: PTH112
        return _in_folder(argument, walk)
    if not os.path.lexists(argument) and _is_text(argument):
        return [Item(argument, partial(Source, argument, argument))]
    path = Path(argument)
    return [Item(argument, partial(Source.from_file, argument), path, Path(path.name or "puzzle"))]


def _is_text(argument: str) -> bool:
    # A bare number is a valid row of clues, but far likelier a mistyped name.
    return "\n" in argument or (is_link(argument) if argument.isalnum() else is_puzzle(argument))


def _in_folder(folder: str, walk: Walk) -> Iterator[Item]:
    found = None
    for found in walk.through(Path(folder)):
        if isinstance(found, Unreadable):
            problem = f"The folder cannot be read: {found.reason}. Its files are left out."
            yield Item(str(found.path), partial(_refuse, problem), in_folder=True)
        else:
            opener = partial(Source.from_file, str(found))
            yield Item(str(found), opener, found, found.relative_to(folder), in_folder=True)
    if found is None:
        yield Item(folder, partial(_refuse, "The folder has no files in it that can be puzzles."))


def _from_stdin() -> Source:
    return Source(STDIN, read_stream(sys.stdin.buffer))


def _refuse(problem: str) -> Source:
    raise NotFoundError(problem)
