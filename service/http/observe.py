"""Prometheus metrics, and one log line a request. Neither holds anything from an upload."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from queue import Full, Queue

from fastapi import Request
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from akari.errors import crashed
from akari.service.http.intake import Intake
from akari.service.http.problems import CLIENT_GONE, problem_of
from akari.service.workers.pool import WorkerPool

BUCKET_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)
MAX_LOGGED_CHARACTERS = 200
MAX_UNWRITTEN_LINES = 10_000
FLUSH_SECONDS = 2


class Metrics(Collector):
    def __init__(self, pool: WorkerPool, intake: Intake, workers: int) -> None:
        self._pool = pool
        self.registry = registry = CollectorRegistry()
        self.requests = Counter(
            "akari_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "akari_request_seconds",
            "Time from a request's headers to its answer.",
            ["route"],
            buckets=BUCKET_SECONDS,
            registry=registry,
        )
        for name, meaning, measure in (
            ("akari_workers", "Workers in the pool.", lambda: workers),
            ("akari_workers_busy", "Workers at a request.", lambda: pool.busy),
            ("akari_queue_length", "Requests waiting for a worker.", lambda: pool.waiting),
            ("akari_upload_bytes", "Bytes of uploads in memory.", lambda: intake.held_bytes),
        ):
            Gauge(name, meaning, registry=registry).set_function(measure)
        ProcessCollector(registry=registry)
        registry.register(self)

    def collect(self) -> list[CounterMetricFamily]:
        meaning = "Workers started in place of one that died or was killed."
        return [CounterMetricFamily("akari_worker_restarts", meaning, self._pool.replaced)]


class Log:
    """Lines of JSON on stderr. If nothing reads it, lines are dropped and the service goes on."""

    def __init__(self) -> None:
        self._lines: Queue[bytes] = Queue(MAX_UNWRITTEN_LINES)
        self._writer = threading.Thread(target=self._drain, daemon=True)
        self._writer.start()

    def write(self, fields: dict[str, object]) -> None:
        with suppress(Full):
            self._lines.put_nowait(json.dumps(fields).encode() + b"\n")

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(b"")
        self._writer.join(FLUSH_SECONDS)

    def _drain(self) -> None:
        while line := self._lines.get():
            with suppress(OSError):
                os.write(sys.stderr.fileno(), line)  # the stream's lock could block the exit


class Observer:
    """Counts and logs each request, and answers for a fault that nothing else has caught."""

    def __init__(self, app: ASGIApp, metrics: Metrics, log: Log) -> None:
        self._app = app
        self._metrics = metrics
        self._log = log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, start, status = Request(scope), time.perf_counter(), None

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except Exception as error:
            request.state.fault = type(error).__name__
            if status is None:
                await problem_of(request, crashed(error))(scope, receive, send_and_note)
        finally:
            self._record(request, status or CLIENT_GONE, time.perf_counter() - start)

    def _record(self, request: Request, status: int, seconds: float) -> None:
        # The route, not the path, so that a client cannot make labels without end.
        route = getattr(request.scope.get("route"), "path", "other")
        self._metrics.requests.labels(route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        line = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "method": request.method[:MAX_LOGGED_CHARACTERS],
            "path": request.scope["path"][:MAX_LOGGED_CHARACTERS],  # the query may hold a puzzle
            "status": status,
            "ms": round(seconds * 1000),
        }
        self._log.write(line | request.scope.get("state", {}))
