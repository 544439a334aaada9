"""The output folder. One run holds it at a time, and only files that a batch made are replaced."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from akari import UsageError
from akari.outputs import numbered_names, overlay_names, write_through
from akari.service.batch.settings import digest

JOURNAL, TABLE, BOARDS, GALLERY = "results.jsonl", "results.csv", "boards.csv", "index.html"
OWN = ".akari-batch"
"""Holds the lock, the draft and the folders below, and marks the files above as a batch's."""
PICTURES, SETTINGS, CORRECTIONS = f"{OWN}/previews", f"{OWN}/settings", f"{OWN}/corrections"
MAX_STEM_BYTES = 225  # leaves room for the ending, within the usual 255
_RESERVED = (JOURNAL, TABLE, BOARDS, GALLERY, OWN)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.real_path = os.path.realpath(path)
        self._draft = path / OWN / "draft"

    def way_to(self, file: str) -> str:
        """From this folder. It names the file from anywhere, and after both have moved together."""
        path = Path(os.path.realpath(Path(file).parent), Path(file).name)
        try:
            return Path(os.path.relpath(path, self.real_path)).as_posix()
        except ValueError:  # on another drive
            return path.as_posix()

    def locate(self, way: str | None, source: str) -> str:
        """The file at the end of a way. With none, the input's name is all there is to go by."""
        return os.path.normpath(Path(self.real_path, way)) if way else source

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when the process ends, however it ends."""
        self._refuse_strangers()
        for name in (PICTURES, SETTINGS):
            (self.path / name).mkdir(parents=True, exist_ok=True)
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

    def write_once(self, name: str, content: Callable[[], bytes]) -> None:
        """For a file that is named after its content."""
        if not (self.path / name).exists():
            self.write(name, [content()], durable=True)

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

    def withdraw_overviews(self) -> None:
        """They are written at the end of a run, and until then may show what no longer holds."""
        for name in (GALLERY, BOARDS):
            (self.path / name).unlink(missing_ok=True)

    def sweep(self, needed: Collection[str]) -> None:
        """Remove the pictures and settings that no result needs. Corrections are never swept."""
        for folder, pattern in ((PICTURES, "*.jpg"), (SETTINGS, "*.json")):
            for path in (self.path / folder).glob(pattern):
                if f"{folder}/{path.name}" not in needed:
                    path.unlink()

    def overlay_names(self, relative: str, task: str, format: str) -> Iterator[str]:
        """The best first, without end."""
        *parents, name = relative.split("/")
        folder = PurePosixPath()
        for parent in parents:
            folder = next(filter(self._can_be_folder, (folder / n for n in numbered_names(parent))))
        return (str(folder / each) for each in overlay_names(_fitted(name), task, format))

    def is_free(self, name: str, expected: str) -> bool:
        """Whether nothing is there but, perhaps, this very picture."""
        return not os.path.lexists(self.path / name) or self.holds(name, expected)

    def _can_be_folder(self, name: PurePosixPath) -> bool:
        path = self.path / name
        if str(name).casefold() in _RESERVED or path.is_symlink():
            return False
        return path.is_dir() or not path.exists()

    def _refuse_strangers(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file. Give -o a folder.")
        # Format 1 had no settings and no table of boards, so in its folder that name is a user's.
        marks = {JOURNAL: OWN, TABLE: OWN, GALLERY: OWN, BOARDS: SETTINGS}
        for name, mark in marks.items():
            if os.path.lexists(self.path / name) and not (self.path / mark).is_dir():
                why = "this is no batch's folder" if mark == OWN else "no batch wrote it"
                raise UsageError(
                    f"{self.path / name} is there already, and {why} "
                    f"(there is no {mark}). Move the file, or give -o another folder."
                )


def _fitted(name: str) -> str:
    """A name too long for an ending is cut, and told from its like by a digest."""
    encoded = os.fsencode(name)
    if len(encoded) <= MAX_STEM_BYTES:
        return name
    return f"{encoded[:MAX_STEM_BYTES].decode(errors='ignore')}-{digest(encoded)[:8]}"
