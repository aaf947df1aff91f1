"""Measure the printed line at each edge of a mesh, and move the mesh onto the lines."""

from dataclasses import dataclass

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.detection.cells import flatten
from ocr_sudoku.detection.evenness import mend, straighten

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

_OFFSETS = np.arange(-REACH, REACH) + 0.5
_NEARNESS = np.exp(-0.5 * (_OFFSETS / (0.6 * REACH)) ** 2).astype(np.float32)


@dataclass(frozen=True)
class Edges:
    """The edges of one direction. Each array is (strips of cells, lines that cross them)."""

    offset: Floats  # from the edge to its line, in cells
    strength: Floats  # contrast, in grey levels
    weight: Floats  # contrast times width
    visible: Mask  # inside the picture

    def on_line(self, threshold: float) -> Mask:
        """The edges that lie on a line."""
        return (self.strength > threshold) & (np.abs(self.offset) < MAX_STRAY)

    def window(self, strips: slice, lines: slice) -> "Edges":
        arrays = (self.offset, self.strength, self.weight, self.visible)
        return Edges(*(array[strips, lines] for array in arrays))


@dataclass(frozen=True)
class Survey:
    """A mesh and the lines that were measured on it."""

    mesh: Floats
    upright: Edges  # (rows, columns + 1)
    level: Edges  # (columns, rows + 1)

    @property
    def directions(self) -> tuple[Edges, Edges]:
        return self.upright, self.level

    def window(self, top: int, left: int, rows: int, columns: int) -> "Survey":
        row_lines, column_lines = slice(top, top + rows + 1), slice(left, left + columns + 1)
        return Survey(
            self.mesh[row_lines, column_lines],
            self.upright.window(slice(top, top + rows), column_lines),
            self.level.window(slice(left, left + columns), row_lines),
        )

    def threshold(self) -> float:
        """The strength from which a line counts as there."""
        strengths = np.sort(np.concatenate([e.strength[e.visible] for e in self.directions]))
        thin = float(strengths[len(strengths) // 3]) if len(strengths) else 0.0
        return max(MIN_STRENGTH, MIN_RELATIVE_STRENGTH * thin)


def survey(pixels: Pixels, mesh: Floats, light_lines: bool) -> Survey:
    """Look for a line near every edge."""
    flat = flatten(pixels, mesh, SAMPLES)
    if light_lines:
        flat = cv2.bitwise_not(flat)
    size = np.array(pixels.shape[::-1])
    return Survey(
        mesh,
        _measure(flat, _in_picture(mesh, size)),
        _measure(cv2.transpose(flat), _in_picture(mesh.swapaxes(0, 1), size)),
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


def snap(found: Survey, threshold: float) -> Floats:
    """The mesh moved onto its lines. Crossings with no line nearby follow their neighbours."""
    mesh = found.mesh
    right = _smooth_offsets(found.upright, threshold)[..., None]
    down = _smooth_offsets(found.level, threshold).T[..., None]
    per_row, per_column = np.gradient(mesh, axis=(0, 1))
    moved = np.asarray(mesh + right * per_column + down * per_row, np.float32)
    return mend(straighten(moved))


def _in_picture(mesh: Floats, size: Floats) -> Mask:
    middles = (mesh[1:] + mesh[:-1]) / 2
    return np.asarray(((middles >= 0) & (middles < size)).all(axis=2))


def _measure(flat: Pixels, visible: Mask) -> Edges:
    """The upright edges of a flattened mesh whose lines are dark."""
    strips, lines = visible.shape
    body = flat[SAMPLES // 2 : -SAMPLES // 2].astype(np.float32)
    # The ends of an edge lie on the crossing lines, which would hide it: leave them out.
    parts = cv2.resize(body, (body.shape[1], strips * (PARTS + 2)), interpolation=cv2.INTER_AREA)
    parts = parts.reshape(strips, PARTS + 2, -1)[:, 1:-1].reshape(strips * PARTS, -1)
    paper = cv2.morphologyEx(parts, cv2.MORPH_CLOSE, np.ones((1, LINE_WIDTH), np.uint8))
    # A shadow dims a line as it dims the paper.
    light = paper + DARKEST_PAPER
    ridge = (paper - parts) * np.maximum(cv2.mean(light)[0] / light, 0.5)
    step = np.abs(cv2.filter2D(paper, -1, STEP_WORTH * np.array([[-1, 0, 1]], np.float32)))

    def per_edge(values: Floats) -> Floats:
        edges = values.reshape(strips, PARTS, lines, SAMPLES)
        return edges[..., SAMPLES // 2 - REACH : SAMPLES // 2 + REACH]

    evidence = cv2.max(ridge, step)
    unbroken = per_edge(cv2.dilate(evidence, np.ones((1, 3), np.uint8))).min(axis=1)
    profile = np.minimum(per_edge(evidence).mean(axis=1), unbroken)
    peak = (profile * _NEARNESS).argmax(axis=2)
    on_line = np.abs(np.arange(2 * REACH) - peak[..., None]) <= LINE_WIDTH // 2
    profile *= on_line
    mass = np.square(profile)
    offset = mass @ _OFFSETS / (mass.sum(axis=2) + 1e-6) / SAMPLES
    weight = (per_edge(ridge) * on_line[:, None]).sum(axis=3).min(axis=1)
    return Edges(offset, profile.max(axis=2) * visible, weight, visible)


def _smooth_offsets(edges: Edges, threshold: float) -> Floats:
    """How far each crossing should move across the lines: (strips + 1, lines)."""
    trust = np.clip(edges.strength / threshold - 0.7, 0, 1).astype(np.float32)
    offset = edges.offset.astype(np.float32)

    def blur(values: Floats, along: float, across: float) -> Floats:
        return cv2.GaussianBlur(values, (5, 7), across, None, along, borderType=cv2.BORDER_CONSTANT)

    regional = blur(offset * trust, 1.5, 1.0) / (blur(trust, 1.5, 1.0) + 0.01)
    expected = (blur(offset * trust, 1.5, 0.1) + 0.1 * regional) / (blur(trust, 1.5, 0.1) + 0.1)
    trust /= 1 + ((offset - expected) / OUTLIER_DISTANCE) ** 4
    # A few strokes where no line is printed, as on a grid with no border, are not a line.
    trust *= np.clip(3 * trust.mean(axis=0) - 0.7, 0, 1)
    expected = (blur(offset * trust, 1.5, 0.1) + 0.1 * regional) / (blur(trust, 1.5, 0.1) + 0.1)
    local = (blur(offset * trust, 0.5, 0.1) + 0.1 * expected) / (blur(trust, 0.5, 0.1) + 0.1)
    padded = np.concatenate([local[:1], local, local[-1:]])
    return (padded[1:] + padded[:-1]) / 2
