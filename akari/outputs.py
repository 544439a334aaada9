"""Writing files: whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from akari.errors import UsageError

PictureFormat = Literal["png", "jpg", "webp", "pdf"]
PICTURE_FORMATS: Mapping[str, PictureFormat] = {
    "png": "png",
    "jpg": "jpg",
    "jpeg": "jpg",
    "webp": "webp",
    "pdf": "pdf",
}


def format_of(path: Path) -> PictureFormat:
    """The picture format that the suffix names."""
    format = PICTURE_FORMATS.get(path.suffix[1:].lower())
    if format is None:
        raise UsageError(
            f"Cannot tell what to write to {path}. End it in .png, .jpg, .webp or .pdf."
        )
    return format


def refuse_to_replace(target: Path, inputs: Iterable[Path]) -> None:
    for path in inputs:
        with suppress(OSError, ValueError):
            if target.samefile(path):
                raise UsageError(f"{target} is an input, and is never replaced. Use another name.")


def write_atomically(target: Path, data: bytes, *, never_over: Iterable[Path] = ()) -> None:
    """Write beside the target and rename, making its folder if need be."""
    refuse_to_replace(target, never_over)
    draft = target.with_name(f".akari-{os.urandom(6).hex()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
