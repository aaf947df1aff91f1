"""The benchmarks' own logic. No test here looks at how long anything takes."""

import shutil

import httpx
import pytest
from PIL import Image

import benchmark_server
from benchmarking.command import imports_opencv
from benchmarking.reading import measure_folder
from benchmarking.stages import time_stages
from benchmarking.targets import Target, print_targets
from benchmarking.textbook import read_by_textbook
from drawing import EMPTY, LEGAL, OTHER_LEGAL, draw_grid, with_cell


def test_every_stage_is_reached(tmp_path):
    draw_grid(LEGAL).save(tmp_path / "grid.jpg")
    assert [stage for stage, spent in time_stages(tmp_path / "grid.jpg").items() if not spent] == []


def test_only_labelled_pictures_count_towards_exact_boards(tmp_path, capsys):
    for name in ("right", "wrong", "unlabelled"):
        draw_grid(LEGAL).save(tmp_path / f"{name}.png")
    (tmp_path / "right.txt").write_text(LEGAL)
    (tmp_path / "wrong.txt").write_text(OTHER_LEGAL)
    targets = measure_folder(tmp_path, repeats=1, limit=None, textbook_limit=0)
    (row,) = (line for line in capsys.readouterr().out.splitlines() if "| ocr-sudoku |" in line)
    assert row.startswith("| ocr-sudoku | 3 |") and row.endswith("| 1 of 2 |")
    assert [target.limit for target in targets] == [3]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not on PATH")
def test_the_textbook_baseline_reads_a_clean_grid(tmp_path):
    board = with_cell(with_cell(EMPTY, "r1c2", "3"), "r8c5", "4")
    draw_grid(board).save(tmp_path / "grid.png")
    Image.new("L", (200, 200), 255).save(tmp_path / "blank.png")
    assert read_by_textbook(str(tmp_path / "grid.png")) == board
    assert read_by_textbook(str(tmp_path / "blank.png")) is None


def test_an_import_of_opencv_is_noticed():
    assert imports_opencv(["-c", "import cv2"])
    assert not imports_opencv(["-c", "import json"])


def test_a_missed_target_fails_the_run():
    assert print_targets([Target("ratio", 2, "at most", 2)]) == 0
    assert print_targets([Target("ratio", 2, "at most", 2), Target("MB", 9, "under", 9)]) == 1


@pytest.mark.parametrize(
    ("record", "status", "body", "outcome"),
    [
        ({"source": "a"}, 200, [{"source": "a"}], benchmark_server.RIGHT),
        ({"source": "a"}, 200, [{"source": "b"}], "wrong answer with status 200"),
        ({"source": "a"}, 422, {"detail": "a: empty"}, "wrong answer with status 422"),
        (None, 422, {"detail": "a: empty"}, benchmark_server.REFUSED),
        (None, 500, {"detail": "a: empty"}, "wrong answer with status 500"),
        (None, 503, {}, benchmark_server.BUSY),
    ],
)
def test_the_load_test_tells_right_answers_from_wrong(record, status, body, outcome):
    answer = httpx.Response(status, json=body, headers={"Retry-After": "0"})
    client = httpx.Client(transport=httpx.MockTransport(lambda _: answer), base_url="http://mock")
    assert benchmark_server.send(client, benchmark_server.Upload("a", b"", record))[0] == outcome
