"""Faults, caused in a real server: dead and hung workers, floods, stalled clients and signals."""

import io
import signal
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from akari.limits import DEFAULT_TIMEOUT_SECONDS, MAX_FILE_BYTES
from tests.service.puzzles import PIGEONHOLE
from tests.service.serving import PATIENCE_SECONDS, PUZZLE, Server, has_ended, serving, wait_until


@pytest.fixture(scope="module")
def server(akari_command: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    folder = tmp_path_factory.mktemp("server")
    with serving(akari_command, folder, "--queue", "1", spare=False) as server:
        yield server


@pytest.fixture(scope="module")
def hasty(akari_command: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    folder, options = tmp_path_factory.mktemp("hasty"), ("--deadline", "2", "--queue", "0")
    with serving(akari_command, folder, *options, spare=False) as server:
        yield server


@pytest.fixture
def clients() -> Iterator[ThreadPoolExecutor]:
    with ThreadPoolExecutor() as clients:
        yield clients


def long_pdf(samples: Path) -> bytes:
    page, pdf = Image.open(samples / "screenshot.png").convert("L").reduce(2), io.BytesIO()
    page.save(pdf, "pdf", save_all=True, append_images=[page] * 99)
    return pdf.getvalue()


def test_a_killed_worker_fails_only_its_own_request(
    server: Server, clients: ThreadPoolExecutor, samples: Path
) -> None:
    (worker,) = server.workers()
    idle_seconds = worker.cpu_times().user
    doomed = clients.submit(server.solve, long_pdf(samples))
    wait_until(lambda: worker.cpu_times().user > idle_seconds + 0.05)
    queued = clients.submit(server.solve)
    wait_until(lambda: server.metric("akari_queue_length") == 1)
    worker.kill()
    assert (doomed.result().status_code, doomed.result().json()["code"]) == (500, "crashed")
    assert queued.result().status_code == 200
    assert server.metric("akari_worker_restarts_total") == 1


def test_a_hung_worker_is_replaced_at_its_deadline(hasty: Server) -> None:
    (worker,) = hasty.workers()
    worker.suspend()
    answer = hasty.solve()
    assert (answer.status_code, answer.json()["code"]) == (504, "timeout")
    assert has_ended(worker)
    assert hasty.solve().status_code == 200


def test_a_full_queue_gets_503_and_health_still_answers(
    server: Server, clients: ThreadPoolExecutor
) -> None:
    (worker,) = server.workers()
    worker.suspend()
    admitted = [clients.submit(server.solve) for _ in range(2)]
    wait_until(lambda: server.metric("akari_workers_busy") * server.metric("akari_queue_length"))
    refused, health = server.solve(), server.client.get("/healthz")
    worker.resume()
    assert (refused.status_code, refused.json()["code"]) == (503, "busy")
    assert int(refused.headers["retry-after"]) > 0
    assert [health.status_code] + [each.result().status_code for each in admitted] == [200] * 3


def test_a_client_that_leaves_gives_up_its_place(
    server: Server, clients: ThreadPoolExecutor
) -> None:
    (worker,) = server.workers()
    worker.suspend()
    running = clients.submit(server.solve)
    wait_until(lambda: server.metric("akari_workers_busy") == 1)
    with server.start_upload(len(PUZZLE), PUZZLE):
        wait_until(lambda: server.metric("akari_queue_length") == 1)
    wait_until(lambda: server.metric("akari_queue_length") == 0)
    worker.resume()
    assert running.result().status_code == 200


def test_stalled_uploads_hold_no_worker_and_no_place(server: Server) -> None:
    with ExitStack() as stalled:
        for _ in range(5):
            stalled.enter_context(server.start_upload(100, b"1.."))
        wait_until(lambda: server.metric("akari_upload_bytes") == 15)
        assert server.solve().status_code == 200
    wait_until(lambda: server.metric("akari_upload_bytes") == 0)


def test_stalled_clients_are_dropped(hasty: Server) -> None:
    with hasty.start_upload(100, b"1..") as in_body, hasty.send(b"POST /v1/so") as in_headers:
        assert in_body.recv(12) == b"HTTP/1.1 408"
        assert in_headers.recv(12) == b""


def test_the_memory_for_uploads_is_bounded(server: Server) -> None:
    almost = bytes(MAX_FILE_BYTES - 1)
    with ExitStack() as held:
        for _ in range(4):
            held.enter_context(server.start_upload(MAX_FILE_BYTES)).sendall(almost)
        wait_until(lambda: server.metric("akari_upload_bytes") == 4 * len(almost))
        assert server.solve(bytes(2**20)).status_code == 503
        assert server.client.post("/v1/solve", content=iter([bytes(2**20)])).status_code == 503
    wait_until(lambda: server.metric("akari_upload_bytes") == 0)


def refuses_connections(server: Server) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.client.base_url.port)) != 0


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_a_signal_lets_the_requests_under_way_finish(
    akari_command: str, tmp_path: Path, clients: ThreadPoolExecutor, stop: int, status: int
) -> None:
    with serving(akari_command, tmp_path, spare=False) as server:
        (worker,) = server.workers()
        worker.suspend()
        under_way = [clients.submit(server.solve) for _ in range(2)]
        wait_until(
            lambda: server.metric("akari_workers_busy") * server.metric("akari_queue_length")
        )
        for process in (server.process, worker):  # as a service manager does
            process.send_signal(stop)
        wait_until(lambda: refuses_connections(server))
        worker.resume()
        assert [each.result().status_code for each in under_way] == [200, 200]
        assert server.process.wait(PATIENCE_SECONDS) == status
        assert has_ended(worker)
        assert server.log.read_text().count('"/v1/solve"') == 2


def test_workers_die_with_a_killed_server(akari_command: str, tmp_path: Path) -> None:
    with serving(akari_command, tmp_path) as server:
        (worker,) = server.workers()
        server.process.kill()
        wait_until(lambda: has_ended(worker))


def test_a_client_that_leaves_frees_its_worker(akari_command, tmp_path):
    with serving(akari_command, tmp_path, "--queue", "0") as server:
        (worker,) = server.workers()
        with server.start_upload(len(PIGEONHOLE), PIGEONHOLE.encode()):
            wait_until(lambda: server.metric("akari_workers_busy") == 1)
        wait_until(lambda: has_ended(worker), DEFAULT_TIMEOUT_SECONDS / 2)
        assert server.solve().status_code == 200


def test_a_quick_request_passes_slow_ones(akari_command, tmp_path):
    with serving(akari_command, tmp_path) as server, ExitStack() as slow:
        for _ in range(2):
            slow.enter_context(server.start_upload(len(PIGEONHOLE), PIGEONHOLE.encode()))
        wait_until(lambda: server.metric("akari_queue_length") == 1)
        assert server.solve().status_code == 200
        assert server.metric('akari_requests_total{route="/v1/solve",status="200"}') <= 1
