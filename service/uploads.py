"""The input of a request: its multipart field `file`, or its raw body."""

from collections.abc import AsyncGenerator

from fastapi import Request
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from akari import DamagedError, UsageError
from akari.sources import Source, check_size
from encode.limits import MAX_FILE_BYTES

FIELD = "file"
UNNAMED = "upload"
FORM_OVERHEAD_BYTES = 64 * 1024


class _InMemoryParser(MultiPartParser):
    spool_max_size = MAX_FILE_BYTES + FORM_OVERHEAD_BYTES  # an upload never touches the disk


async def read_upload(request: Request) -> Source:
    """The content is bytes, so nothing in a request can be taken for a path."""
    body = await _body(request)
    is_form = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
    name, data = await _field(request, body) if is_form and b"--" in body else (UNNAMED, body)
    check_size(len(data))
    return Source(name, data)


async def _body(request: Request) -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal():
        check_size(int(declared) - FORM_OVERHEAD_BYTES)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            check_size(len(body) - FORM_OVERHEAD_BYTES)
    except ClientDisconnect:
        raise DamagedError("The upload was cut short. Send it again.") from None
    return bytes(body)


async def _field(request: Request, body: bytes) -> tuple[str, bytes]:
    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    try:
        form = await _InMemoryParser(request.headers, stream(), max_part_size=len(body)).parse()
    except (MultiPartException, ValueError):
        return UNNAMED, body  # a raw body, whatever its Content-Type says
    try:
        field = form.get(FIELD)
        if field is None:
            raise UsageError(f"The form has no field named {FIELD!r}. Put the puzzle in it.")
        if isinstance(field, str):
            return UNNAMED, field.encode()
        return field.filename or UNNAMED, await field.read()
    finally:
        await form.close()
