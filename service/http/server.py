"""`akari serve`: open the port, and answer until stopped."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from akari import UsageError
from akari.service.http.addresses import addresses_of, listen
from akari.service.http.app import create_app
from akari.service.http.connections import impatient_protocol
from akari.service.http.observe import Log
from akari.service.http.settings import Settings
from akari.service.http.tls import Certificate, own_certificate
from akari.service.workers.pool import WorkerPool
from akari.service.workers.warm import warm

MAX_HEAD_BYTES = 128 * 1024  # a corrected 100x100 grid takes up to 30 KB of the query
SPARE_WORKERS = 2


def serve_forever(
    host: str,
    port: int,
    settings: Settings,
    on_ready: Callable[[str, int, Certificate | None], None],
    *,
    https: bool = False,
    cert: Path | None = None,
    cert_key: Path | None = None,
) -> None:
    """`on_ready` gets the numeric address, the port and any certificate."""
    if cert_key and not cert:
        raise UsageError("The key is that of a certificate. Give that too.", option="cert")
    certificate = Certificate(cert, cert_key) if cert else None
    if certificate:
        certificate.check()
    # Uvicorn finishes the requests under way, and then passes the signal on to this.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with (
        listen(host, port) as listener,
        closing(Log()) as log,
        WorkerPool(
            settings.workers,
            deadline_seconds=settings.deadline_seconds,
            spares=SPARE_WORKERS,
            warm=warm,
        ) as pool,
    ):
        app = create_app(pool, settings, log)
        host, port = listener.getsockname()[:2]
        if https and not certificate:
            certificate = own_certificate(addresses_of(host))
        pool.wait_until_warm()
        on_ready(host, port, certificate)
        uvicorn.Server(_config(app, settings, certificate)).run([listener])


def _config(app: FastAPI, settings: Settings, certificate: Certificate | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=impatient_protocol(settings.stall_seconds),
        h11_max_incomplete_event_size=MAX_HEAD_BYTES,
        ssl_certfile=certificate.path if certificate else None,
        ssl_keyfile=certificate.key if certificate else None,
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        server_header=False,
    )
