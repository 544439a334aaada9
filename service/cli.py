"""The commands and their options."""

import io
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from akari.kinds import Task
from akari.options import OCR_ENGINES, Options
from encode.errors import AkariError
from encode.formats import READERS, WRITERS
from encode.limits import DEFAULT_TIMEOUT_SECONDS
from service.exits import Exit
from service.inputs import expand
from service.job import Job
from service.overlays import Overlays
from service.terminal import JsonReport, Report, TextReport

Command = TypeVar("Command", bound=Callable[..., None])

INPUT_HELP = "INPUT is a picture, PDF, text file or folder, a grid such as 1../..#, or - for stdin."

_COMMON = [
    click.argument("inputs", metavar="INPUT...", nargs=-1, required=True),
    click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each input."),
    click.option("--from", "format", type=click.Choice(READERS), help="The format of a text."),
    click.option(
        "--timeout",
        metavar="SECONDS",
        help=f"The time allowed to solve a board.  [default: {DEFAULT_TIMEOUT_SECONDS:g}]",
    ),
    click.option(
        "--ocr", type=click.Choice(OCR_ENGINES), help="Who reads digits.  [default: auto]"
    ),
    click.option("--debug", metavar="DIR", help="Save a picture of each stage of the reading."),
    click.option("--page", metavar="N", help="Only this page, from 1."),
    click.option("--board", metavar="N", help="Only this board, from 1, in reading order."),
    click.option("--corners", metavar="X,Y,...", help="The grid's four corners, clockwise."),
    click.option("--size", metavar="WxH", help="The grid's width and height in cells."),
    click.option("--grid", metavar="ROW/ROW/...", help="Your own reading of the picture."),
]
output_option = click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="Draw the answer: a .png, .jpg, .webp or .pdf, or a folder for several inputs.",
)
to_option = click.option(
    "--to", type=click.Choice(WRITERS), help="Print only grids, in this format."
)


def common_options(command: Command) -> Command:
    for option in reversed(_COMMON):
        command = option(command)
    return command


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Give our own errors and Ctrl-C their exit statuses; click would make both a 1."""
        try:
            return super().invoke(ctx)
        except AkariError as error:
            raise click.UsageError(error.message) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(Exit.INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="akari-vision")
def cli() -> None:
    """Solve Akari (Light Up) puzzles from a photo, screenshot, PDF or text.

    \b
      akari solve photo.jpg -o solved.png
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that the locale lacks


@cli.command(epilog=INPUT_HELP)
@output_option
@to_option
@common_options
def solve(**given: Any) -> None:
    """Solve each puzzle, and with -o draw the bulbs on its picture."""
    run_task("solve", **given)


@cli.command(epilog=INPUT_HELP)
@to_option
@common_options
def read(to: str | None, **given: Any) -> None:
    """Print each grid as read, with the player's bulbs and marks."""
    # What goes to a file or a pipe is a puzzle file, fit to be read again.
    run_task("read", to=to or (None if sys.stdout.isatty() else "text"), **given)


@cli.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Answer over HTTP."""
    from service.server import serve_forever  # FastAPI takes longer to import than a solve

    serve_forever(host, port)


def run_task(
    task: Task,
    inputs: tuple[str, ...],
    as_json: bool,
    to: str | None = None,
    output: str | None = None,
    **options: object,
) -> None:
    checked = Options.of(options)
    items = expand(inputs, skip=output)
    overlays = None if output is None else Overlays(output, items)
    report: Report = JsonReport() if as_json else TextReport(to)
    sys.exit(Job(task, checked, report, overlays).run(items))
