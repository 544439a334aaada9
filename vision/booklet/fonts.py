"""The booklet's typeface, and installed ones for the letters of a title that it lacks."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain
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
HAN, SET_WITH_HAN = "Hani", ("Hira", "Kana", "Bopo")
UNSHAPED_SCRIPTS = (
    HAN,
    "Hang",
    "Latn",
    "Grek",
    "Cyrl",
    "Armn",
    "Geor",
    "Hebr",
    "Ethi",
    "Zyyy",
    "Zinh",
)
"""By their ISO 15924 codes. The letters of any other must be joined or stacked to be legible."""
# The plain text faces of Linux, macOS and Windows go well with ours, and are tried first.
_PLAIN = re.compile(
    r"noto ?sans|dejavusans\b|ipa\w*g|hiragino|pingfang|arial|segoe|yugoth|msyh|malgun|nirmala",
    re.IGNORECASE,
)
_STYLED = re.compile(r"italic|oblique|mono|thin|light|condensed", re.IGNORECASE)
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
    """A font for each script of the title that the typeface lacks. Raises UsageError."""
    if chosen and not _is_usable(chosen):
        raise UsageError(f"{chosen} cannot be opened as a font. Give a .ttf, .otf or .ttc file.")
    own = _font(typeface(bold=True))
    lacking: dict[str, set[str]] = defaultdict(set)
    for letter in title:
        if unicodedata.category(letter) != "Cf" and not own.get_nominal_glyph(ord(letter)):
            script = scripts.script(letter)
            lacking[HAN if script in SET_WITH_HAN else script].add(letter)
    # A letter is taken from the first font that has it, so those that can shape it come first.
    in_order = sorted(lacking, key=lambda script: script in UNSHAPED_SCRIPTS)
    found = [path for script in in_order for path in _covering(script, lacking[script], chosen)]
    return Fonts(tuple(dict.fromkeys(found)))


def _covering(script: str, letters: set[str], chosen: Path | None) -> list[Path]:
    """One font with all the letters, or else one for each."""
    for path in chain([chosen] if chosen else [], _installed()):
        if _can_set(path, script, letters):
            return [path]
    if len(letters) > 1:
        return [path for letter in sorted(letters) for path in _covering(script, {letter}, chosen)]
    raise UsageError(
        f"No installed font can set {_described(min(letters))}, which is in the title. "
        "Name one that can with --font, install one, or change the title."
    )


def _can_set(path: Path, script: str, letters: set[str]) -> bool:
    face = _face(path)
    font = uharfbuzz.Font(face)
    if not all(_draws(font, letter) for letter in letters):
        return False
    if script in UNSHAPED_SCRIPTS or APPLE_SHAPING_TABLE in face.table_tags:
        return True
    shaped = {*face.get_table_script_tags("GSUB"), *face.get_table_script_tags("GPOS")}
    return not shaped.isdisjoint(scripts.ot_tags_from_script(script))


def _draws(font: uharfbuzz.Font, letter: str) -> bool:
    """Some fonts claim whole scripts, and leave their glyphs blank."""
    glyph = font.get_nominal_glyph(ord(letter))
    extents = glyph and font.get_glyph_extents(glyph)
    is_unseen = letter.isspace() or unicodedata.category(letter) == "Mn"
    return bool(glyph) and (is_unseen or bool(extents and extents.width))


def _installed() -> Iterator[Path]:
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in FONT_FOLDERS)
    paths = [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix.lower() in FONT_SUFFIXES and _LAST_RESORT not in path.name.lower()
    ]
    yield from filter(_is_usable, sorted(paths, key=_preference))


def _preference(path: Path) -> tuple[bool, bool, bool, Path]:
    name = path.stem
    return bool(_STYLED.search(name)), not _PLAIN.search(name), "bold" not in name.lower(), path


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
