"""Pictures of what each stage saw. All are (h, w, 3) BGR."""

import cv2
import numpy as np

from ocr_sudoku.arrays import Floats, Pixels
from ocr_sudoku.detection.cells import warp_grid
from ocr_sudoku.detection.lattice import cell_size
from ocr_sudoku.inputs.page import Page, as_colour
from ocr_sudoku.recognition.readings import PageReading
from ocr_sudoku.render.pictures.canvas import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    draw_line,
    label,
    marked_cells,
    paste,
    with_caption,
)
from ocr_sudoku.results import Puzzle

# In pixels, for looking at on a screen.
WARPED_CELL = 64
SHEET_CROP = 80
SHEET_TEXT = 20
SHEET_MARGIN = 6
# A smaller picture is padded, so that the reasons fit below it.
MIN_CAPTION_WIDTH = 640


def draw_lattice(photo: Pixels, crossings: Floats) -> Pixels:
    """The lines and crossings on a copy of the photo, with r1c1 named to show the orientation."""
    canvas, size = photo.copy(), cell_size(crossings)
    for line in (*crossings, *crossings.swapaxes(0, 1)):
        draw_line(canvas, line, GREEN, size / 30)
    for x, y in crossings.reshape(-1, 2).round().astype(int).tolist():
        cv2.circle(canvas, (x, y), max(2, round(size / 16)), RED, cv2.FILLED, cv2.LINE_AA)
    tag = label("r1c1", max(12, round(size / 3)), WHITE, BLUE)
    x, y = crossings[0, 0]
    paste(canvas, tag, x - tag.shape[1] / 2, y - tag.shape[0] / 2)
    return canvas


def draw_warped(page: Page, crossings: Floats) -> Pixels:
    """The grid, flat and upright."""
    pixels = page.grey(round(max(page.size) * WARPED_CELL / max(1, cell_size(crossings))))
    return as_colour(warp_grid(pixels, crossings * pixels.shape[1] / page.size[0], WARPED_CELL))


def draw_contact_sheet(crops: Pixels, puzzle: Puzzle) -> Pixels:
    """Every crop, enlarged, under its name and over its reading and confidence."""
    width, height = SHEET_CROP + 2 * SHEET_MARGIN, SHEET_CROP + 2 * SHEET_TEXT + 2 * SHEET_MARGIN
    layout = puzzle.layout
    box_gap = 0 if layout.regions else 2 * SHEET_MARGIN
    box_rows, box_columns = layout.box
    sheet_height = layout.size * height + (layout.size // box_rows - 1) * box_gap
    sheet_width = layout.size * width + (layout.size // box_columns - 1) * box_gap
    sheet = np.full((sheet_height, sheet_width, 3), WHITE, np.uint8)
    marks = marked_cells(puzzle)
    for index, (crop, cell) in enumerate(zip(crops, puzzle.cells, strict=True)):
        row, column = divmod(index, layout.size)
        x = column * width + column // box_columns * box_gap + SHEET_MARGIN
        y = row * height + row // box_rows * box_gap + SHEET_MARGIN
        enlarged = cv2.resize(crop, (SHEET_CROP, SHEET_CROP), interpolation=cv2.INTER_NEAREST)
        doubt = "?" if layout.cell_name(index) in puzzle.uncertain_cells else ""
        text = f"{cell.value}{doubt}   " + ("fixed" if cell.fixed else f"{cell.confidence:.3f}")
        colours = (WHITE, marks[index]) if index in marks else (BLUE, WHITE)
        paste(sheet, label(layout.cell_name(index), SHEET_TEXT * 3 // 4, BLACK, WHITE), x, y + 4)
        paste(sheet, as_colour(enlarged), x, y + SHEET_TEXT)
        paste(sheet, label(text, SHEET_TEXT, *colours), x, y + SHEET_TEXT + SHEET_CROP)
    return sheet


def draw_candidates(photo: Pixels, scale: float, reading: PageReading) -> Pixels:
    """The rejected candidates, numbered on a copy of the photo, with the reasons below."""
    padding = max(0, MIN_CAPTION_WIDTH - photo.shape[1])
    canvas = cv2.copyMakeBorder(photo, 0, 0, 0, padding, cv2.BORDER_CONSTANT, value=WHITE)
    text_height = max(SHEET_TEXT, canvas.shape[1] // 45)
    for rejection in reading.rejections:
        draw_line(canvas, rejection.outline * scale, RED, text_height / 10, closed=True)
    for number, rejection in enumerate(reading.rejections, 1):
        # Candidates often nearly coincide, so their numbers take turns among the corners.
        x, y = rejection.outline[(number - 1) % 4] * scale
        paste(canvas, label(str(number), text_height, WHITE, RED), x, y)
    return with_caption(canvas, list_rejections(reading), text_height)


def list_rejections(reading: PageReading) -> list[str]:
    """Why there is no grid, and then each candidate's number, corners and reason."""
    lines = [reading.why_no_grid or "no Sudoku grid was found"]
    for number, rejection in enumerate(reading.rejections, 1):
        corners = ",".join(f"{value:.0f}" for value in rejection.outline.ravel())
        lines.append(f"{number}. {rejection.reason} (corners {corners})")
    return lines if reading.rejections else [*lines, "Nothing in the picture looked like a grid."]
