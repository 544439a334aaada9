"""What a bot or a phone shortcut needs, from the real server."""

import base64
import io
import re
from urllib.parse import unquote

import pytest
from PIL import Image

import akari
from akari.service.http.settings import Settings
from tests.service.serving import PUZZLE, serving

SITE = "https://example.org"
TWO = "2../.../...\n\n4../.../..."


@pytest.fixture(scope="module")
def client(akari_command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with serving(akari_command, folder, "--allow-origin", f"{SITE}/") as server:
        yield server.client


@pytest.mark.parametrize("format", ["png", "jpg", "pdf", "text"])
def test_the_headers_give_a_word_a_board(client, format):
    headers = client.post(f"/v1/check?format={format}", content=TWO).headers
    words = [headers[f"akari-{name}"] for name in ("status", "verdict", "sure")]
    assert words == ["unique,none", "incomplete,null", "true,true"]
    assert unquote(headers["akari-summary"]) == akari.check(TWO).summary


def test_notes_hold_the_hint_and_stay_short_and_plain(client):
    notes = client.post("/v1/hint?format=png&é%0d%0a=1", content="2../.../...").headers[
        "akari-notes"
    ]
    warning, hint = unquote(notes).split("\n")
    assert "é" in warning
    assert hint == akari.hint("2../.../...").boards[0].steps[0].message
    many = client.post("/v1/hint?format=text", content="2../.../...\n\n" * 100).headers
    assert re.fullmatch(r"[\w%.,/~-]{1900,2003}", many["akari-notes"])


@pytest.mark.parametrize(("query", "accept"), [("?format=text", "*/*"), ("", "text/plain")])
def test_text_is_the_summary_and_the_grids(client, query, accept):
    answer = client.post(f"/v1/solve{query}", content=TWO, headers={"Accept": accept})
    assert answer.headers["content-type"] == "text/plain; charset=utf-8"
    assert answer.text == f"{akari.solve(TWO).summary}\n\n2*.\n*..\n..*\n\n4..\n...\n...\n"


def test_a_chaos_construction_as_text_has_no_terminal_codes(client):
    answer = client.post("/v1/read?format=text", content='{"size": 3, "lights": [3]}')
    assert "\n    1   2   3\n  +-----------+\n1 | .   .   . |\n" in answer.text


def test_a_client_that_takes_json_or_text_gets_json(client):
    accept = {"Accept": "application/json, text/plain, */*"}
    assert client.post("/v1/solve", content=PUZZLE, headers=accept).json()["boards"]


def test_a_pdf_comes_back_with_every_page_answered(client, samples):
    book = akari.read("\n\n".join([(samples / "screenshot.txt").read_text()] * 2)).render("pdf")
    answer = client.post("/v1/solve", files={"file": book}, data={"format": "pdf"})
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.content == akari.solve(book).render("pdf") != book


def test_any_page_can_be_shown(client):
    book = akari.read(TWO).render("pdf")
    answer = client.post("/v1/page?page=2", content=book)
    size = [float(side) for side in answer.headers["akari-page-size"].split(",")]
    assert (answer.headers["akari-pages"], size) == ("2", pytest.approx([595.3, 841.9], abs=0.5))
    assert Image.open(io.BytesIO(answer.content)).format == "JPEG"
    assert client.post("/v1/page?page=3", content=book).json()["code"] == "not-found"
    assert client.post("/v1/page", content=PUZZLE).status_code == 415


def test_a_url_encoded_form_may_hold_a_data_uri_and_options(client, samples):
    picture = base64.b64encode((samples / "screenshot.png").read_bytes()).decode()
    form = {"to": "text", "file": f"data:image/png;base64,{picture}"}
    (board,) = client.post("/v1/read", data=form).json()["boards"]
    assert board["text"].split() == (samples / "screenshot.txt").read_text().split()


def test_what_has_no_effect_gets_a_warning(client):
    files = [("file", ("a.txt", PUZZLE)), ("file", ("b.txt", b"..")), ("photo", ("c", b"."))]
    answer = client.post("/v1/read?formt=png", files=files, data={"debug": "x"}).json()
    second, unknown = answer["warnings"]
    assert (answer["source"], second[:15]) == ("a.txt", "Only one 'file'")
    assert "'formt', 'debug' and 'photo'" in unknown


def test_only_the_allowed_site_may_call(client):
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    assert client.options("/v1/solve", headers={"Origin": SITE, **asking}).status_code == 200
    for body in (PUZZLE, b""):
        ours, theirs = (
            client.post("/v1/solve", content=body, headers={"Origin": site}).headers
            for site in (SITE, "https://example.com")
        )
        assert ours["access-control-allow-origin"] == SITE
        assert "Akari-Summary" in ours["access-control-expose-headers"]
        assert "access-control-allow-origin" not in theirs


def test_an_origin_is_a_scheme_and_a_host():
    assert Settings.of(1, 1, 1, ["HTTPS://Example.org:443/", "*"]).origins == [SITE, "*"]
    for wrong in ("example.org", f"{SITE}/page"):
        with pytest.raises(akari.UsageError, match="scheme and a host"):
            Settings.of(1, 1, 1, [wrong])
