"""The page in Chromium, against the real server, as it is over plain HTTP."""

import io
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Locator, Page, Route, expect, sync_playwright

import akari
from tests.service.serving import serving

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Navigator.prototype.mediaDevices;"
TOKEN = "open-sesame"
PATIENCE_MS = 30_000
THUMB_PX = 44
RESAMPLING_SHARE = 0.04  # Chromium and Pillow shrink sharp edges differently
ORIENTATION_TAG = 0x0112

at_both_sizes = pytest.mark.parametrize(
    "page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True
)
on_a_phone = pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def address(akari_command: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    with serving(akari_command, tmp_path_factory.mktemp("page")) as server:
        yield str(server.client.base_url)


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + OFFLINE)


@pytest.fixture
def page(browser: Browser, address: str, request: pytest.FixtureRequest) -> Iterator[Page]:
    """It fails the test on a script error, a breach of the CSP or a page wider than the screen."""
    device = getattr(request, "param", DESKTOP)
    with browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(PLAIN_HTTP)
        page = context.new_page()
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: faults.append(said.text) if said.type == "error" else None)
        page.goto(address)
        yield page
        assert [fault for fault in faults if "Failed to load resource" not in fault] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def cell(page: Page, name: str) -> Locator:
    return page.locator(f"[data-cell={name}]")


def settle(page: Page) -> None:
    page.wait_for_function("() => !document.querySelector('progress').checkVisibility()")


def press(page: Page, *names: str) -> None:
    for name in names:
        button(page, name).click()
        settle(page)


def upload(page: Page, path: Path, way: str = "Choose a file") -> None:
    with page.expect_file_chooser() as chooser:
        button(page, way).click()
    with page.expect_response("**/v1/read*"):
        chooser.value.set_files(path)
    settle(page)


def type_in(page: Page, text: str) -> None:
    page.get_by_label("Paste a link or a grid").fill(text)
    press(page, "Read it")


def headline(page: Page) -> str:
    return page.locator("#headline").inner_text()


def shows(page: Page) -> str | None:
    return page.locator("#picture").get_attribute("data-shows")


def copied(page: Page) -> list[str]:
    """Copy the puzzle, and paste it back from the real clipboard."""
    press(page, "Copy as text")
    expect(page.get_by_role("status")).to_contain_text("Copied")
    page.evaluate("document.body.append(window.pad = document.createElement('textarea'))")
    page.evaluate("pad.focus()")
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("pad.remove(), pad.value").split()


def rows_of(path: Path) -> list[str]:
    return path.with_suffix(".txt").read_text().split()


def difference(page: Page, expected: bytes) -> float:
    """The share of the picture on show that is plainly unlike the expected one."""
    side = 96
    shown = page.locator("#picture").evaluate(
        """async (image, side) => {
            await image.decode();
            const pen = new OffscreenCanvas(side, side).getContext("2d");
            pen.imageSmoothingQuality = "high";
            pen.drawImage(image, 0, 0, side, side);
            return pen.getImageData(0, 0, side, side).data.join();
        }""",
        side,
    )
    pixels = np.array(shown.split(","), int).reshape(side, side, 4)[..., :3]
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(expected))).convert("RGB")
    wanted = np.asarray(upright.resize((side, side), Image.Resampling.BILINEAR), int)
    return float((np.abs(pixels - wanted).max(axis=2) > 40).mean())


def assert_picture_is(page: Page, wanted: bytes, *, rather_than: bytes) -> None:
    assert difference(page, wanted) < min(RESAMPLING_SHARE, difference(page, rather_than))


def doubt(page: Page, picture: Path, doubts: list[dict[str, object]]) -> None:
    """Add doubts to the next reading, since which cells a model doubts is up to the model."""

    def answer(route: Route) -> None:
        response = route.fetch(post_data=picture.read_bytes())
        result = response.json()
        result["boards"][0].update(doubts=doubts, sure=False)
        route.fulfill(response=response, json=result)

    page.route("**/v1/read*", answer, times=1)


@at_both_sizes
def test_a_photo_is_solved_on_the_picture_and_can_be_kept(page: Page, samples: Path) -> None:
    photo = samples / "photo.jpg"
    assert page.evaluate("[navigator.clipboard, navigator.mediaDevices]") == [None, None]
    upload(page, photo, "Take a photo")
    solved = akari.solve(photo).render("jpg")
    assert_picture_is(page, photo.read_bytes(), rather_than=solved)
    press(page, "Solve")
    assert headline(page) == "Solved"
    assert_picture_is(page, solved, rather_than=photo.read_bytes())
    with page.expect_download() as download:
        press(page, "Download picture")
    assert download.value.suggested_filename == "photo-solved.jpg"
    assert download.value.path().read_bytes() == solved
    assert copied(page) == rows_of(photo)


@at_both_sizes
def test_a_tap_corrects_a_cell_and_the_picture_follows(page: Page, samples: Path) -> None:
    picture = samples / "half-played.png"
    upload(page, picture)
    press(page, "Check")
    assert headline(page) == "Not quite right"
    expect(page.locator("#details")).to_contain_text("The bulb at r6c1 is wrong")
    cell(page, "r6c1").click()
    press(page, "empty", "Done")
    assert headline(page) == "No mistakes so far"
    rows = rows_of(picture)
    rows[5] = rows[5].replace("*", ".")
    mended = akari.check(picture, grid=rows).render()
    assert_picture_is(page, mended, rather_than=akari.check(picture).render())
    press(page, "Undo")
    assert headline(page) == "Not quite right"


def test_a_correction_settles_only_its_own_doubt(page: Page, samples: Path) -> None:
    doubts = [
        {"cell": "r1c8", "read": "2", "or": "3", "confidence": 0.6},
        {"cell": "r2c3", "read": "0", "or": "#", "confidence": 0.7},
    ]
    doubt(page, samples / "photo.jpg", doubts)
    upload(page, samples / "photo.jpg")
    expect(page.locator("#marks .doubt")).to_have_count(2)
    press(page, "r1c8: clue 2 or clue 3?", "clue 2", "Done", "Solve")
    expect(cell(page, "r1c8")).to_have_accessible_name("Row 1, column 8: clue 2, corrected")
    expect(cell(page, "r2c3")).to_have_accessible_name("Row 2, column 3: clue 0, doubtful")
    expect(page.locator("#marks .doubt")).to_have_count(1)
    assert headline(page) == "Solved, if the grid is read right"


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


@at_both_sizes
def test_hints_step_forward_and_back(page: Page, samples: Path) -> None:
    picture = samples / "screenshot.png"
    steps = akari.hint(picture, all=True).boards[0].steps
    upload(page, picture)
    for name, number in [("Hint", 1), ("Next hint", 2), ("Next hint", 3), ("Previous hint", 2)]:
        press(page, name)
        assert headline(page) == f"Hint {number}"
        assert page.locator("#details").inner_text() == steps[number - 1].message
    assert page.locator("#marks .akari-glyph").count() == len(steps[0].bulbs + steps[0].empty)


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


def test_the_solution_is_never_shown_unasked(page: Page) -> None:
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "In pencil", "Check")
    assert headline(page) == "You solved it"
    press(page, "Solve", "Keep it hidden")
    assert not any("/solve" in url for url in asked)
    press(page, "Solve", "Show it")
    expect(page.locator("#picture")).to_have_attribute("data-shows", "solve")
    page.route("**/v1/check*", lambda route: route.abort())
    press(page, "Check")
    assert shows(page) != "solve"
    press(page, "Solve", "Show it")
    expect(page.locator("#picture")).to_have_attribute("data-shows", "solve")
    asked.clear()
    press(page, "New puzzle", "Half played")
    assert shows(page) == "plain"
    assert not any("/solve" in url for url in asked)


def test_a_late_answer_does_not_replace_a_newer_one(page: Page) -> None:
    type_in(page, "1../..#")
    held: list[Route] = []
    page.route("**/v1/solve*", lambda route: held.append(route))
    button(page, "Solve").click()
    press(page, "Check")
    assert held
    for route in held:
        route.continue_()
    page.wait_for_timeout(400)
    assert (headline(page), shows(page)) == ("No mistakes so far", "check")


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


@on_a_phone
def test_a_large_board_grows_to_fit_a_thumb(page: Page) -> None:
    type_in(page, "\n".join(["." * 25] * 25))
    cell(page, "r13c13").tap()
    assert cell(page, "r13c14").bounding_box()["width"] >= THUMB_PX
    expect(cell(page, "r13c14")).to_be_in_viewport(ratio=0.9)
    cell(page, "r13c14").tap()
    press(page, "clue 3", "Done")
    assert copied(page)[12] == "." * 13 + "3" + "." * 11


def test_the_keyboard_corrects_cells_and_the_answer_is_announced(page: Page) -> None:
    type_in(page, "1../..#")
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("No mistakes so far")
    for key in ["Tab", "Tab", "ArrowDown", "*", "ArrowUp", "ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    for key in ["Enter", "Tab", "Enter", "Escape"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("You solved it")
    expect(cell(page, "r1c3")).to_be_focused()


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
