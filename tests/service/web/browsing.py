"""Using the page as a person would, and seeing what it shows."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SHORT = PHONE | {"viewport": {"width": 360, "height": 560}}
SIDEWAYS = PHONE | {"viewport": {"width": 720, "height": 330}}
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 60_000
SMALL = "1../..#"

expect.set_options(timeout=PATIENCE_MS)


def on(**devices):
    """The tests are on a phone unless they say otherwise."""
    return pytest.mark.parametrize("page", devices.values(), ids=devices, indirect=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def settle(page):
    page.wait_for_function("() => !document.querySelector('progress')", polling=20)


def press(page, *names):
    for name in names:
        button(page, name).click()
        settle(page)


def tap(page, *names):
    for name in names:
        cell(page, name).click()
        settle(page)


def upload(page, *paths):
    with page.expect_response("**/v1/read*"):
        page.set_input_files("input[type=file]", paths)
    settle(page)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def covered(locator):
    """Those that are out of sight at their middle or near a corner, or lie under something else."""
    script = """all => all.filter(part => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]].some(([u, v]) => {
            const hits = document.elementsFromPoint(x + u * width, y + v * height);
            return !part.contains(hits.find(hit => !hit.matches(".shield")));
        });
    }).map(part => part.ariaLabel ?? part.textContent)"""
    return locator.evaluate_all(script)


def type_in(page, text):
    page.get_by_label("Paste a link or a grid").fill(text)
    press(page, "Read it")


def hand_over(page, way, *, text=None, sample=None):
    """Drop or paste a text, or one of the page's samples."""
    script = """async ([way, text, sample]) => {
        const data = new DataTransfer();
        if (text) data.setData("text/plain", text);
        else data.items.add(new File([await (await fetch(`static/${sample}`)).blob()], sample));
        const Event = way === "drop" ? DragEvent : ClipboardEvent;
        const details = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new Event(way, details));
    }"""
    page.evaluate(script, [way, text, sample])
    settle(page)


def headline(page):
    return page.locator(".answer h2")


def told(page):
    return page.locator(".told")


def shows(page, view):
    expect(page.locator(".stage")).to_have_attribute("data-shows", view)


def signs(page, name):
    script = "signs => signs.map(sign => sign.dataset.at)"
    return set(page.locator(f".stage [data-sign={name}]").evaluate_all(script))


def grid(page):
    """The Akari on the screen, as a screen reader is told it."""
    page.get_by_role("grid").wait_for()
    names = {"empty": ".", "bulb": "*", "mark": "x", "wall": "#", "any clue": "?"}
    labels = page.get_by_role("row").evaluate_all(
        "rows => rows.map(row => [...row.children].map(cell => cell.getAttribute('aria-label')))"
    )
    words = [[label.split(": ")[1].split(",")[0] for label in row] for row in labels]
    return ["".join(names.get(word, word[-1]) for word in row) for row in words]


def copied(page, item="Copy as text"):
    """Copy from the menu, and paste it back from the real clipboard."""
    press(page, "Save and more", item)
    expect(page.get_by_role("status")).to_contain_text("Copied")
    page.evaluate("document.body.append(window.pad = document.createElement('textarea'))")
    page.evaluate("pad.focus()")
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("pad.remove(), pad.value").split()


def downloaded(page, *names):
    with page.expect_download() as download:
        press(page, *names)
    return download.value


def rows_of(path):
    return path.with_suffix(".txt").read_text().split()


def cell_colours(picture, shape):
    """The mean colour of the middle of each cell, in a picture of just the grid."""
    rows, cols = shape
    pixels = np.asarray(picture.convert("RGB").resize((cols * 10, rows * 10)), float)
    return pixels.reshape(rows, 10, cols, 10, 3)[:, 2:8, :, 2:8].mean(axis=(1, 3))


def screenshot(page, locator):
    return Image.open(io.BytesIO(page.screenshot(clip=locator.bounding_box()))).convert("RGB")


def doubt(name, read, other):
    """As for a cell that is nearly as likely to be the other."""
    chances = {read: 0.6, other: 0.4}
    return {"cell": name, "read": read, "or": other, "matters": True, "chances": chances}


def upload_read_as(page, picture, **keys):
    """It is read right and sure but for `keys`, since what a model doubts is up to the model."""
    rows = rows_of(picture) if picture.with_suffix(".txt").exists() else None
    truth = {"grid": rows, "pictured": rows} if rows and picture.suffix != ".pdf" else {}
    settled = {"doubts": [], "corrections": [], "unsure": [], "sure": not keys.get("unsure")}

    def answer(route):
        response = route.fetch(post_data=picture.read_bytes())
        result = response.json()
        result["boards"][0].update(truth | settled | keys)
        route.fulfill(response=response, json=result)

    page.route("**/v1/read*", answer, times=1)
    upload(page, picture)
