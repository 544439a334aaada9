"""The texts that hold Chaos Construction puzzles: JSON, and Penpa+ links."""

import re
from contextlib import suppress

from akari.encode.chaos import as_json, penpa
from akari.encode.chaos.as_json import ChaosDocument
from akari.encode.formats import signs
from akari.encode.formats.penpa_link import decode
from akari.encode.formats.tidy import tidy
from akari.errors import BadTextError

_FENCE = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
_OWN_FIELD = re.compile(rf"""["'](puzzle|progress|{"|".join(as_json.FIELDS)})["']\s{{0,9}}:""")


def is_chaos(text: str) -> bool:
    """Whether the text is meant as this kind, even if it is a malformed one."""
    text = tidy(text)
    if signs.JSON_OPENING.match(text.lstrip()) and _OWN_FIELD.search(text):
        return True
    if signs.document_format(text):  # a saved web page has braces too
        return False
    if not (links := _links(text)):
        return bool(signs.JSON_OPENING.search(text))
    with suppress(BadTextError):  # a damaged link is of no kind
        return any(penpa.is_chaos(decode(link)) for format, link in links if format == "penpa-url")
    return False


def read(
    text: str, lights: tuple[int, ...] | None, *, named: bool
) -> tuple[list[ChaosDocument], list[str]]:
    """The puzzles, and warnings. Unless the user `named` this kind, each link must look like it."""
    text = tidy(text)
    if opening := signs.JSON_OPENING.search(text):
        title_lines = "\n" * text.count("\n", 0, opening.start())  # errors keep their line numbers
        return as_json.read_all(title_lines + _FENCE.sub("", text[opening.start() :]), lights), []
    links = _links(text)
    if not links:
        raise BadTextError(
            "A Chaos Construction as text is JSON or a Penpa+ link. This is neither."
        )
    documents, warnings = [], []
    for number, (format, link) in enumerate(links, 1):
        label = f"Link {number}: " if len(links) > 1 else ""
        try:
            drawing = decode(link) if format == "penpa-url" else None
            if drawing is None or not (named or penpa.is_chaos(drawing)):
                raise BadTextError("This link is no Chaos Construction. Give it on its own.")
            document, notes = penpa.read(drawing, lights)
        except BadTextError as error:
            raise BadTextError(label + error.message) from None
        documents.append(document)
        warnings += [label + note for note in notes]
    return documents, warnings


def _links(text: str) -> list[tuple[str, str]]:
    return [link for line in text.split("\n") for link in signs.links_in(line)]
