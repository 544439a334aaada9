"""The files in a folder and below it. Only hidden ones are passed over without a word."""

import errno
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from akari.encode.words import listed

VIDEOS = (".3gp", ".avi", ".lrv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".mts", ".webm")
SIDECARS = (".aae", ".thm", ".xmp")
SYSTEM_FILES = ("desktop.ini", "ehthumbs.db", "icon\r", "thumbs.db")


@dataclass(frozen=True)
class Unreadable:
    """A folder whose files cannot be listed or opened."""

    path: Path
    reason: str


@dataclass
class Walk:
    """Goes through folders, and remembers what it left out."""

    skipped: str | None = None
    """The real path of a folder not to enter: the one that results go to."""
    clutter: int = 0
    linked_folders: list[Path] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)

    def through(self, top: Path) -> Iterator[Path | Unreadable]:
        """In order of name, a folder's own files before its subfolders."""
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            try:
                entries = _visible(folder)
            except OSError as error:
                self.unreadable.append(folder)
                yield Unreadable(folder, error.strerror or str(error))
                continue
            below: list[Path] = []
            for path in entries:
                # Unlike Path's, these tests do not fail on a link that may not be followed.
                if os.path.isdir(path):  # noqa: PTH112
                    if os.path.realpath(path) != self.skipped:
                        (self.linked_folders if path.is_symlink() else below).append(path)
                elif is_clutter(path.name):
                    self.clutter += 1
                elif os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113
                    yield path  # a broken link too, which will fail in its turn
            waiting += reversed(below)

    def notes(self) -> Iterator[str]:
        if self.clutter:
            yield f"Passed over videos, sidecars and system files: {self.clutter:,}."
        if self.linked_folders:
            names = listed(map(str, self.linked_folders))
            yield f"Passed over linked folders: {names}. To take one, name it as an input."


def is_clutter(name: str) -> bool:
    """Whether it is a file that cameras and desktops leave among pictures."""
    return name.lower() in SYSTEM_FILES or name.lower().endswith(VIDEOS + SIDECARS)


def _visible(folder: Path) -> list[Path]:
    names = sorted(path.name for path in folder.iterdir())
    if not os.access(folder, os.X_OK):  # its names can be read, but none can be opened
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return [folder / name for name in names if not name.startswith(".")]
