"""The context network, which reads each handwritten cell in the light of the others."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ocr_sudoku.recognition.builtin.network_io import EVIDENCE

ROUNDS = 2
WIDTH = 48
TRAITS = 24  # of a cell, whichever digit it holds
COMPANY = 9  # what the other cells say of one reading of a cell
# Log-probabilities are cut off here: beyond it they say nothing more.
LEAST_LIKELY = -16.0


class _Cells(NamedTuple):
    """What stays the same from round to round. Each begins (grids, cells)."""

    alone: Tensor  # each digit's log-chances, from the whole crop and from close up
    kinds: Tensor  # the log-odds of being empty or illegible
    traits: Tensor
    looks: Tensor  # traits that one pen keeps all over the page
    likeness: Tensor  # to each other cell
    others: Tensor  # how far each other cell counts as handwriting


class ContextNetwork(nn.Module):
    """Treats the nine digits alike and the cells as a set, so it can learn no rule of Sudoku.

    A digit gains where it looks like others that were read so, and loses where they differ.
    """

    def __init__(self) -> None:
        super().__init__()
        self.rounds = nn.ModuleList(_Round() for _ in range(ROUNDS))

    def forward(self, evidence: Tensor) -> tuple[Tensor, Tensor]:
        return self.read(evidence[None], torch.ones_like(evidence[None, :, :1]))[0], evidence

    def read(self, evidence: Tensor, present: Tensor) -> Tensor:
        """Log-odds for (grids, cells, evidence). `present` is 0 for cells that only pad a grid."""
        cells = _describe(evidence, present)
        scores = _joined(cells.kinds, cells.alone.mean(dim=3))
        for step in self.rounds:
            scores = step(scores, cells)
        return scores


def _describe(evidence: Tensor, present: Tensor) -> _Cells:
    """The evidence as it is compared, in numbers of about 1."""
    whole, close, style, mark, grid = evidence.split(EVIDENCE, dim=2)
    ink, height, contrast, depth, sharpness, spread = mark.split(1, dim=2)
    murk, notes, blank_depth, stain_depth, type_depth, type_height = grid.split(1, dim=2)
    alone = torch.stack([_log_chances(whole[..., 1:10]), _log_chances(close[..., :9])], dim=3)
    kinds = torch.cat([_versus_digits(whole, 0), _versus_digits(whole, 10)], dim=2)
    likeness = style @ style.transpose(1, 2)
    number = torch.ones_like(present).cumsum(dim=1)
    others = (number != number.transpose(1, 2)) * (present * ink.sigmoid()).transpose(1, 2)
    fellows = others.sum(dim=2, keepdim=True)
    traits = [
        kinds / 5,
        (close[..., 9:] - close[..., :9].logsumexp(dim=2, keepdim=True)) / 5,
        (1.0001 - alone.exp().amax(dim=2)).log() / 4,
        ink.clamp(-5, 5) / 3,
        5 * (others * likeness).sum(dim=2, keepdim=True) / (fellows + 1),
        depth - blank_depth - 2,
        depth - stain_depth - 1,
        depth - type_depth,
        8 * (height - type_height),
        10 * murk.sqrt(),
        notes.log1p(),
        fellows.log1p() / 2,
    ]
    looks = [5 * height - 3, 5 * contrast - 3, 2 * depth + 2, 2 * sharpness, spread + 2]
    return _Cells(alone, kinds, torch.cat(traits, dim=2), torch.cat(looks, dim=2), likeness, others)


class _Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.sharpness = nn.Parameter(torch.tensor([4.0, 8.0, 16.0]))
        self.twin_sharpness = nn.Parameter(torch.tensor(12.0))
        self.twin_likeness = nn.Parameter(torch.tensor(0.6))
        self.which = _perceptron(3 + COMPANY + TRAITS, 1)
        self.whether = _perceptron(COMPANY + TRAITS, 2)

    def forward(self, scores: Tensor, cells: _Cells) -> Tensor:
        chances = scores.softmax(dim=2)[..., 1:10]
        is_digit = cells.others * chances.sum(dim=2)[:, None]
        looks = cells.looks
        usual = (is_digit @ looks + 0.1 * looks) / (is_digit.sum(dim=2, keepdim=True) + 0.1)
        traits = torch.cat([cells.traits, looks, looks - usual], dim=2)
        company = self._company(chances, is_digit, cells)
        lead = _log_chances(scores[..., 1:10])[..., None]
        each = [cells.alone / 4, lead / 4, company, traits[:, :, None].expand(-1, -1, 9, -1)]
        digits = cells.alone.mean(dim=3) + 2 * self.which(torch.cat(each, dim=3))[..., 0]
        fellows = (digits.softmax(dim=2)[..., None] * company).sum(dim=2)
        kinds = cells.kinds + 2 * self.whether(torch.cat([traits, fellows], dim=2))
        return _joined(kinds, digits)

    def _company(self, chances: Tensor, is_digit: Tensor, cells: _Cells) -> Tensor:
        """For each cell and digit: how many others are read so, and how like the cell they are."""
        others, likeness, own = cells.others, cells.likeness, cells.alone.mean(dim=3)
        twins = is_digit * (self.twin_sharpness * (likeness - self.twin_likeness)).sigmoid()
        near = [others * (s * (likeness - 0.6)).exp() for s in self.sharpness.unbind()]
        # A hand seldom has two forms of one digit, so unlike cells speak against their reading.
        unlike = [others - twins, others * (10 * (0.3 - likeness)).sigmoid()]
        counts = [(weights @ chances).log1p() for weights in (others, *near, *unlike)]
        mean = (others * likeness) @ chances / (others @ chances + 0.3)
        size = 1 + twins.sum(dim=2, keepdim=True)
        together = _log_chances((own + twins @ own) / size.sqrt())
        return torch.stack([*counts, 3 * mean, together / 4, size.log().expand(-1, -1, 9)], dim=3)


def _perceptron(inputs: int, outputs: int) -> nn.Sequential:
    """It starts by changing nothing."""
    last = nn.Linear(WIDTH, outputs)
    nn.init.zeros_(last.weight)
    hidden = [nn.Linear(inputs, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU()]
    return nn.Sequential(*hidden, last)


def _log_chances(scores: Tensor) -> Tensor:
    return scores.log_softmax(dim=2).clamp(min=LEAST_LIKELY)


def _versus_digits(scores: Tensor, kind: int) -> Tensor:
    return scores[..., kind : kind + 1] - scores[..., 1:10].logsumexp(dim=2, keepdim=True)


def _joined(kinds: Tensor, digits: Tensor) -> Tensor:
    return torch.cat([kinds[..., :1], digits.log_softmax(dim=2), kinds[..., 1:]], dim=2)
