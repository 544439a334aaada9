"""The shared options as click's flags."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from akari.options import OPTIONS, Option, Options

Command = TypeVar("Command", bound=Callable[..., None])

_INPUTS = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
_JSON = click.option(
    "--json", "as_json", is_flag=True, help="Print one line of JSON for each input."
)


def input_options(name: str) -> Callable[[Command], Command]:
    """INPUT..., --json, and every option that the command of this name has."""

    own = (key for key, how in OPTIONS.items() if how.commands is None or name in how.commands)
    with_flags = flags(*own)
    return lambda command: _INPUTS(_JSON(with_flags(command)))


def flags(*keywords: str) -> Callable[[Command], Command]:
    """Just these options."""

    def decorate(command: Command) -> Command:
        for keyword in reversed(keywords):
            command = _flag(keyword)(command)
        return command

    return decorate


def _flag(keyword: str) -> Callable[[Command], Command]:
    """Its value is the text as typed, or None. `Options.of` checks it."""
    option = OPTIONS[keyword]
    settings: dict[str, Any] = {"metavar": option.metavar, "help": _help(keyword, option)}
    if option.is_switch:
        settings |= {"is_flag": True, "default": None}
    if option.choices:
        settings["type"] = click.Choice(list(option.choices))
    if option.repeats:
        settings |= {"multiple": True, "callback": lambda context, flag, given: given or None}
    return click.option(f"--{option.alias or keyword}".replace("_", "-"), keyword, **settings)


def _help(keyword: str, option: Option) -> str:
    words = option.help
    if option.choices and option.metavar:
        words += f" One of {', '.join(option.choices)}."
    if default := getattr(Options, keyword):
        words += f"  [default: {default:{'g' * isinstance(default, float)}}]"
    return words
