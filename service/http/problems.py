"""Errors over HTTP, as RFC 9457 problem JSON."""

import json
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from akari import AkariError
from akari.options import OPTIONS
from akari.service.workers.process import DeadlineError

PROBLEM_TYPE = "application/problem+json"
RETRY_SECONDS = 2
CLIENT_GONE = 499  # as nginx logs it; nobody is left to receive it


class UnauthorizedError(AkariError):
    code = "unauthorized"


class ForbiddenError(AkariError):
    code = "forbidden"


class StalledError(AkariError):
    code = "stalled"


class BusyError(AkariError):
    code = "busy"

    def __init__(self) -> None:
        super().__init__("The server is busy. Try again in a few seconds.")


# Any other cause is a 422: the request arrived whole, but cannot be used.
_STATUS_OF_CODE = {
    "unauthorized": 401,
    "forbidden": 403,
    "stalled": 408,
    "too-large": 413,
    "unsupported": 415,
    "crashed": 500,
    "busy": 503,
    "timeout": 504,
}
_HEADERS_OF_CODE = {
    "unauthorized": {"WWW-Authenticate": "Bearer"},
    "stalled": {"Connection": "close"},
    "busy": {"Retry-After": str(RETRY_SECONDS)},
}


def answer_errors_as_problems(app: FastAPI) -> None:
    app.add_exception_handler(AkariError, _on_error)
    app.add_exception_handler(HTTPException, _on_error)


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, **more: str
) -> Response:
    body = problem_body(status, code, detail) | more
    return Response(json.dumps(body), status, headers, PROBLEM_TYPE)


def problem_body(status: int, code: str, detail: str) -> dict[str, object]:
    title = HTTPStatus(status).phrase
    return {"type": "about:blank", "title": title, "status": status, "detail": detail, "code": code}


def problem_of(request: Request, error: AkariError) -> Response:
    code = "timeout" if isinstance(error, DeadlineError) else error.code
    request.state.code = code  # for the log, which never has the message: that may quote the upload
    status, name = _STATUS_OF_CODE.get(code, 422), error.option or ""
    more = {"parameter": OPTIONS[name].alias or name} if name in OPTIONS else {}
    return problem(status, code, error.message, _HEADERS_OF_CODE.get(code), **more)


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, AkariError):
        return problem_of(request, error)
    assert isinstance(error, HTTPException)
    code = "not-found" if error.status_code == HTTPStatus.NOT_FOUND else "usage"
    detail = f"{error.detail}. The routes are listed at /docs."
    return problem(error.status_code, code, detail, error.headers)
