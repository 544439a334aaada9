"""A real `akari serve` on loopback, for tests to use and to hurt."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

PATIENCE_SECONDS = 120
AMPLE_SECONDS = 10  # a deadline that a small puzzle meets on the busiest machine
PUZZLE = b"1..\n..#\n"
WITHOUT_SPARE = (
    "import math; from akari.service import main; from akari.service.workers import pool; "
    "pool.SLOW_SECONDS = math.inf; main.main()"
)


def wait_until(happened: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
    latest = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < latest, "It never happened."
        time.sleep(0.01)


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    client: httpx.Client
    log: Path
    scratch: Path
    """Its current and temporary folder."""

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def metric(self, name: str) -> float:
        lines = self.client.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))

    def solve(self, body: bytes = PUZZLE) -> httpx.Response:
        return self.client.post("/v1/solve", content=body)

    def send(self, data: bytes) -> socket.socket:
        """A connection on which only this has been sent."""
        address = ("127.0.0.1", self.client.base_url.port)
        connection = socket.create_connection(address, PATIENCE_SECONDS)
        connection.sendall(data)
        return connection

    def start_upload(self, length: int, start: bytes = b"") -> socket.socket:
        return self.send(
            b"POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%b"
            % (length, start)
        )


@contextmanager
def serving(
    command: str, folder: Path, *options: str, token: str = "", spare: bool = True
) -> Iterator[Server]:
    """Without `spare`, no second worker joins in, however long a test holds up the first."""
    log, scratch = folder / "log", folder / "scratch"
    scratch.mkdir()
    environment = os.environ | {"AKARI_TOKEN": token, "TMPDIR": str(scratch)}
    program = [command] if spare else [sys.executable, "-c", WITHOUT_SPARE]
    arguments = [*program, "serve", "--port", "0", "--workers", "1", *options]
    with (
        log.open("wb") as stderr,
        subprocess.Popen(arguments, stderr=stderr, env=environment, cwd=scratch) as process,
    ):
        try:
            wait_until(lambda: "\n" in log.read_text() or process.poll() is not None)
            assert re.match(r"Listening on https?://127.0.0.1:", log.read_text()), log.read_text()
            address = log.read_text().split()[2]
            with httpx.Client(
                base_url=address, timeout=PATIENCE_SECONDS, trust_env=False
            ) as client:
                yield Server(process, client, log, scratch)
        finally:
            process.kill()
    assert "Traceback" not in log.read_text()
