"""Boards in one plain, chosen style, for pictures whose every detail should be deliberate."""

from __future__ import annotations

from dataclasses import dataclass

from training.draw import fonts, icons
from training.draw.colours import BLACK, WHITE, Colour
from training.draw.dice import Dice
from training.draw.positions import sight
from training.draw.ruling import Ruling, rule
from training.draw.sheet import Box, Sheet


@dataclass(frozen=True)
class Plain:
    ground: Colour = WHITE
    floor: Colour = WHITE
    wall: Colour = (25, 25, 28)
    digit: Colour = WHITE
    line: Colour = (25, 25, 28)
    lit: Colour = (255, 240, 150)
    line_width: float = 0.03
    frame_width: float = 0.07
    pattern: str = "solid"
    font: str = ""
    """A path; Pillow's own font by default, so that no system font is needed."""


def plain_sheet(
    grid: list[str],
    cell_px: int,
    style: Plain = Plain(),
    margins: Box = (1, 1, 1, 1),
    played: bool = True,
) -> Sheet:
    """Without `played`, bulbs and marks are left for a hand to write."""
    sheet = Sheet.blank(len(grid), len(grid[0]), (cell_px, cell_px), margins, paper=True)
    sheet.grid, sheet.ground = grid, style.ground
    sheet.image.paste(style.ground, (0, 0, *sheet.image.size))
    sheet.fill((0, 0, sheet.cols, sheet.rows), style.floor)
    bulbs = sheet.cells("*") if played else []
    for row, col in (cell for bulb in bulbs for cell in sight(grid, *bulb)):
        sheet.fill((col, row, col + 1, row + 1), style.lit)
    for row, col in sheet.cells("#01234?"):
        sheet.fill((col, row, col + 1, row + 1), style.wall)
    rule(sheet, Ruling(style.line, max(1, style.line_width * cell_px), style.pattern))
    if out := style.frame_width:
        sheet.outline((-out, -out, sheet.cols + out, sheet.rows + out), style.line, out)
    for row, col in sheet.cells("01234?"):
        digit = fonts.lettering(style.font, grid[row][col], cell_px * 0.52, weight=1)
        sheet.stamp(col + 0.5, row + 0.5, digit, style.digit)
    bulb = icons.fitted(icons.drawn_bulb(Dice(0), "disc", WHITE, BLACK), cell_px * 0.7)
    for row, col in bulbs:
        sheet.stamp(col + 0.5, row + 0.5, bulb)
    for row, col in sheet.cells("x") if played else []:
        sheet.fill((col + 0.4, row + 0.4, col + 0.6, row + 0.6), style.line)
    return sheet
