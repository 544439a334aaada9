"""Write akari/options/keywords.py: the declared options, as types that a checker can see."""

from inspect import signature
from pathlib import Path

from akari.options import OPTIONS, TASKS, Option

PATH = Path(__file__).parent.parent / "akari/options/keywords.py"
HEAD = '''"""The keywords of each function. `make format` writes this from `declared`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from akari.results.result import Result
'''
CLASSES = {
    "ReadOptions": ["read"],
    "SolveOptions": ["solve"],
    "CheckOptions": ["check"],
    "HintOptions": ["hint"],
    "BookletOptions": ["print"],
    "TaskOptions": list(TASKS),
}


def accepted(option: Option) -> str:
    if option.parse:
        return str(signature(option.parse).parameters["value"].annotation)
    # Formats are many, and callers keep them in variables.
    if option.choices:
        return "str" if option.metavar else f"Literal{list(option.choices)}"
    return "bool"


def keywords() -> str:
    # `booklet` has a `format` of its own.
    taken = {
        title: [
            name
            for name, option in OPTIONS.items()
            if {*commands} <= {*option.commands} and (title, name) != ("BookletOptions", "format")
        ]
        for title, commands in CLASSES.items()
    }
    lines, inherited = [HEAD], {"TypedDict": set[str]()}
    for title in sorted(taken, key=lambda title: len(taken[title])):
        base = next(name for name in reversed(inherited) if inherited[name] <= {*taken[title]})
        own = [name for name in taken[title] if name not in inherited[base]]
        lines.append(f"class {title}({base}, total=False):")
        lines += [f"    {name}: {accepted(OPTIONS[name])} | None" for name in own] or ["    pass"]
        inherited[title] = {*taken[title]}
    return "\n".join(lines)


if __name__ == "__main__":
    PATH.write_text(keywords())
