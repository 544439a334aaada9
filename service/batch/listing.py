"""The inputs of a batch, each once. A file is held as its names, since there may be very many."""

import os
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os.path import isdir, isfile  # unlike Path's, these take a grid too long to be a name
from pathlib import Path

from akari import AkariError, UsageError
from akari.service.batch.folder import OWN, Folder
from akari.service.shell.inputs import Item, items_of
from akari.service.shell.messages import tell
from akari.service.shell.walk import Walk
from akari.source import Source

_MADE_BY_A_BATCH = re.compile(
    r"(results|boards|index)(-edited(-\d+)?)?\.(jsonl|csv|html)"
    r"|.*-(solved|checked)(-\d+)?\.(png|jpg|webp|pdf)",
    re.DOTALL,
)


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

    @property
    def place(self) -> str:
        return self.path or self.source

    def read(self) -> bytes | str:
        if isinstance(self.held, AkariError):
            raise self.held
        return content_of(Source.from_file(self.source)) if self.held is None else self.held


def list_inputs(arguments: Sequence[str], folder: Folder, walk: Walk) -> list[Entry]:
    outside = [argument for argument in arguments if not _is_within(argument, folder)]
    if not outside:
        raise UsageError(f"The inputs are in the output folder {folder.path}. Give -o another.")
    if len(outside) < len(arguments):  # a shell's * finds it on the second run
        tell("warning", str(folder.path), "What is in the output folder is not taken as input.")
    root, entries, outputs = _common_folder(outside), dict[str, Entry](), 0
    for argument in outside:
        for item in items_of(argument, walk):
            if item.in_folder and _is_output(item.name, folder):
                outputs += 1
            else:
                entry = _entry(item, root, folder)
                entries.setdefault(entry.relative, entry)
    if not entries:
        raise UsageError("These are all files that a batch wrote. Give its inputs.")
    if outputs:
        tell("note", f"Passed over files that a batch wrote: {outputs:,}.")
    return list(entries.values())


def named_input(argument: str, folder: Folder) -> Entry:
    if isdir(argument):  # noqa: PTH112
        raise UsageError("This is a folder. Give the one file to correct.")
    (item,) = items_of(argument, Walk())
    return _entry(item, _absolute(argument).parent, folder)


def content_of(source: Source) -> bytes | str:
    assert isinstance(source.content, bytes | str)
    return source.content


def _entry(item: Item, root: Path, folder: Folder) -> Entry:
    if item.path and isfile(item.name):  # noqa: PTH113
        path = _absolute(item.name)
        top = root if path.is_relative_to(root) else path.anchor
        return Entry(item.name, path.relative_to(top).as_posix(), folder.way_to(item.name))
    try:
        content = content_of(item.open())
    except AkariError as error:
        way = folder.way_to(item.name) if item.path else None
        return Entry(item.name, _stem(item.name), way, error)
    return Entry(item.name, _stem(content), held=content)


def _stem(content: bytes | str) -> str:
    return f"puzzle-{zlib.crc32(os.fsencode(content)):08x}"


def _is_output(file: str, folder: Folder) -> bool:
    """Whether it is a link into this batch's folder, or an overlay or table of another batch."""
    if Path(file).is_symlink() and _is_within(file, folder):
        return True
    return bool(_MADE_BY_A_BATCH.fullmatch(Path(file).name)) and _in_a_batch(_absolute(file).parent)


def _in_a_batch(folder: Path) -> bool:
    return any((each / OWN).is_dir() for each in (folder, *folder.parents))


def _is_within(name: str, folder: Folder) -> bool:
    return os.path.lexists(name) and Path(os.path.realpath(name)).is_relative_to(folder.real_path)


def _absolute(name: str) -> Path:
    return Path(os.path.abspath(name))  # noqa: PTH100 (a link keeps its own name and place)


def _common_folder(arguments: Iterable[str]) -> Path:
    folders = {
        _absolute(argument) if isdir(argument) else _absolute(argument).parent  # noqa: PTH112
        for argument in arguments
        if isfile(argument) or isdir(argument)  # noqa: PTH112, PTH113
    }
    try:
        return Path(os.path.commonpath(list(folders)))
    except ValueError:  # there are none, or they are on different drives
        return Path()
