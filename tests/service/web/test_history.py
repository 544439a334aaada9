"""One position with one history, kept on the device."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.service.web.browsing import (
    SMALL,
    button,
    cell,
    grid,
    hand_over,
    headline,
    press,
    rows_of,
    shows,
    signs,
    tap,
    told,
    type_in,
    upload_read_as,
)

OPEN = ".../.../..."


def stored(page):
    """A reading comes after the writes that were begun before it."""
    return page.evaluate(
        """async () => {
            const { createStore, keys } = await import("idb-keyval");
            return keys(createStore("akari-vision-1", "entries"));
        }"""
    )


def test_hints_moves_and_corrections_are_undone_and_redone_in_one_order(page, samples):
    upload_read_as(page, samples / "photo.jpg")
    seen = [grid(page)]
    for name in ["Hint", "Next hint", "Next hint", "Next hint"]:
        press(page, name)
        seen.append(grid(page))
    press(page, "Check")
    assert grid(page) == seen[-1]
    press(page, "Hint")
    expect(headline(page)).to_have_text("Hint 5")
    seen.append(grid(page))
    tap(page, "r1c5")
    seen.append(grid(page))
    press(page, "Correct", "wall")
    seen.append(grid(page))
    assert len(set(map(tuple, seen))) == len(seen)
    for before in reversed(seen[:-1]):
        page.keyboard.press("Control+z")
        assert grid(page) == before
    expect(button(page, "Undo")).to_be_disabled()
    press(page, "Redo")
    page.keyboard.press("Control+Shift+z")
    assert grid(page) == seen[2]
    expect(headline(page)).to_have_text("Hint 2")


def test_the_work_outlasts_a_reload_and_back_until_it_is_cleared(page, samples):
    upload_read_as(page, samples / "half-played.png")
    first = grid(page)
    tap(page, "r2c2")
    played = grid(page)
    assert stored(page)
    page.reload()
    shows(page, "board")
    assert grid(page) == played
    press(page, "Save and more", "Adjust corners or kind")
    page.go_back()
    assert grid(page) == played
    page.go_back()
    page.get_by_role("button", name="half-played.png 7").click()
    press(page, "Undo")
    assert grid(page) == first
    press(page, "Puzzles", "Clear all", "Remove")
    assert stored(page) == []
    page.go_forward()
    expect(button(page, "Take a photo")).to_be_visible()


def test_a_second_tab_shares_the_work_and_keeps_its_own_place(page):
    type_in(page, f"{OPEN}\n\n#../.../...".replace("/", "\n"))
    assert stored(page)
    with page.context.new_page() as other:
        other.goto(page.url)
        press(other, "Board 1 of 2")
        other.get_by_role("button", name="Board 2").first.click()
        tap(other, "r2c2")
        expect(button(page, "Undo")).to_be_enabled()
    page.reload()
    tap(page, "r3c3")
    assert grid(page) == ["...", "...", "..*"]
    press(page, "Undo", "Undo", "Redo")
    assert grid(page) == ["#..", ".*.", "..."]


def test_a_stray_paste_or_drop_replaces_nothing_and_a_good_one_can_be_undone(page, samples):
    type_in(page, OPEN)
    tap(page, "r1c1")
    for way, given in [("paste", {"text": "See you at six"}), ("drop", {"sample": "icon.svg"})]:
        hand_over(page, way, **given)
        expect(page.get_by_role("alert")).not_to_be_empty()
        assert grid(page) == ["*..", "...", "..."]
    hand_over(page, "paste", sample="samples/half-played.png")
    assert grid(page) == rows_of(samples / "half-played.png")
    press(page, "Undo")
    expect(page.get_by_role("gridcell")).to_have_count(9)
    assert grid(page) == ["*..", "...", "..."]
    press(page, "Redo")
    expect(page.get_by_role("gridcell")).to_have_count(49)
    hand_over(page, "drop", text="1..\r\n..#\r\n")
    assert grid(page) == ["1..", "..#"]


def test_what_is_typed_outlasts_a_reload_and_a_paste_until_it_is_read(page):
    box = page.get_by_label("Paste a link or a grid")
    box.fill(SMALL)
    page.reload()
    hand_over(page, "paste", text=OPEN)
    press(page, "Puzzles")
    expect(box).to_have_value(SMALL)
    press(page, "Read it", "Puzzles")
    expect(box).to_have_value("")
    expect(page.locator(".recent b")).to_have_text(
        ["3 \N{MULTIPLICATION SIGN} 2 Akari", re.compile("3 Akari")]
    )


def test_a_solved_board_says_so_after_a_reload(page):
    type_in(page, SMALL)
    tap(page, "r2c1", "r1c3")
    assert stored(page)
    page.reload()
    expect(headline(page)).to_have_text("You solved it")


def test_what_the_first_release_stored_opens_whole(page):
    """The file is all that its page had in IndexedDB after three puzzles, with bytes in base64."""
    script = """async saved => {
        const { createStore, setMany } = await import("idb-keyval");
        const bytes = text => Uint8Array.from(atob(text), letter => letter.charCodeAt()).buffer;
        const pairs = Object.entries(saved).map(([key, v]) => [key, v.id ? v : bytes(v)]);
        await setMany(pairs, createStore("akari-vision-1", "entries"));
    }"""
    page.evaluate(script, json.loads(Path(__file__).with_name("shelf-0.1.json").read_text()))
    page.reload()
    page.get_by_role("button", name="game.png").first.click()
    shows(page, "board")
    assert (signs(page, "corrected"), signs(page, "doubt")) == ({"r1c1"}, {"r2c3"})
    expect(told(page)).to_contain_text("could not be searched")
    press(page, "Redo", "Check")
    assert grid(page) == ["1..", "*.#", "..*"]
    expect(page.get_by_role("alert")).to_be_empty()
    press(page, "Undo", "Undo", "Undo", "Puzzles")
    page.get_by_role("button", name="2 boards").click()
    press(page, "Undo", "Redo")
    expect(told(page)).to_contain_text("The 4 at r2c2 needs four bulbs")
    press(page, "Puzzles")
    page.get_by_role("button", name="chaos.png").first.click()
    press(page, "Check", "r1c1", "your 2, your border below")
    expect(cell(page, "r1c1")).to_have_accessible_name(re.compile("your 2 and your border below"))
    expect(cell(page, "r3c3")).to_have_accessible_name(re.compile("your 2"))
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_browser_that_stores_nothing_says_so_and_still_plays(page):
    page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('full'); }; 0")
    type_in(page, OPEN)
    expect(page.get_by_role("alert")).to_contain_text("would not store your work")
    tap(page, "r1c1")
    assert grid(page)[0] == "*.."
