"""The real server, on loopback."""

import io
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx
import pytest
from PIL import Image

import akari

PUZZLE = b"1..\n..#\n"


@pytest.fixture(scope="module")
def client(akari_command: str) -> Iterator[httpx.Client]:
    command = [akari_command, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            address = server.stderr.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def test_it_says_that_it_is_well(client: httpx.Client) -> None:
    assert client.get("/healthz").json() == {"status": "ok"}


def test_a_form_gets_the_same_object_as_python(client: httpx.Client) -> None:
    answer = client.post("/v1/solve", files={"file": ("é.txt", PUZZLE)}).json()
    assert answer == akari.solve(PUZZLE).to_dict() | {"source": "é.txt"}


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_raw_body_is_read_whatever_its_type(client: httpx.Client, kind: str) -> None:
    answer = client.post("/v1/read", content=PUZZLE, headers={"Content-Type": kind})
    assert answer.json()["boards"][0]["grid"] == ["1..", "..#"]


def test_a_puzzle_with_no_solution_is_a_200(client: httpx.Client) -> None:
    answer = client.post("/v1/solve", content=b"1.1\n\n0.0", params={"board": 2})
    assert (answer.status_code, answer.json()["boards"][0]["status"]) == (200, "none")


def test_the_overlay_comes_by_format_or_by_accept(client: httpx.Client) -> None:
    by_format = client.post("/v1/solve?format=jpg", content=PUZZLE)
    by_accept = client.post("/v1/solve", content=PUZZLE, headers={"Accept": "image/png"})
    for answer in (by_format, by_accept):
        assert (
            Image.open(io.BytesIO(answer.content)).get_format_mimetype()
            == (answer.headers["content-type"])
        )
    assert by_format.headers["content-type"] == "image/jpeg"


def test_a_photo_is_solved(client: httpx.Client, samples: Path) -> None:
    answer = client.post("/v1/solve", files={"file": (samples / "photo.jpg").read_bytes()})
    (board,) = answer.json()["boards"]
    assert (board["grid"], board["status"]) == (
        (samples / "photo.txt").read_text().split(),
        "unique",
    )


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/v1/solve", b"", 422, "damaged"),
        ("/v1/solve", b"..\n.", 422, "bad-text"),
        ("/v1/solve", bytes(range(256)), 415, "unsupported"),
        ("/v1/solve", b"." * 1001, 413, "too-large"),
        ("/v1/solve?timeout=soon", PUZZLE, 422, "usage"),
        ("/v1/solve?format=gif", PUZZLE, 422, "usage"),
        ("/v1/nothing", PUZZLE, 404, "not-found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_errors_are_problem_json(
    client: httpx.Client, path: str, body: bytes, status: int, code: str
) -> None:
    answer = client.post(path, content=body)
    assert answer.headers["content-type"] == "application/problem+json"
    assert (answer.status_code, answer.json()["status"]) == (status, status)
    assert answer.json()["code"] == code


def test_an_oversized_stream_is_refused(client: httpx.Client) -> None:
    answer = client.post("/v1/solve", content=(bytes(2**20) for _ in range(65)))
    assert (answer.status_code, answer.json()["code"]) == (413, "too-large")


def test_a_body_is_never_taken_for_a_path(client: httpx.Client, tmp_path: Path) -> None:
    (tmp_path / "puzzle.txt").write_bytes(PUZZLE)
    answer = client.post("/v1/solve", content=str(tmp_path / "puzzle.txt"))
    assert answer.json()["code"] == "bad-text"


def test_a_port_in_use_gets_advice(
    client: httpx.Client, run_akari: Callable[..., subprocess.CompletedProcess[str]]
) -> None:
    done = run_akari("serve", "--port", str(client.base_url.port))
    assert done.returncode == 2
    assert "another --port" in done.stderr


def test_check_gives_the_mistakes_or_draws_them(client: httpx.Client) -> None:
    played = b"1*.\n..#\n"
    answer = client.post("/v1/check", content=played).json()
    assert answer["boards"] == akari.check(played).to_dict()["boards"]
    assert (
        client.post("/v1/check?format=png", content=played).content == akari.check(played).render()
    )


@pytest.mark.parametrize(
    ("query", "steps"), [("", 1), ("?all=false", 1), ("?all=true", 2), ("?all=1", 2), ("?all", 2)]
)
def test_hint_gives_one_step_or_all(client: httpx.Client, query: str, steps: int) -> None:
    answer = client.post(f"/v1/hint{query}", content=b"2../.../...").json()
    assert len(answer["boards"][0]["steps"]) == steps
