"""CPU time and size of answers drawn on the user's file, on one thread.

python -m benchmarks.drawing photo   solving a 12-megapixel JPEG, beside decoding and encoding it
python -m benchmarks.drawing pdf     what the answers add to a PDF of 10x10 boards
"""

import io
from functools import partial
from pathlib import Path

import click
import cv2
from PIL import Image

import akari
from akari.vision.draw.render import QUALITY
from benchmarks.speed import best_ms
from training import scenes
from training.draw.dice import Dice
from training.plain import plain_sheet

ROUNDS = 9  # of both jobs in turn, so that a busy spell of the machine slows them alike


@click.group(help=__doc__)
def main() -> None:
    cv2.setNumThreads(1)


def drawn_photo() -> bytes:
    grid, file = Path("samples/screenshot.txt").read_text().split(), io.BytesIO()
    pixels = scenes.photograph(Dice(1), plain_sheet(grid, 200), scenes.Pose(20, 8), (3000, 4000))
    Image.fromarray(pixels).save(file, "JPEG", quality=90)
    return file.getvalue()


@main.command()
@click.argument("jpeg", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
def photo(jpeg: Path | None) -> None:
    data = jpeg.read_bytes() if jpeg else drawn_photo()
    result = akari.solve(data)
    jobs = (
        lambda: Image.open(io.BytesIO(data)).save(io.BytesIO(), "JPEG", quality=QUALITY),
        lambda: akari.solve(data).render("jpg"),
    )
    rounds = [[best_ms(job, 1) for job in jobs] for _ in range(ROUNDS)]
    floor, whole = map(min, zip(*rounds, strict=True))
    click.echo(
        f"decode and encode {floor:.0f} ms, solve into a JPEG {whole:.0f} ms ({whole / floor:.1f}x)"
    )
    click.echo(
        f"solve alone {best_ms(lambda: akari.solve(data)):.0f} ms: {result.boards[0].status}"
    )
    for format in ("jpg", "png"):
        ms, size = best_ms(partial(result.render, format), 3), len(result.render(format))
        click.echo(f"draw and save as {format} {ms:.0f} ms, {size / 1e6:.1f} MB")


@main.command()
@click.option("--pages", "book_pages", default=20)
def pdf(book_pages: int) -> None:
    for pages in (1, book_pages):
        grids = [board.grid for board in akari.generate("10x10", seed=1, count=pages).boards]
        book = akari.read("\n\n".join(map("\n".join, grids))).render("pdf")
        result = akari.solve(book)
        added, ms = len(result.render("pdf")) - len(book), best_ms(partial(result.render, "pdf"), 1)
        boards = len(result.boards)
        click.echo(f"{boards} boards: {added / boards / 1000:.1f} KB and {ms / boards:.0f} ms each")


if __name__ == "__main__":
    main()
