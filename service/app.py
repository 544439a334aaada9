"""The HTTP routes."""

import json
import threading
from dataclasses import replace

from fastapi import FastAPI, Request, Response
from starlette.concurrency import run_in_threadpool

from akari import UsageError
from akari.kinds import Task
from akari.options import Options
from akari.pipeline import run
from akari.sources import Source
from encode.limits import DEFAULT_TIMEOUT_SECONDS
from service.page import add_page
from service.problems import answer_errors_as_problems
from service.uploads import read_upload

MEDIA_TYPES = {"json": "application/json", "png": "image/png", "jpg": "image/jpeg"}

# Query parameter -> option. `debug` names a path, so it must never be here.
QUERY_OPTIONS = {
    "from": "format",
    **{name: name for name in ("timeout", "ocr", "page", "board", "corners", "size", "grid")},
}

_ONE_AT_A_TIME = threading.Lock()  # neither the PDF library nor the network is thread-safe


def create_app() -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="Akari Vision", docs_url=None, redoc_url=None)
    answer_errors_as_problems(app)
    add_page(app)

    @app.post("/v1/solve")
    async def solve(request: Request) -> Response:
        """Solve each puzzle in the upload."""
        return await _answer("solve", request)

    @app.post("/v1/read")
    async def read(request: Request) -> Response:
        """Read each grid in the upload. As a picture, the upload comes back upright."""
        return await _answer("read", request, overlay=False)

    @app.post("/v1/check")
    async def check(request: Request) -> Response:
        """Judge the player's work on each puzzle in the upload, without showing the solution."""
        return await _answer("check", request)

    @app.post("/v1/hint")
    async def hint(request: Request) -> Response:
        """Give the easiest next step of each puzzle in the upload; with `all`, every step."""
        return await _answer("hint", request)

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    return app


async def _answer(task: Task, request: Request, *, overlay: bool = True) -> Response:
    options, format = _options(request), _format(request)
    source = await read_upload(request)
    body = await run_in_threadpool(_work, task, source, options, format, overlay)
    return Response(body, media_type=MEDIA_TYPES[format], headers={"Vary": "Accept"})


def _work(task: Task, source: Source, options: Options, format: str, overlay: bool) -> bytes:
    with _ONE_AT_A_TIME:
        result = run(task, source, options)
        if format == "json":
            return json.dumps(result.to_dict()).encode()
        return result.render(format, overlay=overlay)


def _options(request: Request) -> Options:
    query = request.query_params
    given = {name: query.get(key) or None for key, name in QUERY_OPTIONS.items()}
    options = Options.of({**given, "all": query.get("all", "false") or "true"})  # a bare ?all is on
    return replace(options, timeout=min(options.timeout, DEFAULT_TIMEOUT_SECONDS))


def _format(request: Request) -> str:
    if format := request.query_params.get("format"):
        if format not in MEDIA_TYPES:
            raise UsageError(f"The format must be one of {', '.join(MEDIA_TYPES)}.")
        return format
    accepted = (part.split(";")[0].strip() for part in request.headers.get("accept", "").split(","))
    formats = {media_type: name for name, media_type in MEDIA_TYPES.items()}
    return next((formats[media_type] for media_type in accepted if media_type in formats), "json")
