"""Naming and writing files: whole or not at all, and never over an input."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePath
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
BOOKLET_FORMATS = ("pdf", "svg")
ENDINGS = {"read": "read", "solve": "solved", "check": "checked", "hint": "hint"}
_DEBUG_PICTURE = re.compile(r"(1-page|2-proposals|3-lattices|4-cells-\d+)\.png", re.IGNORECASE)


def format_of(path: Path) -> PictureFormat:
    """The picture format that the suffix names."""
    format = PICTURE_FORMATS.get(path.suffix[1:].lower())
    if format is None:
        raise UsageError(
            f"Cannot tell what to write to {path}. End it in .png, .jpg, .webp or .pdf."
        )
    return format


def overlay_format(source: PurePath, pages: int) -> PictureFormat:
    """The input's own format where it can be written, and a PDF for boards on several pages."""
    return "pdf" if pages > 1 else PICTURE_FORMATS.get(source.suffix[1:].lower(), "png")


def overlay_names(stem: str, task: str, format: str) -> Iterator[str]:
    """photo-solved.png, photo-solved-2.png and so on, for the caller to take the first free."""
    return (f"{name}.{format}" for name in numbered_names(f"{stem}-{ENDINGS[task]}"))


def numbered_names(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def refuse_to_replace(target: Path, inputs: Iterable[Path]) -> None:
    for path in inputs:
        with suppress(OSError, ValueError):
            if target.samefile(path):
                raise UsageError(f"{target} is an input, and is never replaced. Use another name.")


def refuse_to_debug_over(folder: Path | None, inputs: Iterable[Path]) -> None:
    """The pictures of each stage go in that folder, or in one under it."""
    if folder is None:
        return
    for path in (Path(os.path.realpath(each)) for each in inputs):
        if _DEBUG_PICTURE.fullmatch(path.name) and path.is_relative_to(os.path.realpath(folder)):
            raise UsageError(
                f"{path} is an input, and a debug picture could replace it. Use another folder.",
                option="debug",
            )


def write_atomically(target: Path, data: bytes, *, never_over: Iterable[Path] = ()) -> None:
    """Write beside the target and rename. Raises UsageError."""
    refuse_to_replace(target, never_over)
    try:
        write_through(target.with_name(f".akari-{os.urandom(6).hex()}.part"), target, [data])
    except OSError as error:
        raise UsageError(f"Cannot write {target}: {error.strerror}.") from None


def write_through(
    draft: Path, target: Path, chunks: Iterable[bytes], *, durable: bool = False
) -> None:
    """Fill the draft, and rename it. `durable` outlasts a power cut. Raises OSError."""
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.writelines(chunks)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
