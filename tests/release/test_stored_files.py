"""Release 0.1.0 wrote the files in `stored/`. Never write them again: users have their like.

    ocr-sudoku check scans --solve --output results.jsonl --report report.html
    ocr-sudoku check scans --output results.csv
    ocr-sudoku check scans/clipped.jpg scans/no-grid.jpg --debug-dir debug

`debug.zip` leaves out the pictures that are only for people to look at.
"""

import base64
import csv
import os
import shutil
from pathlib import Path

import pytest

import ocr_sudoku
from command import check, parse_records, write_boards
from drawing import LEGAL
from serving import serving

STORED = Path(__file__).with_name("stored")
# The resume stamps hold the time of each input, which git does not keep.
SCANNED_AT = 1_700_000_000
RUNS = {"results.jsonl": ["--solve"], "results.csv": []}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "copy"))
    for scan in Path("scans").iterdir():
        os.utime(scan, (SCANNED_AT, SCANNED_AT))


def entries(path):
    text = Path(path).read_text(encoding="utf-8")
    return (
        list(csv.DictReader(text.splitlines()))
        if "csv" in Path(path).suffix
        else parse_records(text)
    )


def assert_kept(name, count):
    """The first entries still have each field that was stored, and perhaps more."""
    for old, new in zip(entries(STORED / name)[:count], entries(name)[:count], strict=True):
        assert old.items() <= new.items()


def resume(name, *more):
    return check("scans", "--output", name, "--resume", "--jobs", 1, *RUNS[name], *more)


@pytest.mark.parametrize("name", RUNS)
def test_a_finished_file_is_reused_whole_and_can_grow(name):
    write_boards("scans/z.sdm", LEGAL)
    code, _, err = resume(name)
    assert code == 1
    assert "2 legal, 2 illegal, 1 uncertain, 1 with no grid, 0 errors" in err
    assert "Reused 5 finished pages" in err
    assert_kept(name, 5)
    assert "Reused 6 finished pages" in resume(name).err


@pytest.mark.parametrize("name", RUNS)
def test_a_torn_file_goes_on(name):
    Path(name).write_bytes(Path(name).read_bytes()[:-30])
    assert "Reused 4 finished pages" in resume(name).err
    assert_kept(name, 4)
    assert [entry["status"] for entry in entries(name)[4:]] == ["no_grid"]


def test_a_report_is_made_from_the_stored_thumbnails_by_any_model(monkeypatch):
    monkeypatch.setattr("ocr_sudoku.batch.resume.model_version", lambda: "retrained")
    assert "Reused 5 finished pages" in resume("results.jsonl", "--report", "report.html").err
    assert_kept("results.jsonl", 5)
    page = Path("report.html").read_text(encoding="utf-8")
    thumbnails = [path.read_bytes() for path in (STORED / "report_thumbnails").glob("*.jpg")]
    assert [base64.b64encode(each).decode() in page for each in thumbnails] == [True] * 3


def test_records_read_back_as_boards_and_can_be_judged_again():
    puzzles = [puzzle for record in entries("results.jsonl") for puzzle in record["puzzles"]]
    boards = [result.puzzles[0].board for result in ocr_sudoku.check("results.jsonl")]
    assert boards == [puzzle["board"] for puzzle in puzzles]
    with serving() as client:
        verdicts = [client.post("/api/validate", json=each).json()["verdict"] for each in puzzles]
    assert verdicts == [puzzle["verdict"] for puzzle in puzzles]


def test_debug_folders_read_back_with_their_hidden_cells():
    shutil.unpack_archive("debug.zip")
    clipped, gridless = (ocr_sudoku.check(path)[0] for path in sorted(Path("debug").iterdir()))
    assert gridless.status == "no_grid"
    (puzzle,) = clipped.puzzles
    shown = [index for index in range(81) if index % 9 < 8]
    assert [puzzle.board[index] for index in shown] == [LEGAL[index] for index in shown]
    assert puzzle.verdict == "uncertain"
    assert {f"r{row}c9" for row in range(1, 10)} <= set(puzzle.uncertain_cells)
