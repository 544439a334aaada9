"""From the command's arguments to its inputs. Nothing is opened until its turn comes."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from akari import NotFoundError
from akari.data_uri import is_data_uri
from akari.encode.formats import is_link, is_puzzle
from akari.sources import Source, read_stream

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
    """The inputs in order. Folders are searched, but for hidden files and the folder `skip`."""
    skipped = os.path.realpath(skip) if skip else None
    return [item for argument in arguments for item in _items(argument, skipped)]


def _items(argument: str, skipped: str | None) -> list[Item]:
    if argument == STDIN:
        return [Item(STDIN, _from_stdin)]
    if is_data_uri(argument):
        return [Item(DATA_URI, partial(Source, DATA_URI, argument))]
    if _BLANK_GRID.fullmatch(argument):
        return [Item(argument, partial(Source, argument, argument))]
    # Unlike Path's, these tests take a grid that is too long to be a name.
    if os.path.isdir(argument):  # noqa: PTH112
        return list(files_in(argument, skipped)) or [Item(argument, _empty_folder)]
    if not os.path.lexists(argument) and _is_text(argument):
        return [Item(argument, partial(Source, argument, argument))]
    path = Path(argument)
    return [Item(argument, partial(Source.from_file, argument), path, Path(path.name or "puzzle"))]


def _is_text(argument: str) -> bool:
    # A bare number is a valid row of clues, but far likelier a mistyped name.
    return "\n" in argument or (is_link(argument) if argument.isalnum() else is_puzzle(argument))


def files_in(folder: str, skipped: str | None) -> Iterator[Item]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and os.path.realpath(Path(parent, name)) != skipped
        )
        for path in (Path(parent, name) for name in sorted(files)):
            # Unlike Path's, this test passes over a link that may not be followed.
            if not path.name.startswith(".") and os.path.isfile(path):  # noqa: PTH113
                opener = partial(Source.from_file, str(path))
                yield Item(str(path), opener, path, path.relative_to(folder), in_folder=True)


def _from_stdin() -> Source:
    return Source(STDIN, read_stream(sys.stdin.buffer))


def _empty_folder() -> Source:
    raise NotFoundError("The folder has no files in it.")
