import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, draw_grid, draw_grids, with_cell
from encoding import encode, encode_pages
from ocr_sudoku import GridDoubt, check, to_record
from ocr_sudoku.detection.lattice import Rejection
from ocr_sudoku.inputs import kinds
from ocr_sudoku.options import Options
from ocr_sudoku.pipeline import inspect_pages
from ocr_sudoku.recognition.readings import PageReading
from ocr_sudoku.render.pictures.annotation import annotate
from ocr_sudoku.render.pictures.diagnostics import draw_candidates, list_rejections

CROPS = [f"r{row}c{column}.png" for row in range(1, 10) for column in range(1, 10)]
BLANK = Image.new("L", (300, 200), 255)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    options = Options(debug_dir=tmp_path_factory.mktemp("débug"))
    [inspection] = inspect_pages(draw_grid(ILLEGAL_ROW).rotate(90), options)
    return inspection


@pytest.fixture
def folder(saved, tmp_path):
    return Path(shutil.copytree(saved.result.puzzles[0].debug_dir, tmp_path / "renamed copy"))


def reread(folder, **options):
    [result] = check(folder, **options)
    return result.puzzles[0] if result.puzzles else result.error


def is_red(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), -1, 0)
    return red - green > 25 + 2 * abs(green - blue)


def test_the_folder_holds_every_stage_and_the_record(saved, folder):
    stages = ["1-lattice.jpg", "2-warped.png", "3-contact-sheet.png"]
    assert sorted(path.name for path in folder.iterdir()) == [*stages, *CROPS, "record.json"]
    assert json.loads((folder / "record.json").read_text()) == to_record(saved.result)
    crops = [np.asarray(Image.open(folder / name)) for name in CROPS]
    assert np.array_equal(crops, saved.reading.grids[0].crops)
    assert is_red(np.asarray(Image.open(folder / "3-contact-sheet.png"))).any()
    assert is_red(np.asarray(Image.open(folder / "1-lattice.jpg"))[46:51, 46:51]).any()


def test_the_warped_grid_is_upright(folder):
    warped = Image.open(folder / "2-warped.png")
    framed = Image.new("L", (warped.width + 80, warped.height + 80), 255)
    framed.paste(warped, (40, 40))
    puzzle = reread(framed)
    assert puzzle.board == ILLEGAL_ROW
    assert max(puzzle.corners[0]) < 100


def test_the_folder_is_an_input(folder):
    puzzle = reread(folder)
    assert (puzzle.board, puzzle.verdict, puzzle.corners) == (ILLEGAL_ROW, "illegal", None)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_tesseract_reads_the_folder_too(folder):
    assert reread(folder, engine="tesseract").board == ILLEGAL_ROW


def test_edited_crops_of_any_size_and_mode_are_read(folder):
    Image.new("RGBA", (7, 9)).save(folder / "r1c7.png")
    Image.open(folder / "r5c1.png").resize((200, 200)).convert("RGB").save(folder / "r1c3.png")
    assert reread(folder).board == with_cell(LEGAL, "r1c3", "4")


def test_doubt_about_the_grid_survives_a_second_reading(folder, tmp_path):
    record = json.loads((folder / "record.json").read_text())
    record["puzzles"][0]["grid_doubt"] = {"chance": 0.5, "reason": "It may be a jigsaw."}
    (folder / "record.json").write_text(json.dumps(record))
    again = reread(folder, debug_dir=tmp_path)
    assert Path(again.debug_dir) != folder
    for puzzle in again, reread(again.debug_dir):
        assert puzzle.verdict == "uncertain"
        assert puzzle.grid_doubt == GridDoubt(0.5, "It may be a jigsaw.")


def test_a_damaged_folder_names_the_file(folder):
    (folder / "record.json").write_text("{")
    assert reread(folder).startswith("record.json is damaged")
    (folder / "record.json").unlink()
    assert reread(folder).board == ILLEGAL_ROW
    (folder / "r2c2.png").write_text("oops")
    assert reread(folder) == "the crop r2c2.png: the file is not a picture"
    (folder / "r1c1.png").unlink()
    assert reread(folder) == "the crop r1c1.png: no such file"


def test_a_page_with_no_grid_gets_a_folder_with_the_reasons(tmp_path):
    chessboard = Image.new("L", (500, 500), 255)
    for line in range(50, 451, 50):
        ImageDraw.Draw(chessboard).line([(50, line), (450, line)], 0, 2)
        ImageDraw.Draw(chessboard).line([(line, 50), (line, 450)], 0, 2)
    [result] = check(chessboard, debug_dir=tmp_path)
    folder = Path(result.debug_dir)
    assert result.status == "no_grid"
    assert (folder / "1-candidates.txt").read_text().startswith(f"{result.error}\n1. ")
    assert is_red(np.asarray(Image.open(folder / "1-candidates.jpg"))).any()
    assert [(again.status, again.error) for again in check(folder)] == [("no_grid", result.error)]


def test_rejected_candidates_are_outlined_and_explained():
    outline = np.array([[20.0, 20], [120, 20], [120, 120], [20, 120]])
    reading = PageReading((), (Rejection(outline, "6 by 6 cells"),), why_no_grid="Too few.")
    assert list_rejections(reading)[1] == "1. 6 by 6 cells (corners 20,20,120,20,120,120,20,120)"
    picture = draw_candidates(np.full((100, 100, 3), 255, np.uint8), 0.5, reading)[..., ::-1]
    assert is_red(picture[60, 40])
    assert picture[100:].min() < 100


def test_the_annotation_marks_the_conflict_where_it_lies_in_the_photo(tmp_path):
    [result] = check(draw_grid(ILLEGAL_ROW).rotate(90), annotate_dir=tmp_path / "new" / "folder")
    picture = Image.open(result.annotated)
    assert picture.size == (528, 528)
    upright = np.asarray(picture.rotate(-90))
    lower_right_of_cells = upright[48 + 40 : 480 : 48, 48 + 40 : 480 : 48]
    assert np.argwhere(is_red(lower_right_of_cells)).tolist() == [[0, 1], [0, 6]]
    upper_left_of_cells = upright[48 + 5 : 480 : 48, 48 + 4 : 480 : 48].astype(int)
    has_reading = np.ptp(upper_left_of_cells, axis=2) > 60
    assert has_reading.ravel().tolist() == [value != "." for value in ILLEGAL_ROW]


def test_a_thumbnail_has_the_size_asked_and_leaves_the_page_alone(saved):
    before = saved.page.colour(528).copy()
    for side in 528, 100:
        picture = annotate(saved.page, saved.reading, saved.result.puzzles, side)
        assert picture.shape == (side, side, 3)
    assert np.array_equal(saved.page.colour(528), before)


def test_every_grid_of_every_page_has_its_own_folder(tmp_path):
    book = encode_pages([draw_grids(LEGAL, OTHER_LEGAL), draw_grid(ILLEGAL_ROW)], "TIFF")
    folders = [p.debug_dir for result in check(book, debug_dir=tmp_path) for p in result.puzzles]
    assert [reread(folder).board for folder in folders] == [LEGAL, OTHER_LEGAL, ILLEGAL_ROW]


def test_inputs_of_one_name_never_share_files_and_a_rerun_keeps_their_names(tmp_path):
    paths = [tmp_path / "a" / "scan.png", tmp_path / "b" / "scan.png", tmp_path / "a" / "scan.gif"]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        BLANK.save(path)
    sources = [*paths, BLANK, BLANK.rotate(9), encode(BLANK, "PNG"), encode(BLANK, "GIF")]

    def outputs(source):
        [result] = check(source, debug_dir=tmp_path / "out", annotate_dir=tmp_path / "out")
        return result.debug_dir, result.annotated

    with ThreadPoolExecutor(2) as threads:
        first = list(threads.map(outputs, sources))
    assert len(list((tmp_path / "out").iterdir())) == 2 * len(sources)
    assert [outputs(source) for source in reversed(sources)] == first[::-1]
    BLANK.rotate(9).save(paths[0])
    assert outputs(paths[0]) not in first


def test_our_own_outputs_are_recognised(tmp_path):
    for image in BLANK, draw_grid(LEGAL):
        [result] = check(image, debug_dir=tmp_path, annotate_dir=tmp_path)
        assert kinds.is_debug_folder(Path(result.debug_dir or result.puzzles[0].debug_dir))
        assert not kinds.is_input_in_folder(Path(result.annotated))
    assert not kinds.is_debug_folder(tmp_path)


def test_only_problems_skips_what_is_confidently_legal(tmp_path):
    options = {"debug_dir": tmp_path, "annotate_dir": tmp_path, "only_problems": True}
    [legal] = check(draw_grid(LEGAL), **options)
    assert (legal.annotated, legal.puzzles[0].debug_dir) == (None, None)
    assert not list(tmp_path.iterdir())
    check(draw_grid(ILLEGAL_ROW), **options)
    check(BLANK, **options)
    assert len(list(tmp_path.iterdir())) == 4


def test_a_folder_that_cannot_be_written_is_an_error_that_names_it(tmp_path):
    (tmp_path / "file").touch()
    [result] = check(BLANK, debug_dir=tmp_path / "file")
    assert result.status == "error"
    assert result.error.startswith(f"cannot write {tmp_path / 'file'}")
