"""The user's own readings, a file each, named by the digest of the input that they are for."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from akari import UsageError
from akari.service.batch.folder import CORRECTIONS, Folder

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Corrections:
    folder: Folder

    def get(self, content: str) -> dict[str, Any] | None:
        """Raises UsageError for one that cannot be used, so that it is not passed over."""
        path = self.folder.path / _name(content)
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] > FORMAT_VERSION:
                raise UsageError(
                    f"Its correction, {path}, is in format {stored['version']}, from a newer "
                    "akari. Upgrade akari-vision."
                )
            return dict(stored["reading"])
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError, KeyError):
            raise UsageError(
                f"Its correction, {path}, is damaged or cannot be opened. "
                "Restore it, or take it back with `akari correct --undo`."
            ) from None

    def has(self, content: str) -> bool:
        return (self.folder.path / _name(content)).exists()

    def put(self, content: str, reading: Mapping[str, Any]) -> None:
        stored = json.dumps({"version": FORMAT_VERSION, "reading": reading})
        self.folder.write(_name(content), [stored.encode(), b"\n"], durable=True)

    def remove(self, content: str) -> None:
        (self.folder.path / _name(content)).unlink()


def _name(content: str) -> str:
    return f"{CORRECTIONS}/{content}.json"
