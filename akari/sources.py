"""Whatever a person hands in, brought to one form: a name and its content."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from akari.encode.formats import is_puzzle
from akari.encode.formats.decode import decode_text
from akari.errors import DamagedError, NotFoundError, TooLargeError, UnsupportedError
from akari.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES

if TYPE_CHECKING:
    from akari.vision.page import Pixels

Input: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Pixels"


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes | str | Pixels
    path: Path | None = None
    """The file that it came from, which no output may replace."""

    @classmethod
    def of(cls, given: Input) -> Source:
        """A string is a path, unless it has several lines, or is a puzzle and names no file."""
        if isinstance(given, str) and _is_text(given):
            check_size(len(given))
            return cls("<text>", given)
        if isinstance(given, str | os.PathLike):
            return cls.from_file(os.fspath(given))
        if isinstance(given, bytes | bytearray | memoryview):
            check_size(len(given))
            return cls("<bytes>", bytes(given))
        if hasattr(given, "__array_interface__"):
            return cls("<array>", given)
        raise UnsupportedError(
            f"Cannot read a {type(given).__name__}. Give a path, bytes, text or an RGB array."
        )

    @classmethod
    def from_file(cls, name: str) -> Source:
        path = Path(name)
        try:
            with path.open("rb") as file:
                check_size(os.fstat(file.fileno()).st_size)
                return cls(name, read_stream(file), path.absolute())
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise NotFoundError(_missing(name)) from None
        except IsADirectoryError:
            raise NotFoundError("This is a folder. Give one of the files in it.") from None
        except OSError as error:
            raise NotFoundError(f"The file cannot be opened: {error.strerror}.") from None


def as_text(data: bytes) -> str:
    """The text of a file that is no picture."""
    if not data:
        raise DamagedError("The input is empty. Save or copy it again.")
    text = decode_text(data)
    if text is None:
        raise UnsupportedError(
            "This is neither a picture nor text. "
            "Give a JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP, TIFF or PDF, or a text grid."
        )
    return text


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise TooLargeError(
            f"The input is over the limit of {MAX_FILE_MEGABYTES} MB. "
            "Save a smaller copy, or only the pages with puzzles."
        )


def _is_text(given: str) -> bool:
    if "\n" in given or "\r" in given or not given.strip():
        return True
    # Unlike Path.is_file, this takes a row that is too long to be a name.
    return is_puzzle(given) and not os.path.isfile(given)  # noqa: PTH113


def _missing(name: str) -> str:
    if name.startswith(("http://", "https://")):
        return (
            "This link holds no puzzle that can be decoded, and links are never fetched. "
            "Save the picture or the page, and give the file."
        )
    return "There is no such file. Check its name and folder."
