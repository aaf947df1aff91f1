"""Measure the printed line at each edge of a mesh, and move the mesh onto the lines."""

from typing import NamedTuple

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.detection import filters
from ocr_sudoku.detection.cells import flatten
from ocr_sudoku.detection.evenness import mend, straighten
from ocr_sudoku.detection.lattice import as_complex, as_mesh, strips_of

# Samples across one cell.
SAMPLES = 24
# A line must show in every part of its edge, which the strokes of digits and text do not.
PARTS = 4
# The heaviest line, in samples: 0.3 of a cell.
LINE_WIDTH = 7
# How far from an edge its line is looked for, in samples. Further away stand the digits.
REACH = 8
# Shading may end without a line. Such a step counts for this much of a line as strong.
STEP_WORTH = 0.4
# A line is there when it has this share of the strength of the grid's thin lines...
MIN_RELATIVE_STRENGTH = 0.25
# ...and this many grey levels, which compression and paper grain do not reach.
MIN_STRENGTH = 1.2
# Contrast is restored in shadows as if no paper were darker than this grey level.
DARKEST_PAPER = 20
# An edge this far, in cells, from what its neighbours say has found something else.
OUTLIER_DISTANCE = 0.08
# This far from a line, in cells, there is neither line nor digit.
BESIDE_LINE = 0.17
# A line stays this close, in cells, to a mesh that was snapped to it.
MAX_STRAY = 0.12
# A mesh whose crossings moved less than this, in cells, has settled.
SETTLED = 0.15
# A crossing is held by a line when the edges on both its sides are trusted this much, from 0 to 1.
MIN_HOLD = 0.6
# A mesh with this many rows and columns may span several grids, and bare paper between them.
WIDE = 12

_OFFSETS = np.arange(-REACH, REACH, dtype=np.float32) + 0.5
_NEARNESS = np.exp(-0.5 * (_OFFSETS / (0.6 * REACH)) ** 2)
_ON_LINE = (np.abs(_OFFSETS - _OFFSETS[:, None]) <= LINE_WIDTH // 2).astype(np.float32)
_ACROSS_A_LINE, _ONE_ASIDE = np.ones((1, LINE_WIDTH), np.uint8), np.ones((1, 3), np.uint8)
_STEP = STEP_WORTH * np.array([[-1, 0, 1]], np.float32)


class Ink(NamedTuple):
    """What a grid's lines are taken to be like."""

    light: bool = False  # lighter than the cells
    broken: bool = False  # with gaps, so that part of an edge must do
    faintest: float = MIN_RELATIVE_STRENGTH


class Edges(NamedTuple):
    """The edges of one direction. Each array is (strips of cells, lines that cross them)."""

    offset: Floats  # from the edge to its line, in cells
    strength: Floats  # contrast, in grey levels
    weight: Floats  # contrast times width
    visible: Mask  # inside the picture
    profiles: Floats  # with a last axis of SAMPLES: the contrast from one cell's middle to the next

    def on_line(self, threshold: float) -> Mask:
        """The edges that lie on a line."""
        return (self.strength > threshold) & (np.abs(self.offset) < MAX_STRAY)

    def window(self, strips: slice, lines: slice) -> "Edges":
        arrays = (self.offset, self.strength, self.weight, self.visible, self.profiles)
        return Edges(*(array[strips, lines] for array in arrays))


class Survey(NamedTuple):
    """A mesh and the lines that were measured on it."""

    mesh: Floats
    upright: Edges  # (rows, columns + 1)
    level: Edges  # (columns, rows + 1)
    ink: Ink

    @property
    def directions(self) -> tuple[Edges, Edges]:
        return self.upright, self.level

    def window(self, top: int, left: int, rows: int, columns: int) -> "Survey":
        row_lines, column_lines = slice(top, top + rows + 1), slice(left, left + columns + 1)
        return Survey(
            self.mesh[row_lines, column_lines],
            self.upright.window(slice(top, top + rows), column_lines),
            self.level.window(slice(left, left + columns), row_lines),
            self.ink,
        )

    def thin_strength(self) -> float:
        """The strength of the mesh's thin lines."""
        strengths = np.sort(np.concatenate([e.strength[e.visible] for e in self.directions]))
        rank = 0.55 if min(strips_of(self.mesh)) >= WIDE else 1 / 3
        return float(strengths[int(rank * len(strengths))]) if len(strengths) else 0.0

    def threshold(self) -> float:
        """The strength from which a line counts as there."""
        return max(MIN_STRENGTH, self.ink.faintest * self.thin_strength())


def survey(pixels: Pixels, mesh: Floats, ink: Ink) -> Survey:
    """Look for a line near every edge."""
    flat = flatten(pixels, mesh, SAMPLES)
    if ink.light:
        flat = cv2.bitwise_not(flat)
    return Survey(
        mesh,
        _measure(flat, _in_picture(mesh, pixels), ink.broken),
        _measure(cv2.transpose(flat), _in_picture(mesh.swapaxes(0, 1), pixels), ink.broken),
        ink,
    )


def has_light_lines(pixels: Pixels, mesh: Floats) -> bool:
    """Whether the edges of a mesh are lighter than the cells just beside them."""
    lead = 0.0
    for lines in (mesh, mesh.swapaxes(0, 1)):
        middles = (lines[1:] + lines[:-1]) / 2
        inward = BESIDE_LINE * (middles[:, 2:] - middles[:, :-2]) / 2
        if inward.size:
            points = np.concatenate([middles[:, 1:-1] + side * inward for side in (0, -1, 1)])
            tones = cv2.remap(pixels, points, None, cv2.INTER_LINEAR)
            on, before, after = np.split(tones.astype(np.float32), 3)
            lead += float(np.cbrt(2 * on - before - after).sum())
    return lead > 0


def snap(found: Survey, threshold: float, smooth: bool = True) -> Floats:
    """The mesh moved onto its lines. Crossings with no line nearby follow their neighbours.

    With `smooth`, so do those that stray from the surface of the others.
    """
    right, held_across = _smooth_offsets(found.upright, threshold)
    down, held_down = _smooth_offsets(found.level, threshold)
    moved = straighten(shift(found.mesh, right, down.T))
    return mend(moved, held_across & held_down.T) if smooth else moved


def shift(mesh: Floats, right: Floats, down: Floats) -> Floats:
    """The mesh with each crossing moved by so many cells."""
    points = as_complex(mesh)
    per_row = filters.slope(len(points)) @ points
    per_column = points @ filters.slope(points.shape[1]).T
    return as_mesh(points + right * per_column + down * per_row)


def _in_picture(mesh: Floats, pixels: Pixels) -> Mask:
    middles = (mesh[1:] + mesh[:-1]) / 2
    inside = (middles >= 0) & (middles < pixels.shape[::-1])
    return np.asarray(inside[..., 0] & inside[..., 1])


def _measure(flat: Pixels, visible: Mask, broken: bool) -> Edges:
    """The upright edges of a flattened mesh whose lines are dark."""
    strips, lines = visible.shape
    # The ends of an edge lie on the crossing lines, which would hide it: leave them out.
    rows = flat[SAMPLES // 2 : -SAMPLES // 2].reshape(strips, PARTS + 2, -1, flat.shape[1])[:, 1:-1]
    sums = np.add.reduce(rows.transpose(2, 1, 0, 3), axis=0, dtype=np.uint16)
    parts = sums.reshape(PARTS * strips, -1) * np.float32(1 / rows.shape[2])
    paper = cv2.morphologyEx(parts, cv2.MORPH_CLOSE, _ACROSS_A_LINE)
    # A shadow dims a line as it dims the paper.
    light = paper + DARKEST_PAPER
    ridge = (paper - parts) * np.maximum(cv2.mean(light)[0] / light, 0.5)
    evidence = cv2.max(ridge, np.abs(cv2.filter2D(paper, -1, _STEP)))

    by_part = (PARTS, strips, lines, SAMPLES)
    profiles = evidence.reshape(by_part).sum(axis=0) / np.float32(PARTS)
    if not broken:
        unbroken = cv2.dilate(evidence, _ONE_ASIDE).reshape(by_part).min(axis=0)
        profiles = np.minimum(profiles, unbroken)
    within_reach = np.s_[..., SAMPLES // 2 - REACH : SAMPLES // 2 + REACH]
    # Only its place tells a piece of a line from the stroke of a digit.
    nearness = _NEARNESS**3 if broken else _NEARNESS
    on_line = _ON_LINE[(profiles[within_reach] * nearness).argmax(axis=2)]
    line = profiles[within_reach] * on_line
    mass = np.square(line)
    offset = mass @ _OFFSETS / (mass.sum(axis=2) + 1e-6) / SAMPLES
    weights = np.einsum("pslo,slo->psl", ridge.reshape(by_part)[within_reach], on_line)
    weight = weights.max(axis=0) if broken else weights.min(axis=0)
    return Edges(offset, line.max(axis=2) * visible, weight, visible, profiles)


def _smooth_offsets(edges: Edges, threshold: float) -> tuple[Floats, Mask]:
    """How far each crossing should move across the lines, and whether a line holds it there.

    Both are (strips + 1, lines).
    """
    offset, (strips, lines) = edges.offset, edges.offset.shape
    trust = np.minimum(np.maximum(edges.strength / threshold - 0.7, 0), 1)
    far, near = filters.blur(strips, 1.5), filters.blur(strips, 0.5)
    across = filters.blur(lines, 1.0, 2)

    pull, weight = far @ (offset * trust), far @ trust
    regional = 0.1 * (pull @ across) / (weight @ across + 0.01)
    expected = (pull + regional) / (weight + 0.1)
    trust /= 1 + np.square(np.square((offset - expected) / OUTLIER_DISTANCE))
    # A few strokes where no line is printed, as on a grid with no border, are not a line.
    trust *= np.minimum(np.maximum(3 / strips * trust.sum(axis=0) - 0.7, 0), 1)
    pull = offset * trust
    expected = (far @ pull + regional) / (far @ trust + 0.1)
    local = (near @ pull + 0.1 * expected) / (near @ trust + 0.1)
    return filters.to_ends(strips) @ local, filters.to_ends(strips) @ trust > MIN_HOLD
