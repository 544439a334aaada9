"""Each stage of reading, measured alone: python -m benchmarks.stages FOLDER...

The folders are labelled as for benchmarks.accuracy, and a manifest.jsonl in each gives the true
`corners` of every `file`. The cells are read along the true lattice, whatever was found.
"""

import json
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from akari.vision.cells.lightup import read_cells
from akari.vision.find.detect import detect
from akari.vision.find.propose import propose
from akari.vision.find.refine import nudge
from akari.vision.lattice import Lattice
from akari.vision.load.document import load_pages
from akari.vision.page import Floats
from akari.vision.straighten import Pyramid
from training.scoring import truths_of


def _holds(lattice: Lattice, point: Floats) -> bool:
    return cv2.pointPolygonTest(lattice.outline, point.tolist(), False) > 0


def measure(picture: Path, corners: list[Floats], errors: list[float]) -> Counter[str]:
    """Counts for one picture. The error of each lattice of the right size is added to `errors`."""
    page = next(load_pages(picture.read_bytes()))
    while page.sharper:
        page = page.sharper()
    pyramid, counts = Pyramid(page.pixels), Counter[str]()
    proposals = propose(pyramid).patches
    found = [grid.lattice for grid in detect(pyramid, proposals).grids]
    for rows, quad in zip(truths_of(picture), corners, strict=True):
        true = Lattice.from_corners(quad / page.scale, len(rows), len(rows[0]))
        centres = (p.patch.centres[p.patch.weights > 0] for p in proposals)
        counts.update(boards=1, proposed=any(_holds(true, c) for some in centres for c in some))
        for lattice in [one for one in found if _holds(one, true.corners.mean(axis=0))][:1]:
            sized = sorted((lattice.rows, lattice.cols)) == sorted((true.rows, true.cols))
            counts.update(found=1, extent=sized)
            apart = np.linalg.norm(lattice.corners[:, None] - true.corners, axis=2).min(axis=0)
            errors += [float(apart.max() / min(true.cell_sides))] * sized
        labels = read_cells(pyramid, nudge(pyramid, true), "builtin", keep_turn=True)[1].labels
        wrong = np.array(labels) != np.array([list(row) for row in rows])
        counts.update(cells=wrong.size, misread=int(wrong.sum()))
    return counts


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(True, False, path_type=Path))
@click.option("--count", default=100, help="Pictures from each folder.")
def main(folders: tuple[Path, ...], count: int) -> None:
    cv2.setNumThreads(1)
    for folder in folders:
        total, errors = Counter[str](), list[float]()
        for entry in map(json.loads, (folder / "manifest.jsonl").read_text().splitlines()[:count]):
            corners = list(np.array(entry["corners"], np.float32).reshape(-1, 4, 2))
            total.update(measure(folder / entry["file"], corners, errors))
        counts = "  ".join(f"{name} {number:d}" for name, number in total.items())
        click.echo(f"{folder.name}: {counts}  worst corner, median {np.median(errors):.3f} cells")


if __name__ == "__main__":
    main()
