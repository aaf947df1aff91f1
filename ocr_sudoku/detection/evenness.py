"""Paper bends smoothly: measure how far a mesh departs from that, and mend it."""

from functools import lru_cache

import numpy as np

from ocr_sudoku.arrays import Floats, Mask
from ocr_sudoku.detection import filters
from ocr_sudoku.detection.lattice import as_complex, as_mesh, cell_size

# Perspective and ordinary bends change the step from one cell to the next by less than this.
USUAL_ROUGHNESS = 0.2
# A crossing this far, in cells, from the smooth surface of the others has slipped onto a digit.
MAX_DEPARTURE = 0.12
# One that lines seem to hold may be this many times as far. A hand does not stray further.
MAX_HELD_DEPARTURES = 3
# A surface of this degree follows a wavy page, but not one stray line.
SURFACE_DEGREE = 4


def roughness(mesh: Floats) -> float:
    """The sharpest change from one step of the mesh to the next, in steps. 0 when it is even."""
    points = as_complex(mesh)
    worst = 0.0
    for steps in (points[1:] - points[:-1], points.T[1:] - points.T[:-1]):
        lengths = np.abs(steps) + 1e-6
        for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
            change = np.abs(steps[first] - steps[second]) / (lengths[first] + lengths[second])
            worst = max(worst, 2 * float(change.max(initial=0)))
    return worst


def has_uneven_strips(mesh: Floats) -> bool:
    """Whether whole rows or columns differ in depth from the next, as a hand draws them."""
    points = as_complex(mesh)
    for middles in (points.sum(axis=0), points.sum(axis=1)):
        depths = np.abs(middles[1:] - middles[:-1])
        if (
            2 * np.abs(depths[1:] - depths[:-1]) > USUAL_ROUGHNESS * (depths[1:] + depths[:-1])
        ).any():
            return True
    return False


def straighten(mesh: Floats) -> Floats:
    """The mesh without zigzags along its lines, which the edges' middles cannot show."""
    points = as_complex(mesh)
    for _ in range(2):
        along = filters.slope(len(points)) @ points
        along /= np.abs(along) + 1e-6
        sideways = (filters.zigzag(len(points)) @ points * along.conj()).imag
        points = (points - 1j * along * sideways).T
    return as_mesh(points)


def mend(mesh: Floats, held: Mask) -> Floats:
    """The mesh with its stray crossings put back where the others say that they are.

    Those that are `held` by their lines stay, however unevenly a hand drew them.
    """
    if roughness(mesh) < USUAL_ROUGHNESS:
        return mesh
    terms = _surface_terms(*mesh.shape[:2])
    points, limit = mesh.reshape(-1, 2), MAX_DEPARTURE * cell_size(mesh) + 1e-6
    trust = np.ones(len(points))
    for _ in range(4):
        weighted = terms.T * trust
        normal = weighted @ terms + 1e-9 * np.eye(terms.shape[1])
        surface = terms @ np.linalg.solve(normal, weighted @ points)
        departure = np.hypot(*(points - surface).T) / limit
        trust = 1 / (1 + 9 * departure**2)
    expected = surface.reshape(mesh.shape)
    expected = expected + line_offsets(mesh - expected, held)
    held = held & (np.abs(as_complex(mesh - expected)) < MAX_HELD_DEPARTURES * limit)
    expected = expected + local_pull(mesh - expected, held, 0.03)
    stray = ~held & (np.abs(as_complex(mesh - expected)) > limit)
    return np.where(stray[..., None], expected, mesh).astype(np.float32)


def local_pull(misses: Floats, weights: Floats, stiffness: float) -> Floats:
    """Each crossing's share of the misses near it. It fades where they weigh under `stiffness`."""
    down, across = (filters.blur(size, 0.7) for size in weights.shape)
    pull = down @ (as_complex(misses) * weights) @ across
    return as_mesh(pull / (down @ weights @ across + stiffness))


def line_offsets(misses: Floats, known: Mask) -> Floats:
    """The part of the crossings' misses that whole lines share, as those of uneven strips do."""
    weights = known[..., None].astype(np.float32)
    rows = (misses * weights).sum(axis=1, keepdims=True) / (weights.sum(axis=1, keepdims=True) + 1)
    columns = ((misses - rows) * weights).sum(axis=0) / (weights.sum(axis=0) + 1)
    return np.asarray(rows + columns)


@lru_cache(32)
def _surface_terms(*shape: int) -> Floats:
    down, across = np.meshgrid(*(np.linspace(-1, 1, n) for n in shape), indexing="ij")
    most_down, most_across = (min(SURFACE_DEGREE, (n - 1) // 3) or 1 for n in shape)
    return np.column_stack(
        [
            (down**i * across**j).ravel()
            for i in range(most_down + 1)
            for j in range(min(most_across, SURFACE_DEGREE - i) + 1)
        ]
    )
