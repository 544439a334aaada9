"""`akari review`. It imports its work late, so that other commands start quickly."""

from pathlib import Path
from threading import Thread

import click


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def review(folder: Path, port: int, no_browser: bool) -> None:
    """Step through the batch in DIR in a browser, to accept and correct its boards."""
    import webbrowser

    from akari.service.review.server import serve_review

    def on_ready(address: str, single_use: str) -> None:
        click.echo(address)
        click.echo("Each change is saved as you make it. Press Ctrl-C here to stop.", err=True)
        if not no_browser:  # some browsers return only once they are closed
            Thread(target=webbrowser.open, args=[single_use], daemon=True).start()

    serve_review(folder, port, on_ready)
