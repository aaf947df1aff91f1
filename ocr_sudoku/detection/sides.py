"""Put right a side of a mesh that has settled on the fold of a book, or on the edge of a cover.

Either passes for a border, and drags the next lines off their print. The true lines are found
again from the middle outwards: each is where the lines that cross the strip lead.
"""

import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.boxes import has_boxes
from ocr_sudoku.detection.edges import Edges, Ink, Survey, survey
from ocr_sudoku.detection.lattice import as_complex
from ocr_sudoku.detection.medians import median

# A line, or the lines across a strip, are in place when this share of their edges is.
IN_PLACE = 0.65
# An outer strip with less than this share of the next one's depth is curled or covered.
SQUEEZED = 0.85
# A printed border has at least this share of the ink of the next line. A cover's edge has none.
MIN_BORDER_INK = 0.15
# The strips to try: their depth, as a share of the last one's, and how much more their lines veer.
GUESSES = ((1, 0), (0.85, 2), (0.7, 1), (0.7, 2.5), (0.5, 1), (0.5, 2.5))
# With this share of its edges in place, a guess is not given up for a wilder one.
GOOD_GUESS = 0.85


def refit_sides(pixels: Pixels, found: Survey, threshold: float) -> Survey | None:
    """The 9x9 mesh with its stray sides put right, or None if it has none."""
    mesh = found.mesh.copy()
    walk = _Walk(pixels, found.ink, threshold)
    for lines, crossing, parallel in (
        (mesh, found.upright, found.level),
        (mesh.swapaxes(0, 1), found.level, found.upright),
    ):
        ruled = crossing.on_line(threshold).mean(axis=1)
        in_place = parallel.on_line(threshold).mean(axis=0)
        if in_place[4:6].min() < IN_PLACE:
            continue
        for inward, outer in ((np.s_[::1], 0), (np.s_[::-1], -1)):
            side = lines[inward]
            dragged = np.flatnonzero(in_place[inward][1:4] < IN_PLACE) + 1
            false_border = _depth(side) < SQUEEZED * _depth(side[1:]) and not _has_ink(
                parallel.window(np.s_[:], inward)
            )
            misplaced = bool(dragged.size) or false_border
            if (misplaced or ruled[outer] < IN_PLACE) and crossing.visible[outer].all():
                walked = walk.outwards(side, int(dragged.max(initial=0)), misplaced)
                side[:] = side if walked is None else walked
    if np.array_equal(mesh, found.mesh):
        return None
    refitted = survey(pixels, mesh, found.ink)
    # Only the box lines show that no strip was lost or gained on the way.
    return refitted if has_boxes(refitted) else None


def with_curled_strip(pixels: Pixels, mesh: Floats, ink: Ink) -> Floats | None:
    """A mesh of eight strips by nine made whole, if it took two strips in a fold for one."""
    walk = _Walk(pixels, ink, survey(pixels, mesh, ink).threshold())
    axis = int(mesh.shape[1] < mesh.shape[0])
    for way in (1, -1):
        lines = mesh.swapaxes(0, axis)[::way]
        side = walk.outwards(np.concatenate([lines[:1], lines]), 3, misplaced=False)
        if side is not None:
            whole = np.ascontiguousarray(side[::way].swapaxes(0, axis))
            if has_boxes(survey(pixels, whole, ink)):
                return whole
    return None


def is_all_in_place(found: Survey, threshold: float) -> bool:
    """Whether every line and every strip of a mesh lies on print, however uneven it is."""
    there = np.array([edges.on_line(threshold) for edges in found.directions])
    return bool(there.all() or min(there.mean(axis=1).min(), there.mean(axis=2).min()) >= IN_PLACE)


class _Walk:
    """Finds one line after another in a picture."""

    def __init__(self, pixels: Pixels, ink: Ink, threshold: float) -> None:
        self._pixels, self._ink, self._threshold = pixels, ink, threshold

    def outwards(self, side: Floats, first: int, misplaced: bool) -> Floats | None:
        """The lines, with all from `first` to the border found again. None if one is not there."""
        lines = side.copy()
        for number in range(first, -1, -1):
            line = self._line_before(lines[number + 1 :])
            if line is None and (number or not misplaced):
                return None
            # A border that cannot be seen is a whole cell away, so that the cover shows as one.
            lines[number] = 2 * lines[1] - lines[2] if line is None else line
        return lines

    def _line_before(self, lines: Floats) -> Floats | None:
        tries = []
        for depth, veer in GUESSES:
            tries.append(self._settle(_continue(lines, depth, veer)))
            if tries[-1][1] >= GOOD_GUESS:
                break
        line, support = max(tries, key=lambda attempt: attempt[1])
        return line if support >= IN_PLACE else None

    def _settle(self, strip: Floats) -> tuple[Floats, float]:
        """The strip's outer line, moved onto the print, and the share of edges then in place."""
        for _ in range(2):
            crossing, parallel = survey(self._pixels, strip, self._ink).directions
            sideways = _trend(crossing.offset[0], crossing.strength[0] > self._threshold)
            inward = _trend(parallel.offset[:, 0], parallel.strength[:, 0] > self._threshold)
            # An offset is measured half way across the strip, and only its outer end moves.
            strip[0] += 2 * sideways[:, None] * np.gradient(strip[0], axis=0)
            strip[0] += inward[:, None] * (strip[1] - strip[0])
        crossing, parallel = survey(self._pixels, strip, self._ink).directions
        shares = crossing.on_line(self._threshold)[0], parallel.on_line(self._threshold)[:, 0]
        return strip[0], min(share.mean() for share in shares) * _has_ink(parallel)


def _has_ink(parallel: Edges) -> bool:
    """Whether the first line is printed, as the second is. That one may be a heavy box line."""
    first, second = median(parallel.weight[:, :2].T, 1)
    return bool(first > MIN_BORDER_INK * second)


def _depth(lines: Floats) -> float:
    return float(np.abs(as_complex(lines[0] - lines[1])).sum()) / len(lines[0])


def _continue(lines: Floats, depth: float, veer: float) -> Floats:
    """A guess at the strip before these lines: (2, 10, 2), its outer line first."""
    step, before = lines[0] - lines[1], lines[1] - lines[2]
    along = np.gradient(lines[0], axis=0)
    turn = ((step - before) * along).sum(axis=1) / (along * along).sum(axis=1)
    border = lines[0] + depth * (step + veer * _trend(turn, np.ones(10))[:, None] * along)
    return np.stack([border, lines[0]]).astype(np.float32)


def _trend(values: Floats, weights: Floats) -> Floats:
    """A straight line through the values, at each of a line's ten crossings."""
    terms = np.column_stack([np.ones(len(values)), np.arange(len(values)) - (len(values) - 1) / 2])
    weighted = terms.T * weights
    middle, slope = np.linalg.solve(weighted @ terms + 0.1 * np.eye(2), weighted @ values)
    return np.asarray(middle + slope * (np.arange(10) - 4.5))
