"""The context network, which reads each handwritten cell in the light of the others."""

import torch
from torch import Tensor, nn

from ocr_sudoku.engines.network_io import EVIDENCE, STYLE_FEATURES

ROUNDS = 2
WIDTH = 32
TRAITS = 12  # of a cell, whichever digit it holds
# Log-probabilities are cut off here: beyond it they say nothing more.
LEAST_LIKELY = -16.0


class ContextNetwork(nn.Module):
    """Treats the nine digits alike and the cells as a set, so it can learn no rule of Sudoku.

    A digit gains where it looks like others that were read so, and loses where they differ.
    """

    def __init__(self) -> None:
        super().__init__()
        self.restyle = nn.Linear(STYLE_FEATURES, STYLE_FEATURES)
        nn.init.zeros_(self.restyle.weight)
        nn.init.zeros_(self.restyle.bias)
        self.rounds = nn.ModuleList(_Round() for _ in range(ROUNDS))

    def forward(self, evidence: Tensor) -> tuple[Tensor, Tensor]:
        return self.read(evidence[None], torch.ones_like(evidence[None, :, :1]))[0], evidence

    def read(self, evidence: Tensor, present: Tensor) -> Tensor:
        """Log-odds for (grids, cells, evidence). `present` is 0 for cells that only pad a grid."""
        whole, close, style, ink, height, contrast, murk, notes = evidence.split(EVIDENCE, dim=2)
        by_whole, by_close = _log_chances(whole[..., 1:10]), _log_chances(close[..., :9])
        kinds = torch.cat([_versus_digits(whole, 0), _versus_digits(whole, 10)], dim=2)
        spoilt = close[..., 9:] - close[..., :9].logsumexp(dim=2, keepdim=True)
        style = nn.functional.normalize(style + 0.3 * self.restyle(style), dim=2)
        likeness = style @ style.transpose(1, 2)
        cells = torch.ones_like(present).cumsum(dim=1)
        others = (cells != cells.transpose(1, 2)) * (present * ink.sigmoid()).transpose(1, 2)
        looks = torch.cat([5 * height, 5 * contrast], dim=2) - 3
        fellows = others.sum(dim=2, keepdim=True)
        usual_likeness = (others * likeness).sum(dim=2, keepdim=True) / (fellows + 1)
        own = [kinds / 5, spoilt / 5, ink.clamp(-5, 5) / 3, 5 * usual_likeness]
        traits = torch.cat([*own, 10 * murk.sqrt(), notes.log1p(), fellows.log1p() / 2], dim=2)
        alone = torch.stack([by_whole, by_close], dim=3)
        scores = _joined(kinds, alone.mean(dim=3))
        for step in self.rounds:
            scores = step(scores, alone, kinds, traits, looks, likeness, others)
        return scores


class _Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.sharpness = nn.Parameter(torch.tensor([4.0, 8.0, 16.0]))
        self.which = _perceptron(8 + TRAITS, 1)
        self.whether = _perceptron(TRAITS + 5, 2)

    def forward(
        self,
        scores: Tensor,
        alone: Tensor,
        kinds: Tensor,
        traits: Tensor,
        looks: Tensor,
        likeness: Tensor,
        others: Tensor,
    ) -> Tensor:
        chances = scores.softmax(dim=2)[..., 1:10]
        counts = others @ chances
        is_digit = others * chances.sum(dim=2)[:, None]
        usual = (is_digit @ looks + 0.1 * looks) / (is_digit.sum(dim=2, keepdim=True) + 0.1)
        traits = torch.cat([traits, looks, looks - usual], dim=2)
        near = [(others * (s * (likeness - 0.6)).exp()) @ chances for s in self.sharpness.unbind()]
        mean = (others * likeness) @ chances / (counts + 0.3)
        company = torch.stack([*(n.log1p() for n in near), counts.log1p(), 3 * mean], dim=3)
        lead = _log_chances(scores[..., 1:10])[..., None]
        each = [alone / 4, lead / 4, company, traits[:, :, None].expand(-1, -1, 9, -1)]
        digits = alone.mean(dim=3) + 2 * self.which(torch.cat(each, dim=3))[..., 0]
        fellows = (digits.softmax(dim=2)[..., None] * company).sum(dim=2)
        return _joined(kinds + 2 * self.whether(torch.cat([traits, fellows], dim=2)), digits)


def _perceptron(inputs: int, outputs: int) -> nn.Sequential:
    """It starts by changing nothing."""
    last = nn.Linear(WIDTH, outputs)
    nn.init.zeros_(last.weight)
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.Tanh(), last)


def _log_chances(scores: Tensor) -> Tensor:
    return scores.log_softmax(dim=2).clamp(min=LEAST_LIKELY)


def _versus_digits(scores: Tensor, kind: int) -> Tensor:
    return scores[..., kind : kind + 1] - scores[..., 1:10].logsumexp(dim=2, keepdim=True)


def _joined(kinds: Tensor, digits: Tensor) -> Tensor:
    return torch.cat([kinds[..., :1], digits.log_softmax(dim=2), kinds[..., 1:]], dim=2)
