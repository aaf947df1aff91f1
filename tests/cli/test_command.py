import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import ocr_sudoku
from command import COMMAND, check, in_empty_folder, parse_records, write_boards
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, draw_grid, draw_grids, rows_of, with_cell

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


def test_a_photo_gives_its_board_its_conflict_and_exit_code_1():
    draw_grid(ILLEGAL_ROW).save("photo.jpg")
    code, out, err = check("photo.jpg")
    assert (code, err) == (1, "")
    assert out.startswith("photo.jpg: illegal\n")
    assert "| 5 [3] . | .  7  . |[3] .  . |" in out
    assert "Row 1 has the digit 3 twice, at r1c2 and r1c7." in out


def test_json_is_the_array_of_the_jsonl_records():
    write_boards("two.sdm", LEGAL, ILLEGAL_ROW)
    lines = check("two.sdm", "--format", "jsonl").records
    assert [record["puzzles"][0]["board"] for record in lines] == [LEGAL, ILLEGAL_ROW]
    assert json.loads(check("two.sdm", "--format", "json").out) == lines


def test_the_line_format_is_boards_alone():
    write_boards("two.sdm", LEGAL, "nonsense 123", ILLEGAL_ROW)
    assert check("two.sdm", "--format", "line", "--solve").out.split() == [LEGAL, ILLEGAL_ROW]


def test_each_bad_file_gets_one_line_and_the_others_are_still_checked():
    draw_grid(LEGAL).save("whole.jpg")
    Path("cut.jpg").write_bytes(Path("whole.jpg").read_bytes()[:3000])
    Path("empty.png").touch()
    Path("other.jpg").write_bytes(bytes(range(256)))
    bad = ["missing.jpg", "cut.jpg", "empty.png", "other.jpg"]
    code, out, err = check(*bad, "whole.jpg", "--jobs", 1)
    *complaints, summary = err.splitlines()
    assert code == 2
    assert [line.split(": ")[1] for line in complaints] == bad
    assert complaints[0] == "ocr-sudoku: missing.jpg: no such file"
    assert summary.endswith("1 legal, 0 illegal, 0 uncertain, 0 with no grid, 4 errors.")
    assert out.startswith("whole.jpg: legal\n")


def test_a_picture_without_a_grid_gives_exit_code_4():
    Image.new("L", (300, 200), 255).save("blank.png")
    code, out, _ = check("blank.png")
    assert code == 4
    assert out == "blank.png: no Sudoku grid found\n"
    code, out, err = check("blank.png", "--format", "line")
    assert (code, out) == (4, "")
    assert "blank.png: no Sudoku grid found" in err


def test_a_grid_that_was_left_out_is_mentioned_on_stderr():
    page = Image.new("L", (1000, 600), 255)
    page.paste(draw_grid(LEGAL, 52))
    page.paste(draw_grid(OTHER_LEGAL, 26), (650, 100))
    page.save("page.png")
    _, out, err = check("page.png", "--format", "line")
    assert out.split() == [LEGAL]
    assert err.startswith("ocr-sudoku: page.png: ") and "--all-grids" in err
    assert check("page.png", "--format", "line", "--all-grids").out.split() == [LEGAL, OTHER_LEGAL]


def test_stdin_may_hold_a_picture_or_a_board():
    picture = io.BytesIO()
    draw_grid(LEGAL).save(picture, "PNG")
    for content in picture.getvalue(), LEGAL.encode():
        (record,) = check("-", "--format", "jsonl", stdin=content).records
        assert (record["source"], record["puzzles"][0]["board"]) == ("<stdin>", LEGAL)
    assert check("-") == (2, "", "ocr-sudoku: <stdin>: the file is empty\n")


def test_a_fix_changes_the_verdict_and_is_marked():
    write_boards("board.txt", ILLEGAL_ROW)
    code, out, _ = check("board.txt", "--fix", "r1c7=.", "--fix", "R1C3=4")
    assert code == 0
    assert "| 5  3  4*| .  7  . | .* .  . |" in out
    assert "corrected by you" in out


def test_page_and_grid_select_the_one_grid_to_fix():
    draw_grid(LEGAL).save("book.tif", save_all=True, append_images=[draw_grids(LEGAL, OTHER_LEGAL)])
    fix = ["book.tif", "--fix", "r1c1=4", "--format", "jsonl"]
    for selectors, advice in ([], "--page"), (["--page", 2], "--grid"):
        code, out, err = check(*fix, *selectors)
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert "book.tif" in err and advice in err
    (record,) = check(*fix, "--page", 2, "--grid", 2).records
    assert record["page"] == 2
    assert [each["board"] for each in record["puzzles"]] == [with_cell(OTHER_LEGAL, "r1c1", "4")]


def test_corners_may_start_with_a_minus_sign():
    draw_grid(LEGAL).crop((49, 49, 500, 500)).save("tight.png")
    outcome = check("tight.png", "--corners", "-1,-1,431,-1,431,431,-1,431", "--format", "line")
    assert outcome.out.split() == [LEGAL]


def test_only_problems_limits_the_saved_pictures():
    draw_grid(LEGAL).save("good.png")
    draw_grid(ILLEGAL_ROW).save("bad.png")
    flags = ["--debug-dir", "debug", "--annotate", "marked", "--only-problems", "--jobs", 1]
    out = check(".", *flags).out
    (folder,), (picture,) = Path("debug").iterdir(), Path("marked").iterdir()
    assert folder.name.startswith("bad") and picture.name.startswith("bad")
    assert str(folder) in out and str(picture) in out
    assert check(folder, "--format", "line").out.split() == [ILLEGAL_ROW]
    assert check(".", "--format", "line", "--jobs", 1).out.split() == [ILLEGAL_ROW, LEGAL]


def test_paths_and_flags_come_in_any_order():
    write_boards("a.sdm", LEGAL)
    write_boards("-b.sdm", OTHER_LEGAL)
    outcome = check("a.sdm", "--format", "line", "a.sdm", "--jobs", 1, "--", "-b.sdm")
    assert outcome.out.split() == [LEGAL, LEGAL, OTHER_LEGAL]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "at least one"),
        ("a.sdm --format xml", "invalid choice"),
        ("a.sdm --sol", "unrecognized"),
        ("a.sdm --jobs 0", "--jobs"),
        ("a.sdm --timeout nan", "--timeout"),
        ("a.sdm --fix r0c1=5", "r3c5=7"),
        ("a.sdm --corners 1,2,3", "eight numbers"),
        ("a.sdm b.sdm --fix r1c1=5", "several inputs"),
        (". --corners 0,0,99,0,99,99,0,99", "several inputs"),
        ("- -", "only once"),
        ("a.sdm --only-problems", "--debug-dir"),
        ("a.sdm --debug-dir b.sdm/debug", "not a writable folder"),
        ("a.sdm --resume", "--output"),
        ("a.sdm --resume --output r.json", "jsonl or csv"),
        ("a.sdm --output r.xlsx", "--format"),
        ("a.sdm --output . --format csv", "cannot be written"),
        ("a.sdm --output r.txt --report r.txt", "same file"),
        ("a.sdm --output a.sdm --overwrite", "is an input"),
        (". --output b.sdm --overwrite", "is an input"),
        ("*.sdm --report b.sdm --overwrite", "is an input"),
        ("a.sdm --output b.sdm", "--overwrite"),
        ("a.sdm --report b.sdm", "--overwrite"),
        ("a.sdm --report b.sdm --output r.csv --resume", "not a report"),
    ],
)
def test_bad_usage_is_one_line_and_touches_no_file(arguments, words):
    files = {write_boards(name, LEGAL) for name in ("a.sdm", "b.sdm")}
    code, out, err = check(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert set(Path().iterdir()) == files
    assert {file.read_text() for file in files} == {LEGAL + "\n"}


def test_an_input_is_protected_under_any_name():
    os.link(write_boards("a.sdm", LEGAL), "alias.txt")
    assert "is an input" in check("a.sdm", "--output", "alias.txt", "--overwrite").err
    draw_grid(LEGAL).save("first.png")  # as in `--report *.png`, with its own name forgotten
    assert "is a picture" in check("--report", "first.png", "a.sdm", "--overwrite").err


def test_the_extension_chooses_the_format():
    write_boards("in.txt", LEGAL)
    for name in "r.JSON", "r.jsonl", "r.csv", "r.sdm", "new/r.txt":
        assert check("in.txt", "--output", name)[:2] == (0, "")
    assert json.loads(Path("r.JSON").read_text())[0]["puzzles"][0]["board"] == LEGAL
    assert parse_records(Path("r.jsonl").read_text())[0]["puzzles"][0]["board"] == LEGAL
    (row,) = csv.DictReader(Path("r.csv").read_text().splitlines())
    assert row["board"] == "/".join(rows_of(LEGAL))
    assert Path("r.sdm").read_text() == LEGAL.replace(".", "0") + "\n"
    assert Path("new/r.txt").read_text() == check("in.txt").out
    check("in.txt", "--output", "r.csv", "--format", "line", "--overwrite")
    assert Path("r.csv").read_text() == LEGAL + "\n"


def test_a_run_that_is_refused_late_leaves_the_old_results():
    write_boards("two.sdm", LEGAL, LEGAL)
    Path("r.csv").write_text("precious")
    assert check("two.sdm", "--fix", "r1c1=1", "--output", "r.csv", "--overwrite").code == 2
    assert Path("r.csv").read_text() == "precious"


def test_a_missing_engine_gives_its_install_command(monkeypatch):
    monkeypatch.setenv("PATH", "")
    code, out, err = check("a.png", "b.png", "--engine", "tesseract")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "tesseract-ocr" in err


def test_the_installed_command_prints_its_version():
    script = Path(sys.executable).with_name("ocr-sudoku")
    version = subprocess.check_output([script, "--version"], text=True)
    assert version == f"ocr-sudoku {ocr_sudoku.__version__}\n"


def imports_of(*arguments):
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.split("|")[-1].strip() for line in log.splitlines()}


def test_start_up_imports_only_what_the_input_needs():
    write_boards("board.txt", LEGAL)
    draw_grid(LEGAL).save("photo.jpg")
    imaging = {"cv2", "numpy", "PIL"}
    batching = {"ocr_sudoku.execution.pool", "tqdm", "pypdfium2", "pytesseract", "fastapi"}
    assert not imports_of("--help") & (imaging | batching | {"ocr_sudoku.pipeline"})
    assert not imports_of("check", "board.txt", "--solve") & (imaging | batching)
    for_photo = imports_of("check", "photo.jpg")
    assert "cv2" in for_photo
    assert not for_photo & batching


def test_a_name_that_the_terminal_cannot_show_is_escaped():
    write_boards("数独.sdm", LEGAL)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*COMMAND, "check", "数独.sdm"], env=environment)
    assert out.startswith(rb"\u6570\u72ec.sdm: legal")


def test_a_dash_as_the_output_is_stdout():
    code, out, _ = check(write_boards("a.sdm", LEGAL), "--output", "-", "--format", "line")
    assert (code, out, Path("-").exists()) == (0, f"{LEGAL}\n", False)


def test_a_folder_of_debug_folders_says_how_to_read_them():
    Path("debug/scan-1f0c9a7e55b2-p1-g1").mkdir(parents=True)
    assert "read only if named" in check("debug").err
