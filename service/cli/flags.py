"""The shared options as click's flags, and help that lists them by purpose."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from akari.options import OPTIONS, Command, Option, Options
from akari.options.declared import Group

Function = TypeVar("Function", bound=Callable[..., None])

INPUT_HELP = (
    "INPUT is a picture, PDF, text file or folder, a grid such as 1../..#, "
    "a puzzle link or game ID, or - for stdin."
)
_INPUTS = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
_JSON = click.option(
    "--json", "as_json", is_flag=True, help="Print one line of JSON for each input."
)


class Flag(click.Option):
    def __init__(self, *names: Any, group: Group, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.group = group


class GroupedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        flags = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for group in get_args(Group):
            own = (flag for flag in flags if getattr(flag, "group", "Options") == group)
            if records := list(filter(None, (flag.get_help_record(ctx) for flag in own))):
                with formatter.section(group):
                    formatter.write_dl(records)


def input_options(*commands: Command) -> Callable[[Function], Function]:
    """INPUT..., --json, and every option that any of these commands has."""
    with_flags = flags(*keywords_of(*commands))
    return lambda function: _INPUTS(_JSON(with_flags(function)))


def keywords_of(*commands: Command) -> list[str]:
    return [name for name, how in OPTIONS.items() if not {*commands}.isdisjoint(how.commands)]


def flags(*keywords: str) -> Callable[[Function], Function]:
    """Just these options."""

    def decorate(function: Function) -> Function:
        for keyword in reversed(keywords):
            function = _flag(keyword)(function)
        return function

    return decorate


def _flag(keyword: str) -> Callable[[Function], Function]:
    """Its value is the text as typed, or None. `Options.of` checks it."""
    option = OPTIONS[keyword]
    settings: dict[str, Any] = {"metavar": option.metavar, "help": _help(keyword, option)}
    if option.is_switch:
        settings |= {"is_flag": True, "default": None}
    if option.choices:
        settings["type"] = click.Choice(list(option.choices))
    if option.repeats:
        settings |= {"multiple": True, "callback": lambda context, flag, given: given or None}
    name = f"--{option.alias or keyword}".replace("_", "-")
    return click.option(name, keyword, cls=Flag, group=option.group, **settings)


def _help(keyword: str, option: Option) -> str:
    words = option.help
    if option.choices and option.metavar:
        words += f" One of {', '.join(option.choices)}."
    if default := getattr(Options, keyword):
        words += f"  [default: {default:{'g' * isinstance(default, float)}}]"
    return words
