"""Draw the pictures in samples/, each with its truth beside it."""

from __future__ import annotations

import io
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import akari
from training import scenes
from training.draw import camera, fonts, strokes
from training.draw.dice import Dice
from training.draw.handwriting import Hand
from training.draw.sheet import Sheet
from training.plain import Plain, plain_sheet

FOLDER = Path("samples")
PHOTO = ".#...#.2./..0....1./1.....2../#.#..1.#./..#1.1#../.#.#..1.0/..4.....#/.3....1../.0.#...2."
SCREENSHOT = (
    "..1....11./..#0#.2.../20....#.../.#..#..2../...3.2...0/"
    "1...3.2.../..#..#..2./...#....11/...3.2#1../.#2....0.."
)
HALF_PLAYED = "*#.x00x/#...xx./#..#*2./..3*4*./.#.#*.0/*.....1/.11..1."
PENCIL = "#..*2*./..*##x./#*2#*3*/x....*./*2*#0x#/..11x.*/.*2*..#"
SHEET = (
    "#...2../...##../#.2#.3./......./.2.#0.#/..11.../..2...#",
    "....#..#/......2#/..0.0..#/1......./.......1/1..#.1../##....../0..3....",
)
SANS = next((path for path in fonts.family("liberation2") if "Sans-Regular" in path), "")
DARK = Plain((24, 27, 34), (74, 82, 98), (8, 9, 12), line=(24, 27, 34), frame_width=0, font=SANS)


def titled(sheet: Sheet, title: str) -> Sheet:
    ink = (30, 30, 30) if sum(sheet.ground) > 400 else (235, 235, 235)
    sheet.stamp(sheet.cols / 2, -0.8, fonts.lettering(SANS, title, sheet.unit_px * 0.45), ink)
    note = fonts.lettering(SANS, "Drawn by Akari Vision", sheet.unit_px * 0.22)
    sheet.stamp(sheet.cols / 2, sheet.rows + 0.6, note, ink)
    return sheet


def printed(grid: str, title: str, played: bool = True) -> Sheet:
    return titled(
        plain_sheet(grid.split("/"), 72, Plain(font=SANS), (1, 1.7, 1, 1.3), played), title
    )


def by_lamplight(sheet: Sheet, pose: scenes.Pose) -> Image.Image:
    dice, size = Dice(4), (1000, 1000)
    pixels = scenes.lay_on_desk(dice, np.array(sheet.image), pose, size)
    y, x = np.mgrid[: size[1], : size[0]] / 1000
    light = (0.97 - 0.3 * ((x - 0.35) ** 2 + (y - 0.25) ** 2))[..., None] * (1, 0.97, 0.9)
    soft = cv2.GaussianBlur((pixels * light + 6).clip(0, 255).astype(np.uint8), (0, 0), 0.6)
    return Image.fromarray(camera.noise(dice, np.asarray(soft, np.uint8)))


def pencilled() -> Sheet:
    sheet, dice = printed(PENCIL, "Akari No. 2", played=False), Dice(1)
    hand = Hand(dice, sheet)
    hand.bulb, hand.bulb_radius, hand.pencil, hand.thickness, hand.pressure = (
        "circle",
        0.3,
        True,
        2,
        0.9,
    )
    for row, col in sheet.cells("*"):
        hand.put_bulb(row, col)
    for row, col in sheet.cells("x"):
        hand.put(strokes.cross(dice, 0.1), col + 0.5, row + 0.5, 0.2)
    hand.finish()
    return sheet


def save(name: str, picture: Image.Image, *grids: str) -> None:
    picture.save(
        FOLDER / name, quality=82, optimize=True, resolution=100, creationDate=None, modDate=None
    )
    truth = "\n\n".join(grid.replace("/", "\n") for grid in grids)
    (FOLDER / name).with_suffix(".txt").write_text(truth + "\n")


def before_and_after(photo: Path) -> Image.Image:
    pair = Image.new("RGB", (1420, 700), "white")
    for left, source in ((0, photo), (720, io.BytesIO(akari.solve(photo).render()))):
        pair.paste(Image.open(source).resize((700, 700), Image.Resampling.LANCZOS), (left, 0))
    return pair


def main() -> None:
    save(
        "photo.jpg",
        by_lamplight(printed(PHOTO, "Akari No. 1"), scenes.Pose(24, -7, 0.03, 0.95)),
        PHOTO,
    )
    save("pencil.jpg", by_lamplight(pencilled(), scenes.Pose(14, 5, 0, 0.95)), PENCIL)
    margins = (1, 1.7, 1, 1.3)
    dark = plain_sheet(SCREENSHOT.split("/"), 40, DARK, margins)
    save("screenshot.png", titled(dark, "Light Up").image, SCREENSHOT)
    pale = replace(Plain(font=SANS), ground=(236, 238, 242), line=(90, 90, 96), line_width=0.02)
    played = plain_sheet(HALF_PLAYED.split("/"), 52, pale, margins)
    save("half-played.png", titled(played, "Light Up").image, HALF_PLAYED)
    page = Image.new("L", (827, 1169), 255)
    for number, grid in enumerate(SHEET):
        page.paste(
            printed(grid, f"Akari No. {number + 3}").image.resize((450, 500)),
            (188, 60 + 540 * number),
        )
    save("sheet.pdf", page, *SHEET)
    akari.read(FOLDER / "chaos.json").save(FOLDER / "chaos.png")
    before_and_after(FOLDER / "photo.jpg").save("docs/images/before-after.jpg", quality=85)


if __name__ == "__main__":
    main()
