"""Take up an exported model again, so that training can go on from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

ROW_NORM = 1.15
"""The length at which Muon and its decay leave a filter, so that steps keep their proportion."""
BATCHES = 40


@torch.no_grad()
def restore(network: nn.Module, model: Path, run_batch: Callable[[int], object]) -> None:
    """Load the weights. The export folded each batch norm into its convolution; this undoes that.

    `run_batch` takes a number, and runs the network on a batch of examples like those to come.
    """
    graph = onnx.load(model).graph
    saved = {
        part.name: torch.tensor(onnx.numpy_helper.to_array(part)) for part in graph.initializer
    }
    named = network.state_dict()
    for name in named.keys() & saved:  # Outputs that the model did not have start afresh.
        named[name][: len(saved[name])] = saved[name]
    folded = [n.input[1:] for n in graph.node if n.op_type == "Conv" and n.input[1] not in named]
    layers = [
        (layer[0], layer[1])
        for layer in network.modules()
        if isinstance(layer, nn.Sequential) and isinstance(layer[0], nn.Conv2d)
    ]
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def note(conv: nn.Module, _: object, output: Tensor) -> None:
        seen[conv].append(torch.stack(torch.var_mean(output, (0, 2, 3))))

    for (conv, norm), (weight, bias) in zip(layers, folded, strict=True):
        assert isinstance(norm, nn.BatchNorm2d)
        scale = saved[weight].flatten(1).norm(dim=1).clamp(1e-6) / ROW_NORM
        conv.weight.copy_(saved[weight] / scale[:, None, None, None])
        norm.weight.copy_(scale * (1 + norm.eps) ** 0.5)
        norm.bias.copy_(saved[bias])
    hooks = [conv.register_forward_hook(note) for conv, _ in layers]
    network.eval()
    for number in range(BATCHES):
        run_batch(-number)
    network.train()
    for (conv, norm), hook in zip(layers, hooks, strict=True):
        hook.remove()
        variance, mean = torch.stack(seen[conv]).mean(0)
        scale = norm.weight / (1 + norm.eps) ** 0.5
        statistics = {"running_mean": mean, "running_var": variance}
        affine = {"weight": scale * (variance + norm.eps).sqrt(), "bias": norm.bias + scale * mean}
        norm.load_state_dict(statistics | affine, strict=False)
