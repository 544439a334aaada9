"""The page with bad input, and with a server that is busy, lost or locked."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

import akari
from tests.service.serving import serving
from tests.service.web.browsing import at_both_sizes, button, headline, press, type_in, upload

TOKEN = "open-sesame"


@at_both_sizes
def test_bad_input_is_explained_in_words(page: Page, tmp_path: Path, samples: Path) -> None:
    (cut := tmp_path / "cut.jpg").write_bytes((samples / "photo.jpg").read_bytes()[:3000])
    with pytest.raises(akari.DamagedError) as damaged:
        akari.read(cut)
    upload(page, cut)
    expect(page.get_by_role("alert")).to_contain_text(damaged.value.message)
    type_in(page, "2../.../..1")
    expect(page.locator("#error")).to_be_hidden()
    press(page, "Solve")
    assert headline(page) == "No solution"


def test_it_waits_for_a_busy_server_and_retries_a_lost_one(page: Page) -> None:
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "body": json.dumps({"detail": "Full."})}
    page.route("**/v1/read*", lambda route: route.abort(), times=1)
    type_in(page, "1../..#")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.route("**/v1/read*", lambda route: route.fulfill(**busy), times=1)
    button(page, "Try again").click()
    expect(page.locator("#progress")).to_contain_text("The server is busy")
    expect(page.get_by_role("gridcell")).to_have_count(6)


def test_it_asks_for_the_token_until_it_is_right(
    page: Page, akari_command: str, tmp_path: Path
) -> None:
    with serving(akari_command, tmp_path, token=TOKEN) as server:
        page.goto(str(server.client.base_url))
        button(page, "Half played").click()
        for token, words in [("wrong", "AKARI_TOKEN"), (TOKEN, "not accepted")]:
            expect(page.get_by_role("dialog")).to_contain_text(words)
            page.get_by_label("Token", exact=True).fill(token)
            page.keyboard.press("Enter")
        press(page, "Check")
        assert headline(page) == "Not quite right"
