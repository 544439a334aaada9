"""The output folder. One run holds it at a time, and only files that a batch made are replaced."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock, Timeout

from akari import UsageError
from akari.outputs import numbered_names, overlay_names, write_through
from akari.service.batch.settings import digest

RESULTS, TABLE, BOARDS, GALLERY = "results.jsonl", "results.csv", "boards.csv", "index.html"
FILES = (RESULTS, TABLE, BOARDS, GALLERY)
OWN = ".akari-batch"
"""Holds the lock, the draft and all below, and marks the files above as a batch's."""
PREVIEWS, SETTINGS, CORRECTIONS = f"{OWN}/previews", f"{OWN}/settings", f"{OWN}/corrections"
STATE = f"{OWN}/state.json"
MAX_STEM_BYTES = 225  # leaves room for the ending, within the usual 255
RESUME = "The same command goes on from here."


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.real_path = os.path.realpath(path)

    def way_to(self, file: str) -> str:
        """From this folder. It names the file from anywhere, and after both have moved together."""
        path = Path(os.path.realpath(Path(file).parent), Path(file).name)
        try:
            return Path(os.path.relpath(path, self.real_path)).as_posix()
        except ValueError:  # on another drive
            return path.as_posix()

    def locate(self, way: str) -> str:
        return os.path.normpath(os.path.join(self.real_path, way))  # noqa: PTH118 (for speed)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock however the process ends. A failed write is a UsageError."""
        self._refuse_strangers()
        try:
            (self.path / OWN).mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / OWN / "lock", blocking=False):
                yield
        except Timeout:
            raise UsageError(f"{self.path} is in use by another batch. Wait for it.") from None
        except BrokenPipeError:
            raise  # whoever read stdout has had enough, which click takes quietly
        except OSError as error:
            raise UsageError(
                f"Cannot write in {self.path}: {error.strerror}. Mend that. {RESUME}"
            ) from None

    def write(self, name: str, chunks: Iterable[bytes], *, durable: bool = False) -> None:
        """Whole or not at all. There is one draft, so that killed runs leave no litter."""
        write_through(self.path / OWN / "draft", self.path / name, chunks, durable=durable)

    def digest_of(self, name: str) -> str | None:
        """None if nothing is there; and if it cannot be read, the digest of no file."""
        path = self.path / name
        with suppress(OSError):
            if path.is_file():
                return digest(path.read_bytes())
        return "unknown" if os.path.lexists(path) else None

    def remove(self, name: str) -> None:
        """With the folders that this empties."""
        (self.path / name).unlink()
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self.path / parent).rmdir()

    def state(self) -> dict[str, Any]:
        """The name of its `settings`, and the digests of the overviews as they were `written`."""
        try:
            return dict(json.loads((self.path / STATE).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return {}

    def set_state(self, **changes: object) -> None:
        self.write(STATE, [json.dumps(self.state() | changes).encode()], durable=True)

    def overlay_names(self, relative: str, task: str, format: str) -> Iterator[str]:
        """The best first, without end."""
        *parents, name = relative.split("/")
        folder = PurePosixPath()
        for parent in parents:
            folder = next(filter(self._can_be_folder, (folder / n for n in numbered_names(parent))))
        return (str(folder / each) for each in overlay_names(_fitted(name), task, format))

    def _can_be_folder(self, name: PurePosixPath) -> bool:
        path = self.path / name
        if str(name).casefold() in (*FILES, OWN) or path.is_symlink():
            return False
        return path.is_dir() or not path.exists()

    def _refuse_strangers(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file. Give -o a folder.")
        for name in FILES:
            if os.path.lexists(self.path / name) and not (self.path / OWN).is_dir():
                raise UsageError(
                    f"{self.path / name} is there already, and this is no batch's folder "
                    f"(there is no {OWN}). Move the file, or give -o another folder."
                )


def _fitted(name: str) -> str:
    """A name too long for an ending is cut, and told from its like by a digest."""
    encoded = os.fsencode(name)
    if len(encoded) <= MAX_STEM_BYTES:
        return name
    return f"{encoded[:MAX_STEM_BYTES].decode(errors='ignore')}-{digest(encoded)[:8]}"
