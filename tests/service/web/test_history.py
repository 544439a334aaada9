"""One position with one history, kept on the device."""

from playwright.sync_api import expect

from tests.service.web.browsing import (
    SMALL,
    button,
    grid,
    hand_over,
    headline,
    press,
    rows_of,
    shows,
    tap,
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


def test_a_second_tab_follows_the_first(page):
    type_in(page, OPEN)
    assert stored(page)
    with page.context.new_page() as other:
        other.goto(page.url)
        tap(other, "r1c1")
        expect(button(page, "Undo")).to_be_enabled()
    tap(page, "r3c3")
    assert grid(page) == ["*..", "...", "..*"]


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


def test_the_box_is_empty_for_the_next_puzzle(page):
    type_in(page, SMALL)
    press(page, "Puzzles")
    expect(page.get_by_label("Paste a link or a grid")).to_have_value("")


def test_only_puzzles_that_were_never_played_make_room(page):
    type_in(page, OPEN)
    tap(page, "r1c1")
    for width in range(2, 12):
        hand_over(page, "paste", text="." * width + "/" + "#" * width)
    press(page, "Puzzles")
    expect(page.get_by_role("listitem")).to_have_count(10)
    expect(page.get_by_role("listitem").last).to_contain_text("in play")


def test_a_browser_that_stores_nothing_says_so_and_still_plays(page):
    page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('full'); }; 0")
    type_in(page, OPEN)
    expect(page.get_by_role("alert")).to_contain_text("would not store your work")
    press(page, "Dismiss")
    tap(page, "r1c1")
    assert grid(page)[0] == "*.."
