"""The Muon optimiser (Jordan and others, 2024), which needs fewer steps here than AdamW.

PyTorch's own takes no convolutions, and works in a 16-bit type that most CPUs are slow at.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95
# The published polynomial, which drives every singular value towards 1.
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Muon(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                trend = self.state[weight].setdefault("trend", torch.zeros_like(weight))
                trend.lerp_(weight.grad, 1 - MOMENTUM)
                update = _orthogonalised(weight.grad.lerp(trend, MOMENTUM).flatten(1))
                # At this size a step is as long as AdamW's, so the two can share a rate.
                size = 0.2 * max(update.shape) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(update.view(weight.shape), alpha=group["lr"] * size)


def _orthogonalised(matrix: Tensor) -> Tensor:
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
