from pathlib import Path

import pytest

import ocr_sudoku
from command import check, in_empty_folder, write_boards
from drawing import LEGAL

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


@pytest.mark.parametrize(
    ("flags", "pages"),
    [
        (["--page", 3, "--page", 4], [3, 4]),
        (["--page", "7-12, 3", "--page", "8 - 9,13"], [3, 7, 8, 9, 10, 11, 12, 13]),
        (["--page", "1,18-"], [1, 18, 19, 20]),
    ],
)
def test_lists_ranges_and_repeats(flags, pages):
    run = check(write_boards("a.sdm", *[LEGAL] * 20), *flags, "--format", "jsonl")
    assert (run.code, [record["page"] for record in run.records]) == (0, pages)


def test_pages_past_the_end_are_one_error():
    results = ocr_sudoku.check(write_boards("a.sdm", LEGAL, LEGAL), page="2,5-999999")
    assert [(each.page, each.error) for each in results] == [
        (2, None),
        (5, "there is no page 5: it has 2 boards"),
    ]
    assert [each.page for each in ocr_sudoku.check_many("a.sdm", page=range(1, 3))] == [1, 2]


def test_an_input_that_cannot_be_opened_is_one_error():
    Path("a.jpg").write_bytes(b"\0\1")
    (result,) = ocr_sudoku.check_many("a.jpg", page="1-3")
    assert "not an image" in result.error


@pytest.mark.parametrize("pages", ["0", "5-3", "1,,2", "-3", "1 2", "two", "", "9" * 5000])
def test_nonsense_is_refused(pages):
    code, out, err = check(write_boards("a.sdm", LEGAL), f"--page={pages}")
    assert (code, out) == (2, "") and "page" in err and "unexpected" not in err


def test_chosen_pages_are_resumed_however_they_are_spelt():
    command = [write_boards("a.sdm", *[LEGAL] * 9), "--output", "r.csv", "--resume", "--jobs", 1]
    check(*command, "--page", "2,5-7")
    whole = Path("r.csv").read_bytes()
    lines = whole.splitlines(keepends=True)
    Path("r.csv").write_bytes(b"".join(lines[:2] + lines[3:]))
    assert "Reused 3 finished pages" in check(*command, "--page", "7,6,5", "--page", 2).err
    assert Path("r.csv").read_bytes() == whole
