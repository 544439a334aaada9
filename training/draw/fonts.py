"""Glyphs from the fonts of Debian's packages (`make fonts` installs them)."""

from __future__ import annotations

import string
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from training.draw.dice import Dice

ROOT = Path("/usr/share/fonts")
COMMON = ["dejavu", "liberation2", "urw-base35", "open-sans", "roboto", "freefont"]
OTHERS = [
    "b612", "bebas-neue", "cabin", "comic-neue", "dosis", "inter", "league-spartan", "ocr-b",
    "linux-libertine", "play", "sora", "yanone-kaffeesatz", "3270", "anonymous-pro", "cmu",
    "clear-sans", "comfortaa", "crosextra", "dotgothic16", "firacode", "fonts-oldstandard", "hack",
    "humor-sans", "inconsolata", "jetbrains-mono", "lato", "manrope", "misaki", "paratype",
    "proggy", "quicksand", "terminus", "vlgothic", "ipaexfont-mincho", "seto",
]  # fmt: skip
HELD_OUT = ["cantarell", "charis", "karla", "jura", "oxygen", "mononoki", "tuffy"]
JAPANESE = ["ipaexfont-gothic", "ipaexfont-mincho", "vlgothic", "dotgothic16"]
NOT_PLAIN_DIGITS = (
    "D050",
    "Symbols",
    "Z003",
    "Math",
    "_I.",
    "_K.",
    "Hairline",
    "Thin",
    "ExtraLight",
    "OCRBX",
    "OCRBE",
    "OCRBF",
    "setofont-ex",
)
GLYPH_PX = 56


@cache
def family(folder: str) -> list[str]:
    paths = sorted(str(p) for p in ROOT.glob(f"*type/{folder}/**/*.[ot]tf"))
    return [path for path in paths if not any(word in path for word in NOT_PLAIN_DIGITS)]


def require() -> None:
    """A model that has seen few fonts reads few, so training stops rather than make one."""
    if missing := [folder for folder in COMMON + OTHERS if not family(folder)]:
        raise SystemExit(f"Fonts are missing ({', '.join(missing)}). Run `make fonts` as root.")


def any_font(dice: Dice, folders: list[str] | None = None) -> str:
    """The path of a font; "" is Pillow's own, which stands in where none is installed."""
    folders = folders or (HELD_OUT if dice.held_out else COMMON if dice.chance(0.45) else OTHERS)
    paths = family(dice.choice(folders)) or [""]
    upright = [path for path in paths if "Ital" not in path and "Obl" not in path]
    return dice.choice(upright if upright and dice.chance(0.85) else paths)


@cache
def load(path: str, px: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if not path:
        return ImageFont.load_default(px)
    return ImageFont.truetype(path, px, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(20000)
def glyph(path: str, text: str, weight: int = 0) -> Image.Image:
    """The mask of `text`, cropped to its ink."""
    mask = Image.new("L", (GLYPH_PX * (len(text) + 1), GLYPH_PX * 2))
    at = (GLYPH_PX // 3, GLYPH_PX // 4)
    ImageDraw.Draw(mask).text(at, text, 255, load(path, GLYPH_PX), stroke_width=weight)
    return mask.crop(mask.getbbox() or (0, 0, 1, 1))


def lettering(path: str, text: str, height: float, wide: float = 1, weight: int = 0) -> Image.Image:
    """`text` at the size at which the font's 2 is `height` pixels tall."""
    mask = glyph(path, text, weight)
    scale = height / glyph(path, "2", weight).height
    size = (max(1, round(mask.width * scale * wide)), max(1, round(mask.height * scale)))
    return mask.resize(size, Image.Resampling.HAMMING)


def word(dice: Dice) -> str:
    if dice.chance(0.12):
        return str(dice.randint(0, 999))
    letters = "".join(dice.choices(string.ascii_lowercase + "eeaaiotn", k=dice.randint(1, 8)))
    return letters.title() if dice.chance(0.2) else letters


@cache
def prose(number: int) -> Image.Image:
    """The mask of a block of nonsense text, in lines 24 pixels apart."""
    dice = Dice(f"prose {number}")
    mask = Image.new("L", (720, 720))
    font = load(any_font(dice), dice.randint(16, 22))
    for top in range(0, 720, 24):
        line = " ".join(word(dice) for _ in range(20))
        ImageDraw.Draw(mask).text((0, top), line, 255, font)
    return mask


@cache
def emoji(character: str) -> Image.Image | None:
    for path in family("noto"):
        if "ColorEmoji" in path:
            sprite = Image.new("RGBA", (140, 140))
            font = load(path, 109)
            ImageDraw.Draw(sprite).text((0, 0), character, font=font, embedded_color=True)
            return sprite.crop(sprite.getbbox())
    return None
