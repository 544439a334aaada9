"""The routes. They serve the review's page alone, and are no API."""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from akari.options import Options
from akari.service.http.page import WEB, StrictHeaders, add_static_files
from akari.service.http.parameters import Parameters
from akari.service.http.problems import answer_errors_as_problems, problem_of
from akari.service.http.work import page_picture
from akari.service.review.guard import Secrets, stranger_in
from akari.service.review.review import Review

ENTRY_POINT = """<link rel="stylesheet" href="static/css/review.css">
<script type="module" src="static/js/review/main.js"></script>"""


async def _options(request: Request) -> Options:
    query = [(name, value.encode()) for name, value in request.query_params.multi_items()]
    return Parameters("read", query).options()


async def _body(request: Request) -> str:
    return (await request.body()).decode(errors="replace")


Given = Annotated[Options, Depends(_options)]


def create_app(review: Review, secrets: Secrets) -> FastAPI:
    app = FastAPI(openapi_url=None)
    api = APIRouter(prefix="/v1", dependencies=[Depends(secrets.check)])

    @app.get("/")
    def page() -> Response:
        """The page's own, with another script."""
        index = (WEB / "index.html").read_text("utf-8")
        return HTMLResponse(re.sub('<script type="module".*</script>', ENTRY_POINT, index))

    @api.get("/rows")
    def rows(all: bool = False) -> Response:
        return _json({**review.listing(all), "secret": secrets.lasting})

    @api.get("/inputs/{id}")
    def show(id: str) -> Response:
        return _json(review.show(id))

    @api.post("/inputs/{id}")
    def correct(id: str, change: Given) -> Response:
        return _json(review.correct(id, change))

    @api.post("/undo")
    def undo() -> Response:
        return _json(review.undo())

    @api.post("/tables")
    def tables() -> Response:
        review.publisher.now()
        return _json({})

    @api.post("/page")
    def picture(id: Annotated[str, Depends(_body)], options: Given) -> Response:
        """As `akari serve` has it, but an input's id is sent in the place of its file."""
        reply = page_picture(review.archive.source(id).unpacked(), options, "jpg")
        return Response(reply.body, 200, reply.headers, reply.media_type)

    @app.middleware("http")
    async def refuse_strangers(
        request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        error = stranger_in(request)
        return problem_of(request, error) if error else await answer(request)

    app.include_router(api)
    add_static_files(app)
    answer_errors_as_problems(app)
    app.add_middleware(StrictHeaders)
    return app


def _json(value: object) -> Response:
    """In ASCII, since a file's name may be no Unicode."""
    return Response(json.dumps(value), media_type="application/json")
