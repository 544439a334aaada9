"""The token, and the OpenAPI document against the real server."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

from akari import Result
from akari.service.http.schema import model_of
from tests.service.serving import PUZZLE, Server, serving

TOKEN = "open-sesame"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


@pytest.fixture(scope="module")
def server(akari_command: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with serving(akari_command, tmp_path_factory.mktemp("server"), token=f"{TOKEN}\n") as server:
        yield server


@pytest.mark.parametrize("task", ["solve", "read", "check", "hint"])
@pytest.mark.parametrize("given", [b"", b"Bearer wrong", b"Bearer \xe9", b"Basic open-sesame"])
def test_the_api_needs_the_token(server: Server, task: str, given: bytes) -> None:
    answer = server.client.post(f"/v1/{task}", content=PUZZLE, headers={b"Authorization": given})
    assert (answer.status_code, answer.json()["code"]) == (401, "unauthorized")
    assert answer.headers["www-authenticate"] == "Bearer"
    assert answer.headers["content-type"] == "application/problem+json"


@pytest.mark.parametrize("path", ["/", "/healthz", "/metrics", "/docs", "/openapi.json"])
def test_the_rest_needs_none(server: Server, path: str) -> None:
    assert server.client.get(path).status_code == 200


def test_the_token_is_never_printed(server: Server) -> None:
    assert server.client.post("/v1/solve", content=PUZZLE, headers=BEARER).status_code == 200
    assert TOKEN not in server.log.read_text()


@pytest.mark.parametrize("task", ["solve", "read", "check", "hint"])
def test_each_example_is_the_real_answer(server: Server, task: str) -> None:
    route = server.client.get("/openapi.json").json()["paths"][f"/v1/{task}"]["post"]
    puzzle = route["requestBody"]["content"]["text/plain"]["example"]
    answer = server.client.post(f"/v1/{task}", content=puzzle, headers=BEARER).json()
    assert answer == route["responses"]["200"]["content"]["application/json"]["example"]


@pytest.mark.parametrize("sample", ["pencil.jpg", "half-played.png", "puzzle.txt"])
def test_the_types_cover_every_key(server: Server, samples: Path, sample: str) -> None:
    body = (samples / sample).read_bytes()
    answer = server.client.post("/v1/hint?to=text&mesh", content=body, headers=BEARER)
    typed = model_of(Result).model_validate_json(answer.content, strict=True)
    assert json.loads(typed.model_dump_json(by_alias=True, exclude_unset=True)) == answer.json()


def test_schemathesis_finds_no_fault(server: Server, tmp_path: Path) -> None:
    command = [sys.executable, "-m", "schemathesis.cli", "run"]
    command += [f"{server.client.base_url}/openapi.json", "--seed=1", "--max-examples=20"]
    command += [f"--checks={CHECKS}", f"--header=Authorization: Bearer {TOKEN}"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert server.metric('akari_requests_total{route="/v1/hint",status="422"}') > 0
    assert '"status": 500' not in server.log.read_text()


def test_each_error_has_an_example_of_its_own(server: Server) -> None:
    route = server.client.get("/openapi.json").json()["paths"]["/v1/solve"]["post"]
    examples = {
        int(status): response["content"]["application/problem+json"]["example"]
        for status, response in route["responses"].items()
        if status != "200"
    }
    assert all(example["status"] == status for status, example in examples.items())
    assert len({example["detail"] for example in examples.values()}) == len(examples)
    for body, headers in ((b"", BEARER), (bytes(9), BEARER), (PUZZLE, {})):
        real = server.client.post("/v1/solve", content=body, headers=headers).json()
        assert examples[real["status"]] | {"detail": ""} == real | {"detail": ""}
