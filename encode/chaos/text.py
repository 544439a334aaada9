"""The texts that hold Chaos Construction puzzles: JSON, and Penpa+ links."""

import re
from contextlib import suppress

from encode.chaos import as_json
from encode.chaos.as_json import Document
from encode.errors import BadTextError
from encode.formats import signs
from encode.formats.tidy import tidy

_HEAD_CHARACTERS = 1000  # where the opening brace is looked for
_OBJECT = re.compile(r"""\s*\[?\s*\{""")
_OWN_FIELD = re.compile(rf"""["'](puzzle|{"|".join(as_json.FIELDS)})["']\s*:""")
_PENPA_PAYLOAD = re.compile("[#?&]p=")


def is_chaos(text: str) -> bool:
    """Whether the text is meant as this kind, even if it is a malformed one."""
    if _is_json(text):
        return bool(_OWN_FIELD.search(tidy(text))) or not _has_signs_of_akari(text)
    if not _PENPA_PAYLOAD.search(text):
        return False
    from encode.chaos import penpa  # a plain grid must not pay for these
    from encode.formats.penpa_link import decode

    with suppress(BadTextError):  # a damaged link is of no kind
        return any(penpa.is_chaos(decode(link)) for link in _penpa_links(text))
    return False


def read(
    text: str, lights: tuple[int, ...] | None, *, named: bool
) -> tuple[list[Document], list[str]]:
    """The puzzles, and warnings. Unless the user `named` this kind, each link must look like it."""
    if _is_json(text):
        return as_json.read_all(tidy(text), lights), []
    from encode.chaos import penpa
    from encode.formats.penpa_link import decode

    links = [link for line in tidy(text).split("\n") for _, link in signs.links_in(line)]
    if not links:
        raise BadTextError(
            "A Chaos Construction as text is JSON or a Penpa+ link. This is neither."
        )
    documents, warnings = [], []
    for number, link in enumerate(links, 1):
        label = f"Link {number}: " if len(links) > 1 else ""
        try:
            drawing = decode(link) if _penpa_links(link) else None
            if drawing is None or not (named or penpa.is_chaos(drawing)):
                raise BadTextError("This link is no Chaos Construction. Give it on its own.")
            puzzle, notes = penpa.read(drawing, lights)
        except BadTextError as error:
            raise BadTextError(label + error.message) from None
        documents.append(Document(puzzle))
        warnings += [label + note for note in notes]
    return documents, warnings


def _is_json(text: str) -> bool:
    return bool(_OBJECT.match(tidy(text[:_HEAD_CHARACTERS].lstrip())))


def _has_signs_of_akari(text: str) -> bool:
    return bool(signs.document_format(text) or signs.links_in(text))


def _penpa_links(text: str) -> list[str]:
    lines = tidy(text).split("\n")
    return [
        link for line in lines for format, link in signs.links_in(line) if format == "penpa-url"
    ]
