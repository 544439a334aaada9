"""Bringing a puzzle to the page, and finding its board."""

from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

import akari
from tests.service.web.browsing import (
    assert_picture_is,
    at_both_sizes,
    button,
    cell,
    copied,
    difference,
    headline,
    on_a_phone,
    press,
    rows_of,
    settle,
    shows,
    type_in,
    upload,
)

ORIENTATION_TAG = 0x0112


@at_both_sizes
def test_dragged_corners_place_a_grid_that_was_not_found(page: Page, samples: Path) -> None:
    photo = samples / "photo.jpg"
    missed = {"code": "no-board", "detail": "No board was found."}
    page.route("**/v1/read*", lambda route: route.fulfill(status=422, json=missed), times=1)
    upload(page, photo)
    expect(page.get_by_role("alert")).to_contain_text("No board was found.")
    frame = page.locator("#frame").bounding_box()
    scale = frame["width"] / Image.open(photo).width
    names = ["Top left", "Top right", "Bottom right", "Bottom left"]
    for name, (x, y) in zip(names, akari.read(photo).boards[0].corners, strict=True):
        button(page, f"{name} corner").hover()
        page.mouse.down()
        page.mouse.move(frame["x"] + x * scale + 2, frame["y"] + y * scale - 1)
        page.mouse.up()
    page.get_by_label("Cells across").fill("9")
    page.get_by_label("Cells down").fill("9")
    press(page, "Read this grid", "Solve")
    assert copied(page) == rows_of(photo)
    assert_picture_is(page, akari.solve(photo).render(), rather_than=photo.read_bytes())


def test_a_tiff_with_no_board_is_shown_for_placing(page: Page, tmp_path: Path) -> None:
    Image.new("RGB", (400, 300), "teal").save(blank := tmp_path / "blank.tiff")
    upload(page, blank)
    expect(button(page, "Top left corner")).to_be_focused()
    assert difference(page, blank.read_bytes()) == 0
    before = button(page, "Top left corner").bounding_box()
    page.keyboard.press("ArrowRight")
    assert button(page, "Top left corner").bounding_box()["x"] > before["x"]


def test_each_board_of_a_pdf_can_be_chosen(page: Page, samples: Path) -> None:
    sheet = samples / "sheet.pdf"
    upload(page, sheet)
    press(page, "Solve")
    page.get_by_label("2 boards").select_option(index=1)
    settle(page)
    assert shows(page) == "plain"
    press(page, "Solve")
    first, second = (akari.solve(sheet, board=number).render() for number in (1, 2))
    assert_picture_is(page, second, rather_than=first)
    press(page, "Adjust corners", "Read this grid")
    assert copied(page) == akari.read(sheet).boards[1].grid


@on_a_phone
def test_a_big_sideways_photo_is_sent_once(page: Page, samples: Path, tmp_path: Path) -> None:
    photo = Image.open(samples / "photo.jpg").resize((3000, 4000)).rotate(90, expand=True)
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    photo.save(big := tmp_path / "big.jpg", exif=exif, quality=95)
    page.evaluate(
        """() => {
            const { send } = XMLHttpRequest.prototype;
            window.sent = [];
            XMLHttpRequest.prototype.send = function (body) {
                sent.push(body.size);
                send.call(this, body);
            };
        }"""
    )
    upload(page, big)
    press(page, "Solve")
    assert_picture_is(page, akari.solve(big).render("jpg"), rather_than=big.read_bytes())
    frame = page.locator("#frame").bounding_box()
    page.touchscreen.tap(frame["x"] + frame["width"] * 0.16, frame["y"] + frame["height"] * 0.8)
    expect(page.locator("#editor-title")).to_have_text("Row 9, column 1")
    press(page, "clue 4")
    assert headline(page) == "No solution"
    first, *later = [size for size in page.evaluate("sent") if size]
    assert first == big.stat().st_size > 2 * max(later)


def test_a_picture_or_a_grid_can_be_dropped_or_pasted(page: Page) -> None:
    hand_over = """async ([way, text]) => {
        const data = new DataTransfer();
        const sample = await (await fetch("static/samples/half-played.png")).blob();
        if (text) data.setData("text/plain", text);
        else data.items.add(new File([sample], "shot.png"));
        const Event = way === "drop" ? DragEvent : ClipboardEvent;
        const details = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new Event(way, details));
    }"""
    for way in ["drop", "paste"]:
        page.evaluate(hand_over, [way, None])
        expect(page.get_by_role("gridcell")).to_have_count(49)
        page.evaluate(hand_over, [way, "1..\r\n..#\r\n"])
        expect(page.get_by_role("gridcell")).to_have_count(6)


@at_both_sizes
def test_a_pasted_link_is_read_and_play_online_follows_corrections(page: Page) -> None:
    type_in(page, "https://pzv.jp/p.html?lightup/3/2/bh")
    expect(page.locator("#warnings")).to_contain_text("lost a final dot")
    link = page.get_by_role("link", name="Play online")
    expect(link).to_have_attribute("href", "https://puzz.link/p?akari/3/2/bi")
    cell(page, "r2c3").press("#")
    expect(link).to_have_attribute("href", "https://puzz.link/p?akari/3/2/bh./")
    press(page, "Solve")
    assert headline(page) == "Solved"
    expect(link).to_have_attribute("href", "https://puzz.link/p?akari/3/2/bh./")
