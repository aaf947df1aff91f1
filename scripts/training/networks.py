"""The built-in networks: quick for every cell, careful for hard ones, and one for handwriting."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ocr_sudoku.detection.cells import CELL_SIZE, CROP_SIZE
from ocr_sudoku.recognition.builtin.network_io import OUTPUTS, STYLE_FEATURES

# Convolutions as (channels, kernel, stride, padding), then the width of the dense layer.
Shape = tuple[list[tuple[int, int, int, int]], int]
SHAPES: dict[str, Shape] = {
    "quick": ([(8, 4, 2, 1), (24, 3, 2, 1), (40, 3, 2, 1), (48, 3, 1, 0)], 96),
    "careful": (
        [(24, 6, 2, 2), (48, 3, 2, 1), (48, 3, 1, 1), (80, 3, 2, 1), (80, 3, 1, 1), (96, 3, 1, 0)],
        128,
    ),
}
LOCATOR: Shape = ([(8, 4, 2, 1), (16, 3, 2, 1), (32, 3, 2, 1), (32, 3, 1, 0)], 64)
CLOSE_READER: Shape = (
    [(32, 6, 2, 2), (32, 3, 1, 1), (64, 3, 2, 1), (64, 3, 1, 1), (96, 3, 2, 0), (96, 3, 1, 1)],
    160,
)
CLOSE_UP_SIZE = 28
# The close-up is this much larger than the digit, and keeps this much of its proportions.
CLOSE_UP_ROOM, PROPORTIONS_KEPT = 1.3, 0.45


class CellNetwork(nn.Module):
    """Gives scores, and the last hidden layer, by which cells are compared with each other."""

    def __init__(self, shape: Shape, outputs: int = OUTPUTS, side: int = CROP_SIZE) -> None:
        super().__init__()
        convolutions, dense = shape
        layers: list[nn.Module] = []
        before = 1
        for channels, kernel, stride, padding in convolutions:
            layers.append(nn.Conv2d(before, channels, kernel, stride, padding, bias=False))
            layers += [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
            before, side = channels, (side + 2 * padding - kernel) // stride + 1
        layers += [nn.Flatten(), nn.Linear(before * side * side, dense), nn.ReLU(inplace=True)]
        self.body, self.head = nn.Sequential(*layers), nn.Linear(dense, outputs)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(crops)
        return self.head(features), features


class HandNetwork(nn.Module):
    """Finds a handwritten digit in its cell, and reads it at a standard place and size.

    Its scores are for 1 to 9 and illegible. Its features are alike for one hand's way with a digit.
    """

    def __init__(self) -> None:
        super().__init__()
        self.locator = CellNetwork(LOCATOR, 4)
        self.reader = CellNetwork(CLOSE_READER, 10 + STYLE_FEATURES, CLOSE_UP_SIZE)
        steps = torch.linspace(-1, 1, CLOSE_UP_SIZE)
        square = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), dim=2)
        self.register_buffer("square", square[None], persistent=False)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        return self.read(close_ups(crops, self.locate(crops), self.square))

    def locate(self, crops: Tensor) -> Tensor:
        """Each digit's box: x and y from the middle of the cell, width and height, in cells."""
        return 0.2 * self.locator(crops)[0] + torch.tensor([0, 0, 0.45, 0.6])

    def read(self, views: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.reader(views)[0]
        return outputs[:, :10], functional.normalize(outputs[:, 10:])


def close_ups(crops: Tensor, boxes: Tensor, square: Tensor) -> Tensor:
    """The crops, sampled at the points of `square` laid over each box."""
    boxes = boxes[:, None, None] * (2 * CELL_SIZE / CROP_SIZE)
    sides = (1 - PROPORTIONS_KEPT) * boxes[..., 2:] + PROPORTIONS_KEPT * boxes[..., 3:]
    points = boxes[..., :2] + square * sides * (CLOSE_UP_ROOM / 2)
    return functional.grid_sample(crops, points, padding_mode="border", align_corners=False)


def build_network(name: str) -> nn.Module:
    """An untrained network."""
    return HandNetwork() if name == "hand" else CellNetwork(SHAPES[name])
