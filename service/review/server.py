"""Serve a batch's folder on loopback until stopped."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from akari.service.http.addresses import listen
from akari.service.review.app import create_app
from akari.service.review.guard import LOOPBACK, Secrets
from akari.service.review.review import Review


def serve_review(folder: Path, port: int, on_ready: Callable[[str, str], None]) -> None:
    """`on_ready` gets the address, and another that works only once."""
    with closing(Review(folder)) as review, listen(LOOPBACK, port) as listener:
        secrets = Secrets()
        app = create_app(review, secrets)
        config = uvicorn.Config(app, ws="none", lifespan="off", log_level="error", access_log=False)
        # A browser sends a fragment to nobody, so no log or referrer has it.
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/#"
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Uvicorn passes it on when done
        with suppress(KeyboardInterrupt):
            on_ready(address + secrets.lasting, address + secrets.single_use)
            uvicorn.Server(config).run([listener])
