"""The inputs of a batch, each once. A file is held as its names, since there may be very many."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from akari import AkariError, UsageError
from akari.service.batch.folder import Folder
from akari.service.cli.inputs import Item, items_of
from akari.service.cli.terminal import tell
from akari.service.cli.walk import Walk
from akari.source import Source


@dataclass(frozen=True, slots=True)
class Entry:
    source: str
    """As given, or as found in a folder."""
    relative: str
    """Its path from the folder that holds all the inputs."""
    path: str | None = None
    """For a file, the way to it from the output folder."""
    held: bytes | str | AkariError | None = None
    """The content of what is not a plain file, since a pipe can be read only once."""

    def read(self) -> bytes | str:
        if isinstance(self.held, AkariError):
            raise self.held
        return _content(Source.from_file(self.source)) if self.held is None else self.held


@dataclass(frozen=True)
class Listing:
    entries: list[Entry]
    unreadable: list[str]
    """The real paths of the folders whose files could not be listed."""
    passed_over: list[str]
    """Sentences on what was left out."""


def list_inputs(arguments: Sequence[str], folder: Folder) -> Listing:
    output, walk = str(folder.path), Walk(skipped=folder.real_path)
    outside = [argument for argument in arguments if not _is_within(argument, folder.real_path)]
    if not outside:
        raise UsageError(f"The inputs are in the output folder {output}. Give -o another folder.")
    if len(outside) < len(arguments):  # a shell's * finds it on the second run
        tell("warning", output, "What is in the output folder is not taken as input.")
    root = _common_folder(outside)
    entries: dict[str, Entry] = {}
    for item in _items(outside, walk, folder):
        relative = _relative(item, root)
        if relative not in entries:
            entries[relative] = _entry(item, relative, folder)
    unreadable = [os.path.realpath(path) for path in walk.unreadable]
    return Listing(list(entries.values()), unreadable, list(walk.notes()))


def named_input(argument: str, folder: Folder) -> Entry:
    if _is_folder(argument):
        raise UsageError("This is a folder. Give the one file to correct.")
    (item,) = items_of(argument, Walk())
    return _entry(item, _relative(item, _absolute(argument).parent), folder)


def _entry(item: Item, relative: str, folder: Folder) -> Entry:
    held = _held(item)
    return Entry(item.name, relative, folder.way_to(item.name) if held is None else None, held)


def _is_within(argument: str, folder: str) -> bool:
    return os.path.lexists(argument) and Path(os.path.realpath(argument)).is_relative_to(folder)


def _is_folder(argument: str) -> bool:
    return os.path.isdir(argument)  # noqa: PTH112 (Path's test fails on a very long grid)


def is_file(name: str) -> bool:
    return os.path.isfile(name)  # noqa: PTH113


def _absolute(name: str) -> Path:
    return Path(os.path.abspath(name))  # noqa: PTH100 (a link keeps its own name and place)


def _common_folder(arguments: Iterable[str]) -> Path:
    folders = {
        _absolute(argument) if _is_folder(argument) else _absolute(argument).parent
        for argument in arguments
        if is_file(argument) or _is_folder(argument)
    }
    try:
        return Path(os.path.commonpath(list(folders)))
    except ValueError:  # there are none, or they are on different drives
        return Path()


def _items(arguments: Iterable[str], walk: Walk, folder: Folder) -> Iterator[Item]:
    for argument in arguments:
        for item in items_of(argument, walk):
            is_link = item.in_folder and Path(item.name).is_symlink()
            if not (is_link and _is_within(item.name, folder.real_path)):
                yield item


def _relative(item: Item, root: Path) -> str:
    if item.path is None or not is_file(item.name):
        return f"puzzle-{zlib.crc32(os.fsencode(item.name)):08x}"
    path = _absolute(item.name)
    if path.is_relative_to(root):
        return path.relative_to(root).as_posix()
    return path.as_posix().replace(":", "", 1).lstrip("/")


def _held(item: Item) -> bytes | str | AkariError | None:
    if item.path and is_file(item.name):
        return None
    try:
        return _content(item.open())
    except AkariError as error:
        return error


def _content(source: Source) -> bytes | str:
    assert isinstance(source.content, bytes | str)
    return source.content
