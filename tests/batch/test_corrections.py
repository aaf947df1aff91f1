import csv
from pathlib import Path

import pytest
from PIL import Image

import ocr_sudoku
from command import WatchedRun, check, in_empty_folder, parse_records, wait_until, write_boards
from drawing import ILLEGAL_ROW, LEGAL, draw_grid, draw_grids

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)
HEADER = "source,page,grid,cell,value"
(MISPRINT,) = (cell for cell in range(81) if ILLEGAL_ROW[cell] != LEGAL[cell])
MEND = f"r{MISPRINT // 9 + 1}c{MISPRINT % 9 + 1},{LEGAL[MISPRINT]}"


def correct(*rows, name="c.csv"):
    return write_boards(name, HEADER, *rows)


def boards(records):
    return [[puzzle["board"] for puzzle in record["puzzles"]] for record in records]


def test_each_row_corrects_its_own_grid_of_any_input():
    draw_grids(ILLEGAL_ROW, ILLEGAL_ROW).save("two.png")
    write_boards("s/a.sdm", ILLEGAL_ROW, ILLEGAL_ROW)
    fixes = correct(f"two.png,1,2,{MEND}", "two.png,1,2,r1c1,5:entry", f"./s/a.sdm,2,1,{MEND}")
    run = check("two.png", "s", "--corrections", fixes, "--format", "jsonl", "--jobs", 1)
    assert boards(run.records) == [[ILLEGAL_ROW, LEGAL], [ILLEGAL_ROW], [LEGAL]]
    assert run.records[0]["puzzles"][1]["givens"] == "." + LEGAL[1:]
    assert "matches nothing" not in run.err
    results = ocr_sudoku.check_many(["two.png", "s"], corrections=fixes)
    assert list(map(ocr_sudoku.to_record, results)) == run.records


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff{HEADER.title()}\r\né.sdm,1,1,{MEND}\r\n,,,,\r\n".replace(",", ";").encode(),
        f'sep=,\n{HEADER}, why\n"é.sdm", 1.0, 1, {MEND.upper()},"a\nb"'.encode(),
        f"{HEADER}\ré.sdm,1,1,{MEND}\r".encode("cp1252"),
        f"{HEADER}\né.sdm,1,1,{MEND}\n".replace(",", "\t").encode("utf-16"),
        f"e\u0301.sdm,1,1,{MEND}\ne\u0301.sdm,1,1,{MEND}\n".encode(),
    ],
    ids=["excel", "loose", "ansi", "unicode text", "no header"],
)
def test_the_file_is_read_as_spreadsheets_save_it(content):
    Path("c.csv").write_bytes(content)
    run = check(write_boards("é.sdm", ILLEGAL_ROW), "--corrections", "c.csv", "--format", "line")
    assert (run.code, run.out) == (0, f"{LEGAL}\n")


def test_rows_that_make_no_sense_are_all_named_before_any_work():
    fixes = correct(
        *("a.sdm,1,1,r1c1,5", "a.sdm,1,1,r1c1,5:given", "./a.sdm,1,1,R1C1,6", "a.sdm,1,1,r1c1,5"),
        *("a.sdm,x,1,r1c1,5", "a.sdm,1,1,r0c1,5", "a.sdm,1,1,r1c2,", "a,b.sdm,1,1,r1c2,3"),
    )
    code, out, err = check(write_boards("a.sdm", LEGAL), "--corrections", fixes)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "c.csv: line 4: r1c1 is 6, which contradicts line 3; line 6: the page is 'x'" in err
    assert all(f"line {line}: " in err for line in (7, 8, 9))


def test_rows_that_match_nothing_are_named():
    fixes = correct("b.sdm,1,1,r1c1,5", "a.sdm,2,1,r1c1,5", "a.sdm,1,2,r1c1,5", "a.sdm,1,1,r1c1,5")
    command = [write_boards("a.sdm", LEGAL), "--corrections", fixes, "--output", "r.csv"]
    for _ in range(2):
        assert [
            line for line in check(*command, "--resume").err.splitlines() if "c.csv" in line
        ] == [
            "ocr-sudoku: c.csv, line 2 matches nothing: b.sdm is not among the inputs",
            "ocr-sudoku: c.csv, line 3 matches nothing: no page 2 of a.sdm was checked",
            "ocr-sudoku: c.csv, line 4 matches nothing: page 1 of a.sdm has no grid 2",
        ]
    with pytest.warns(UserWarning, match="line 4 matches nothing"):
        ocr_sudoku.check("a.sdm", corrections=fixes)


def test_a_grid_can_be_placed_by_hand_or_dismissed():
    draw_grids(LEGAL, ILLEGAL_ROW).save("two.png")
    Image.new("L", (300, 200), 255).save("blank.png")
    (first,) = ocr_sudoku.check("two.png", grid=1)[0].puzzles
    corners = " ".join(str(number) for corner in first.corners for number in corner)
    fixes = correct(
        *("two.png,1,1,grid,none", f"two.png,1,3,corners,{corners}", "two.png,1,3,r1c1,."),
        "blank.png,1,1,corners,0 0 900 0 900 900 0 900",
    )
    with pytest.warns(UserWarning, match="line 5 .* cannot be read"):
        two, blank = ocr_sudoku.check_many(["two.png", "blank.png"], corrections=fixes)
    assert [(p.grid, p.board) for p in two.puzzles] == [(2, ILLEGAL_ROW), (3, "." + LEGAL[1:])]
    assert "grid 1 was left out" in two.notes[0]
    assert "outside the picture" in blank.error


@pytest.mark.parametrize("output", [Path("r.csv"), Path("r.jsonl")], ids=str)
def test_a_resume_does_only_the_pages_whose_corrections_changed(output):
    command = [write_boards("a.sdm", *[ILLEGAL_ROW] * 4), "--jobs", 1, "--corrections", "c.csv"]
    correct(f"a.sdm,1,1,{MEND}", f"a.sdm,2,1,{MEND}")
    check(*command, "--output", output)
    correct(f"a.sdm,4,1,{MEND}", f"a.sdm,3,1,{MEND}", f"a.sdm,1,1,{MEND}")
    killed = WatchedRun(*command, "--output", output, "--resume", faults="a.sdm:4=hang")
    wait_until(lambda: "a.sdm:4" in killed.pages and output.read_text().count("a.sdm") == 6)
    killed.process.kill()
    killed.finish()
    assert set(killed.pages) == {"a.sdm:2", "a.sdm:3", "a.sdm:4"}

    assert "Reused 3 finished pages" in check(*command, "--output", output, "--resume").err
    check(*command, "--output", f"whole-{output}")
    assert output.read_bytes() == Path(f"whole-{output}").read_bytes()


def test_the_report_follows_and_the_answers_of_a_review_are_not_forgotten():
    draw_grid(ILLEGAL_ROW).save("a.png")
    command = ["a.png", "--output", "r.csv", "--report", "r.html", "--resume"]
    check(*command)
    answers = correct(f"a.png,1,1,{MEND}", name="r.corrections.csv")
    code, _, err = check(*command)
    assert code == 0 and "using the corrections in r.corrections.csv" in err
    assert "<b>1</b> Legal" in Path("r.html").read_text()
    assert len({path.read_bytes() for path in Path("r_thumbnails").glob("*.jpg")}) == 2
    assert [row["verdict"] for row in csv.DictReader(Path("r.csv").read_text().splitlines())] == [
        "legal"
    ]
    answers.unlink()
    assert "undid the corrections of 1 page" in check(*command).err


def test_results_never_replace_the_corrections():
    fixes = correct()
    command = [write_boards("a.sdm", LEGAL), "--corrections", fixes]
    assert check(*command, "--output", fixes, "--overwrite").code == 2
    assert check(*command, fixes, "--output", "r.jsonl").code == 0
    assert len(parse_records(Path("r.jsonl").read_text())) == 1
