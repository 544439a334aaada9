"""Words for the person at a terminal."""

import os
import shlex
import sys
from typing import Literal, TextIO

import click

from akari.errors import AkariError
from akari.options import OPTIONS

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan", "saved": "green", "made": "green"}


def tell(level: Literal["error", "warning", "note", "saved", "made"], *parts: str) -> None:
    label = click.style(f"{level}:", fg=_COLOURS[level], bold=True)
    message = printable(": ".join(parts))
    click.echo(f"{label} {message}", err=True, color=has_colour(sys.stderr))


def advised(error: AkariError) -> str:
    """Its message, with the flag that would help."""
    if error.option is None:
        return error.message
    alias = OPTIONS[error.option].alias if error.option in OPTIONS else None
    return f"{error.message} See --{alias or error.option.replace('_', '-')}."


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal cannot obey them."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def shell_words(*words: str) -> str:
    """Quoted for this machine's shell, which on Windows is taken to be cmd.exe."""
    if sys.platform == "win32":
        import mslex

        return mslex.join(list(words))
    return shlex.join(words)
