"""The inputs of a batch, each once. A file is held as two strings, since there may be very many."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from akari import AkariError, UsageError
from akari.encode.formats import is_puzzle
from akari.service.cli.inputs import Item, expand, files_in
from akari.service.cli.terminal import tell
from akari.sources import Source


@dataclass(frozen=True, slots=True)
class Entry:
    source: str
    """As given, or as found in a folder."""
    relative: str
    """Its path from the folder that holds all the inputs."""
    held: bytes | str | AkariError | None = None
    """The content of what is not a plain file, since a pipe can be read only once."""

    def read(self) -> bytes | str:
        if isinstance(self.held, AkariError):
            raise self.held
        return _content(Source.from_file(self.source)) if self.held is None else self.held


def list_inputs(arguments: Sequence[str], output: str) -> list[Entry]:
    skipped = os.path.realpath(output)
    outside = [argument for argument in arguments if not _is_within(argument, skipped)]
    if not outside:
        raise UsageError(f"The inputs are in the output folder {output}. Give -o another folder.")
    if len(outside) < len(arguments):  # a shell's * finds it on the second run
        tell("warning", output, "What is in the output folder is not taken as input.")
    root = _common_folder(outside)
    entries: dict[str, Entry] = {}
    for argument in outside:
        for item in _items(argument, skipped):
            relative = _relative(item, root)
            if relative not in entries:
                entries[relative] = Entry(item.name, relative, _held(item))
    return list(entries.values())


def _is_within(argument: str, folder: str) -> bool:
    return os.path.lexists(argument) and Path(os.path.realpath(argument)).is_relative_to(folder)


def _is_folder(argument: str) -> bool:
    return os.path.isdir(argument)  # noqa: PTH112 (Path's test fails on a very long grid)


def _is_file(name: str) -> bool:
    return os.path.isfile(name)  # noqa: PTH113


def _absolute(name: str) -> Path:
    return Path(os.path.abspath(name))  # noqa: PTH100 (a link keeps its own name and place)


def _common_folder(arguments: Iterable[str]) -> Path:
    folders = {
        _absolute(argument) if _is_folder(argument) else _absolute(argument).parent
        for argument in arguments
        if _is_file(argument) or _is_folder(argument)
    }
    try:
        return Path(os.path.commonpath(list(folders)))
    except ValueError:  # there are none, or they are on different drives
        return Path()


def _items(argument: str, skipped: str) -> Iterator[Item]:
    """As `expand`, but a folder's files come one at a time."""
    found = False
    if _is_folder(argument) and not is_puzzle(argument):
        for item in files_in(argument, skipped):
            found = True
            if not (Path(item.name).is_symlink() and _is_within(item.name, skipped)):
                yield item
    if not found:
        yield from expand([argument], skipped)


def _relative(item: Item, root: Path) -> str:
    if item.path is None or not _is_file(item.name):
        return f"puzzle-{zlib.crc32(os.fsencode(item.name)):08x}"
    path = _absolute(item.name)
    if path.is_relative_to(root):
        return path.relative_to(root).as_posix()
    return path.as_posix().replace(":", "", 1).lstrip("/")


def _held(item: Item) -> bytes | str | AkariError | None:
    if item.path and _is_file(item.name):
        return None
    try:
        return _content(item.open())
    except AkariError as error:
        return error


def _content(source: Source) -> bytes | str:
    assert isinstance(source.content, bytes | str)
    return source.content
