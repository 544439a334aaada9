"""The page with bad input, and with a server that is busy, lost or locked."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import akari
from akari.encode.board import Board
from tests.encode.formats.test_links import titled
from tests.service.serving import serving
from tests.service.web.browsing import (
    SHORT,
    SIDEWAYS,
    SMALL,
    button,
    covered,
    grid,
    hand_over,
    headline,
    on,
    press,
    type_in,
    upload,
)

TOKEN = "open-sesame"


def test_an_error_names_its_cause_and_clears_with_it(page, tmp_path, samples):
    (cut := tmp_path / "cut.jpg").write_bytes((samples / "photo.jpg").read_bytes()[:300])
    with pytest.raises(akari.DamagedError) as damaged:
        akari.read(cut)
    upload(page, cut)
    expect(page.get_by_role("alert")).to_contain_text(damaged.value.message)
    type_in(page, "See you at six")
    expect(page.get_by_role("alert")).not_to_contain_text(damaged.value.message)
    page.get_by_label("Paste a link or a grid").fill("2../.../..1")
    expect(page.get_by_role("alert")).to_be_empty()
    press(page, "Read it", "Solve")
    expect(headline(page)).to_have_text("No solution")


def test_a_picture_of_something_else_is_not_told_of_grids(page, tmp_path):
    Image.new("RGB", (400, 300), "teal").save(blank := tmp_path / "blank.tiff")
    upload(page, blank)
    expect(page.get_by_role("alert")).to_contain_text("No puzzle was found")
    expect(page.get_by_role("alert")).not_to_contain_text(re.compile("grid|Chaos"))
    press(page, "Show where it is")
    expect(button(page, "Top left corner")).to_be_visible()


def test_a_text_that_is_unclear_leads_to_the_pages_own_control(page):
    type_in(page, "1 - .\n. . #")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("pzprv3.*Format and size"))
    page.get_by_text("Format and size", exact=True).click()
    page.get_by_role("combobox", name="Format").select_option("pzprv3")
    press(page, "Read it")
    assert grid(page) == ["1#.", "..*"]
    hand_over(page, "paste", text=titled("Knight Akari", board=Board(("3..", "..#"))))
    press(page, "It is an Akari")
    assert grid(page) == ["3..", "..#"]


def test_it_waits_for_a_busy_server_and_retries_a_lost_one(page):
    full = json.dumps({"code": "busy", "detail": "Full."})
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "body": full}
    page.route("**/v1/read*", lambda route: route.abort(), times=1)
    type_in(page, SMALL)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.route("**/v1/read*", lambda route: route.fulfill(**busy), times=1)
    button(page, "Try again").click()
    expect(page.get_by_role("status")).to_contain_text("The server is busy")
    expect(page.get_by_role("gridcell")).to_have_count(6)
    page.route("**/v1/solve*", lambda route: route.abort(), times=1)
    press(page, "Solve")
    expect(headline(page)).to_have_text("No answer")
    press(page, "Try again")
    expect(headline(page)).to_have_text("The solution")
    expect(page.get_by_role("alert")).to_be_empty()


@on(short=SHORT, sideways=SIDEWAYS)
def test_a_proxys_error_covers_no_control_and_goes_when_the_server_is_back(page):
    type_in(page, SMALL)
    away = {"status": 502, "content_type": "text/html", "body": "<h1>502 Bad Gateway</h1>"}
    page.route(re.compile("/v1/|/healthz"), lambda route: route.fulfill(**away))
    with page.expect_response("**/healthz"):
        press(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert covered(page.get_by_role("button")) == []
    page.unroute_all()
    expect(headline(page)).to_have_text("The solution")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_request_can_be_stopped_and_has_a_time_limit(page):
    page.route("**/v1/read*", lambda route: None)
    page.get_by_label("Paste a link or a grid").fill(SMALL)
    button(page, "Read it").click()
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    expect(page.get_by_role("alert")).to_be_empty()
    page.evaluate("const wait = setTimeout; setTimeout = (run, ms) => wait(run, ms / 500); 0")
    press(page, "Read it")
    expect(page.get_by_role("alert")).to_contain_text("took too long")


def test_a_file_that_changes_after_it_was_chosen_is_still_sent_again(page, tmp_path):
    (chosen := tmp_path / "chosen.txt").write_text(SMALL)
    page.route("**/v1/read*", lambda route: route.abort(), times=1)
    page.set_input_files("input[type=file]", chosen)
    expect(button(page, "Try again")).to_be_visible()
    chosen.unlink()
    press(page, "Try again")
    assert grid(page) == SMALL.split("/")


def test_an_old_browser_is_told_what_the_page_needs(page):
    expect(page.get_by_text("too old")).to_be_hidden()
    with page.context.new_page() as old:
        old.add_init_script("delete HTMLScriptElement.supports")
        old.goto(page.url)
        assert "Safari 16.4" in old.locator("body").inner_text()
        expect(button(old, "Take a photo")).to_be_hidden()


def test_it_asks_for_the_token_until_it_is_right_and_keeps_it(page, akari_command, tmp_path):
    with serving(akari_command, tmp_path, token=TOKEN) as server:
        page.goto(str(server.client.base_url))
        page.get_by_label("Paste a link or a grid").fill("1*./*.#")
        button(page, "Read it").click()
        for token, words in [("wrong", "whoever runs it"), (TOKEN, "not accepted")]:
            expect(page.get_by_role("dialog")).to_contain_text(words)
            page.get_by_label("Token", exact=True).fill(token)
            page.keyboard.press("Enter")
        press(page, "Check")
        assert page.evaluate("sessionStorage['akari-token']") == TOKEN
        page.reload()
        press(page, "Check")
        expect(headline(page)).to_have_text("Not quite right")
