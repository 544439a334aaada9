"""Errors over HTTP, as RFC 9457 problem JSON."""

import json
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from akari import AkariError
from akari.pipeline import crashed

# Any other cause is a 422: the request arrived whole, but cannot be used.
_STATUS_OF_CODE = {"too-large": 413, "unsupported": 415, "crashed": 500}


def answer_errors_as_problems(app: FastAPI) -> None:
    app.add_exception_handler(AkariError, _on_error)
    app.add_exception_handler(HTTPException, _on_error)
    app.add_exception_handler(Exception, _on_error)


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "detail": detail, "code": code}
    return Response(json.dumps(body), status, headers, media_type="application/problem+json")


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        code = "not-found" if error.status_code == HTTPStatus.NOT_FOUND else "usage"
        return problem(error.status_code, code, error.detail, error.headers)
    known = error if isinstance(error, AkariError) else crashed(error)
    return problem(_STATUS_OF_CODE.get(known.code, 422), known.code, known.message)
