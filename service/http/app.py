"""The routes."""

import hmac
import os
from functools import partial
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import ClientDisconnect

from akari.options import Task
from akari.service.http import schema
from akari.service.http.intake import Intake, Work
from akari.service.http.observe import Log, Metrics, Observer
from akari.service.http.page import StrictHeaders, add_page
from akari.service.http.parameters import Parameters
from akari.service.http.problems import (
    CLIENT_GONE,
    UnauthorizedError,
    answer_errors_as_problems,
    problem,
)
from akari.service.http.replies import PAGE_HEADERS, RESULT_HEADERS
from akari.service.http.settings import Settings
from akari.service.http.work import fulfil, show_page
from akari.service.workers.pool import WorkerPool

TASKS: dict[Task, str] = {
    "solve": "Solve each puzzle. One with no solution is still a 200: see its `status`.",
    "read": "Read each grid. As a picture, the upload comes back upright, with nothing drawn.",
    "check": "Judge the player's work on each puzzle, without showing the solution.",
    "hint": "Give the easiest next step of each puzzle, and the reason for it.",
}
NO_WORKER = "No worker can be started. Restart the server."

_BEARER = HTTPBearer(auto_error=False, description="The server's AKARI_TOKEN, if it has one.")
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


def create_app(pool: WorkerPool, settings: Settings, log: Log) -> FastAPI:
    app = FastAPI(
        title="Akari Vision",
        summary="Solve Akari (Light Up) puzzles from a photo, screenshot, PDF or text.",
        version=version("akari-vision"),
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
    )
    intake = Intake(pool, settings)
    metrics = Metrics(pool, intake, settings.workers)
    puzzles = _guarded_router(settings.token)
    for task in TASKS:
        _add_task(puzzles, task, intake)
    _add_page_picture(puzzles, intake)
    app.include_router(puzzles)
    _add_operations(app, pool, metrics)
    add_page(app)
    answer_errors_as_problems(app)
    app.add_middleware(Observer, metrics=metrics, log=log)
    app.add_middleware(StrictHeaders)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=[*RESULT_HEADERS, *PAGE_HEADERS, "Retry-After"],
        )
    schema.add_example_answers(app.openapi())
    return app


def _guarded_router(token: str) -> APIRouter:
    async def check_token(given: Credentials) -> None:
        if given is None:
            raise UnauthorizedError(
                "This server needs its token. Send it as `Authorization: Bearer TOKEN`."
            )
        if not hmac.compare_digest(given.credentials.encode("latin-1"), os.fsencode(token)):
            raise UnauthorizedError("The token is wrong. Ask whoever runs this server.")

    return APIRouter(tags=["puzzles"], dependencies=[Depends(check_token)] if token else [])


def _add_task(router: APIRouter, task: Task, intake: Intake) -> None:
    @router.post(
        f"/v1/{task}",
        operation_id=task,
        summary=task.capitalize(),
        description=TASKS[task],
        responses=schema.task_responses(),
        openapi_extra=schema.request_of(task),
    )
    async def answer(request: Request) -> Response:
        return await _response(intake, partial(fulfil, _parameters_of(task, request)), request)


def _add_page_picture(router: APIRouter, intake: Intake) -> None:
    @router.post(
        "/v1/page",
        operation_id="page",
        summary="Page",
        response_class=Response,
        responses=schema.page_responses(),
        openapi_extra=schema.page_request(),
    )
    async def page(request: Request) -> Response:
        """One page of a picture or a PDF as an upright JPEG, with nothing found or drawn."""
        return await _response(intake, partial(show_page, _parameters_of("read", request)), request)


async def _response(intake: Intake, work: Work, request: Request) -> Response:
    try:
        reply = await intake.answer(work, request)
    except ClientDisconnect:
        return Response(status_code=CLIENT_GONE)
    return Response(reply.body, 200, {**reply.headers, "Vary": "Accept"}, reply.media_type)


def _parameters_of(task: Task, request: Request) -> Parameters:
    """A bad query fails here, before any upload."""
    query = [(name, value.encode()) for name, value in request.query_params.multi_items()]
    parameters = Parameters(task, query, request.headers.get("accept", ""))
    parameters.options()
    parameters.format()
    return parameters


def _add_operations(app: FastAPI, pool: WorkerPool, metrics: Metrics) -> None:
    @app.head("/healthz", include_in_schema=False)
    @app.get(
        "/healthz",
        operation_id="health",
        tags=["operations"],
        response_model=schema.Health,
        responses={503: schema.problem_response(503, ["crashed"], NO_WORKER)},
    )
    async def health() -> Response:
        """Whether this copy can take work. A full queue is still healthy."""
        if pool.broken:
            return problem(503, "crashed", NO_WORKER)
        return JSONResponse({"status": "ok"})

    @app.get(
        "/metrics", operation_id="metrics", tags=["operations"], response_class=PlainTextResponse
    )
    async def prometheus_metrics() -> Response:
        """Counts and timings, in Prometheus's text format."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
