"""The output folder. One run holds it at a time, and only files that a batch made are replaced."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from akari import UsageError
from akari.outputs import numbered_names, overlay_names, write_through
from akari.service.batch.work import digest

JOURNAL, TABLE, GALLERY = "results.jsonl", "results.csv", "index.html"
OWN = ".akari-batch"
"""Holds the lock, the draft and the previews, and marks the three files as a batch's."""
PREVIEWS = f"{OWN}/previews"
MAX_STEM_BYTES = 225  # leaves room for the ending, within the usual 255
_RESERVED = (JOURNAL, TABLE, GALLERY, OWN)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._draft = path / OWN / "draft"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when the process ends, however it ends."""
        self._refuse_strangers()
        (self.path / PREVIEWS).mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / OWN / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(
                f"{self.path} is in use by another batch. Wait for it, or give -o another folder."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def write(self, name: str, chunks: Iterable[bytes], *, durable: bool = False) -> None:
        """Whole or not at all. There is one draft, so that killed runs leave no litter."""
        write_through(self._draft, self.path / name, chunks, durable=durable)

    @contextmanager
    def appending(self, name: str, line: bytes) -> Iterator[None]:
        """Add the line, and take it back if it, or the block, fails."""
        path = self.path / name
        size_bytes = path.stat().st_size
        try:
            with path.open("ab") as file:
                file.write(line)
            yield
        except BaseException:
            with suppress(OSError):
                os.truncate(path, size_bytes)
            raise

    def holds(self, name: str, expected: str) -> bool:
        """Whether the file is there, with this digest."""
        path = self.path / name
        try:
            return path.is_file() and digest(path.read_bytes()) == expected
        except OSError:
            return False

    def discard(self, name: str, expected: str) -> None:
        """Remove an overlay and the folders that this empties, unless someone has changed it."""
        if self.holds(name, expected) or self.holds(name, digest(b"")):
            (self.path / name).unlink()
            with suppress(OSError):
                for parent in PurePosixPath(name).parents[:-1]:
                    (self.path / parent).rmdir()

    def keep_previews(self, names: set[str]) -> None:
        for path in (self.path / PREVIEWS).glob("*.jpg"):
            if f"{PREVIEWS}/{path.name}" not in names:
                path.unlink()

    def overlay_name(self, relative: str, task: str, format: str, expected: str) -> str:
        """A name that is free, or that holds this very picture already."""
        *parents, name = relative.split("/")
        folder = PurePosixPath()
        for parent in parents:
            folder = next(filter(self._can_be_folder, (folder / n for n in numbered_names(parent))))
        names = (str(folder / each) for each in overlay_names(_fitted(name), task, format))
        return next(
            name
            for name in names
            if not os.path.lexists(self.path / name) or self.holds(name, expected)
        )

    def _can_be_folder(self, name: PurePosixPath) -> bool:
        path = self.path / name
        if str(name).casefold() in _RESERVED or path.is_symlink():
            return False
        return path.is_dir() or not path.exists()

    def _refuse_strangers(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file. Give -o a folder.")
        if (self.path / OWN).is_dir():
            return
        for name in (JOURNAL, TABLE, GALLERY):
            if os.path.lexists(self.path / name):
                raise UsageError(
                    f"{self.path / name} is there already, and this is no batch's folder "
                    f"(it has no {OWN}). Move the file, or give -o another folder."
                )


def _fitted(name: str) -> str:
    """A name too long for an ending is cut, and told from its like by a digest."""
    encoded = os.fsencode(name)
    if len(encoded) <= MAX_STEM_BYTES:
        return name
    return f"{encoded[:MAX_STEM_BYTES].decode(errors='ignore')}-{digest(encoded)[:8]}"
