"""The user's own readings, a file each, named by the digest of the input that they were made on."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from akari import AkariError, BoardResult, Result, UsageError
from akari.service.batch.folder import CORRECTIONS, Folder
from akari.service.batch.record import Record
from akari.service.batch.settings import digest

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Correction:
    name: str
    reading: Mapping[str, Any]
    """Of every board of the input."""
    boards: Sequence[int] | None = None
    """The numbers of those that the user changed, if that is known."""
    pixels: str | None = None

    @cached_property
    def digest(self) -> str:
        return digest(json.dumps([self.reading, self.boards]))

    def as_result(self) -> Result:
        """For any file that shows the picture, whatever its bytes. Raises UsageError."""
        try:
            return replace(Result.from_dict(self.reading), sha256=None)
        except AkariError as error:
            raise _damaged(self.name, f" {error.message}") from None

    def changed(self) -> list[BoardResult]:
        """The boards that the user changed or, in a file that does not say, seems to have."""
        boards = self.as_result().boards
        if self.boards is not None:
            return [board for board in boards if board.number in self.boards]
        return [board for board in boards if board.pictured not in (None, board.grid)] or boards


class Corrections:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._names = {path.stem for path in (folder.path / CORRECTIONS).glob("*.json")}

    @cached_property
    def _by_pixels(self) -> dict[str | None, str]:
        found = {}
        for name in sorted(self._names):
            with suppress(UsageError):  # which its own input will raise
                found[self._load(name).pixels] = name
        return found

    def name_for(self, record: Record) -> str | None:
        """Of the correction of its bytes, or else of the same picture with other metadata."""
        name: str | None = record.content or record.id  # format 1 had no digest
        if name not in self._names and record.pixels:
            name = self._by_pixels.get(record.pixels)
        return name if name in self._names else None

    def of(self, record: Record) -> Correction | None:
        """Raises UsageError for one that cannot be used, so that it is not passed over."""
        name = self.name_for(record)
        return self._load(name) if name else None

    def is_ahead_of(self, record: Record) -> bool:
        """Whether it was made with another correction than its input has now."""
        correction = self.of(record)
        return record.correction != (correction and correction.digest)

    def follow(self, before: Record | None, now: Record) -> None:
        """See that a picture's correction is found from its new result, and from later ones."""
        if correction := self.of(now):
            if now.pixels not in (None, correction.pixels):
                self.put(replace(correction, pixels=now.pixels))
        elif before and now.content and (correction := self.of(before)):
            self.put(replace(correction, name=now.content, pixels=now.pixels))

    def put(self, correction: Correction) -> None:
        keys = {name: getattr(correction, name) for name in ("reading", "boards", "pixels")}
        line = json.dumps({"version": FORMAT_VERSION, **keys}) + "\n"
        self._folder.write(_file(correction.name), [line.encode()], durable=True)
        self._names.add(correction.name)
        self._by_pixels[correction.pixels] = correction.name

    def remove(self, name: str) -> None:
        (self._folder.path / _file(name)).unlink(missing_ok=True)
        self._names.discard(name)

    def _load(self, name: str) -> Correction:
        try:
            stored = json.loads((self._folder.path / _file(name)).read_bytes())
            if stored["version"] > FORMAT_VERSION:
                raise UsageError(
                    f"Its correction, {_file(name)}, is in format {stored['version']}, from a "
                    "newer akari. Upgrade akari-vision."
                )
            reading = stored["reading"]
            if not all(isinstance(reading[key], list) for key in ("boards", "warnings")):
                raise TypeError
            boards = stored.get("boards") and list(map(int, stored["boards"]))
            return Correction(name, reading, boards, stored.get("pixels") and str(stored["pixels"]))
        except (OSError, ValueError, TypeError, KeyError):
            raise _damaged(name) from None


def _file(name: str) -> str:
    return f"{CORRECTIONS}/{name}.json"


def _damaged(name: str, why: str = "") -> UsageError:
    return UsageError(
        f"Its correction, {_file(name)}, is damaged or cannot be opened.{why} "
        "Restore it, or take it back with `akari correct --undo`."
    )
