"""The two built-in networks: a quick one for every cell, and a careful one for hard cells."""

from pathlib import Path

import torch
from torch import nn

from ocr_sudoku.engines.network_io import OUTPUTS
from ocr_sudoku.grid.cells import CROP_SIZE

# Convolutions as (channels, kernel, stride, padding), then the width of the dense layer.
SHAPES = {
    "quick": ([(8, 4, 2, 1), (24, 3, 2, 1), (40, 3, 2, 1), (48, 3, 1, 0)], 96),
    "careful": (
        [(24, 6, 2, 2), (48, 3, 2, 1), (48, 3, 1, 1), (80, 3, 2, 1), (80, 3, 1, 1), (96, 3, 1, 0)],
        128,
    ),
}


def build_network(name: str) -> nn.Sequential:
    """An untrained network."""
    convolutions, dense = SHAPES[name]
    layers: list[nn.Module] = []
    before, side = 1, CROP_SIZE
    for channels, kernel, stride, padding in convolutions:
        layers.append(nn.Conv2d(before, channels, kernel, stride, padding, bias=False))
        layers += [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before, side = channels, (side + 2 * padding - kernel) // stride + 1
    layers += [nn.Flatten(), nn.Linear(before * side * side, dense), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers, nn.Linear(dense, OUTPUTS))


class _WithFeatures(nn.Module):
    """Also gives the last hidden layer, by which cells are compared with each other."""

    def __init__(self, network: nn.Sequential) -> None:
        super().__init__()
        self.body, self.head = network[:-1], network[-1]

    def forward(self, crops: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.body(crops)
        return self.head(features), features


def export(network: nn.Sequential, path: Path) -> None:
    """Write the network as ONNX, for any number of crops."""
    torch.onnx.export(
        _WithFeatures(network).eval(),
        (torch.zeros(1, 1, CROP_SIZE, CROP_SIZE),),
        path,
        input_names=["crops"],
        output_names=["scores", "features"],
        dynamic_axes={name: {0: "n"} for name in ("crops", "scores", "features")},
        opset_version=13,
        dynamo=False,
    )
    network.train()
