"""Paper bends smoothly: measure how far a mesh departs from that, and mend it."""

import numpy as np

from ocr_sudoku.arrays import Floats
from ocr_sudoku.detection.lattice import cell_size

# Perspective and ordinary bends change the step from one cell to the next by less than this.
USUAL_ROUGHNESS = 0.2
# A crossing this far, in cells, from the smooth surface of the others has slipped onto a digit.
MAX_DEPARTURE = 0.12
# A surface of this degree follows a wavy page, but not one stray line.
SURFACE_DEGREE = 4


def roughness(mesh: Floats) -> float:
    """The sharpest change from one step of the mesh to the next, in steps. 0 when it is even."""
    points = mesh[..., 0] + 1j * mesh[..., 1]
    worst = 0.0
    for steps in (points[1:] - points[:-1], points.T[1:] - points.T[:-1]):
        lengths = np.abs(steps) + 1e-6
        for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
            change = np.abs(steps[first] - steps[second]) / (lengths[first] + lengths[second])
            worst = max(worst, 2 * float(change.max(initial=0)))
    return worst


def straighten(mesh: Floats) -> Floats:
    """The mesh without zigzags along its lines, which the edges' middles cannot show."""
    points = mesh[..., 0] + 1j * mesh[..., 1]
    for _ in range(2):
        bends = np.zeros_like(points)
        bends[1:-1] = np.diff(points, 2, axis=0)
        zigzags = np.diff(np.concatenate([bends[:1], bends, bends[-1:]]), 2, axis=0) / 16
        along = np.gradient(points, axis=0)
        along /= np.abs(along) + 1e-6
        points = (points - 1j * along * (zigzags * along.conj()).imag).T
    return np.stack([points.real, points.imag], axis=2)


def mend(mesh: Floats) -> Floats:
    """The mesh with its stray crossings put back where the others say that they are."""
    if roughness(mesh) < USUAL_ROUGHNESS:
        return mesh
    down, across = np.meshgrid(*(np.linspace(-1, 1, n) for n in mesh.shape[:2]), indexing="ij")
    most_down, most_across = (min(SURFACE_DEGREE, (n - 1) // 3) or 1 for n in mesh.shape[:2])
    terms = np.column_stack(
        [
            (down**i * across**j).ravel()
            for i in range(most_down + 1)
            for j in range(min(most_across, SURFACE_DEGREE - i) + 1)
        ]
    )
    points, limit = mesh.reshape(-1, 2), MAX_DEPARTURE * cell_size(mesh) + 1e-6
    trust = np.ones(len(points))
    for _ in range(4):
        weighted = terms.T * trust
        normal = weighted @ terms + 1e-9 * np.eye(terms.shape[1])
        surface = terms @ np.linalg.solve(normal, weighted @ points)
        departure = np.hypot(*(points - surface).T) / limit
        trust = 1 / (1 + 9 * departure**2)
    return np.where(departure[:, None] > 1, surface, points).reshape(mesh.shape).astype(np.float32)
