import csv
import io
import os
import random
import shlex
from contextlib import closing
from pathlib import Path

import pytest

from command import check, in_empty_folder, write_boards
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, draw_grids
from ocr_sudoku.batch.output_file import OutputFile
from ocr_sudoku.batch.resume import ResultsFile
from ocr_sudoku.errors import UsageError

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


def save_anew(path, content):
    Path("draft").write_bytes(content)
    Path("draft").replace(path)


MEDDLING = {
    "deleted": Path.unlink,
    "replaced by a copy": lambda path: save_anew(path, path.read_bytes()),
    "emptied": lambda path: path.write_bytes(b""),
    "edited and replaced": lambda path: save_anew(path, b"my notes\n" + path.read_bytes()),
    "edited in place": lambda path: path.write_bytes(b"my notes\n" + path.read_bytes()),
}


@pytest.mark.parametrize("how", MEDDLING)
@pytest.mark.parametrize(("name", "after_page"), [("r.csv", 1), ("r.jsonl", 3)])
def test_a_file_that_is_meddled_with_during_a_run_is_put_back(how, name, after_page, monkeypatch):
    output, book = Path(name), write_boards("a.sdm", LEGAL, OTHER_LEGAL, LEGAL)
    check(book, "--output", f"whole-{name}")
    add = ResultsFile.add

    def add_and_meddle(self, result, stamp):
        add(self, result, stamp)
        if result.page == after_page:
            MEDDLING[how](output)

    monkeypatch.setattr(ResultsFile, "add", add_and_meddle)
    code, _, err = check(book, "--output", output)
    assert code == 0 and err.count("has been put back") == 1
    assert output.read_bytes() == Path(f"whole-{name}").read_bytes()
    backups = [path.read_bytes()[:8] for path in Path().glob("*.bak")]
    assert backups == [b"my notes"] * ("edited" in how)


def test_a_file_that_was_put_back_is_locked_again():
    with closing(OutputFile(Path("r.json"), print)) as file:
        file.append(b"one")
        os.unlink("r.json")
        file.append(b"two")
        with pytest.raises(UsageError, match="another run"):
            OutputFile(Path("r.json"), print)
    assert Path("r.json").read_bytes() == b"onetwo"


@pytest.mark.parametrize("name", ["r.csv", "r.json", "r.sdm"])
def test_results_that_are_replaced_are_kept_beside_the_new(name):
    versions = []
    for board in LEGAL, ILLEGAL_ROW, OTHER_LEGAL:
        err = check(write_boards("a.txt", board), "--output", name, "--overwrite").err
        versions.append(Path(name).read_bytes())
    assert f"kept as {name}.2.bak" in err
    assert [Path(f"{name}.{n}.bak").read_bytes() for n in (1, 2)] == versions[:2]


def test_a_refusal_first_advises_the_options_that_match():
    command = [write_boards("a.sdm", LEGAL, LEGAL), "--output", "r.csv", "--resume"]
    stored = ["--annotate", "my solve folder", "--page", "1-2", "--solve"]
    check(*command, *stored)
    err = check(*command, "--all-grids").err
    advice = f"add {shlex.join(stored)} and drop --all-grids"
    assert 0 < err.index(advice) < err.index("--overwrite")


def resave(path, encoding="utf-8-sig", edit=lambda rows: rows, **dialect):
    """As a spreadsheet does, after the rows were sorted."""
    header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    random.Random(1).shuffle(rows)
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(edit([header, *rows]))
    path.write_bytes(text.getvalue().encode(encoding))


def test_a_table_that_a_spreadsheet_saved_is_resumed_whole():
    draw_grids(LEGAL, ILLEGAL_ROW).save("é;two.png")
    command = ["é;two.png", write_boards("=a.sdm", LEGAL, OTHER_LEGAL), "--output", "r.csv"]
    check(*command, "--jobs", 1)
    output = Path("r.csv")
    whole = output.read_bytes()
    for saved_as in (
        {"delimiter": ";"},
        {"delimiter": ";", "encoding": "cp1252", "edit": lambda rows: [["sep="], *rows, []]},
        {"delimiter": "\t", "encoding": "utf-16", "quoting": csv.QUOTE_ALL},
        {"encoding": "utf-8", "lineterminator": "\n"},
        {"edit": lambda rows: [row[::-1] for row in rows]},
    ):
        resave(output, **saved_as)
        code, _, err = check(*command, "r.csv", "--resume")
        assert code == 1 and "Reused 3 finished pages" in err
        assert output.read_bytes() == whole
    assert not list(Path().glob("*.bak"))


def test_a_column_that_was_added_to_the_table_is_named_and_backed_up():
    command = [write_boards("a.sdm", LEGAL, LEGAL), "--output", "r.csv", "--resume"]
    check(*command)
    resave(Path("r.csv"), edit=lambda rows: [[*rows[0], "Mine"], *([*r, "a\nb"] for r in rows[1:])])
    saved = Path("r.csv").read_bytes()
    assert "other options" in check(*command, "--solve").err
    assert Path("r.csv").read_bytes() == saved
    err = check(*command).err
    assert "without the column 'mine'" in err and "Reused 2 finished pages" in err
    assert Path("r.csv.1.bak").read_bytes() == saved
