"""Print, for pip, the lowest declared version of everything that users install."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in *project["dependencies"], *extras["heic"], *extras["web"]:
    name, floor = requirement.split(">=")  # Each must declare one.
    print(f"{name}=={floor}")
