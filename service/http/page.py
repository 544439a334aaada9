"""The page's files, /docs, and the headers that keep a browser strict with them."""

import base64
import hashlib
import mimetypes
import re
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

WEB = Path(__file__).parent.parent / "web"
DOCS = Path(__file__).with_name("docs")


def _import_map_hash() -> str:
    """The page's one inline script. An import map cannot be a file of its own."""
    index = (WEB / "index.html").read_text("utf-8")
    (text,) = re.findall(r'<script type="importmap">(.*?)</script>', index, re.DOTALL)
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


STRICT_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    f"script-src 'self' 'sha256-{_import_map_hash()}'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def add_static_files(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static", StaticFiles(directory=WEB, check_dir=False))


def add_page(app: FastAPI) -> None:
    add_static_files(app)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(WEB / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(DOCS / "index.html")

    app.mount("/docs", StaticFiles(directory=DOCS, packages=[("fastapi_swagger", "resources")]))


class StrictHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(STRICT_HEADERS)
                # Files are asked for again after an upgrade, and no cache keeps an answer.
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        await self._app(scope, receive, send_strictly)
