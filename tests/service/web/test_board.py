"""The board fills the screen, and what is round it stays in place."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import akari
from tests.service.serving import AMPLE_SECONDS, wait_until
from tests.service.web.browsing import (
    DESKTOP,
    PHONE,
    SHORT,
    SIDEWAYS,
    button,
    cell,
    cell_colours,
    covered,
    grid,
    headline,
    middle_of,
    on,
    press,
    rows_of,
    screenshot,
    shows,
    signs,
    tap,
    told,
    type_in,
    upload_read_as,
)

ORIENTATION_TAG = 0x0112
# Its one 0 is far from the middle.
LARGE = "\n".join(["." * 30] * 26 + ["." * 24 + "0" + "." * 5] + ["." * 30] * 3)


def width_of(page, name):
    return cell(page, name).bounding_box()["width"]


def is_in_sight(page, name):
    inner, outer = cell(page, name).bounding_box(), page.locator(".stage").bounding_box()
    return all(
        outer[start] - 1 <= inner[start] <= outer[start] + outer[length] - inner[length] + 1
        for start, length in [("x", "width"), ("y", "height")]
    )


def test_a_photo_that_is_turned_by_xmp_alone_lies_under_its_cells(page, samples, tmp_path):
    photo = Image.open(samples / "photo.jpg").rotate(90, expand=True)
    photo.save(turned := tmp_path / "turned.jpg", xmp=b'<x tiff:Orientation="6"/>')
    upload_read_as(page, turned)
    shows(page, "board")
    rows = np.array([list(row) for row in rows_of(samples / "photo.jpg")])
    lightness = cell_colours(screenshot(page, page.get_by_role("grid")), (9, 9)).mean(axis=2)
    assert ((lightness < 110) == (rows == "#"))[np.isin(rows, [".", "#"])].all()


def test_a_sideways_photo_is_shown_straight_and_upright_and_sent_once(page, samples, tmp_path):
    # Stored upside down, and so sideways even once its tag has been obeyed.
    photo = Image.open(samples / "photo.jpg").resize((2100, 2100)).rotate(180)
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    photo.save(turned := tmp_path / "turned.jpg", exif=exif)
    upload_read_as(page, turned)
    sent = []
    page.route("**/v1/*", lambda route: sent.append(route.request.post_data) or route.continue_())
    shows(page, "board")
    rows = rows_of(samples / "photo.jpg")
    lightness = cell_colours(screenshot(page, page.get_by_role("grid")), (9, 9)).mean(axis=2)
    plain = np.array([[symbol in ".#" for symbol in row] for row in rows])
    walls = np.array([[symbol == "#" for symbol in row] for row in rows])
    assert ((lightness < 110) == walls)[plain].all()
    press(page, "Solve", "Grid")
    shows(page, "grid")
    press(page, "Photo")
    shows(page, "photo")
    assert grid(page) == akari.solve(rows).boards[0].solution
    assert [len(body) < 1000 for body in sent] == [True]
    press(page, "Hide it")
    tap(page, "r9c1")
    assert grid(page)[8][0] == "*"


def test_the_cells_of_a_ten_by_ten_fit_a_thumb_with_the_keypad_too(page):
    type_in(page, "\n".join(["." * 10] * 10))
    before = cell(page, "r5c5").bounding_box()
    assert before["width"] >= 30
    press(page, "Correct")
    assert cell(page, "r5c5").bounding_box() == before


def test_a_hint_on_a_large_board_is_zoomed_to_and_the_numbers_stay_in_sight(page):
    type_in(page, LARGE)
    assert width_of(page, "r1c1") < 15
    press(page, "Hint")
    expect(button(page, "Zoom out")).to_be_visible()
    assert width_of(page, "r27c25") >= 30
    assert all(is_in_sight(page, name) for name in signs(page, "hint") | {"r27c25"})
    clue = cell(page, "r27c25").bounding_box()
    columns, rows = page.locator(".rulers g").all()
    for ruler, number, start, length in [
        (columns, "25", "x", "width"),
        (rows, "27", "y", "height"),
    ]:
        label = ruler.get_by_text(number, exact=True)
        expect(label).to_be_in_viewport(ratio=1)
        assert 0 < label.bounding_box()[start] - clue[start] < clue[length]


@on(short=SHORT, upright=PHONE, sideways=SIDEWAYS)
def test_no_cell_that_a_sentence_names_lies_under_a_control(page):
    end = "0" + "." * 14 + "0"
    type_in(page, "\n".join([end, *["." * 16] * 14, end]))
    stage = page.locator(".stage").bounding_box()
    assert min(stage["width"], stage["height"]) >= 280
    for name in ["Hint", "Next hint", "Next hint", "Next hint"]:
        press(page, name)
        expect(button(page, "Zoom out")).to_be_visible()
        names = re.findall(r"r\d+c\d+", told(page).inner_text())
        cells = page.locator(", ".join(f"[data-cell={name}]" for name in names))
        wait_until(lambda cells=cells: not covered(cells), AMPLE_SECONDS)


def test_the_solution_is_shown_whole_after_a_zoom(page):
    type_in(page, "\n".join(["#" * 20] * 19 + ["#" * 18 + "1."]))
    press(page, "Hint")
    expect(button(page, "Zoom out")).to_be_visible()
    press(page, "Solve", "Show the solution")
    expect(button(page, "Zoom out")).to_have_count(0)
    assert is_in_sight(page, "r1c1") and is_in_sight(page, "r20c20")


def test_a_second_tap_lands_on_the_same_small_cell(page):
    type_in(page, "\n".join(["." * 14] * 14))
    box = cell(page, "r5c10").bounding_box()
    assert box["width"] < 30
    for content in ("bulb", "mark"):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(cell(page, "r5c10")).to_have_accessible_name(f"Row 5, column 10: {content}")
    expect(button(page, "Zoom out")).to_have_count(0)


def test_a_finger_on_a_tiny_cell_zooms_in_and_a_pinch_is_no_move(page):
    type_in(page, LARGE)
    cell(page, "r3c3").tap()
    expect(button(page, "Zoom out")).to_be_visible()
    before = width_of(page, "r3c3")
    touch = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 20), ("touchMove", 40), ("touchMove", 90), ("touchEnd", 0)]:
        points = [{"x": 195 + way * spread, "y": 250, "id": way + 1} for way in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function(
        "least => document.querySelector('[data-cell]').getBoundingClientRect().width > least",
        arg=before * 1.2,
    )
    expect(button(page, "Undo")).to_be_disabled()


@on(desktop=DESKTOP)
def test_the_wheel_zooms_and_a_drag_is_no_move(page):
    type_in(page, LARGE)
    before = width_of(page, "r15c15")
    cell(page, "r15c15").hover()
    page.mouse.wheel(0, -100)
    expect(button(page, "Zoom out")).to_be_visible()
    assert width_of(page, "r15c15") > before
    page.mouse.down()
    page.mouse.move(300, 300, steps=3)
    page.mouse.up()
    expect(button(page, "Undo")).to_be_disabled()
    press(page, "Zoom out")
    expect(button(page, "Zoom out")).to_have_count(0)
    assert width_of(page, "r15c15") == pytest.approx(before, abs=0.1)


@on(upright=PHONE, sideways=SIDEWAYS)
def test_the_answer_undo_and_the_next_action_stay_in_sight_and_in_place(page):
    press(page, "To solve", "Hint")
    parts = [page.locator(".next"), button(page, "Undo"), page.locator(".answer")]
    places = [part.bounding_box() for part in parts]
    for name in ["Next hint", "Next hint", "Check", "Correct"]:
        press(page, name)
        assert [part.bounding_box() for part in parts] == places
    for part in [*parts, page.get_by_role("grid"), button(page, "clue 4")]:
        expect(part).to_be_in_viewport(ratio=0.99)
    before = grid(page)
    cell(page, "r9c5").dblclick()
    assert grid(page) == before
    headline(page).click(trial=True)  # nothing covers it


def test_a_second_tap_does_nothing_to_what_has_taken_the_buttons_place(page):
    def tap_twice(name, then):
        """The second tap comes as soon as the place has changed, however loaded the machine is."""
        script = """([[x, y], then]) => new Promise(done => {
            const watch = new MutationObserver(() => {
                if (!document.body.textContent.includes(then)) return;
                watch.disconnect();
                const tap = { bubbles: true, detail: 2, clientX: x, clientY: y };
                document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", tap));
            });
            watch.observe(document.body, { subtree: true, childList: true, characterData: true });
            done();
        })"""
        button(page, name).hover()
        page.evaluate(script, [middle_of(button(page, name)), then])
        press(page, name)

    for text, verdict in [("1*./*.#", "Not quite right"), ("1../*.#", "No mistakes so far")]:
        type_in(page, text)
        tap_twice("Check it", verdict)
        expect(headline(page)).to_have_text(verdict)
        assert grid(page) == text.split("/")
        press(page, "Puzzles")
    page.get_by_role("button", name="Remove").first.dblclick()
    expect(page.get_by_role("listitem")).to_have_count(1)


def test_a_solution_hides_the_pencil_in_the_picture(page, samples):
    upload_read_as(page, samples / "pencil.jpg")
    press(page, "Solve", "Show the solution")
    shows(page, "board")
    on_picture = np.asarray(screenshot(page, page.get_by_role("grid")), float)
    press(page, "Grid")
    shows(page, "grid")
    assert np.abs(on_picture - screenshot(page, page.get_by_role("grid"))).mean() < 2


def test_a_tap_is_answered_without_the_server(page):
    type_in(page, ".../.../...")
    page.route("**/v1/*", lambda route: route.abort())
    tap(page, "r1c1", "r3c3", "r3c3")
    assert grid(page) == ["*..", "...", "..x"]
    expect(cell(page, "r3c1")).to_have_accessible_name("Row 3, column 1: empty, lit")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_corrected_cell_shows_what_it_now_is(page, samples):
    upload_read_as(page, samples / "half-played.png")
    press(page, "Correct")
    shows(page, "board")
    tap(page, "r6c1")
    press(page, "empty")
    tap(page, "r1c3")
    press(page, "wall")
    colours = cell_colours(screenshot(page, page.get_by_role("grid")), (7, 7))
    assert colours[5, 0].min() > 235  # neither the bulb nor its light
    assert colours[5, 2].min() > 235
    assert colours[0, 2].max() < 70
    assert signs(page, "corrected") == {"r6c1", "r1c3"}
