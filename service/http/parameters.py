"""What a request asks for, from its query and headers. A bad one fails before any upload."""

from collections.abc import Collection
from dataclasses import replace

from fastapi import Request

from akari import UsageError
from akari.kinds import Task
from akari.limits import DEFAULT_TIMEOUT_SECONDS
from akari.options import Options
from akari.service.http.work import Parameters

MEDIA_TYPES = {"json": "application/json", "png": "image/png", "jpg": "image/jpeg"}

# Query parameter -> option. `debug` names a path, so it must never be here.
QUERY_OPTIONS = {
    "from": "format",
    "to": "to",
    "kind": "kind",
    "lights": "lights",
    **{name: name for name in ("timeout", "ocr", "page", "board", "corners", "size", "grid")},
}

# Accept -> format. Of two that are wanted equally, one that is named beats a wildcard.
_ACCEPTED = {
    **{media_type: name for name, media_type in MEDIA_TYPES.items()},
    "image/*": "png",
    "application/*": "json",
    "*/*": "json",
}


def order_of(task: Task, request: Request) -> Parameters:
    headers = request.headers
    format = _choice(request, "format", MEDIA_TYPES) or _preferred(headers.get("accept", ""))
    return Parameters(task, _options(request), format, headers.get("content-type", ""))


def _options(request: Request) -> Options:
    query = request.query_params
    given = {name: query.get(key) or None for key, name in QUERY_OPTIONS.items()}
    options = Options.of({**given, "all": query.get("all", "false") or "true"})  # a bare ?all is on
    return replace(options, timeout=min(options.timeout, DEFAULT_TIMEOUT_SECONDS))


def _choice(request: Request, name: str, choices: Collection[str]) -> str | None:
    value = request.query_params.get(name) or None
    if value is not None and value not in choices:
        raise UsageError(f"The parameter {name!r} must be one of {', '.join(choices)}.")
    return value


def _preferred(accept: str) -> str:
    best, format = (0.0, 0), "json"
    for offer in accept.lower().replace(" ", "").split(","):
        media_type, *parameters = offer.split(";")
        rank = (_quality(parameters), -media_type.count("*"))
        if media_type in _ACCEPTED and rank > best:
            best, format = rank, _ACCEPTED[media_type]
    return format


def _quality(parameters: list[str]) -> float:
    try:
        return next((float(given[2:]) for given in parameters if given.startswith("q=")), 1.0)
    except ValueError:
        return 0.0
