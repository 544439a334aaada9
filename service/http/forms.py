"""The input in a request's body: its form field `file`, or else the whole of it."""

import re
from urllib.parse import parse_qsl

from python_multipart import FormParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, parse_options_header

from akari import DamagedError, UsageError
from akari.sources import Source, check_size

FIELD = "file"
UNNAMED = "upload"
MAX_NAME_CHARACTERS = 255
MAX_FIELDS = 1000
URL_ENCODED = "application/x-www-form-urlencoded"

# curl gives a raw body this type too, so only the field makes it a form.
_URL_ENCODED_FORM = re.compile(rb"(?:[\w-]+=[^&\s]*&){0,%d}%b=" % (MAX_FIELDS, FIELD.encode()))
_FORM_START = re.compile(rb"--([ -~]{1,200})\r\ncontent-(?:disposition|type):", re.IGNORECASE)


def form_in(body: bytes, content_type: str) -> tuple[Source, list[tuple[str, bytes]]]:
    """The input, and the other fields. All are bytes, so nothing can be taken for a path."""
    boundary = _boundary(body, content_type)
    if boundary is None:
        is_form = content_type.startswith(URL_ENCODED) and _URL_ENCODED_FORM.match(body)
        return _url_encoded(body) if is_form else (_source(None, body), [])
    parts = _parts(body, boundary)
    upload = next((part for part in parts if part.field_name == FIELD.encode()), None)
    if upload is None:
        raise UsageError(f"The form has no field named {FIELD!r}. Put the puzzle in it.")
    fields = [(_text(part.field_name), _content(part)) for part in parts if part is not upload]
    return _source(getattr(upload, "file_name", None), _content(upload)), fields


def _url_encoded(body: bytes) -> tuple[Source, list[tuple[str, bytes]]]:
    try:
        pairs = parse_qsl(
            body.decode("latin-1"), True, encoding="latin-1", max_num_fields=MAX_FIELDS
        )
    except ValueError:
        raise UsageError(f"The form has more than {MAX_FIELDS} fields.") from None
    fields = [(name, value.encode("latin-1")) for name, value in pairs]
    _, upload = fields.pop([name for name, _ in fields].index(FIELD))
    return _source(None, upload), fields


def _source(name: bytes | None, data: bytes) -> Source:
    check_size(len(data))
    return Source(_text(name)[:MAX_NAME_CHARACTERS] or UNNAMED, data)


def _text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


def _content(part: Field | File) -> bytes:
    if isinstance(part, Field):
        return part.value or b""
    part.file_object.seek(0)
    return part.file_object.read()


def _boundary(body: bytes, content_type: str) -> bytes | None:
    """Clients mislabel both forms and raw bodies, and the API promises to read either."""
    if start := _FORM_START.match(body):
        return start[1]
    declared = parse_options_header(content_type)[1].get(b"boundary")
    return declared if declared and b"--" + declared in body else None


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
