import os
import threading
from pathlib import Path

import pytest

from command import check, in_empty_folder, write_boards
from drawing import LEGAL
from ocr_sudoku.batch.discovery import Discovery
from ocr_sudoku.execution.tasks import Task

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


def touch(*names):
    for name in names:
        write_boards(name)


def found(*arguments, discovery=None):
    """Each input's name, or (name, cause) for a failure."""
    return [
        item.name if isinstance(item, Task) else (item.result.source, item.result.error)
        for item in (discovery or Discovery()).expand_arguments(arguments)
    ]


def test_a_folder_is_walked_in_natural_order():
    names = ["s/a.JPG", "s/B.png", "s/c2/1.pdf", "s/c10/1.sdk", "s/p2.tif", "s/p10.tif", "s/é.gif"]
    touch(*reversed(names))
    assert found("s") == names


def test_what_is_skipped_is_counted_by_reason():
    touch("s/a.jpg", "s/a.txt", "s/.b.jpg", "s/.git/c.jpg", "s/out.sdm")
    touch("s/crops/r1c1.png", "s/crops/r9c9.png", "s/a-0123456789ab-p1.annotated.jpg")
    Path("s/no-extension").write_bytes(b"\xff\xd8\xff\xe0")
    discovery = Discovery([Path("s/out.sdm")])
    assert found("s", discovery=discovery) == ["s/a.jpg", "s/no-extension"]
    assert discovery.skipped == {"unrelated": 1, "hidden": 2, "written by ocr-sudoku": 3}
    assert found("s/a.txt", "s/.b.jpg", "s/crops") == ["s/a.txt", "s/.b.jpg", "s/crops"]


def test_the_summary_counts_what_was_skipped():
    write_boards("s/a.sdm", LEGAL)
    touch("s/a.txt", "s/b.txt", "s/.hidden")
    assert check("s").err.endswith(" Skipped 3: 1 hidden, 2 unrelated.\n")


def test_links_are_followed_once_and_never_upwards():
    touch("s/in/a.jpg", "elsewhere/b.jpg", "outside.jpg")
    links = {"s/in/loop": "..", "s/up": "..", "s/more": "../elsewhere", "s/same": "in"}
    for link, target in links.items():
        os.symlink(target, link)
    assert found("s") == found("s/**/*.jpg") == ["s/in/a.jpg", "s/more/b.jpg"]


def test_a_supported_extension_always_gets_a_record():
    os.mkdir("s")
    os.symlink("gone", "s/broken.jpg")
    os.mkfifo("s/pipe.png")
    assert found("s") == [("s/broken.jpg", "no such file"), ("s/pipe.png", "not a regular file")]


def test_patterns_are_expanded_unless_a_file_has_that_name():
    touch("p10.jpg", "p9.jpg", "p[1].jpg", "p1.jpg", "d/x.txt", "d/e/y.txt", "d/e/y.png")
    assert found("p*.jpg") == ["p1.jpg", "p9.jpg", "p10.jpg", "p[1].jpg"]
    assert found("p[1].jpg") == ["p[1].jpg"]
    assert found("**/*.txt") == ["d/e/y.txt", "d/x.txt"]
    assert found("d/**") == ["d/e/y.png"]


def test_finding_nothing_is_a_failure():
    touch("s/notes.txt")
    assert found("*.png", "s", "") == [
        ("*.png", "no file matches this pattern"),
        ("s", "the folder holds no pictures, PDFs or Sudoku files"),
        ("", "no such file"),
    ]


def test_a_folder_that_cannot_be_listed_is_a_failure(monkeypatch):
    touch("s/a/1.jpg", "s/b.jpg")
    listdir = os.listdir

    def refuse(path):
        if path == "s/a":
            raise PermissionError(13, "Permission denied")
        return listdir(path)

    monkeypatch.setattr(os, "listdir", refuse)
    assert found("s") == [("s/a", "the folder cannot be listed: permission denied"), "s/b.jpg"]


def test_a_named_pipe_is_read_once():
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[LEGAL], daemon=True).start()
    assert check("pipe", "--format", "line", "--fix", "r1c1=5").out.split() == [LEGAL]
