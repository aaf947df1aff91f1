import shlex
import sys
from importlib import metadata

import pytest

from ocr_sudoku.inputs.extras import install_command

METADATA = """Name: ocr-sudoku
Requires-Dist: numpy>=2
Requires-Dist: pillow-heif>=1; extra == 'heic'
Requires-Dist: segno; extra == "web"
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "METADATA").write_text(METADATA)
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.PathDistribution(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    return tmp_path


def words(extra):
    return shlex.split(install_command(extra))


def test_pip_gets_the_extras_own_packages(installed):
    assert words("heic") == [sys.executable, "-m", "pip", "install", "pillow-heif>=1"]


def test_uv_and_pipx_get_their_own_commands(installed):
    (installed / "INSTALLER").write_text("uv\n")
    assert words("web") == ["uv", "pip", "install", "--python", sys.executable, "segno"]
    (installed / "pipx_metadata.json").touch()
    assert words("web") == ["pipx", "inject", installed.name, "segno"]


def test_a_checkout_that_was_never_installed(monkeypatch, pytestconfig):
    monkeypatch.setattr("ocr_sudoku.inputs.extras.DISTRIBUTION", "never-installed")
    assert words("web")[-2:] == ["-e", f"{pytestconfig.rootpath}[web]"]
