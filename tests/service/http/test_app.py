"""The real server, on loopback."""

import io
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import akari
from akari.service.http.forms import form_in
from tests.service.serving import PUZZLE, Server, serving, wait_until

FORM = b'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n%b\r\n--b--\r\n' % PUZZLE


@pytest.fixture(scope="module")
def server(akari_command: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with serving(akari_command, tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def client(server: Server) -> httpx.Client:
    return server.client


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
        ("/v1/solve?to=morse", PUZZLE, 422, "usage"),
        ("/v1/solve", FORM[:-8], 422, "damaged"),
        ("/v1/solve", FORM.replace(b"file", b"photo"), 422, "usage"),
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
    assert "See --port" in done.stderr


def test_check_gives_the_mistakes_or_draws_them(client: httpx.Client) -> None:
    played = b"1*.\n..#\n"
    answer = client.post("/v1/check", content=played).json()
    assert answer["boards"] == akari.check(played).to_dict()["boards"]
    assert "\n  Then r2c1" in client.post("/v1/check?why&format=text", content=played).text
    assert (
        client.post("/v1/check?format=png", content=played).content == akari.check(played).render()
    )


@pytest.mark.parametrize(
    ("query", "steps"), [("", 1), ("?all=false", 1), ("?all=true", 2), ("?all=1", 2), ("?all", 2)]
)
def test_hint_gives_one_step_or_all(client: httpx.Client, query: str, steps: int) -> None:
    answer = client.post(f"/v1/hint{query}", content=b"2../.../...").json()
    assert len(answer["boards"][0]["steps"]) == steps


@pytest.mark.parametrize("kind", ["multipart/form-data; boundary=b", "image/png", ""])
def test_a_form_is_read_whatever_its_type(client: httpx.Client, kind: str) -> None:
    answer = client.post("/v1/read", content=FORM, headers={"Content-Type": kind})
    assert answer.json()["boards"][0]["grid"] == ["1..", "..#"]


@pytest.mark.parametrize(
    ("accept", "given"),
    [
        ("*/*", "application/json"),
        ("*/*, image/png", "image/png"),
        ("image/*", "image/png"),
        ("image/png;q=0.5, application/json", "application/json"),
        ("image/png; q=0", "application/json"),
        ("text/html", "application/json"),
    ],
)
def test_accept_is_weighed(client: httpx.Client, accept: str, given: str) -> None:
    answer = client.post("/v1/solve", content=PUZZLE, headers={"Accept": accept})
    assert answer.headers["content-type"] == given


@pytest.mark.parametrize(
    ("task", "rows"), [("solve", "1.* *.#"), ("read", "1.. ..#"), ("check", "1.. ..#")]
)
def test_to_adds_each_board_as_text(client: httpx.Client, task: str, rows: str) -> None:
    (board,) = client.post(f"/v1/{task}?to=text", content=PUZZLE).json()["boards"]
    assert board["text"].split() == rows.split()


def test_the_largest_corrected_grid_fits_in_the_query(client: httpx.Client) -> None:
    rows = ["#" * 100] * 100
    answer = client.post("/v1/read", content=PUZZLE, params={"grid": "/".join(rows)})
    assert answer.json()["boards"][0]["grid"] == rows


def test_an_oversized_length_is_refused_before_the_body(server: Server) -> None:
    with server.start_upload(65 * 2**20) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_upload_reaches_neither_the_disk_nor_the_log(server: Server) -> None:
    upload = ("secret\x1b[2J.txt", b"secret" * 2**19)
    query = {"debug": "stages", "grid": "1.1/..."}
    answer = server.client.post("/v1/hint", files={"file": upload}, params=query)
    size = answer.request.headers["content-length"]
    wait_until(lambda: f'"upload_bytes": {size}' in server.log.read_text())
    line = json.loads(server.log.read_text().splitlines()[-1])
    assert (line["path"], line["status"]) == ("/v1/hint", answer.status_code)
    assert line["code"] == answer.json()["code"]
    assert "secret" not in server.log.read_text()
    assert "grid" not in server.log.read_text()
    assert not list(server.scratch.iterdir())
    assert server.metric("akari_upload_bytes") == 0


def test_a_path_stays_text_on_one_line_of_the_log(server: Server) -> None:
    server.client.get("/two%0Alines%1B")
    wait_until(lambda: "/two" in server.log.read_text())
    assert json.loads(server.log.read_text().splitlines()[-1])["path"] == "/two\nlines\x1b"
    assert "/two" not in server.client.get("/metrics").text


def test_requests_are_counted(server: Server) -> None:
    name = 'akari_requests_total{route="/v1/solve",status="200"}'
    before = server.metric(name)
    server.solve()
    assert server.metric(name) == before + 1


@pytest.mark.parametrize("path", ["/", "/docs", "/static/index.html", "/nothing"])
def test_every_answer_has_the_strict_policy(client: httpx.Client, path: str) -> None:
    answer = client.get(path)
    assert answer.status_code == (404 if path == "/nothing" else 200)
    assert "default-src 'self'" in answer.headers["content-security-policy"]
    assert "unsafe" not in answer.headers["content-security-policy"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_docs_page_works_with_only_this_server(client: httpx.Client, samples: Path) -> None:
    asked: list[str] = []
    errors: list[str] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda said: errors.extend([said.text] * (said.type == "error")))
        page.goto(f"{client.base_url}/docs")
        page.get_by_text("/v1/solve").first.click()
        execute, reply = (
            page.get_by_role("button", name="Execute"),
            page.locator(".live-responses-table"),
        )
        expect(chooser := page.locator("input[type=file]").first).to_be_visible()
        chooser.set_input_files(samples / "puzzle.txt")
        execute.click()
        expect(reply).to_contain_text('"source": "puzzle.txt"')
        page.get_by_label("Request content type").select_option("text/plain")
        page.locator("tr[data-param-name=format] select").select_option("pdf")
        execute.click()
        with page.expect_download() as download:
            reply.get_by_role("link", name="Download file").click()
        assert download.value.path().read_bytes().startswith(b"%PDF")
    assert all(url.startswith((str(client.base_url), "data:", "blob:")) for url in asked)
    assert not errors


def test_a_large_form_needs_no_temporary_file(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    photo = bytes(5 * 2**20)
    request = httpx.Request("POST", "/", files={"file": ("photo.jpg", photo)})
    assert form_in(request.read())[0].content == photo


def test_read_returns_the_upright_picture_although_it_shows_no_board(client: httpx.Client) -> None:
    tiff = io.BytesIO()
    Image.new("RGB", (300, 200), "white").save(tiff, "TIFF")
    answer = client.post("/v1/read?format=png", content=tiff.getvalue())
    assert Image.open(io.BytesIO(answer.content), formats=["PNG"]).size == (300, 200)
    for route in ("/v1/read", "/v1/solve?format=png"):
        assert client.post(route, content=tiff.getvalue()).json()["code"] == "no-board"


def test_a_reading_goes_back_as_a_field_or_a_file(client: httpx.Client, samples: Path) -> None:
    upload = {"file": ("photo.jpg", (samples / "photo.jpg").read_bytes())}
    first = client.post("/v1/solve?mesh", files=upload)
    again = client.post("/v1/solve", files=upload, data={"reading": first.text, "mesh": "true"})
    assert again.json() == first.json()
    both = upload | {"reading": ("reading.json", first.content)}
    mended = client.post("/v1/read?set=r1c1=4&set=r1c2=x", files=both).json()
    assert mended["boards"][0]["grid"][0][:2] == "4x"
    board = client.post("/v1/read", files=both, data={"view": "board", "format": "png"})
    assert board.headers["content-type"] == "image/png"
    width, height = Image.open(io.BytesIO(board.content)).size
    assert width == height


def test_a_key_is_a_file_or_a_field_and_never_a_path(client: httpx.Client, tmp_path: Path) -> None:
    marked = client.post("/v1/check", files={"file": PUZZLE, "key": b"0.\n\n" + PUZZLE}).json()
    assert (marked["boards"][0]["key"], marked["warnings"]) == (2, [])
    (path := tmp_path / "key.txt").write_bytes(PUZZLE)
    by_path = client.post("/v1/check", files={"file": PUZZLE}, data={"key": str(path)})
    assert by_path.json()["code"] == "usage"


def test_a_reading_is_never_taken_for_a_path(client: httpx.Client, tmp_path: Path) -> None:
    (path := tmp_path / "reading.json").write_text('{"grid": ["1."]}')
    by_field = client.post("/v1/read", files={"file": PUZZLE}, data={"reading": str(path)})
    by_query = client.post("/v1/read", content=PUZZLE, params={"reading": str(path)})
    assert by_field.json()["code"] == by_query.json()["code"] == "usage"
