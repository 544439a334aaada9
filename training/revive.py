"""A network that can learn on, from an exported model whose checkpoint is gone."""

from __future__ import annotations

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn


def revived(network: nn.Module, model: Path, examples: Tensor) -> nn.Module:
    """Give `network` the model's weights, so that it says what the model says.

    The export folds each batch norm into the convolution before it. `examples`, a batch of
    inputs, supplies the statistics by which to part the two again.
    """
    graph = onnx.load(model).graph
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}
    network.load_state_dict(stored, strict=False)
    folded = [
        [stored[name] for name in node.input[1:]]
        for node in graph.node
        if node.op_type == "Conv" and node.input[1] not in network.state_dict()
    ]
    layers = [
        layer
        for layer in network.modules()
        if isinstance(layer, nn.Sequential) and isinstance(layer[0], nn.Conv2d)
    ]
    waiting = dict(zip(layers, folded, strict=True))

    def unfold(layer: nn.Sequential, inputs: tuple[Tensor]) -> None:
        (weight, bias), conv, norm = waiting[layer], layer[0], layer[1]
        scale = weight.flatten(1).norm(dim=1) + 1e-9
        conv.load_state_dict({"weight": weight / scale[:, None, None, None]})
        variance, mean = torch.var_mean(conv(*inputs), (0, 2, 3))
        state = {
            "running_mean": mean,
            "running_var": variance,
            "weight": scale * (variance + norm.eps).sqrt(),
            "bias": bias + scale * mean,
        }
        norm.load_state_dict(state, strict=False)

    hooks = [layer.register_forward_pre_hook(unfold) for layer in layers]
    with torch.no_grad():
        network.eval()(examples)
    for hook in hooks:
        hook.remove()
    return network.train()
