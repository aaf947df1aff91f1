"""Write a network as an ONNX file, and take one up again."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from ocr_sudoku.detection.cells import CROP_SIZE
from training.networks import CellNetwork, HandNetwork, close_ups

ONE_CROP = (1, 1, CROP_SIZE, CROP_SIZE)
LARGE_LAYER = 8000  # weights


def export(network: nn.Module, path: Path, shape: tuple[int, ...] = ONE_CROP) -> None:
    """Write the network, for any number of cells. `shape` is that of a sample input."""
    torch.onnx.export(
        network.eval(),
        (torch.zeros(shape),),
        path,
        input_names=["crops"],
        output_names=["scores", "features"],
        dynamic_axes={name: {0: "n"} for name in ("crops", "scores", "features")},
        opset_version=16,
        dynamo=False,
    )
    network.train()
    _shrink(path, to_bytes=isinstance(network, HandNetwork))


def take_up(network: nn.Module, path: Path, sample: Tensor) -> None:
    """Give the network the weights of an exported one. `sample` is a batch of typical inputs."""
    graph = onnx.load(path).graph
    stored = {
        tensor.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(tensor)).float()
        for tensor in graph.initializer
    }
    layers = [
        [stored[name] * stored.get(f"{name}.step", 1) for name in node.input[1:]]
        for node in graph.node
        if node.op_type in ("Conv", "Gemm")
    ]
    if isinstance(network, HandNetwork):
        _unfold(network.locator, layers, sample)
        sample = close_ups(sample, network.locate(sample), network.square)
        network = network.reader
    _unfold(network, layers, sample)


@torch.no_grad()
def _unfold(network: CellNetwork, layers: list[list[Tensor]], values: Tensor) -> None:
    """Export folds batch norms into their convolutions. These new ones change nothing at first."""
    for module in (*network.body, network.head):
        if isinstance(module, nn.Conv2d):
            weight, bias = layers.pop(0)
            # The batch norm undoes any scale, and training wants that of a fresh network.
            scale = weight.flatten(1).norm(dim=1) + 1e-8
            module.weight.copy_(weight / scale[:, None, None, None])
        elif isinstance(module, nn.BatchNorm2d):
            variance, mean = torch.var_mean(values, (0, 2, 3))
            module.weight.copy_(scale * (variance + module.eps).sqrt())
            module.bias.copy_(scale * mean + bias)
            module.running_mean.copy_(mean)
            module.running_var.copy_(variance)
        elif isinstance(module, nn.Linear):
            module.load_state_dict(dict(zip(("weight", "bias"), layers.pop(0), strict=True)))
        values = module(values)


def _shrink(path: Path, to_bytes: bool) -> None:
    """Store weights in 16 bits, or large layers in 8, to keep the wheel small.

    They are widened once, on loading.
    """
    model = onnx.load(path)
    graph = model.graph
    for tensor in list(graph.initializer):
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype != np.float32 or values.ndim < 2:
            continue
        if to_bytes and values.size >= LARGE_LAYER:
            step = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True) / 127 + 1e-12
            small, widened = np.round(values / step).astype(np.int8), f"{name}.steps"
            graph.initializer.append(numpy_helper.from_array(step, f"{name}.step"))
            graph.node.insert(0, helper.make_node("Mul", [widened, f"{name}.step"], [name]))
        else:
            small, widened = values.astype(np.float16), name
        tensor.CopyFrom(numpy_helper.from_array(small, f"{name}.half"))
        widen = helper.make_node("Cast", [tensor.name], [widened], to=onnx.TensorProto.FLOAT)
        graph.node.insert(0, widen)
    onnx.save(model, path)
