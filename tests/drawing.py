"""Known boards, and clean pictures of them."""

from PIL import Image, ImageDraw, ImageFont

LEGAL = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
OTHER_LEGAL = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
EMPTY = "." * 81


def with_cell(board, name, value):
    index = 9 * (int(name[1]) - 1) + int(name[3]) - 1
    return board[:index] + value + board[index + 1 :]


def rows_of(board):
    return [board[start : start + 9] for start in range(0, 81, 9)]


# Each of these three has exactly one conflict.
ILLEGAL_ROW = with_cell(LEGAL, "r1c7", "3")  # with r1c2
ILLEGAL_COLUMN = with_cell(LEGAL, "r9c1", "5")  # with r1c1
ILLEGAL_BOX = with_cell(LEGAL, "r2c3", "3")  # with r1c2
UNSOLVABLE = with_cell(LEGAL, "r1c3", "1")  # legal, but the one solution has 4 there


def draw_grid(board, cell=48):
    """A grey picture, 11 cells wide: the grid runs from (cell, cell) to (10 * cell, 10 * cell)."""
    image = Image.new("L", (11 * cell, 11 * cell), 255)
    draw = ImageDraw.Draw(image)
    for line in range(10):
        at = cell * (line + 1)
        width = max(3, cell // 14) if line % 3 == 0 else max(1, cell // 40)
        draw.line([(cell, at), (10 * cell, at)], fill=0, width=width)
        draw.line([(at, cell), (at, 10 * cell)], fill=0, width=width)
    font = ImageFont.load_default(round(0.7 * cell))
    for index, value in enumerate(board):
        if value != ".":
            centre = (cell * (index % 9 + 1.5), cell * (index // 9 + 1.5))
            draw.text(centre, value, fill=0, font=font, anchor="mm")
    return image


def draw_grids(*boards, cell=48):
    """Several grids side by side."""
    image = Image.new("L", (11 * cell * len(boards), 11 * cell), 255)
    for place, board in enumerate(boards):
        image.paste(draw_grid(board, cell), (11 * cell * place, 0))
    return image
