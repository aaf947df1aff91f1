"""Place a grid by its box lines alone, where the thin lines are missing, hidden or among others."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Mask, Pixels
from ocr_sudoku.detection.boxes import BOX_LINES, THIN_LINES, has_boxes, runs_on
from ocr_sudoku.detection.cells import CELL_SIZE, close_up, flatten
from ocr_sudoku.detection.clarity import finer_lines
from ocr_sudoku.detection.edges import OUTLIER_DISTANCE, SAMPLES, Edges, Ink, Survey, shift, survey
from ocr_sudoku.detection.evenness import USUAL_ROUGHNESS, roughness
from ocr_sudoku.detection.lattice import Lattice, cell_size, extend, flat_mesh
from ocr_sudoku.detection.medians import median
from ocr_sudoku.detection.structure import verify

ROUNDS = 3
# An edge of a box line is there when it has this share of their usual strength...
MIN_RELATIVE_STRENGTH = 0.3
# ...and that is at least this many grey levels.
MIN_STRENGTH = 5
# While the mesh is still being moved, and at last, this share of each box line must be there.
MIN_SHARE_AT_FIRST, MIN_SHARE = 0.5, 0.75
# A mark has this share of the contrast of the clearest ones, and this many grey levels.
MIN_MARK_SHARE, MIN_MARK_CONTRAST = 0.35, 20
# Noughts and crosses and a keypad have marks only in the middles of boxes. A Sudoku has this many
# elsewhere.
MIN_MARKS = 8
# Words and large marks cross from cell to cell. Digits do so less than this often, for each mark.
MAX_CROSSINGS = 0.12
# A lattice that its own thin lines vouch for fits better, unless discs or digits dragged it.
FIT = 0.7

_HEAVY = [0, 3, 6, 9]
_HEAVY_CROSSINGS = np.argwhere(np.isin(np.indices((10, 10)), BOX_LINES).any(axis=0))


def verify_by_boxes(pixels: Pixels, mesh: Floats, ink: Ink) -> Lattice | None:
    """The lattice, if box lines lie on this 9x9 mesh and either thin lines or digits agree."""
    near, start = close_up(pixels, mesh, CELL_SIZE)
    fitted = _follow_box_lines(near, start, ink)
    if fitted is None:
        return None
    wider = survey(near, extend(fitted), ink)
    found = wider.window(1, 1, 9, 9)
    there = np.array([edges.on_line(_threshold(found)) for edges in found.directions])
    if (
        there[..., BOX_LINES].mean(axis=1).min() < MIN_SHARE
        or any(map(runs_on, wider.directions))
        or not has_boxes(found)
    ):
        return None
    mesh = mesh + (fitted - start) * (cell_size(mesh) / cell_size(start))
    lined = verify(pixels, mesh, ink)
    sound = lined if isinstance(lined, Lattice) and lined.has_boxes and lined.is_whole else None
    # Ruling under the thin lines lowers their fit, but does not put them out of place.
    if sound and (sound.fit >= FIT or finer_lines(near, found)):
        return sound
    # Uneven boxes may be the third and the fifth line of a table of eight.
    is_even = roughness(fitted[::3, ::3]) <= USUAL_ROUGHNESS
    if is_even and _has_marks_in_cells(flatten(near, fitted, SAMPLES)):
        return Lattice(mesh, _covered_cells(there), has_boxes=True, fit=FIT)
    return sound


def _threshold(found: Survey) -> float:
    usual = min(float(median(edges.strength[:, BOX_LINES], 2)) for edges in found.directions)
    return MIN_RELATIVE_STRENGTH * usual if usual > MIN_STRENGTH else np.inf


def _follow_box_lines(pixels: Pixels, mesh: Floats, ink: Ink) -> Floats | None:
    for remaining in reversed(range(ROUNDS)):
        found = survey(pixels, mesh, ink)
        threshold = _threshold(found)
        shares = [(e.strength[:, BOX_LINES] > threshold).mean(axis=0) for e in found.directions]
        if np.min(shares) < MIN_SHARE_AT_FIRST:
            return None
        right, down = (_bend(edges, threshold) for edges in found.directions)
        mesh = shift(mesh, right, down.T)
        if remaining:  # Perspective, not the lines, says where a missing border is.
            rows, columns = _HEAVY_CROSSINGS.T
            flat = flat_mesh(_HEAVY_CROSSINGS[:, ::-1], mesh[rows, columns], 9, 9)
            mesh = flat if flat is not None and remaining == ROUNDS - 1 else mesh
    return mesh


def _bend(edges: Edges, threshold: float) -> Floats:
    """A smooth move, (10, 10), that puts the heavy lines of one direction on their ink."""

    def terms(along: Floats, across: Floats) -> Floats:
        v, u = np.meshgrid(along / 4.5 - 1, across / 4.5 - 1, indexing="ij")
        return np.stack([u**0, u, v, u * v, v * v, u * v * v, v**3, u * u], axis=2).reshape(-1, 8)

    there = edges.strength[:, _HEAVY] > threshold
    there &= there.mean(axis=0) >= MIN_SHARE_AT_FIRST  # a border is optional
    known, offsets = terms(np.arange(9) + 0.5, np.array(_HEAVY)), edges.offset[:, _HEAVY].ravel()
    stiffness = np.diag([0.01, 0.01, 0.01, 0.01, 0.05, 0.05, 0.05, 0.3])
    trust = there.ravel() * 1.0
    for _ in range(3):
        weighted = known.T * trust
        bend = np.linalg.solve(weighted @ known + stiffness, weighted @ offsets)
        trust = there.ravel() / (1 + ((offsets - known @ bend) / OUTLIER_DISTANCE) ** 2)
    return np.asarray((terms(np.arange(10), np.arange(10)) @ bend).reshape(10, 10))


def _has_marks_in_cells(flat: Pixels) -> bool:
    """Whether enough cells hold a mark that keeps within them."""
    half, inset = SAMPLES // 2, SAMPLES // 5
    body = cv2.GaussianBlur(flat, (3, 3), 0)[half:-half, half:-half]
    cells = body.reshape(9, SAMPLES, 9, SAMPLES)[:, inset:-inset, :, inset:-inset]
    contrast = np.ptp(cells, axis=(1, 3))
    clearest = float(np.sort(contrast, axis=None)[-MIN_MARKS])
    marked = contrast > max(MIN_MARK_CONTRAST, MIN_MARK_SHARE * clearest)
    thin = SAMPLES * np.array(THIN_LINES)
    edges = np.array([body[thin], body.T[thin]]).reshape(-1, SAMPLES)[:, inset:-inset]
    crossings = (np.ptp(edges, axis=1) > clearest / 2).sum()
    off_centre = marked.sum() - marked[1::3, 1::3].sum()
    return bool(off_centre >= MIN_MARKS and crossings <= MAX_CROSSINGS * marked.sum())


def _covered_cells(there: Mask) -> Mask:
    """The cells beside a gap in a box line, which is all that shows a thumb or glare here."""
    gone = ~there
    gone[..., THIN_LINES] = False
    gone &= there.mean(axis=1, keepdims=True) >= MIN_SHARE_AT_FIRST
    beside = gone[..., 1:] | gone[..., :-1]
    return np.asarray(beside[0] | beside[1].T)
