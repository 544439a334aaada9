"""The viewfinder, with drawn videos as Chromium's camera."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import akari
from tests.service.web.browsing import (
    PHONE,
    SIDEWAYS,
    button,
    cell_colours,
    doubt,
    grid,
    on,
    press,
    rows_of,
    screenshot,
    shows,
    signs,
)

WIDTH, HEIGHT = 640, 480
FRAMES_A_SECOND = 8
NEXT_FRAME = "video => new Promise(shown => video.requestVideoFrameCallback(shown))"
COUNT_CANVASES = """() => {
    const make = document.createElement.bind(document);
    window.canvases = 0;
    document.createElement = (tag) => ((canvases += tag === "canvas"), make(tag));
}"""

pytestmark = on(phone=PHONE | {"secure": True})


def film(path, frames):
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{FRAMES_A_SECOND}:1 Ip C420jpeg\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())


def shot(photo, shift=0):
    """The photo in the middle of a frame, or that many pixels to the right."""
    small = cv2.resize(photo, (HEIGHT, HEIGHT), interpolation=cv2.INTER_AREA)
    move = np.float32([[1, 0, (WIDTH - HEIGHT) / 2 + shift], [0, 1, 0]])
    return cv2.warpAffine(small, move, (WIDTH, HEIGHT), borderValue=(70, 110, 150))


def with_glare(frame, x, y):
    rows, cols = np.indices(frame.shape[:2])
    glare = np.clip(2.5 * np.exp(-((cols - x) ** 2 + (rows - y) ** 2) / 34**2), 0, 1)[..., None]
    return (frame * (1 - glare) + 255 * glare).astype(np.uint8)


def advice(page):
    return page.locator(".stage [role=status]")


def is_camera_on(page):
    return page.evaluate("tracks.some(track => track.readyState === 'live')")


def count_frames(page, count):
    for _ in range(count):
        page.wait_for_event("requestfinished", lambda request: "/v1/read" in request.url)


@pytest.fixture
def photo(samples):
    return cv2.imread(str(samples / "photo.jpg"))


@pytest.fixture(autouse=True)
def allowed(page):
    page.context.grant_permissions(["camera"])
    page.evaluate(
        """() => {
            const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
            window.tracks = [];
            navigator.mediaDevices.getUserMedia = async (wanted) => {
                const stream = await ask(wanted);
                tracks.push(...stream.getTracks());
                return stream;
            };
        }"""
    )


def test_a_board_that_drifts_into_view_is_captured_and_read_right(page, video, photo, samples):
    film(video, [shot(photo, max(0, shift)) for shift in range(560, -800, -70)])
    press(page, "Take a photo")
    shows(page, "board")
    assert grid(page) == rows_of(samples / "photo.jpg")
    assert not is_camera_on(page)
    page.go_back()
    expect(page.get_by_role("listitem")).to_contain_text("9 Akari")


def test_of_two_boards_the_one_aimed_at_opens_and_both_are_kept(page, video):
    aside, aimed = (akari.generate("5x5", seed=seed).boards[0].grid for seed in (1, 2))
    frame = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
    for left, rows in [(5, aside), (225, aimed)]:
        drawn = cv2.imdecode(np.frombuffer(akari.read(rows).render(), np.uint8), cv2.IMREAD_COLOR)
        frame[135:345, left : left + 210] = cv2.resize(
            drawn, (210, 210), interpolation=cv2.INTER_AREA
        )
    film(video, [frame])
    page.evaluate("delete HTMLVideoElement.prototype.requestVideoFrameCallback")  # as Firefox 115
    press(page, "Take a photo")
    assert grid(page) == aimed
    expect(button(page, "Board 2 of 2")).to_be_visible()


def test_a_doubtful_pencil_ring_does_not_hold_up_the_shot(page, video, photo):
    film(video, [frame := shot(photo)])
    result = akari.read(frame, mesh=True).to_dict()
    result["boards"][0].update(sure=False, unsure=["doubts"], doubts=[doubt("r9c1", ".", "*")])
    page.route("**/v1/read*", lambda route: route.fulfill(json=result))
    press(page, "Take a photo")
    shows(page, "board")
    assert signs(page, "doubt") == {"r9c1"}


def test_glare_that_moves_is_seen_through(page, video, photo, samples):
    frames = [with_glare(shot(photo), x, y) for x, y in [(220, 370), (410, 130), (420, 330)]]
    # Each lingers for a different time, so that no steady rate of reading sees only one of them.
    film(video, [frame for count in (1, 2, 4) for frame in frames for _ in range(count)])
    press(page, "Take a photo")
    shows(page, "board")
    assert grid(page) == rows_of(samples / "photo.jpg")
    assert not any(akari.read(frame).boards[0].sure for frame in frames)
    expect(page.locator("[data-sign=doubt]")).to_have_count(0)
    walls = np.array([[symbol == "#" for symbol in row] for row in grid(page)])
    shown = cell_colours(screenshot(page, page.get_by_role("grid")), walls.shape)
    assert shown[walls].max() < 200  # those under the last frame's glare are repainted


def test_glare_that_stays_is_named_and_the_shutter_still_works(page, video, photo):
    film(video, [with_glare(shot(photo), 410, 130)])
    press(page, "Take a photo")
    expect(advice(page)).to_contain_text("glare", ignore_case=True)
    count_frames(page, 4)
    expect(page.locator(".outline")).to_be_visible()
    press(page, "Take the picture")
    expect(page.locator(".told")).to_contain_text("The reading is unsure")


def test_sideways_the_picture_gets_most_of_the_screen(page, video, photo):
    film(video, [shot(photo, 2000)])
    press(page, "Take a photo")
    page.set_viewport_size(SIDEWAYS["viewport"])
    try:
        assert page.locator("video").bounding_box()["width"] > 0.7 * page.viewport_size["width"]
        for name in ("Camera app", "Take the picture", "Show bulbs"):
            expect(button(page, name)).to_be_in_viewport(ratio=0.99)
    finally:
        page.set_viewport_size(PHONE["viewport"])


def test_with_no_board_nothing_is_captured_and_frames_go_one_at_a_time(page, video, photo):
    film(video, [shot(photo, 2000), cv2.resize(photo[:60], (WIDTH, HEIGHT))])
    held = []
    page.route("**/v1/read*", lambda route: held.append(route))
    with page.expect_request("**/v1/read*"):
        press(page, "Take a photo")
    for _ in range(4):
        page.locator("video").evaluate(NEXT_FRAME)
    assert len(held) == 1
    page.evaluate(COUNT_CANVASES)
    page.unroute("**/v1/read*")
    count_frames(page, 6)
    assert page.evaluate("canvases") == 0
    expect(advice(page)).to_have_text("Point it at a puzzle")
    assert is_camera_on(page)
    press(page, "Puzzles")
    expect(button(page, "Take a photo")).to_be_visible()
    expect(page.get_by_role("listitem")).to_have_count(0)
    assert not is_camera_on(page)


def test_bulbs_are_drawn_on_the_moving_picture_only_on_request(page, video, photo):
    film(video, [shot(photo, shift) for shift in (0, 10, 20, 10)])
    held = []
    page.route("**/v1/read*", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/read*"):
        press(page, "Take a photo")
    expect(button(page, "Show bulbs")).to_have_attribute("aria-pressed", "false")
    with page.expect_request("**/v1/solve*"):
        press(page, "Show bulbs")
        held[0].continue_()
    expect(advice(page)).to_have_text("The solution")
    assert page.locator(".stage svg path").count() > 10
    press(page, "Show bulbs")
    assert "*" not in "".join(grid(page))


def test_a_lost_server_is_waited_for_and_a_refusal_and_no_camera_are_said(page, video, photo):
    film(video, [shot(photo)])
    page.route("**/v1/read*", lambda route: route.abort())
    press(page, "Take a photo")
    expect(advice(page)).to_contain_text("The server cannot be reached")
    page.unroute_all()
    shows(page, "board")
    page.context.clear_permissions()
    press(page, "Puzzles", "Take a photo")
    expect(advice(page)).to_contain_text("not allowed to use the camera")
    page.evaluate(
        """navigator.mediaDevices.getUserMedia = () =>
            Promise.reject(new DOMException("", "NotFoundError")); 0"""
    )
    press(page, "Try again")
    expect(advice(page)).to_have_text("This device has no camera.")
    with page.expect_file_chooser():
        press(page, "Camera app")
