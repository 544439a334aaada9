"""From a request to a worker, within bounds: on memory, on time, and on the queue.

A request takes its place in the queue only once its upload is whole, so a slow client costs
nothing but the bytes that it has sent.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from fastapi import Request
from starlette.requests import ClientDisconnect

from akari.limits import MAX_FILE_BYTES
from akari.service.http.problems import BusyError, StalledError
from akari.service.http.replies import Reply
from akari.service.http.settings import Settings
from akari.service.workers.pool import WorkerPool
from akari.source import check_size

FORM_OVERHEAD_BYTES = 64 * 1024
MAX_HELD_BYTES = 4 * (MAX_FILE_BYTES + FORM_OVERHEAD_BYTES)
MAX_UPLOAD_SECONDS = 300

Work = Callable[[bytearray], Reply]
"""What a worker is to do with the body."""


class Intake:
    """It runs on the event loop alone, so its counts need no lock."""

    def __init__(self, pool: WorkerPool, settings: Settings) -> None:
        self.held_bytes = 0
        self._admitted = 0
        self._pool = pool
        self._settings = settings

    async def answer(self, work: Work, request: Request) -> Reply:
        """Raises AkariError, or ClientDisconnect if nobody waits for the answer any more."""
        declared = request.headers.get("content-length", "")
        expected_bytes = int(declared) if declared.isdecimal() else 0
        check_size(expected_bytes - FORM_OVERHEAD_BYTES)
        self._check_queue()
        self._check_memory(expected_bytes)
        body = bytearray()
        try:
            await self._upload(request, body)
            return await self._work(work, body, request)
        finally:
            self.held_bytes -= len(body)
            body.clear()

    def _check_queue(self) -> None:
        if self._admitted >= self._settings.workers + self._settings.queue:
            raise BusyError

    def _check_memory(self, more_bytes: int) -> None:
        if self.held_bytes + more_bytes > MAX_HELD_BYTES:
            raise BusyError

    async def _upload(self, request: Request, body: bytearray) -> None:
        now, patience = asyncio.get_running_loop().time, self._settings.stall_seconds
        latest = now() + MAX_UPLOAD_SECONDS
        try:
            async with asyncio.timeout(patience) as stall:
                async for chunk in request.stream():
                    check_size(len(body) + len(chunk) - FORM_OVERHEAD_BYTES)
                    self._check_memory(len(chunk))
                    body += chunk
                    self.held_bytes += len(chunk)
                    request.state.upload_bytes = len(body)
                    stall.reschedule(min(now() + patience, latest))
        except TimeoutError:
            raise StalledError(
                "The upload stalled. Check the connection, and send it again."
            ) from None

    async def _work(self, work: Work, body: bytearray, request: Request) -> Reply:
        self._check_queue()
        task = self._pool.submit(work, body)
        self._admitted += 1
        done = asyncio.wrap_future(task)
        gone = asyncio.ensure_future(request.receive())  # only a disconnect can follow the body
        try:
            either: list[asyncio.Future[Any]] = [done, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not done.done():
                self._pool.abandon(task)
                raise ClientDisconnect
            return done.result()
        finally:
            self._admitted -= 1
            gone.cancel()
            done.cancel()
