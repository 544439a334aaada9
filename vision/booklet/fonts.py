"""The booklet's typeface, and installed ones for the letters of a title that it lacks.

A title in Japanese or Arabic needs those, and fpdf2 looks for no font by itself.
"""

import os
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz
from fontTools import unicodedata as scripts

from akari.errors import UsageError

FAMILY = "Open Sans"
FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
OUTLINE_TABLES = {"glyf", "CFF "}
APPLE_SHAPING_TABLE = "morx"
# By their ISO 15924 codes. The letters of any other script must be joined or stacked to be legible.
_UNSHAPED = re.compile("Hani|Hira|Kana|Bopo|Hang|Latn|Grek|Cyrl|Armn|Geor|Hebr|Ethi|Zyyy|Zinh")
# The plain text faces of Linux, macOS and Windows go well with ours.
_PLAIN = re.compile(r"noto ?sans|dejavusans\b|ipa\w*g|hiragino|pingfang|arial|segoe|yugoth|msyh")
_STYLED = re.compile("italic|oblique|mono|thin|light|condensed")
_LAST_RESORT = "lastresort"  # claims every letter, and draws each as a box


@dataclass(frozen=True)
class Fonts:
    others: tuple[Path, ...] = ()
    """For the letters that the typeface lacks, in the order in which they are tried."""

    def width(self, words: str, size: float, *, bold: bool = False) -> float:
        """Letter by letter. Kerning and joining make a line a little narrower."""
        fonts = [_font(path) for path in (typeface(bold=bold), *self.others)]
        ems = 0.0
        for letter in words:
            for font in fonts:
                if glyph := font.get_nominal_glyph(ord(letter)):
                    ems += font.get_glyph_h_advance(glyph) / font.face.upem
                    break
        return ems * size


def typeface(*, bold: bool) -> Path:
    name = f"OpenSans-{'SemiBold' if bold else 'Regular'}.ttf"
    return Path(str(files("ttf_opensans") / "ttf" / name))


def fonts_for(title: str, chosen: Path | None = None) -> Fonts:
    """The chosen font first, and then the fewest that set the rest. Raises UsageError."""
    if chosen and not _is_usable(chosen):
        raise UsageError(f"{chosen} cannot be opened as a font. Give a .ttf, .otf or .ttc file.")
    own = _font(typeface(bold=True))
    visible = {letter for letter in title if unicodedata.category(letter) != "Cf"}
    lacking = {letter for letter in visible if not own.get_nominal_glyph(ord(letter))}
    found = {chosen: _settable(chosen, lacking)} if chosen else {}
    lacking = lacking.difference(*found.values())
    offers = {path: _settable(path, lacking) for path in _installed()} if lacking else {}
    while lacking:
        best = max(offers, key=lambda path: len(offers[path] & lacking), default=None)
        if best is None or not offers[best] & lacking:
            raise UsageError(
                f"No installed font can set {_described(min(lacking))}, which is in the title. "
                "Name a font that can, install one, or change the title.",
                option="font",
            )
        found[best], lacking = offers[best] & lacking, lacking - offers[best]
    # A letter is taken from the first font that has it, so those that must shape theirs come first.
    used = [path for path in found if found[path]]
    return Fonts(tuple(sorted(used, key=lambda path: not any(map(_is_shaped, found[path])))))


def _settable(path: Path, letters: set[str]) -> set[str]:
    face = _face(path)
    font = uharfbuzz.Font(face)
    shaped = {*face.get_table_script_tags("GSUB"), *face.get_table_script_tags("GPOS")}
    return {
        letter
        for letter in letters
        if _draws(font, letter)
        and (
            not _is_shaped(letter)
            or APPLE_SHAPING_TABLE in face.table_tags
            or shaped & set(scripts.ot_tags_from_script(scripts.script(letter)))
        )
    }


def _is_shaped(letter: str) -> bool:
    return not _UNSHAPED.fullmatch(scripts.script(letter))


def _draws(font: uharfbuzz.Font, letter: str) -> bool:
    """Some fonts claim whole scripts, and leave their glyphs blank."""
    glyph = font.get_nominal_glyph(ord(letter))
    extents = glyph and font.get_glyph_extents(glyph)
    is_unseen = letter.isspace() or unicodedata.category(letter) == "Mn"
    return bool(glyph) and (is_unseen or bool(extents and extents.width))


def _installed() -> list[Path]:
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in FONT_FOLDERS)
    paths = [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix.lower() in FONT_SUFFIXES and _LAST_RESORT not in path.name.lower()
    ]
    return sorted(filter(_is_usable, paths), key=_preference)


def _preference(path: Path) -> tuple[bool, bool, bool, Path]:
    name = path.stem.lower()
    return bool(_STYLED.search(name)), not _PLAIN.search(name), "bold" not in name, path


def _face(path: Path) -> uharfbuzz.Face:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path))


@cache
def _font(path: Path) -> uharfbuzz.Font:
    return uharfbuzz.Font(_face(path))


def _is_usable(path: Path) -> bool:
    try:
        return not OUTLINE_TABLES.isdisjoint(_face(path).table_tags)
    except (uharfbuzz.HarfBuzzError, ValueError):
        return False


def _described(letter: str) -> str:
    return f"U+{ord(letter):04X} ({unicodedata.name(letter, 'a character with no name').lower()})"
