"""The training loop: resumable, with averaged weights exported as it goes."""

from __future__ import annotations

import argparse
import copy
import io
import time
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import cv2
import torch
from torch import Tensor, nn

from akari.outputs import write_atomically
from training.muon import Muon
from training.restore import restore

Step = Callable[[nn.Module, int], dict[str, Tensor]]
"""Runs the network on the batch of a step, and returns its named losses."""

MATRIX_RATE, OTHER_RATE = 0.01, 0.003
WARM_UP_STEPS = 100
COOLING_SHARE = 0.6
"""The last share of the run, over which the learning rate falls to nothing."""
GOING_ON_PACE = 0.35
"""The share of the learning rate for a run that starts from a trained model."""
SAVE_EVERY = 500


def options(description: str | None, name: str, steps: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument(
        "--eager", action="store_true", help="do not compile the network: slower, but needs no g++"
    )
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--runs", type=Path, default=Path("training/runs"), help="for checkpoints")
    parser.add_argument("--output", type=Path, default=Path(f"vision/models/{name}.onnx"))
    parser.add_argument("--start", type=Path, help="a model to go on from, with the hard cases too")
    return parser


def entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """Summed over the labelled cells but divided by all, so that a batch may have none."""
    return nn.functional.cross_entropy(logits, labels, reduction="sum") / labels.numel()


def batched(examples: Iterable[tuple[Tensor, ...]]) -> list[Tensor]:
    """Each part of the examples, stacked. The first is the network's input."""
    pixels, *labels = map(torch.stack, zip(*examples, strict=True))
    return [pixels.contiguous(memory_format=torch.channels_last), *labels]


def export(network: nn.Module, path: Path, side: int) -> None:
    """`side` is that of any input that the network takes; the model will take all such sizes."""
    # No axis is declared dynamic: OpenCV 4 refuses that, and neither 4 nor 5 needs it.
    data = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(), (torch.zeros(1, 12, side, side),), data, input_names=["board"],
            output_names=["cells"], opset_version=13, dynamo=False,
        )  # fmt: skip
    write_atomically(path, data.getvalue())


class Optimiser:
    """Muon for the hidden convolutions, which it trains in far fewer steps; AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        convs = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d)]
        hidden = [w for w in convs[1:-1] if w.shape[0] >= 16]
        rest = [p for p in network.parameters() if all(p is not w for w in hidden)]
        self.parts = [
            Muon(hidden, MATRIX_RATE),
            torch.optim.AdamW(rest, OTHER_RATE, weight_decay=0.01, fused=True),
        ]

    def step(self, pace: float) -> None:
        for part, rate in zip(self.parts, (MATRIX_RATE, OTHER_RATE), strict=True):
            part.param_groups[0]["lr"] = rate * pace
            part.step()


def train(
    build: Callable[[], nn.Module], step: Step, args: argparse.Namespace, side: int = 105
) -> None:
    """Run to the last step, from the checkpoint if there is one. `side` is as for `export`."""
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    cv2.setNumThreads(1)
    network = build().to(memory_format=torch.channels_last)  # type: ignore[call-overload,unused-ignore]
    checkpoint = args.runs / f"{args.output.stem}-{args.seed}.pt"
    if args.start and not checkpoint.exists():
        restore(network, args.start, partial(step, network))
    averaged, optimiser, done = copy.deepcopy(network), Optimiser(network), 0
    stateful = [network, averaged, *optimiser.parts]
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(stateful, states, strict=True):
            part.load_state_dict(state)
        print(f"{checkpoint} has {done} of {args.steps} steps. For a new run, give another --seed.")
        export(averaged, args.output, side)  # The next pass goes on from this one.
    pairs = zip(averaged.state_dict().values(), network.state_dict().values(), strict=True)
    slow, fast = zip(*(pair for pair in pairs if pair[0].is_floating_point()), strict=True)
    halved = torch.cpu._is_avx512_bf16_supported()
    running = network if args.eager else torch.compile(network, dynamic=False)
    pace = GOING_ON_PACE if args.start else 1
    totals: dict[str, float] = {}
    for number in range(done + 1, args.steps + 1):
        network.zero_grad()
        with torch.autocast("cpu", enabled=halved):
            losses = step(running, number)
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        left = (args.steps - number + 1) / (args.steps * COOLING_SHARE)
        with torch.autocast("cpu", enabled=halved, cache_enabled=False):
            optimiser.step(pace * min(1, number / WARM_UP_STEPS, left))
        torch._foreach_lerp_(slow, fast, max(0.006, 8 / (number + 7)))
        for name, loss in losses.items():
            totals[name] = totals.get(name, 0) + loss.item() / SAVE_EVERY
        if number % SAVE_EVERY == 0 or number == args.steps:
            data = io.BytesIO()
            torch.save((number, [part.state_dict() for part in stateful]), data)
            write_atomically(checkpoint, data.getvalue())
            export(averaged, args.output, side)
            report = "  ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(time.strftime("%X"), f"step {number}  {report}", flush=True)
            totals = {}
