"""The input in a request's body: its form field `file`, or else the whole of it.

Starlette's own forms go by the Content-Type, and spool uploads to disk. The API promises neither.
"""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl

from python_multipart import FormParser
from python_multipart.multipart import Field, File

from akari import DamagedError, UsageError
from akari.source import Source, check_size

FIELD = "file"
UNNAMED = "upload"
MAX_NAME_CHARACTERS = 255
MAX_FIELDS = 1000

_URL_ENCODED = re.compile(rb"(?:[\w-]+=[^&\s]*&){0,%d}%b=" % (MAX_FIELDS, FIELD.encode()))
_MULTIPART = re.compile(rb"\s*(?P<line>--([ -~]{1,200}))\r\ncontent-[a-z-]+:", re.IGNORECASE)


class _Part(NamedTuple):
    name: str
    content: bytes
    file_name: str = ""


def form_in(body: bytes) -> tuple[Source, list[tuple[str, bytes]]]:
    """The input, and the other fields. All are bytes, so nothing can be taken for a path."""
    if start := _MULTIPART.match(body):
        parts = _multipart(body[start.start("line") :], boundary=start[2])
    else:
        parts = _url_encoded(body) if _URL_ENCODED.match(body) else [_Part(FIELD, body)]
    upload = next((part for part in parts if part.name == FIELD), None)
    if upload is None:
        raise UsageError(f"The form has no field named {FIELD!r}. Put the puzzle in it.")
    check_size(len(upload.content))
    source = Source(upload.file_name[:MAX_NAME_CHARACTERS] or UNNAMED, upload.content)
    return source, [(part.name, part.content) for part in parts if part is not upload]


def _url_encoded(body: bytes) -> list[_Part]:
    try:
        text = body.decode("latin-1")
        pairs = parse_qsl(text, True, encoding="latin-1", max_num_fields=MAX_FIELDS)
    except ValueError:
        raise UsageError(f"The form has more than {MAX_FIELDS} fields.") from None
    return [_Part(name, value.encode("latin-1")) for name, value in pairs]


def _multipart(body: bytes, boundary: bytes) -> list[_Part]:
    parts: list[_Part] = []

    def on_field(field: Field) -> None:
        parts.append(_Part(_text(field.field_name), field.value or b""))

    def on_file(file: File) -> None:
        file.file_object.seek(0)
        parts.append(_Part(_text(file.field_name), file.file_object.read(), _text(file.file_name)))

    with suppress(ValueError):
        FormParser(
            "multipart/form-data",
            on_field,
            on_file,
            boundary=boundary,
            config={"MAX_MEMORY_FILE_SIZE": len(body)},
        ).write(body)
        if b"\r\n--%b--" % boundary in body:
            return parts
    raise DamagedError("The form is damaged or cut short. Send it again.")


def _text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")
