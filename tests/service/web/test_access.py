"""The page for those who see it poorly, or not at all."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import ImageColor

from tests.service.web.browsing import (
    cell,
    doubt,
    press,
    screenshot,
    shows,
    type_in,
    upload_read_as,
)

LEAST_CONTRAST = 3  # WCAG's, for what is not text
AXE_VIOLATIONS = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"


def luminance(colour):
    shares = np.array(colour) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


def test_axe_finds_nothing_serious_on_any_screen_in_light_or_dark(page, samples):
    page.evaluate(Axe().axe_script)

    def look():
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(AXE_VIOLATIONS)
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []

    doubts = [doubt("r2c2", ".", "*")]
    upload_read_as(page, samples / "half-played.png", doubts=doubts, unsure=["doubts", "edge"])
    shows(page, "board")
    for names in [
        ["Check", "r2c2"],
        ["Correct"],
        ["Save and more"],
        ["Add or choose a board"],
        ["Add a board"],
        ["Cancel", "Back", "Puzzles"],
    ]:
        press(page, *names)
        look()
    page.goto(f"{page.url}#camera")
    page.get_by_role("button", name="Try again").wait_for()
    look()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_flag_stands_out_on_a_lit_cell(page, scheme):
    page.emulate_media(color_scheme=scheme)
    type_in(page, "*../...")
    lit = screenshot(page, cell(page, "r1c2"))
    ground = lit.getpixel((lit.width // 2, lit.height // 2))
    colours = page.evaluate(
        """async () => {
            const { SIGNS } = await import("./static/js/board/signs.js");
            const { unlit, corrected, ...flags } = SIGNS;
            return Object.values(flags).map(({ draw }) => draw().at(-1).props.stroke);
        }"""
    )
    assert ground[2] < 200 < ground[0]
    contrasts = [luminance(ground) / luminance(ImageColor.getrgb(each)) for each in colours]
    assert min(contrasts) >= LEAST_CONTRAST
