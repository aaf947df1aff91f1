"""Write a network as an ONNX file."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace

import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from ocr_sudoku.arrays import Floats


def export(
    network: nn.Module, path: Path, sample: Mapping[str, Tensor], outputs: Sequence[str]
) -> None:
    """Write the network, for any number of cells. `sample` has its inputs, by name."""
    outputs = [f"{name}_out" for name in outputs]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(sample.values()),
            path,
            input_names=list(sample),
            output_names=outputs,
            dynamic_axes={name: {0: "n"} for name in (*sample, *outputs)},
            opset_version=17,
            dynamo=False,
        )


def quantise(path: Path, samples: Iterable[Mapping[str, Floats]]) -> None:
    """Run the convolutions in 8 bits, but for the first. `samples` are typical inputs."""
    convolutions = [node.name for node in onnx.load(path).graph.node if node.op_type == "Conv"]
    feeds = iter(samples)
    quantization.quantize_static(
        path,
        path,
        SimpleNamespace(get_next=lambda: next(feeds, None)),
        quant_format=quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Relu"],
        nodes_to_exclude=convolutions[:1],
        per_channel=True,
        reduce_range=True,  # or sums overflow on processors without VNNI
        activation_type=quantization.QuantType.QUInt8,
    )
