import random
from pathlib import Path

import openpyxl
import pytest

from collections_of_boards import doubted, played, run, write_results
from command import check, in_empty_folder, write_boards
from drawing import ILLEGAL_ROW, LEGAL
from synth.setter import set_puzzle

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)
PUZZLE, SOLUTION = set_puzzle(random.Random(0))
SLIP = PUZZLE.replace(".", PUZZLE.strip(".")[0], 9)
VAGUE, DEAD_END = "1" + "." * 80, "12345678." + "........9" + "." * 63
BOARDS = [LEGAL, ILLEGAL_ROW, VAGUE, DEAD_END, LEGAL[::-1], SLIP, SOLUTION, "2" + LEGAL[1:]]


def exported(path="out.sdm"):
    return Path(path).read_text().replace("0", ".").splitlines()


@pytest.mark.parametrize(
    ("flags", "numbers", "left_out"),
    [
        ([], "01234567", ""),
        (["--only", "legal"], "02346", " Left out 3: 2 illegal, 1 uncertain."),
        (["--distinct", "--no-solutions"], "012357", " 2: 1 duplicate, 1 printed as a solution."),
        (["--only", "unique"], "046", " 5: 2 illegal, 1 ambiguous, 1 unsolvable, 1 uncertain."),
    ],
)
def test_filters_say_how_many_they_left_out_and_why(flags, numbers, left_out):
    grids = [*BOARDS[:5], played(PUZZLE, SLIP), SOLUTION, doubted(BOARDS[7])]
    code, _, err = run("export", write_results("r.csv", *grids), "--output", "out.sdm", *flags)
    assert exported() == [BOARDS[int(number)] for number in numbers]
    assert code == 0 and err.startswith(f"Wrote {len(numbers)} boards to out.sdm.")
    assert err.endswith(f"{left_out}\n") and ("Left out" in err) == bool(left_out)


@pytest.mark.parametrize("name", ["r.csv", "r.json"])
def test_givens_are_judged_without_the_players_slips(name):
    grids = played(PUZZLE, SLIP), played(PUZZLE, SOLUTION), played("." * 81, LEGAL), LEGAL
    flags = "--givens", "--only", "unique", "--distinct"
    err = run("export", write_results(name, *grids), "--output", "out.sdm", *flags).err
    assert exported() == [PUZZLE, LEGAL]
    assert "1 duplicate, 1 with unknown givens" in err


@pytest.mark.parametrize("source", ["=1+1", "#N/A", "007", "a\x01\uffff.png"])
def test_a_workbook_holds_boards_and_names_as_text(source):
    run("export", write_results("r.csv", SOLUTION, source=source), "--output", "out.xlsx")
    header, row = openpyxl.load_workbook("out.xlsx").active.rows
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert (cells["board"].value, cells["board"].data_type) == (SOLUTION, "s")
    assert (cells["source"].value, cells["source"].data_type) == (ascii(source)[1:-1], "s")
    assert cells["page"].value == 1


def test_no_file_is_lost_to_an_export():
    check(write_boards("a.sdm", LEGAL, ILLEGAL_ROW), "--output", "r.csv")
    assert "is an input" in run("export", "r.csv", "--output", "./a.sdm").err
    assert ".sdm or .xlsx" in run("export", "r.csv", "--output", "r.csv").err
    run("export", "r.csv", "--output", write_boards("out.sdm", PUZZLE), "--only", "legal")
    assert (exported(), exported("out.sdm.1.bak")) == ([LEGAL], [PUZZLE])
