"""Grids that are not Akari: other puzzles, tables, calendars, keyboards and chessboards."""

from __future__ import annotations

import string
from collections.abc import Callable
from dataclasses import dataclass, replace

from PIL import ImageDraw

from akari.vision.outputs import Place
from training.draw import colours, fonts, icons
from training.draw.akari_board import paint_tiles
from training.draw.colours import Colour
from training.draw.dice import Dice
from training.draw.digits import Writer
from training.draw.palette import Palette, print_palette, screen_palette
from training.draw.pen import Pen
from training.draw.positions import Cell
from training.draw.ruling import frame, random_ruling, rule
from training.draw.sheet import Sheet


@dataclass
class Setter:
    """Sets one grid in one font and palette."""

    dice: Dice
    sheet: Sheet
    palette: Palette
    font: str
    ink: Colour

    def some(self, low: float, high: float, among: list[Cell] | None = None) -> list[Cell]:
        share = self.dice.uniform(low, high)
        return [
            c for c in (self.sheet.cells() if among is None else among) if self.dice.chance(share)
        ]

    def blacken(self, cells: list[Cell], colour: Colour | None = None) -> list[Cell]:
        """Fill `cells`, and return the others."""
        for row, col in cells:
            self.sheet.fill((col, row, col + 1, row + 1), colour or self.palette.wall)
        return sorted(set(self.sheet.cells()) - set(cells))

    def write(
        self,
        cells: list[Cell],
        texts: list[str],
        size: float,
        x: float = 0.5,
        y: float = 0.5,
        ink: Colour | None = None,
    ) -> None:
        for row, col in cells:
            mask = fonts.lettering(self.font, self.dice.choice(texts), size * self.sheet.unit_px)
            self.sheet.stamp(col + x, row + y, mask, ink or self.ink)


def _numbers(top: int) -> list[str]:
    return [str(number) for number in range(1, top + 1)]


def _sudoku(s: Setter) -> None:
    givens, top = s.some(0.2, 1), s.dice.choice([9, 9, 9, 6, 4])
    s.write(givens, _numbers(top), s.dice.uniform(0.4, 0.7))
    if s.sheet.paper and s.dice.chance(0.4):
        pen, writer = Pen(s.dice, s.sheet), Writer(s.dice)
        for row, col in s.some(0.3, 1.2, sorted(set(s.sheet.cells()) - set(givens))):
            pen.put(writer.path(s.dice.randint(1, top)), col + 0.5, row + 0.5, 0.55)
        pen.finish()


def _crossword(s: Setter) -> None:
    white = s.blacken(s.some(0.12, 0.35))
    s.write(s.some(0.15, 0.35, white), _numbers(40), s.dice.uniform(0.17, 0.28), 0.24, 0.2)
    if s.dice.chance(0.35):
        s.write(s.some(0.3, 1, white), list(string.ascii_uppercase), 0.5, 0.52, 0.56)


def _kakuro(s: Setter) -> None:
    black = s.some(0.25, 0.5)
    s.blacken(black)
    digit = s.palette.clues[0][1]
    for row, col in s.some(0.6, 1, black):
        ImageDraw.Draw(s.sheet.image).line(
            s.sheet.box_px((col, row, col + 1, row + 1)), digit, 1 + s.sheet.unit_px // 30
        )
        x, y = s.dice.choice([(0.7, 0.3), (0.3, 0.72)])
        s.write([(row, col)], _numbers(35), 0.26, x, y, digit)


def _shaded_numbers(s: Setter) -> None:
    """Nurikabe, hitori, minesweeper: the numbers stand on the floor."""
    solved = s.dice.hard(0.5)  # Then most cells are shaded, and few of the rest bear numbers.
    shaded = s.some(0.45, 0.7) if solved else s.some(0.15, 0.65)
    white = s.blacken(shaded, s.dice.choice([None, colours.shade(s.dice, 110, 190)]))
    numbered = s.some(0.2, 0.5, white) if solved else s.some(0.25, 1, white)
    top = s.dice.choice([6, 9, 12] if solved else [4, 6, 9, 12])  # Up to 4, it could be an Akari.
    s.write(numbered, _numbers(top), s.dice.uniform(0.4, 0.65))


def _small_numbers(s: Setter) -> None:
    """Slitherlink, bridges, futoshiki: an Akari's digits, but no walls."""
    cells, ringed = s.some(0.12, 0.55), s.dice.chance(0.3)
    s.write(cells, list(s.dice.choice(["0123", "12345"])), s.dice.uniform(0.35, 0.55))
    for row, col in cells if ringed else []:
        ring = s.sheet.box_px((col + 0.07, row + 0.07, col + 0.93, row + 0.93))
        ImageDraw.Draw(s.sheet.image).ellipse(ring, None, s.ink, 1 + s.sheet.unit_px // 24)


def _edge_numbers(s: Setter) -> None:
    """Skyscrapers, magnets, tents: the numbers stand around an empty grid."""
    rows, cols = s.sheet.rows, s.sheet.cols
    around = [(row, col) for row in range(rows) for col in (-1, cols)]
    around += [(row, col) for row in (-1, rows) for col in range(cols)]
    ink = colours.against(s.dice, [s.sheet.ground], 130)
    s.write(s.some(0.6, 1.3, around), _numbers(5), s.dice.uniform(0.3, 0.55), ink=ink)


def _shakashaka(s: Setter) -> None:
    black = s.some(0.08, 0.2)
    for row, col in s.some(0.4, 0.8, s.blacken(black)):
        corners = [s.sheet.px(col + x, row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        del corners[s.dice.randrange(4)]
        ImageDraw.Draw(s.sheet.image).polygon(corners, s.palette.wall)
    s.write(s.some(0.3, 0.8, black), list("01234"), 0.55, ink=s.palette.clues[0][1])


def _pieces(s: Setter) -> None:
    """Chess, draughts, go, tents."""
    if s.dice.chance(0.5):
        dark = colours.mix(s.palette.floor, s.palette.wall, s.dice.uniform(0.25, 1))
        s.blacken([(r, c) for r, c in s.sheet.cells() if (r + c) % 2], dark)
    cells, pictures = (
        s.some(0.1, 0.45),
        [fonts.emoji(c) for c in s.dice.sample("🌳🌲⛺🚢💣🚩🍎🐱🏠", 2)],
    )
    if s.dice.chance(0.3):
        s.blacken(cells, colours.mix(s.palette.floor, colours.vivid(s.dice), 0.35))
    if pictures[0] and pictures[1] and s.dice.chance(0.35):
        sprites = [icons.fitted(picture, s.sheet.unit_px * 0.8) for picture in pictures if picture]
        for row, col in cells:
            s.sheet.stamp(col + 0.5, row + 0.5, s.dice.choice(sprites))
        return
    pieces = s.dice.choice(["♔♕♖♗♘♙♚♛♜♝♞♟", "●○", "▲♣△", "■▲◆♥"])
    s.font = fonts.any_font(s.dice, ["dejavu"])
    s.write(cells, list(pieces), 0.65, ink=colours.against(s.dice, [s.palette.floor], 90))


def _table(s: Setter) -> None:
    if s.dice.chance(0.4):
        s.blacken([(0, col) for col in range(s.sheet.cols)], colours.anything(s.dice))
    texts = s.dice.choice([_numbers(31), _numbers(99), list(string.ascii_uppercase), [""], [""]])
    x, y = s.dice.choice([(0.5, 0.5), (0.5, 0.5), (0.3, 0.3)])
    s.write(s.some(0.7, 1.2), texts, s.dice.uniform(0.22, 0.42), x, y)


def _levels(s: Setter) -> None:
    """A level picker or a calendar: numbers in order, some of them done or locked."""
    first, done = s.dice.choice([1, 1, s.dice.randint(1, 60)]), s.some(0, 0.5)
    s.blacken(done, s.dice.choice([None, colours.vivid(s.dice)]))
    size, stars = s.dice.uniform(0.25, 0.45), s.dice.chance(0.3)
    for number, cell in enumerate(s.sheet.cells(), first):
        s.write([cell], [str(number)], size, ink=s.palette.clues[0][1] if cell in done else None)
    s.write(done * stars, ["*", "**", "***"], 0.3, y=0.82, ink=colours.yellow(s.dice))


def _scores(s: Setter) -> None:
    """Names, times and counts in columns, under a header and perhaps in stripes."""
    stripe = colours.mix(s.palette.floor, s.palette.wall, s.dice.choice([0, 0.1, 0.3]))
    s.blacken([(row, col) for row, col in s.sheet.cells() if row % 2], stripe)
    s.blacken([(0, col) for col in range(s.sheet.cols)], colours.anything(s.dice))
    words = [fonts.word(s.dice) for _ in range(4)]
    height = s.sheet.unit_px * s.dice.uniform(0.3, 0.55)
    for col in range(s.sheet.cols):
        texts = s.dice.choice([words, words, _numbers(4), _numbers(99), ["0:42", "1:03", "12:30"]])
        for row in range(s.sheet.rows):
            text = fonts.lettering(s.font, s.dice.choice(texts if row else words), height)
            width = min(text.width // 2 + 1, round(s.sheet.cell_px[0] * 0.85))
            s.sheet.stamp(col + 0.5, row + 0.5, text.resize((width, text.height)), s.ink)


def _coloured_tiles(s: Setter) -> None:
    """Word games, 2048, nonograms, swatches."""
    texts = s.dice.choice([list(string.ascii_uppercase), ["2", "4", "8", "16", "64"], []])
    for _ in range(s.dice.randint(1, 4)):
        cells, colour = s.some(0.1, 0.4), colours.anything(s.dice)
        s.blacken(cells, colour)
        s.write(cells if texts else [], texts, 0.4, ink=colours.against(s.dice, [colour], 100))


GRIDS: dict[Callable[[Setter], None], float] = {
    _sudoku: 3, _crossword: 3, _kakuro: 1.2, _shaded_numbers: 2, _shakashaka: 1, _pieces: 1.6,
    _table: 4, _small_numbers: 2, _edge_numbers: 1,
}  # fmt: skip


def paint_other_grid(dice: Dice, sheet: Sheet) -> None:
    sheet.place, sheet.grid = Place.OTHER, ["." * sheet.cols] * sheet.rows
    palette = print_palette(dice) if sheet.paper and dice.chance(0.8) else screen_palette(dice)
    setter = Setter(
        dice, sheet, palette, fonts.any_font(dice), colours.against(dice, [palette.floor], 150)
    )
    look_alikes = [_levels, _scores, _coloured_tiles, _shaded_numbers]
    kind = dice.choice(look_alikes) if dice.hard(0.3) else dice.pick(GRIDS)
    keys = kind in (_table, _levels) and dice.chance(0.5)
    if keys and dice.chance(0.5):
        sheet.ground = colours.shade(dice, 10, 70)
        sheet.fill((-0.4, -dice.uniform(0.4, 2), sheet.cols + 0.4, sheet.rows + 0.4), sheet.ground)
        palette = replace(palette, floor=colours.shade(dice, 100, 240), line=sheet.ground)
    if keys:
        paint_tiles(dice, sheet, dict.fromkeys(sheet.cells(), palette.floor), palette)
    else:
        sheet.fill((0, 0, sheet.cols, sheet.rows), palette.floor)
    kind(setter)
    if not keys and (kind is not _pieces or dice.chance(0.6)):
        ruling = random_ruling(dice, sheet, palette.line)
        rule(
            sheet,
            replace(ruling, heavy_every=3) if kind is _sudoku and dice.chance(0.8) else ruling,
        )
    if dice.chance(0.6):
        frame(dice, sheet, palette.wall)
