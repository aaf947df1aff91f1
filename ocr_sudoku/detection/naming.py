"""Say what a ruled rectangle is, when it holds no 9x9 Sudoku."""

from itertools import product

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection import blocks
from ocr_sudoku.detection.boxes import box_sides
from ocr_sudoku.detection.cells import flatten
from ocr_sudoku.detection.clarity import LOOSELY_CLEAR, stands_clear
from ocr_sudoku.detection.edges import SAMPLES, WIDE, Ink, Survey, survey
from ocr_sudoku.detection.evenness import USUAL_ROUGHNESS, roughness
from ocr_sudoku.detection.growth import MAX_CELLS
from ocr_sudoku.detection.kinds import Kind
from ocr_sudoku.detection.lattice import Rejection, cell_sides, outline_of, strips_of
from ocr_sudoku.detection.structure import MAX_TABLE_SQUEEZE, MIN_SUPPORT
from ocr_sudoku.detection.tiling import touches_frame

# A patch with fewer cells may be anything, and is not named.
MIN_NAMED_CELLS = 16
# With fewer closed cells, wood grain or text may pass for a grid, short of this share of its edges.
MIN_CLOSED_CELLS, MIN_SUPPORT_UNCLOSED = 8, 0.9
# The middle of a large mesh, this many strips each way, shows what it is.
SAMPLE_STRIPS = 25
# A crossword has at least this share of blocks, and this many rows and columns.
MIN_BLOCK_SHARE, MIN_CROSSWORD_STRIPS = 0.04, 5
# A large one has more than a drawing on squared paper blots out.
MIN_LARGE_BLOCK_SHARE = 0.1
# With fewer of its cells marked, a grid is empty.
MIN_MARKED_SHARE = 0.05
# With more, a large one may be a page of puzzles whose boxes do not yet show.
MAX_MARKED_PAPER = 0.22


def identify(pixels: Pixels, mesh: Floats, ink: Ink, closed: int) -> Rejection:
    """The refusal of a mesh, with its kind. One that is small or off its lines is a mere guess.

    `closed` is the number of cells that its seed had.
    """
    rows, columns = strips_of(mesh)
    if rows * columns >= MIN_NAMED_CELLS:
        top, left = (max(0, strips - SAMPLE_STRIPS) // 2 for strips in (rows, columns))
        sample = mesh[top : top + SAMPLE_STRIPS + 1, left : left + SAMPLE_STRIPS + 1]
        if kind := _kind_of(pixels, survey(pixels, sample, ink), closed):
            return Rejection.of(mesh, kind)
    return Rejection(outline_of(mesh), f"what may be a grid of {rows} rows and {columns} columns")


def _kind_of(pixels: Pixels, found: Survey, closed: int) -> Kind | None:
    mesh, (rows, columns) = found.mesh, strips_of(found.mesh)
    threshold = found.threshold()
    least = MIN_SUPPORT if closed >= MIN_CLOSED_CELLS else MIN_SUPPORT_UNCLOSED
    if min(e.on_line(threshold)[:, 1:-1].mean() for e in found.directions) < least:
        return None
    if not stands_clear(found, LOOSELY_CLEAR):
        return None
    width, height = cell_sides(mesh)
    cut_off = touches_frame(mesh, pixels.shape)
    if max(width / height, height / width) > MAX_TABLE_SQUEEZE:
        if not stands_clear(found):
            return None  # Such as wood grain. Cells this long leave a table's lines room.
        return Kind.CUT_OFF if cut_off and max(rows, columns) < WIDE else Kind.TABLE
    widths, heights = (box_sides(edges) for edges in found.directions)
    is_even_square = rows == columns != 9 and roughness(mesh[1:-1, 1:-1]) < USUAL_ROUGHNESS
    if is_even_square and any(w * h == rows for w, h in product(widths, heights)):
        return Kind.OTHER_SIZE

    half = SAMPLES // 2
    flat = flatten(pixels, mesh, SAMPLES)[half:-half, half:-half]
    cells = flat.reshape(rows, SAMPLES, columns, SAMPLES).swapaxes(1, 2)
    tones = blocks.tones_of(cells)
    if blocks.is_chequered(tones):
        return Kind.CHESSBOARD
    if blocks.has_clue_cells(cells):
        return Kind.KAKURO
    least_blocks = MIN_LARGE_BLOCK_SHARE if rows * columns > MAX_CELLS else MIN_BLOCK_SHARE
    boxed = 3 in widths or 3 in heights
    marked = blocks.marked_cells(cells)
    blocked = (blocks.find_blocks(tones, blocks.GREY) & ~marked)[1:-1, 1:-1].mean() >= least_blocks
    if blocked and not boxed and min(rows, columns) >= MIN_CROSSWORD_STRIPS:
        return Kind.CROSSWORD
    if (boxed or max(rows, columns) < WIDE) and cut_off:
        return Kind.CUT_OFF
    if boxed:
        return Kind.UNCLEAR
    if rows * columns > MAX_CELLS and marked.mean() < MAX_MARKED_PAPER:
        return Kind.SQUARED_PAPER
    if marked.mean() < MIN_MARKED_SHARE:
        return Kind.EMPTY
    # Part of a Sudoku, too small to show its boxes, looks like a small table.
    return Kind.TABLE if min(rows, columns) > 5 else Kind.FRAGMENT
