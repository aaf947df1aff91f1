"""Make a cell network trainable again from its ONNX file, so that no checkpoint is needed."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from training.descent import Lesson


@torch.no_grad()
def revive(network: nn.Module, path: Path, lesson: Lesson) -> None:
    """The export folds each normalisation into its convolution. One batch parts them again."""
    graph = onnx.load(path).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    network.load_state_dict(stored, strict=False)
    for node in graph.node:
        if node.name == "/placing/MatMul":  # with no bias, it is stored transposed and unnamed
            network.placing.weight.copy_(stored[node.input[1]].T)

    hooks = []
    layers = zip(network.body[::3], network.body[1::3], _convolutions(graph, stored), strict=False)
    for convolution, norm, (weight, bias) in layers:
        # The size of a filter sets how fast it learns. The dense layer shows the usual one.
        scale = network.dense.weight.std() / weight.flatten(1).std(1).clamp(min=1e-6)
        convolution.weight.copy_(weight * scale[:, None, None, None])
        hooks.append(norm.register_forward_pre_hook(partial(_unfold, scale, bias)))
    next(lesson.losses(network.eval(), np.random.default_rng(0), 1))
    for hook in hooks:
        hook.remove()


def _convolutions(
    graph: onnx.GraphProto, stored: dict[str, Tensor]
) -> Iterator[tuple[Tensor, Tensor]]:
    """The weights and biases of each, in order."""
    for node in graph.node:
        inputs = [stored.get(name) for name in node.input]
        if node.op_type == "Conv":
            yield inputs[1], inputs[2]
        elif node.op_type == "QLinearConv":
            _, input_step, _, weight, step, *_, bias = inputs
            yield weight * step[:, None, None, None], bias * input_step * step


def _unfold(scale: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Fit the normalisation to these inputs, such that it undoes `scale` and adds `bias`."""
    variance, mean = torch.var_mean(inputs[0].float(), (0, 2, 3))
    norm.running_mean.copy_(mean)
    norm.running_var.copy_(variance)
    norm.weight.copy_((variance + norm.eps).sqrt() / scale)
    norm.bias.copy_(mean / scale + bias)
