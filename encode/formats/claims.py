"""Whether a link's own title, rules or tags say that it is played by other rules than Akari's."""

import re
from collections.abc import Sequence

from akari.encode.formats.parsed import Claim

MAX_QUOTED_CHARACTERS = 300
MAX_JUDGED_CHARACTERS = 10_000

_AKARI = r"akari|light ?-?up|bijutsukan|美術館"
# Genres that can be drawn as black cells and small numbers, and words that make a variant of one.
_GENRES = (
    r"shakashaka|nurikabe|heteromino|tren|kurotto|kuromasu|kurodoko|kurochute|tasquare|tapa|hebi"
    r"|yajilin|yajisan|minesweeper|slitherlink|fillomino|shikaku|hashi\w*|sudoku|kakuro|norinori"
    r"|lits|masyu|heyawake|hitori|mochikoro|nuribou|canal view|str8ts|sukoro|usotatami|lollipops"
    r"|シャカシャカ|ぬりかべ|バリアント|変種"
)
_VARIANTS = (
    r"variants?|variations?|knights?|hex|hexagonal|diagonal|mirrors?|regional|regions?|toroidal"
    r"|torus|liar|lying|cipher\w*|coded|knapp daneben|bishops?|queens?|double|wrap\w*"
)
_OTHER_PUZZLE = re.compile(rf"(?<![a-z])({_GENRES}|variant)(?![a-z])")
_VARIANT = re.compile(rf"\b({_VARIANTS})\b")
_RULE_SUBJECT = re.compile(r"\b(bulb|light|lamp|cell|square|clue|number|digit|wall|row|column)s?\b")
# Phrases of the standard rules that hold a word which, anywhere else, makes another rule.
_STANDARD_PHRASES = re.compile(
    r"no two|one another|at least one|(zero|0) (to|and) (four|4)|(four|4) (sides|\w+ cells)"
    r"|(not|never|excluding) diagonal\w*|diagonal\w* [a-z ]{0,30}(not|n't) \w+|https?://\S+|n't|'s"
)
_STANDARD_WORDS = re.compile(
    rf"{_AKARI}|\d+(x\d+)?|standard|normal|classic|regular|usual|original|rule|appl(y|ie)|puzzle"
    r"|daily|easy|medium|hard|example|no|see|seen|place|plac|put|add|some|any|all|every|each|other"
    r"|(light ?)?bulb|light|lit|lamp|illuminat(e|ion)?|shin|shine|cell|square|space|grid|board"
    r"|white|empty|open|blank|unshaded|black(ened)?|shaded|dark|wall|block|edge|side|border|clue"
    r"|(un)?number|digit|given|indicate|show|tell|give|represent|count|denote|specif\w+"
    r"|how|many|exact|total|amount|(orthogon|horizont|vertic)al|adjacent|next|neighbou?r|around"
    r"|surround|touch|share|shar|row|column|line|straight|sight|direction|ray|beam|same|entire"
    r"|whole|reach|hit|meet|stop|up|down|left|right|above|below|until|unless|between|itself|own"
    r"|a|an|the|of|in|into|on|to|by|at|as|with|without|from|for|and|or|so|such|that|which|this"
    r"|these|there|it|they|them|their|is|are|be|been|has|have|must|may|can|ca|cannot|should|will"
    r"|do|doe|need|not|never|if|when|where|also|well|only|but|you|your|contain|occup\w+|way|goal"
)


def claim_in(title: str, rules: str, tags: Sequence[str]) -> Claim | None:
    """A mere name is a weak claim: it counts only if the puzzle does not work as an Akari."""
    said = _said(title, rules)
    if tags and not any(re.fullmatch(_AKARI, tag.lower()) for tag in tags):
        return Claim(" and ".join([*said, f"the tag {_quoted(tags[0])}"]), is_firm=True)
    title, rules = (words[:MAX_JUDGED_CHARACTERS].lower() for words in (title, rules))
    names_akari = bool(tags) or bool(re.search(_AKARI, f"{title} {rules}"))
    sentences = re.split(r"[.!?;:]", _STANDARD_PHRASES.sub(" ", rules))
    unusual = [sentence for sentence in sentences if _says_more(sentence)]
    if (
        any(map(_OTHER_PUZZLE.search, (title, rules, *map(str.lower, tags))))
        or (re.search(_AKARI, title) and _VARIANT.search(title))
        or any(map(_RULE_SUBJECT.search, (re.sub(_AKARI, "", each) for each in unusual)))
    ):
        return Claim(" and ".join(said) or f"the tags {_quoted(', '.join(tags))}", is_firm=True)
    is_explained = bool(rules) and not unusual and (names_akari or "bulb" in rules)
    if unusual or (_says_more(title) and not is_explained):
        return Claim(" and ".join(said), is_firm=False)
    return None


def claim_against_chaos(title: str, rules: str) -> Claim | None:
    """A Chaos Construction's own rules may well speak of sudoku."""
    words = f"{title} {rules}"[:MAX_JUDGED_CHARACTERS].strip().lower()
    if not words or "chaos" in words:
        return None
    return Claim(" and ".join(_said(title, rules)), bool(_OTHER_PUZZLE.search(title.lower())))


def _said(title: str, rules: str) -> list[str]:
    parts = {"title": title, "rules": rules}
    return [f"the {name} {_quoted(words)}" for name, words in parts.items() if words]


def _says_more(words: str) -> bool:
    """Whether it has a word that no telling of the standard rules needs."""
    return not all(
        _STANDARD_WORDS.fullmatch(word)
        or _STANDARD_WORDS.fullmatch(re.sub("(s|ed|ing|ly)$", "", word))
        for word in re.findall(r"\w+", words)
    )


def _quoted(words: str) -> str:
    """The setter's words, for a message."""
    cut = "..." * (len(words) > MAX_QUOTED_CHARACTERS)
    return f'"{words[:MAX_QUOTED_CHARACTERS]}{cut}"'
