"""How to add an optional dependency to this very installation."""

import shlex
import sys
from importlib import metadata
from pathlib import Path

DISTRIBUTION = "ocr-sudoku"


def install_command(extra: str) -> str:
    """It names the extra's own packages: on PyPI, this project's name is another's."""
    try:
        installed = metadata.distribution(DISTRIBUTION)
    except metadata.PackageNotFoundError:  # It runs from a checkout.
        checkout = Path(__file__).parents[2]
        return _quoted(sys.executable, "-m", "pip", "install", "-e", f"{checkout}[{extra}]")
    marked = (each.replace("'", '"').partition(";") for each in installed.requires or ())
    packages = [name.strip() for name, _, marker in marked if f'extra == "{extra}"' in marker]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return _quoted("pipx", "inject", Path(sys.prefix).name, *packages)
    if (installed.read_text("INSTALLER") or "").strip() == "uv":  # Its environments have no pip.
        return _quoted("uv", "pip", "install", "--python", sys.executable, *packages)
    return _quoted(sys.executable, "-m", "pip", "install", *packages)


def _quoted(*words: str) -> str:
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if set(word) & set(" <>[") else word for word in words)
    return shlex.join(words)
