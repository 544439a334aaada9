"""The commands. The options that they share with the other doors are in akari/options.py."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from akari.encode.formats import WRITERS
from akari.encode.hints.step import GRADES, Grade
from akari.errors import AkariError
from akari.options import Options, Task
from akari.pipeline import read_key
from akari.service.cli.batch import batch, correct
from akari.service.cli.flags import INPUT_HELP, GroupedCommand, flags, input_options, keywords_of
from akari.service.cli.job import Job
from akari.service.cli.overlays import Overlays
from akari.service.cli.review import review
from akari.service.cli.terminal import JsonReport, Report, TextReport
from akari.service.http import settings
from akari.service.shell.exits import Exit
from akari.service.shell.inputs import expand
from akari.service.shell.messages import advised, printable, tell

output_option = click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="Draw it: a .png, .jpg, .webp or .pdf, or a folder for several inputs.",
)


@contextmanager
def failing_output() -> Iterator[None]:
    """Every file is handled where it is opened, so an OSError up here is stdout's or stderr's."""
    try:
        yield
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # a reader that has seen enough needs no word
            with suppress(OSError):
                tell("error", "Cannot write the output", f"{error.strerror}.")
        for stream in (sys.stdout, sys.stderr):  # or Python would try again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(Exit.USAGE)


class Commands(click.Group):
    command_class = GroupedCommand

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # the common ones first

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Every command is a plain word, so anything else is taken for a forgotten `solve`."""
        name = args[0]
        if name not in self.commands and not name.startswith("-") and not name.isalpha():
            ctx.fail(f"Say what to do with it first. Did you mean: akari solve {printable(name)}")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with failing_output():  # of --help
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Give our own errors and Ctrl-C their exit statuses; click would make both a 1."""
        try:
            with failing_output():
                return super().invoke(ctx)
        except AkariError as error:
            raise click.UsageError(advised(error)) from None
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
@input_options("solve")
def solve(**given: Any) -> None:
    """Solve each puzzle, and with -o draw the bulbs on its picture."""
    run_task("solve", **given)


@cli.command(epilog=INPUT_HELP)
@output_option
@input_options("read")
def read(to: str | None, **given: Any) -> None:
    """Print each grid as read, with the player's bulbs and marks."""
    # What goes to a file or a pipe is a puzzle file, fit to be read again.
    is_piped = not (sys.stdout.isatty() or given["as_json"])
    run_task("read", to=to or ("text" if is_piped else None), **given)


@cli.command(epilog=INPUT_HELP)
@output_option
@input_options("check")
def check(**given: Any) -> None:
    """Say whether your work is right, and if not, where. It spoils nothing."""
    run_task("check", **given)


@cli.command(epilog=INPUT_HELP)
@output_option
@input_options("hint")
def hint(**given: Any) -> None:
    """Give the easiest next step, and the reason for it."""
    run_task("hint", **given)


cli.add_command(batch)
cli.add_command(correct)
cli.add_command(review)


@cli.command("print", epilog=INPUT_HELP)
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", required=True, help="A .pdf or an .svg.")
@click.option("--title", metavar="TEXT", default="Akari", show_default=True)
@click.option("--answers", is_flag=True, help="Add the answers, at the back.")
@click.option("--per-page", type=int, metavar="N", help="[default: up to 6, as their size allows]")
@click.option("--paper", metavar="a4|letter", default="a4", show_default=True, type=str.lower)
@click.option("--font", type=Path, metavar="FILE", help="For a title in another script.")
@flags(*keywords_of("print"))
def print_(inputs: tuple[str, ...], output: str, **given: Any) -> None:
    """Make a booklet of the puzzles, blank, numbered and graded, to solve on paper."""
    from akari.booklets import Design
    from akari.service.cli.booklet import print_inputs

    looks = {name: given.pop(name) for name in ("title", "paper", "per_page", "answers", "font")}
    design, options = Design(Path(output).suffix[1:].lower(), **looks), Options.of(given)
    options, items = replace(options, vouch_for_puzzle=True), expand(inputs)
    options.check_fit(len(items))
    sys.exit(print_inputs(items, Path(output), design, options))


@cli.command()
@click.argument("size", metavar="WxH")
@click.option("--difficulty", type=click.Choice(GRADES), default="medium", show_default=True)
@click.option("--seed", type=int, metavar="N", help="The same seed makes the same puzzles.")
@click.option("--count", type=int, metavar="N", default=1, help="How many.  [default: 1]")
@click.option("--to", type=click.Choice(WRITERS), default="text", help="The format to print.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each puzzle.")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="Save as a booklet (.pdf, .svg), a .png, .jpg, .webp or .txt, or in a folder.",
)
def generate(size: str, difficulty: Grade, seed: int | None, count: int, **how: Any) -> None:
    """Make new puzzles, each with one solution."""
    from akari.generating import make_puzzles
    from akari.service.cli.generate import deliver

    deliver(make_puzzles(size, difficulty, seed, count), name_them=seed is None, **how)


@cli.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Worker processes.  [default: one a core, at most {settings.MAX_DEFAULT_WORKERS}]",
)
@click.option(
    "--queue",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Requests that may wait.  [default: {settings.QUEUE_PER_WORKER} a worker]",
)
@click.option(
    "--deadline",
    type=click.IntRange(1, settings.MAX_DEADLINE_SECONDS),
    metavar="SECONDS",
    default=settings.DEFAULT_DEADLINE_SECONDS,
    show_default=True,
    help="The most that a worker spends on one request.",
)
@click.option(
    "--allow-origin",
    "origins",
    metavar="ORIGIN",
    multiple=True,
    help="Let this site's pages call the API (CORS). It may be given several times.",
)
@click.option("--https", is_flag=True, help="Serve TLS, which a phone's viewfinder needs.")
@click.option("--cert", type=Path, metavar="FILE", help="Serve TLS with this PEM certificate.")
@click.option("--cert-key", type=Path, metavar="FILE", help="Its key, if not in the same file.")
def serve(
    host: str,
    port: int,
    workers: int | None,
    queue: int | None,
    deadline: int,
    origins: list[str],
    **tls: Any,
) -> None:
    """Serve the page and the HTTP API. If AKARI_TOKEN is set, the API requires it."""
    # Imported here, since FastAPI takes longer to import than a solve.
    from akari.service.cli.greeting import greet
    from akari.service.http.server import serve_forever

    chosen = settings.Settings.of(workers, queue, deadline, origins)
    on_ready = partial(greet, has_token=bool(chosen.token), is_own=not tls["cert"])
    serve_forever(host, port, chosen, on_ready, **tls)


def run_task(
    task: Task,
    inputs: tuple[str, ...],
    as_json: bool,
    output: str | None = None,
    **options: object,
) -> None:
    checked = Options.of(options)
    if checked.key is not None:
        read_key(checked.key)  # a bad key fails once, before any work
    items = expand(inputs, skip=output)
    checked.check_fit(len(items))
    overlays = None if output is None else Overlays(output, items, task, checked)
    report: Report = JsonReport() if as_json else TextReport(task)
    sys.exit(Job(task, checked, report, overlays).run(items))
