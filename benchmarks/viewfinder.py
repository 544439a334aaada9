"""How many of the viewfinder's frames one worker reads in a second.

python -m benchmarks.viewfinder [--frames 100]

The frames show a 10x10 at an angle, and go as the page sends them: as small JPEGs, one at a time.
It exits with 1 on a misreading, and 3 if the server's CPU time allows under 10 frames a second.
"""

import time

import click
import cv2
import httpx
import numpy as np
import psutil

import akari
from benchmarks.exits import finish
from benchmarks.load import serving

FRAME = (640, 480)
QUALITY = 92
SHAKE_PX = 6
NOISE = 4
LEAST_FRAMES_A_SECOND = 10
QUERY = {"mesh": "true", "ocr": "builtin"}


def frames_of(puzzle: akari.Result, count: int) -> list[bytes]:
    random = np.random.default_rng(0)
    board = cv2.imdecode(np.frombuffer(puzzle.render(), np.uint8), cv2.IMREAD_COLOR)
    assert board is not None
    board = cv2.resize(board, (420, 420), interpolation=cv2.INTER_AREA)
    square = np.array([[0, 0], [420, 0], [420, 420], [0, 420]], np.float32)
    held = np.array([[140, 50], [520, 35], [545, 440], [110, 430]])
    frames = []
    for _ in range(count):
        shaken = (held + random.normal(0, SHAKE_PX, held.shape)).astype(np.float32)
        view = cv2.getPerspectiveTransform(square, shaken)
        frame = cv2.warpPerspective(board, view, FRAME, borderValue=(70, 110, 150))
        noisy = np.clip(0.85 * frame + random.normal(0, NOISE, frame.shape), 0, 255)
        _, jpeg = cv2.imencode(".jpg", noisy.astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, QUALITY])
        frames.append(jpeg.tobytes())
    return frames


def cpu_seconds(server: psutil.Process) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in [server, *server.children()]))


@click.command(help=__doc__)
@click.option("--frames", "count", type=click.IntRange(min=1), default=100)
def main(count: int) -> None:
    puzzle = akari.generate("10x10", seed=1)
    frames = frames_of(puzzle, count)
    with (
        serving(["--workers=1"]) as (server, address),
        httpx.Client(base_url=address, params=QUERY, timeout=60, trust_env=False) as client,
    ):
        client.post("/v1/read", content=frames[0])
        started, cpu_before = time.perf_counter(), cpu_seconds(server)
        answers = [client.post("/v1/read", content=frame).json() for frame in frames]
        seconds, cpu = time.perf_counter() - started, cpu_seconds(server) - cpu_before
    grids = [[board["grid"] for board in answer.get("boards", [])] for answer in answers]
    right = grids.count([puzzle.boards[0].grid])
    click.echo(f"{right} of {count} frames read right")
    click.echo(f"{count / cpu:.1f} frames a second of the server's CPU time")
    click.echo(f"{count / seconds:.1f} frames a second by the clock")
    finish(right=right == count, within_bounds=count / cpu >= LEAST_FRAMES_A_SECOND)


if __name__ == "__main__":
    main()
