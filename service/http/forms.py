"""The input in a request's body: its multipart field `file`, or else the whole of it."""

import re

from python_multipart import FormParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, parse_options_header

from akari import DamagedError, UsageError
from akari.sources import Source, check_size

FIELD = "file"
UNNAMED = "upload"
MAX_NAME_CHARACTERS = 255

_FORM_START = re.compile(rb"--([ -~]{1,200})\r\ncontent-(?:disposition|type):", re.IGNORECASE)


def source_in(body: bytes, content_type: str) -> Source:
    """The content is bytes, so nothing in a request can be taken for a path."""
    boundary = _boundary(body, content_type)
    name, data = _field(body, boundary) if boundary else ("", body)
    check_size(len(data))
    return Source(name[:MAX_NAME_CHARACTERS] or UNNAMED, data)


def _boundary(body: bytes, content_type: str) -> bytes | None:
    """Clients mislabel both forms and raw bodies, so the bytes have the last word."""
    if start := _FORM_START.match(body):
        return start[1]
    declared = parse_options_header(content_type)[1].get(b"boundary")
    return declared if declared and b"--" + declared in body else None


def _field(body: bytes, boundary: bytes) -> tuple[str, bytes]:
    for part in _parts(body, boundary):
        if part.field_name != FIELD.encode():
            continue
        if isinstance(part, Field):
            return "", part.value or b""
        part.file_object.seek(0)
        return (part.file_name or b"").decode(errors="replace"), part.file_object.read()
    raise UsageError(f"The form has no field named {FIELD!r}. Put the puzzle in it.")


def _parts(body: bytes, boundary: bytes) -> list[Field | File]:
    damaged = DamagedError("The form is damaged or cut short. Send it again.")
    end = body.rfind(b"--" + boundary + b"--")
    if end < 0:
        raise damaged
    parts: list[Field | File] = []
    try:
        parser = FormParser(
            "multipart/form-data",
            on_field=parts.append,
            on_file=parts.append,
            boundary=boundary,
            config={"MAX_MEMORY_FILE_SIZE": len(body)},  # so that no part goes to the disk
        )
        parser.write(body[body.find(b"--" + boundary) :])
        parser.finalize()
    except (FormParserError, ValueError):
        raise damaged from None
    return parts
