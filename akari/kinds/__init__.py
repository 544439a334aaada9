"""The one registry of the kinds of puzzle. A new kind is a folder here, and a line in FOLDERS."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from akari.found import Found
    from akari.kinds.kind import Kind

Task = Literal["read", "solve", "check", "hint"]

# Name -> the folder whose kind.py has its KIND. They use the options, which use these names, so
# they are imported on first use. A text goes to the first that claims it, and Akari claims any.
FOLDERS = {"chaos": "chaos", "akari": "lightup"}
KIND_NAMES = tuple(sorted(FOLDERS))


@cache
def kind_named(name: str) -> Kind:
    kind: Kind = import_module(f"{__name__}.{FOLDERS[name]}.kind").KIND
    return kind


def kinds() -> list[Kind]:
    return list(map(kind_named, FOLDERS))


def kind_of(found: Found[Any]) -> Kind:
    return next(kind for kind in kinds() if isinstance(found.puzzle, kind.puzzle))
