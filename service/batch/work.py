"""What a worker does for one input: bytes in, bytes out. It needs no disk."""

import hashlib
import io
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import Any, Self

from akari import AkariError, Result
from akari.kinds import Task
from akari.options import Options
from akari.outputs import overlay_format
from akari.pipeline import crashed, run
from akari.results import failure_to_dict
from akari.service.batch.listing import Entry
from akari.service.cli.exits import Exit, exit_of_error, exit_of_result
from akari.sources import Source

MAX_GALLERY_BYTES = 300_000  # a larger overlay is shown by a small copy
PREVIEW_SIDE_PX = 480
DIGEST_HEX_DIGITS = 32

own_version = partial(version, "akari-vision")


@dataclass(frozen=True)
class BatchSettings:
    """What is asked of every input."""

    task: Task
    options: Options
    version: str = field(default_factory=own_version)

    def fingerprint(self, entry: Entry, content: bytes | str) -> str:
        """It changes with anything that could change the result or the overlay."""
        data = content if isinstance(content, bytes) else ascii(content).encode()
        return digest(ascii((self, entry.relative, digest(data))).encode())


@dataclass(frozen=True)
class Done:
    answer: dict[str, Any]
    """The object that `--json` prints."""
    exit: Exit
    overlay: bytes = b""
    format: str = ""
    preview: bytes = b""

    @classmethod
    def failed(cls, source: str, error: AkariError) -> Self:
        return cls(failure_to_dict(source, error), exit_of_error(error))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_HEX_DIGITS]


def fulfil(order: BatchSettings, entry: Entry, content: bytes | str) -> Done:
    options = order.options
    if options.debug:
        options = replace(options, debug=options.debug / entry.relative)
    try:
        result = run(order.task, Source(entry.source, content), options)
    except AkariError as error:
        return Done.failed(entry.source, error)
    done = Done(result.to_dict(), exit_of_result(order.task, result))
    try:
        return _drawn(done, result, _format(entry, result))
    except Exception as fault:
        cause = fault if isinstance(fault, AkariError) else crashed(fault)
        done.answer["warnings"].append(f"There is no overlay. {cause.message}")
        return replace(done, exit=max(done.exit, exit_of_error(cause)))


def _format(entry: Entry, result: Result) -> str:
    path, pages = PurePosixPath(entry.relative), len({board.page for board in result.boards})
    is_photo = path.suffix.lower() in (".heic", ".heif", ".avif")  # many as PNG would fill a disk
    return overlay_format(path.with_suffix(".jpg") if is_photo else path, pages)


def _drawn(done: Done, result: Result, format: str) -> Done:
    overlay = result.render(format)
    if format == "pdf":
        preview = _shrunk(result.render("jpg"))
    else:
        preview = _shrunk(overlay) if len(overlay) > MAX_GALLERY_BYTES else b""
    return replace(done, overlay=overlay, format=format, preview=preview)


def _shrunk(picture: bytes) -> bytes:
    """Empty if that fails, as on a picture too large for Pillow's liking: the overlay stands."""
    from PIL import Image  # the parent imports this module, and draws nothing

    file = io.BytesIO()
    try:
        with Image.open(io.BytesIO(picture)) as image:
            image.thumbnail((PREVIEW_SIDE_PX, PREVIEW_SIDE_PX))
            image.convert("RGB").save(file, "JPEG")
    except (OSError, Image.DecompressionBombError):
        return b""
    return file.getvalue()
