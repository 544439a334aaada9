"""What a worker does for one input: bytes in, bytes out. It needs no disk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any, Self

from akari import AkariError, Result
from akari.errors import crashed
from akari.outputs import overlay_format
from akari.pipeline import run
from akari.results import failure_to_dict, thumbnails_of
from akari.service.batch.listing import Entry
from akari.service.batch.settings import BatchSettings
from akari.service.cli.exits import Exit, exit_of_error, exit_of_result
from akari.source import Source

Reading = Mapping[str, Any]

OVERRULED = (
    "Its stored correction is used, in place of the reading that the batch's options give. "
    "`akari correct --undo` takes it back."
)


@dataclass(frozen=True)
class Done:
    answer: dict[str, Any]
    """The object that `--json` prints."""
    exit: Exit
    overlay: bytes = b""
    format: str = ""
    pictures: Sequence[bytes] = ()
    """A small JPEG of each board."""

    @classmethod
    def failed(cls, source: str, error: AkariError) -> Self:
        return cls(failure_to_dict(source, error), exit_of_error(error))


def fulfil(
    settings: BatchSettings, entry: Entry, content: bytes | str, correction: Reading | None
) -> Done:
    options = settings.options_with(correction and {**correction, "source": entry.source})
    if options.debug:
        options = replace(options, debug=options.debug / entry.relative)
    try:
        result = run(settings.task, Source(entry.source, content), options)
    except AkariError as error:
        return Done.failed(entry.source, error)
    done = Done(result.to_dict(), exit_of_result(settings.task, result))
    if correction:
        done.answer["warnings"][:0] = [OVERRULED] * settings.mends + correction.get("warnings", [])
    try:
        format = _format(entry, result)
        done = replace(done, overlay=result.render(format), format=format)
        return replace(done, pictures=thumbnails_of(result))
    except Exception as fault:
        cause = fault if isinstance(fault, AkariError) else crashed(fault)
        lacking = "picture for the gallery" if done.overlay else "overlay"
        done.answer["warnings"].append(f"There is no {lacking}. {cause.message}")
        return replace(done, exit=max(done.exit, exit_of_error(cause)))


def _format(entry: Entry, result: Result) -> str:
    path, pages = PurePosixPath(entry.relative), len({board.page for board in result.boards})
    is_photo = path.suffix.lower() in (".heic", ".heif", ".avif")  # many as PNG would fill a disk
    return overlay_format(path.with_suffix(".jpg") if is_photo else path, pages)
