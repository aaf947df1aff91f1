"""What each network is shown, and what it is asked."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ocr_sudoku.recognition.builtin.network_io import (
    CLASSES,
    HANDWRITTEN,
    HEIGHT,
    ILLEGIBLE,
    TURNED,
    standardise,
)
from training.crops import Crops
from training.networks import HandNetwork, close_ups

# How sharply features must pick out a digit's fellows, and what that counts beside reading it.
STYLE_SHARPNESS, STYLE_WEIGHT = 10.0, 0.15


class Lesson(Protocol):
    group: int  # this many neighbouring crops are always shown together

    def select(self, crops: Crops, shard: str) -> Crops:
        """The crops of a shard that are learnt from."""

    def losses(self, network: nn.Module, crops: Crops) -> tuple[Tensor, Tensor]:
        """Each crop's loss on its class, and on all else."""

    def examine(self, network: nn.Module, crops: Crops) -> tuple[Tensor, Tensor]:
        """The scores of the crops as they are, and the index of each right one."""


@dataclass(frozen=True)
class CellLesson:
    """Any cell: its class, ink and height."""

    share_turned: float
    group: int = 1

    def select(self, crops: Crops, shard: str) -> Crops:
        # All of these would crowd out print and blanks.
        return crops[::3] if "full" in shard else crops

    def losses(self, network: nn.Module, crops: Crops) -> tuple[Tensor, Tensor]:
        inputs = _fade(_move(inputs_of(crops)))
        labels, handwritten, height = _fields(crops, "label", "handwritten", "height")
        is_digit = (labels > 0) & (labels < ILLEGIBLE)
        per_turn = round(len(crops) * self.share_turned / 3)
        for turn in range(3):
            part = slice(turn * per_turn, (turn + 1) * per_turn)
            inputs[part] = torch.rot90(inputs[part], turn + 1, (2, 3))
            labels[part] = torch.where(is_digit[part], TURNED + turn, labels[part])
        scores, _ = network(inputs.contiguous(memory_format=torch.channels_last))
        ink = functional.binary_cross_entropy_with_logits(
            scores[:, HANDWRITTEN], handwritten.clamp(min=0), reduction="none"
        )
        size = functional.smooth_l1_loss(scores[:, HEIGHT], height, reduction="none", beta=0.05)
        extras = is_digit * (0.15 * ink * (handwritten >= 0) + 0.5 * size * (height >= 0))
        return functional.cross_entropy(scores[:, :CLASSES], labels, reduction="none"), extras

    def examine(self, network: nn.Module, crops: Crops) -> tuple[Tensor, Tensor]:
        return network(inputs_of(crops))[0][:, :TURNED], *_fields(crops, "label")


@dataclass(frozen=True)
class HandLesson:
    """Handwriting: where it is, which digit, and which others the same hand wrote."""

    group: int = 4

    def select(self, crops: Crops, shard: str) -> Crops:
        # Print is shown where its box is known: doubtful print may be taken for handwriting.
        unplaced_print = (crops["handwritten"] == 0) & (crops["box"][:, 3] == 0)
        crops = crops[(crops["label"] > 0) & ~unplaced_print]
        # A group is then mostly one digit on one page, in two hands.
        page = np.cumsum(np.abs(np.diff(crops["hand"], prepend=0)) > 100)
        return crops[np.lexsort((crops["hand"], crops["label"], page))]

    def losses(self, network: HandNetwork, crops: Crops) -> tuple[Tensor, Tensor]:
        inputs = _fade(inputs_of(crops))
        labels, true_boxes, hands = _fields(crops, "label", "box", "hand")
        boxes = network.locate(inputs.contiguous(memory_format=torch.channels_last))
        known = true_boxes[:, 3] > 0
        misplaced = functional.smooth_l1_loss(boxes, true_boxes, reduction="none", beta=0.02)
        square = _bent_squares(len(crops), network.square.shape[1:3], [0.06, 0.06, 0.04], 0.07)
        views = close_ups(inputs, boxes.detach(), square)
        scores, styles = network.read(views.contiguous(memory_format=torch.channels_last))
        extras = known * (misplaced.sum(dim=1) + STYLE_WEIGHT * _style_loss(styles, hands, labels))
        return functional.cross_entropy(scores, labels - 1, reduction="none"), extras

    def examine(self, network: nn.Module, crops: Crops) -> tuple[Tensor, Tensor]:
        return network(inputs_of(crops))[0], _fields(crops, "label")[0] - 1


# The quick network finds the orientation; the careful one only breaks its ties.
LESSONS: dict[str, Lesson] = {
    "quick": CellLesson(share_turned=0.25),
    "careful": CellLesson(share_turned=0.06),
    "hand": HandLesson(),
}


def inputs_of(crops: Crops) -> Tensor:
    return torch.from_numpy(standardise(crops["pixels"], crops["mean"], crops["gain"]))


def _fields(crops: Crops, *names: str) -> list[Tensor]:
    return [torch.from_numpy(crops[name].copy()) for name in names]


def _style_loss(styles: Tensor, hands: Tensor, labels: Tensor) -> Tensor:
    """How badly each digit picks out those of its hand and value from the rest of the batch."""
    itself = torch.eye(len(styles), dtype=torch.bool)
    fellows = (hands == hands[:, None]) & (labels == labels[:, None]) & ~itself
    picks = (STYLE_SHARPNESS * styles @ styles.T).masked_fill(itself, -1e4).log_softmax(dim=1)
    return -(picks * fellows).sum(dim=1) / fellows.sum(dim=1).clamp(min=1) * (labels < ILLEGIBLE)


def _bent_squares(count: int, size: torch.Size, affine: list[float], bend: float) -> Tensor:
    """Sampling grids that are moved and bent a little, so that no crop is ever seen twice."""
    transforms = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor(affine)
    coarse = functional.affine_grid(transforms, [count, 1, 5, 5], align_corners=True)
    coarse += bend * torch.rand(count, 1, 1, 1) * torch.randn_like(coarse)
    fine = functional.interpolate(
        coarse.permute(0, 3, 1, 2).contiguous(), size, mode="bilinear", align_corners=True
    )
    return fine.permute(0, 2, 3, 1)


def _move(inputs: Tensor) -> Tensor:
    grid = _bent_squares(len(inputs), inputs.shape[2:], [0.04, 0.04, 0.03], 0.03)
    moved = functional.grid_sample(inputs, grid, padding_mode="border", align_corners=True)
    # Resampling softens a crop, and the network must know crisp ones too.
    return torch.where(torch.rand(len(inputs), 1, 1, 1) < 0.7, moved, inputs)


def _fade(inputs: Tensor) -> Tensor:
    gain = torch.exp(0.12 * torch.randn(len(inputs), 1, 1, 1))
    return inputs * torch.where(torch.rand(len(inputs), 1, 1, 1) < 0.03, -gain, gain)
