"""The values that the grid stage hands on, and the geometry of a mesh.

A *mesh* is an array (rows + 1, columns + 1, 2) of crossings, x and y, with pixel centres at whole
numbers. A *lattice* is the 10x10 mesh of a Sudoku. An *edge* joins two neighbouring crossings.
"""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.results import GridDoubt


@dataclass(frozen=True, eq=False)
class Lattice:
    """A grid on a page, not yet turned upright. The shapes are those of a 9x9 one."""

    crossings: Floats  # (10, 10, 2), in the page's full-size pixels
    unlined: Mask  # (9, 9): cells whose lines are gone, as under a thumb or glare
    has_boxes: bool  # every third line is heavier
    fit: float = 0.0  # near 1 when an even mesh lies on lines all over
    cut_off: bool = False  # whole rows or columns are out of sight
    doubt: GridDoubt | None = None
    is_jigsaw: bool = False

    @property
    def size(self) -> int:
        return len(self.unlined)

    @property
    def is_whole(self) -> bool:
        """Whether the lines of every cell were seen."""
        return not (self.doubt or self.unlined.any())


@dataclass(frozen=True, eq=False)
class Rejection:
    """Something grid-like that is not a whole classic Sudoku."""

    outline: Floats  # (4, 2) corners, x and y
    reason: str  # its kind, with the size or the failed test where that says more
    kind: Kind = Kind.UNCLEAR
    mesh: Floats | None = None  # None for a mere guess, which is not named to the user

    @classmethod
    def of(cls, mesh: Floats, kind: Kind) -> "Rejection":
        size = strips_of(mesh)[0]
        name = f"{'an' if size in (8, 18) else 'a'} {size}x{size} Sudoku"
        return cls(outline_of(mesh), name if kind is Kind.OTHER_SIZE else kind.value, kind, mesh)

    @property
    def cells(self) -> int:
        """How many cells it was seen to have."""
        rows, columns = (0, 0) if self.mesh is None else strips_of(self.mesh)
        return rows * columns


def strips_of(mesh: Floats) -> tuple[int, int]:
    """The rows and the columns of cells."""
    return mesh.shape[0] - 1, mesh.shape[1] - 1


def as_complex(points: Floats) -> Floats:
    """Points (..., 2) as x + iy."""
    return np.ascontiguousarray(points, np.float32).view(np.complex64)[..., 0]


def as_mesh(points: Floats) -> Floats:
    """Points x + iy as (..., 2)."""
    return np.ascontiguousarray(points, np.complex64)[..., None].view(np.float32)


def outline_of(mesh: Floats) -> Floats:
    """The four corners, clockwise from the first crossing."""
    return mesh[[0, 0, -1, -1], [0, -1, -1, 0]]


def cell_sides(mesh: Floats) -> tuple[float, float]:
    """The mean width and height of a cell."""
    points, (rows, columns) = as_complex(mesh), strips_of(mesh)
    across, down = np.abs(points[:, -1] - points[:, 0]), np.abs(points[-1] - points[0])
    return float(across.sum()) / (rows + 1) / columns, float(down.sum()) / (columns + 1) / rows


def cell_size(mesh: Floats) -> float:
    """The mean side of a cell."""
    return sum(cell_sides(mesh)) / 2


def contains(outline: Floats, point: Floats) -> bool:
    """Whether a point lies within four corners."""
    polygon = np.asarray(outline, np.float32)
    return cv2.pointPolygonTest(polygon, (float(point[0]), float(point[1])), False) >= 0


def shared_area(outline: Floats, other: Floats) -> float:
    """The share of the smaller of two outlines that lies in both."""
    shared, _ = cv2.intersectConvexConvex(outline, other)
    return shared / max(1, min(cv2.contourArea(outline), cv2.contourArea(other))) if shared else 0


def centre_of(points: Floats) -> Floats:
    """The mean of a mesh or an outline."""
    return np.asarray(points.reshape(-1, 2).sum(axis=0) / (points.size // 2))


def rescale(points: Floats, factor: Floats | float) -> Floats:
    """The same points in a picture resized by this factor, one or (x, y)."""
    return np.asarray((points + 0.5) * factor - 0.5, np.float32)


def mesh_from_corners(corners: Floats, cells: int = 9) -> Floats:
    """The flat mesh, in perspective, between corners in any cyclic order, as upright as can be."""
    corners = np.asarray(corners, np.float32)
    if cv2.contourArea(corners, oriented=True) < 0:  # anticlockwise would mirror the board
        corners = corners[[0, 3, 2, 1]]
    top_sides = as_complex(corners[[1, 2, 3, 0]] - corners)
    corners = corners[((top_sides.real / np.abs(top_sides)).argmax() + np.arange(4)) % 4]
    square = np.array([[0, 0], [cells, 0], [cells, cells], [0, cells]], np.float32)
    return project(cv2.getPerspectiveTransform(square, corners), cells, cells)


def project(homography: Floats, rows: int, columns: int) -> Floats:
    """The mesh that a homography makes of whole-numbered (column, row) positions."""
    return cv2.perspectiveTransform(_positions(rows, columns), homography)


@lru_cache(64)
def _positions(rows: int, columns: int) -> Floats:
    return np.indices((rows + 1, columns + 1), np.float32)[::-1].transpose(1, 2, 0).copy()


def flat_mesh(places: Floats, points: Floats, rows: int, columns: int) -> Floats | None:
    """The mesh, flat and in perspective, that best puts these (column, row) on these points."""
    middle = centre_of(points)
    spread = float(np.abs(points - middle).max()) + 1e-6
    unit = (points - middle) / spread
    # Linear in the homography's eight terms, which is close enough and far quicker than refining.
    terms = np.zeros((2, len(places), 8))
    terms[0, :, :2] = terms[1, :, 3:5] = places
    terms[0, :, 2] = terms[1, :, 5] = 1
    terms[..., 6:] = -unit.T[..., None] * places
    system = terms.reshape(-1, 8)
    solved, values = cv2.solve(system.T @ system, system.T @ unit.T.reshape(-1, 1))
    if not solved:
        return None
    return np.asarray(
        project(np.append(values, 1).reshape(3, 3), rows, columns) * spread + middle, np.float32
    )


def flattened(mesh: Floats, tolerance: float = 0.12) -> Floats:
    """The flat mesh that most of this one's crossings lie on, within so many cells."""
    places = np.argwhere(np.ones(mesh.shape[:2]))[:, ::-1].astype(np.float32)
    homography, _ = cv2.findHomography(
        places, mesh.reshape(-1, 2), cv2.RANSAC, tolerance * cell_size(mesh)
    )
    return mesh if homography is None else project(homography, *strips_of(mesh))


def subdivide(mesh: Floats, parts: int) -> Floats:
    """The mesh with each cell split into `parts` by `parts`."""
    for _ in range(2):
        shares = np.arange(parts, dtype=np.float32)[:, None, None] / parts
        between = mesh[:-1, None] * (1 - shares) + mesh[1:, None] * shares
        mesh = np.concatenate([*between, mesh[-1:]]).swapaxes(0, 1)
    return mesh


def extend(mesh: Floats, depth: float = 1) -> Floats:
    """The mesh with one more cell on every side, `depth` times as deep as the last."""
    for _ in range(2):
        before = mesh[:1] + depth * (mesh[:1] - mesh[1:2])
        after = mesh[-1:] + depth * (mesh[-1:] - mesh[-2:-1])
        mesh = np.concatenate([before, mesh, after]).swapaxes(0, 1)
    return mesh
