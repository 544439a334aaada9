"""Whatever a person hands in, brought to one form: a name and its content."""

from __future__ import annotations

import binascii
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, BinaryIO, TypeAlias, cast

from akari.encode.formats import is_puzzle
from akari.encode.formats.decode import decode_text
from akari.errors import DamagedError, NotFoundError, TooLargeError, UnsupportedError
from akari.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from akari.results.result import Result
from akari.vision.load.sniff import picture_format

if TYPE_CHECKING:
    from akari.vision.page import Pixels

Input: TypeAlias = (
    "str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any] | Sequence[str] | Pixels"
    " | Result"
)
LONGEST_PATH_CHARACTERS = 32_767
_DATA_URI = re.compile(rb"\s*data:([\w.+-]+/[\w.+-]+)?(;[^\s,;]+)*,", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes | str | Pixels | Result
    path: Path | None = None
    """The file that it came from, which no output may replace."""

    @classmethod
    def of(cls, given: Input) -> Source:
        """A string is a path, unless it has several lines, or is a puzzle and names no file."""
        if isinstance(given, Result):
            return cls(given.source, given)
        if isinstance(given, str) and _is_text(given):
            check_size(len(given))
            return cls("<text>", given)
        if isinstance(given, str | os.PathLike):
            return cls.from_file(os.fspath(given))
        if isinstance(given, bytes | bytearray | memoryview):
            check_size(len(given))
            return cls("<bytes>", bytes(given))
        if hasattr(given, "__array_interface__"):
            return cls("<array>", cast("Pixels", given))
        if hasattr(given, "read"):
            return cls.from_open_file(given)
        if isinstance(given, list | tuple) and all(isinstance(row, str) for row in given):
            return cls("<rows>", json.dumps({"grid": given}))  # in which no row is a title or size
        raise UnsupportedError(
            f"Cannot read a {type(given).__name__}. "
            "Give a path, an open file, bytes, text, a list of rows, an RGB array or a Result."
        )

    @classmethod
    def from_open_file(cls, file: Any) -> Source:
        """What is left to read in it. It stays open."""
        try:
            content = file.read(MAX_FILE_BYTES + 1)
        except UnicodeDecodeError:
            raise UnsupportedError('The file is open as text, but is none. Use "rb".') from None
        except (OSError, ValueError) as error:
            raise NotFoundError(f"The open file cannot be read: {error}") from None
        check_size(len(content))
        name = getattr(file, "name", None)
        if isinstance(name, str | os.PathLike):
            return cls(os.fspath(name), content, Path(name).absolute())
        return cls("<file>", content)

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

    def unpacked(self) -> Source:
        """With what a `data:` URI holds in place of the URI."""
        if isinstance(self.content, str | bytes) and is_data_uri(self.content):
            return replace(self, content=_data_in(self.content))
        return self

    @property
    def picture(self) -> bytes | Pixels | None:
        match self.content:
            case Result() as result:
                return result._origin.picture
            case str():
                return None
            case bytes() as data:
                return data if picture_format(data) else None
        return self.content

    @property
    def is_result(self) -> bool:
        return isinstance(self.content, Result)

    @cached_property
    def sha256(self) -> str | None:
        """Of a picture's file."""
        if isinstance(self.content, Result):
            return self.content.sha256
        if not isinstance(picture := self.picture, bytes):
            return None
        from hashlib import sha256  # text must start quickly

        return sha256(picture).hexdigest()

    @property
    def files(self) -> Sequence[Path]:
        if isinstance(self.content, Result):
            return self.content._origin.files
        return [self.path] if self.path else []


def is_data_uri(content: str | bytes) -> bool:
    head = content[:256]
    return bool(_DATA_URI.match(head.encode(errors="replace") if isinstance(head, str) else head))


def _data_in(uri: str | bytes) -> bytes:
    from urllib.parse import unquote_to_bytes  # every text command passes through this module

    raw = uri.encode(errors="replace") if isinstance(uri, str) else uri
    head, _, data = unquote_to_bytes(raw.strip()).partition(b",")
    if not head.lower().endswith(b";base64"):
        return data
    try:
        # A form turns + into a space, and some writers leave the padding out.
        return binascii.a2b_base64(data.replace(b" ", b"+") + b"==")
    except binascii.Error:
        raise DamagedError("The data: URI is cut short or damaged. Copy it again.") from None


def as_text(data: bytes | str) -> str:
    """The text of a file that is no picture."""
    if isinstance(data, str):
        return data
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
    if len(given) > LONGEST_PATH_CHARACTERS or is_data_uri(given):
        return True
    # Unlike Path.is_file, this takes a row that is too long to be a name.
    return is_puzzle(given) and not os.path.isfile(given)  # noqa: PTH113


def _missing(name: str) -> str:
    from akari.encode.formats.other_sites import why_unreadable

    if reason := why_unreadable(name):
        return reason
    if name.startswith(("http://", "https://")):
        return (
            "This link holds no puzzle that can be decoded, and links are never fetched. "
            "Save the picture or the page, and give the file."
        )
    return "There is no such file. Check its name and folder."
