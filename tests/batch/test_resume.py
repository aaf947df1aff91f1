import io
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command import WatchedRun, check, in_empty_folder, parse_records, wait_until, write_boards
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, draw_grids
from ocr_sudoku.batch import resume
from ocr_sudoku.batch.stored import Run, Stamp, encode_page, header, read_pages
from ocr_sudoku.errors import UsageError
from ocr_sudoku.judging.puzzles import build_puzzle, cells_of_board
from ocr_sudoku.render.rows import rows_of
from ocr_sudoku.render.tally import Tally
from ocr_sudoku.results import Result

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)
FORMATS = ["jsonl", "csv"]
both_formats = pytest.mark.parametrize("output", [Path(f"r.{name}") for name in FORMATS], ids=str)


def write_archive():
    write_boards("s/1.sdm", ILLEGAL_ROW)
    write_boards('s/2="é",.sdm', LEGAL)
    write_boards("s/3.sdm", *[LEGAL, OTHER_LEGAL] * 5)
    write_boards("s/4.sdm", LEGAL)


def unbroken(output, *inputs):
    reference = output.with_stem("unbroken")
    check(*inputs, "--output", reference, "--overwrite", "--jobs", 1)
    return reference.read_bytes()


@both_formats
def test_a_killed_run_goes_on_where_it_was(output):
    write_archive()
    command = ["s", "--output", output, "--resume", "--jobs", 2]
    run = WatchedRun(*command, faults="3.sdm:7=hang")
    wait_until(lambda: output.exists() and output.read_bytes().count(b"pages=10") == 6)
    assert "another run" in check(*command).err
    run.process.kill()
    run.finish()

    resumed = WatchedRun(*command)
    assert resumed.finish().code == 1  # from the first run's part
    assert set(resumed.pages) == {"3.sdm:7", "3.sdm:8", "3.sdm:9", "3.sdm:10", "4.sdm:1"}
    assert output.read_bytes() == unbroken(output, "s")


@both_formats
def test_a_full_disk_is_one_line_and_loses_nothing(output):
    import resource

    write_archive()
    whole = unbroken(output, "s")

    def fill_disk_halfway():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2,) * 2)

    command = ["s", "--output", output, "--jobs", 1]
    code, _, err = WatchedRun(*command, preexec_fn=fill_disk_halfway).finish()
    assert (code, err.count("\n")) == (2, 1)
    assert str(output) in err and "--resume" in err
    assert output.read_bytes() == whole[: len(whole) // 2]
    assert "Reused" in check(*command, "--resume").err
    assert output.read_bytes() == whole


@both_formats
def test_a_page_of_several_grids_is_repaired_wherever_it_is_torn(output):
    draw_grids(LEGAL, ILLEGAL_ROW).save("two.png")
    whole = unbroken(output, "two.png")
    line_ends = [match.end() for match in re.finditer(b"\n", whole)]
    for size in [0, 5, *line_ends, *(end - 1 for end in line_ends)]:
        output.write_bytes(whole[:size])
        assert check("two.png", "--output", output, "--resume").code == 1
        assert output.read_bytes() == whole


@both_formats
def test_changed_new_and_failed_inputs_are_done_and_put_in_order(output):
    write_archive()
    WatchedRun("s", "--output", output, "--jobs", 1, faults="3.sdm:2=raise").finish()
    write_boards("s/0.sdm", LEGAL)
    os.utime(write_boards("s/1.sdm", OTHER_LEGAL), (1, 1))  # of the same size
    run = WatchedRun("s", "--output", output, "--resume", "--jobs", 1)
    assert run.finish().code == 0
    assert set(run.pages) == {"0.sdm:1", "1.sdm:1", "3.sdm:2"}
    assert output.read_bytes() == unbroken(output, "s")


def test_a_rewrite_that_fails_leaves_a_file_that_resumes(monkeypatch):
    output = Path("r.csv")
    write_boards("a.sdm", ILLEGAL_ROW)
    check("a.sdm", "--output", output)
    write_boards("a.sdm", LEGAL, LEGAL)

    def no_space(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        assert "no space left" in check("a.sdm", "--output", output, "--resume").err
    assert sorted(os.listdir()) == ["a.sdm", "r.csv"]
    code, _, err = check("a.sdm", "--output", output, "--resume")
    assert code == 0 and "Reused 2 finished pages" in err
    assert output.read_bytes() == unbroken(output, "a.sdm")


def test_results_of_inputs_that_are_not_given_again_are_kept():
    check(write_boards("a.sdm", ILLEGAL_ROW), "--output", "r.jsonl")
    code, _, err = check(write_boards("b.sdm", LEGAL), "--output", "r.jsonl", "--resume")
    assert code == 1 and "kept, at the end, 1 page" in err
    assert [each["source"] for each in parse_records(Path("r.jsonl").read_text())] == [
        "b.sdm",
        "a.sdm",
    ]


@both_formats
def test_inputs_under_another_path_are_not_doubled(output):
    write_boards("s/a.sdm", LEGAL, ILLEGAL_ROW)
    check("s", "--output", output)
    write_boards("s/a.sdm", LEGAL)
    assert check("./s", "--output", output, "--resume").code == 0
    assert output.read_bytes() == unbroken(output, "./s")
    os.rename("s", "moved")
    check("moved", "--output", output, "--resume")
    assert output.read_bytes() == unbroken(output, "moved")


@both_formats
def test_a_command_with_overwrite_can_be_resumed_too(output):
    command = [write_boards("a.sdm", LEGAL), "--output", output, "--overwrite", "--resume"]
    check(*command, "--solve")
    assert "Reused" not in check(*command).err
    assert "Reused 1 finished page" in check(*command).err
    assert output.read_bytes() == unbroken(output, "a.sdm")


def test_the_results_file_is_no_input_even_when_a_shell_names_it():
    check(write_boards("a.sdm", LEGAL), "--output", "r.csv")
    code, _, err = check("a.sdm", "r.csv", "--output", "r.csv", "--resume")
    assert code == 0 and "Reused 1 finished page" in err


def test_one_selected_page_is_reused():
    command = [write_boards("a.sdm", LEGAL, ILLEGAL_ROW), "--page", 2, "--output", "r.csv"]
    check(*command)
    code, _, err = check(*command, "--resume")
    assert code == 1 and "Reused 1 finished page" in err


@both_formats
def test_what_cannot_be_resumed_is_refused_and_left_as_it_is(output):
    ours = unbroken(output, write_boards("a.sdm", LEGAL))
    printed = check("a.sdm", "--format", output.suffix[1:]).out.encode()

    def refusal(content, *flags):
        output.write_bytes(content)
        code, _, err = check("a.sdm", "--output", output, *flags)
        assert (code, err.count("\n"), output.read_bytes()) == (2, 1, content)
        return err

    assert "already exists" in refusal(ours)
    assert "other options (none) than these (solve)" in refusal(ours, "--resume", "--solve")
    assert "later release" in refusal(ours.replace(b"v=1&", b"v=2&"), "--resume")
    assert "--output did not write" in refusal(ours + printed, "--resume")
    assert "not written by --output" in refusal(b"my notes", "--resume")


@both_formats
def test_results_of_an_earlier_model_are_kept_whole_and_added_to(output, monkeypatch):
    stored = unbroken(output, write_boards("a.sdm", LEGAL))
    output.write_bytes(stored)
    monkeypatch.setattr(resume, "model_version", lambda: "retrained")
    command = ["a.sdm", write_boards("b.sdm", ILLEGAL_ROW), "--output", output, "--resume"]
    for _ in range(2):
        code, _, err = check(*command)
        assert code == 1 and "kept 1 page that another model read" in err
        assert output.read_bytes().startswith(stored)
        assert output.read_bytes().count(b"model=retrained") == 1


PUZZLE = build_puzzle(cells_of_board(ILLEGAL_ROW))
# Without cells the lines are short, so most damage lands where it matters.
PUZZLES = tuple(replace(PUZZLE, grid=grid, cells=()) for grid in (1, 2, 3))
RESULTS = [
    Result("=a\n.pdf", 1, "ok", puzzles=PUZZLES),
    Result("=a\n.pdf", 2, "no_grid", "no lines"),
    Result("b.jpg", 1, "ok", puzzles=PUZZLES[:1]),
]


def stored_pages(format_name):
    return [encode_page(each, Stamp("1@2", 2, Run("", "m")), format_name) for each in RESULTS]


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_file_cut_at_any_byte_gives_exactly_its_whole_pages(format_name):
    pages = stored_pages(format_name)
    whole = header(format_name) + b"".join(pages)
    for size in range(len(whole) + 1):
        read = [page.rows for page in read_pages(io.BytesIO(whole[:size]), format_name)]
        complete = [r for r, page in zip(RESULTS, pages, strict=True) if page in whole[:size]]
        assert read == list(map(rows_of, complete))


SCRAPS = [b'"', b",", b"\n", b"\r", b"\0", b"null", b"[]", b"{}", b"-1", b"1e999", b"[" * 2000]


@settings(max_examples=300)
@given(
    st.sampled_from(FORMATS),
    st.lists(
        st.tuples(st.integers(0, 999), st.sampled_from(SCRAPS) | st.binary(max_size=4)), max_size=3
    ),
)
def test_damage_never_breaks_the_reader_nor_hides_a_sound_page(format_name, edits):
    first, *sound = stored_pages(format_name)
    tokens = re.findall(rb'"[^"&]*"|\w+|.', first[:-1], re.DOTALL)
    for place, scrap in edits:
        tokens[place % len(tokens)] = scrap
    content = b"".join([*tokens, b"\n", *sound])
    try:
        pages = list(read_pages(io.BytesIO(content), format_name))
    except UsageError:
        return  # It now looks like somebody else's line, and the file is refused whole.
    assert [content[page.start : page.end] for page in pages[-2:]] == sound
    tally = Tally()
    for page in pages:
        tally.add(page.rows)
    assert set(tally.outcomes) <= {"illegal", "no_grid"}
