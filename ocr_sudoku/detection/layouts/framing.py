"""Read a Killer's sums again, framed as suits the place and size that its publisher gave them."""

from collections.abc import Callable

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.layouts.corners import Framing, cut_framed
from ocr_sudoku.detection.layouts.sampling import corners_of
from ocr_sudoku.detection.layouts.sums import LEAST_CHANCE

# From sums that sit on the grid's lines to those that stand well within their cages.
_SHIFTS = ((0, 0), (-0.025, -0.025), (0.03, 0.03), (0.03, 0), (0, 0.04), (0.02, 0.07), (0.05, 0.1))
FRAMINGS = (
    *(Framing(x, y) for x, y in _SHIFTS),
    *(Framing(x, y, 0.85) for x, y in ((0, 0), (0.04, 0.04), (0.1, 0.12))),
    *(Framing(0, 0, span) for span in (0.72, 1.15)),
)
# Each framing is tried on so many sums, and so many of the clearest then vote on all.
TRIED_ON, VOTERS = 14, 3
# Two digits that stand this far in touch the cell's own. A 10 makes a 9 of a 1, this often.
FAR_IN, SPOILT = 0.1, 0.25


def reread_sums(
    pixels: Pixels, mesh: Floats, first: Floats, read_sums: Callable[[Pixels], Floats]
) -> tuple[Floats, Floats]:
    """Better chances than the `first`, and by cell the chance that its sum spoils its digit.

    Only how clearly the sums read chooses the framings.
    """
    cells = corners_of(mesh).reshape(-1, 4, 2)
    with_sums = cells[first[:, 0] < 1 / 2]
    sample = with_sums[:: max(1, len(with_sums) // TRIED_ON)][:TRIED_ON]

    def odds(corners: Floats, framing: Framing) -> Floats:
        return np.asarray(np.log(read_sums(cut_framed(pixels, corners, framing)) + LEAST_CHANCE))

    ranked = sorted(FRAMINGS, key=lambda each: -odds(sample, each)[:, 1:].max(axis=1).sum())
    chances = np.exp(np.mean([odds(cells, framing) for framing in ranked[:VOTERS]], axis=0))
    chances /= chances.sum(axis=1, keepdims=True)
    reach_digits = any(framing.down >= FAR_IN for framing in ranked[:VOTERS])
    return chances, SPOILT * reach_digits * chances[:, 10:].sum(axis=1)
