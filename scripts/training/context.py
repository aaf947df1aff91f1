"""The `context` network: it weighs each cell's readings against the rest of its grid.

It is not told where the cells lie, so it cannot learn the rules of Sudoku.
"""

import torch
from torch import Tensor, nn

from ocr_sudoku.recognition.builtin.network_io import CLASSES, ILLEGIBLE, Conclusion, Evidence

WIDTH, HEADS, LAYERS, DIGIT_WIDTH = 48, 3, 2, 24
MEASURES = 17
# How sharply the likeness of two styles counts: from the same manner to the very same mark.
QUICK_SHARPNESS, CAREFUL_SHARPNESS = (5, 20), (3, 8, 20)
LEAST_LOG_CHANCE = -20


class Comparison(nn.Module):
    """A transformer layer."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.ask, self.answer = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(nn.LayerNorm(WIDTH), _perceptron(WIDTH, 2 * WIDTH, WIDTH))

    def forward(self, cells: Tensor) -> Tensor:
        parts = self.ask(self.norm(cells)).unflatten(-1, (3 * HEADS, WIDTH // HEADS))
        queries, keys, values = parts.transpose(-2, -3).split(HEADS, dim=-3)
        attention = (queries * (WIDTH // HEADS) ** -0.5 @ keys.transpose(-1, -2)).softmax(-1)
        cells = cells + self.answer((attention @ values).transpose(-2, -3).flatten(-2))
        return cells + self.think(cells)


class ContextNetwork(nn.Module):
    """Takes one grid, or a batch of them. Its correction treats every digit alike."""

    def __init__(self) -> None:
        super().__init__()
        self.embed = _perceptron(CLASSES + 7 + 4 * MEASURES, 2 * WIDTH, WIDTH)
        self.layers = nn.Sequential(*(Comparison() for _ in range(LAYERS)), nn.LayerNorm(WIDTH))
        self.cell_head = nn.Linear(WIDTH, 6)
        self.cell_to_digit = nn.Linear(WIDTH, DIGIT_WIDTH)
        self.digit = nn.Linear(4 + len(QUICK_SHARPNESS + CAREFUL_SHARPNESS), DIGIT_WIDTH)
        self.digit_head = _perceptron(DIGIT_WIDTH, DIGIT_WIDTH, 1)
        for layer in (self.cell_head, self.digit_head[-1]):
            nn.init.zeros_(layer.weight)

    def forward(self, *fields: Tensor) -> Conclusion[Tensor]:
        evidence = Evidence(*fields)
        looked = evidence.careful_style.square().sum(-1, keepdim=True)
        quick = evidence.quick.log_softmax(-1).clamp(min=LEAST_LOG_CHANCE)
        careful = evidence.careful.log_softmax(-1).clamp(min=LEAST_LOG_CHANCE) * looked
        pooled = (quick * (1 - 0.8 * looked) + 0.7 * careful).log_softmax(-1)
        chances = pooled.exp()
        digits = chances[..., 1:ILLEGIBLE]
        ink = (evidence.inks.sum(-1, keepdim=True) / (1 + looked)).clamp(-15, 15)
        written, is_digit = ink.sigmoid(), digits.sum(-1, keepdim=True)

        measures = _measures(evidence)
        usual = _mean(measures, is_digit)
        doubt = (1 - chances.square().sum(-1, keepdim=True)).clamp(min=1e-6).log()
        not_digits = [
            part[..., end] for part in (quick, careful) for end in (slice(1), slice(-1, None))
        ]
        described = [
            chances, looked, written, doubt / 5, *(part / 8 for part in not_digits), measures,
            _squashed(measures - usual),
            _squashed(measures - _mean(measures, is_digit * (1 - written))),
            _squashed(_mean((measures - usual).abs(), is_digit)).expand_as(measures),
        ]  # fmt: skip
        cells = self.layers(self.embed(torch.cat(described, -1)))
        empty, illegible, trust, balance, handwritten, given = self.cell_head(cells).split(1, -1)

        # For each digit: how like this mark are the others that were read so, in the same ink?
        inks = torch.cat([written, 1 - written], -1)
        others = 1 - torch.eye(inks.shape[-2])
        peers = inks @ inks.transpose(-1, -2) * others
        support = [(peers @ digits).log1p()]
        for style, sharpnesses in (
            (evidence.quick_style, QUICK_SHARPNESS),
            (evidence.careful_style, CAREFUL_SHARPNESS),
        ):
            unlike = style @ style.transpose(-1, -2) - 1
            for sharpness in sharpnesses:
                alike = (sharpness * unlike).exp() * peers
                support.append((alike @ digits + 1e-4).log() / 4 + 1)
        own = [quick[..., 1:ILLEGIBLE] / 5, careful[..., 1:ILLEGIBLE] / 5, digits]
        hidden = self.digit(torch.stack(own + support, -1)) + self.cell_to_digit(cells).unsqueeze(
            -2
        )
        corrections = torch.cat([empty, self.digit_head(hidden.relu()).squeeze(-1), illegible], -1)

        scores = pooled * (0.3 * trust).exp() + 0.2 * balance * (careful - quick * looked)
        return Conclusion(
            scores + 3 * corrections,
            (ink / 2 + 3 * handwritten).squeeze(-1),
            (3 * given - ink / 2).squeeze(-1),
        )


def _measures(evidence: Evidence[Tensor]) -> Tensor:
    """Each cell's ink, size, place and colours, on scales of about 1."""
    paper, ink, spread, gain = evidence.tones.split([3, 3, 1, 1], -1)
    depth = ink.square().mean(-1, keepdim=True).sqrt() + 3
    return torch.cat(
        [
            evidence.inks.clamp(-15, 15).mean(-1, keepdim=True) / 5,
            evidence.shapes * torch.tensor([6, 6, 4, 4, 0.5]),
            (paper - 128) / 64,
            (paper + ink - 128) / 64,
            3 * (ink - ink.mean(-1, keepdim=True)) / depth,
            (depth / 60).log(),
            2 * spread * gain,
        ],
        -1,
    )


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum(-2, keepdim=True) / (weights.sum(-2, keepdim=True) + 0.01)


def _squashed(differences: Tensor) -> Tensor:
    """On a screen a slight difference means as much as a large one."""
    return 2 * differences / (differences.abs() + 0.4)


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))
