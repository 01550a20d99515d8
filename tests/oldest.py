"""Prints pip requirements that pin each dependency and extra to the oldest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = [each for name, listed in project["optional-dependencies"].items() if name != "dev" for each in listed]
print(*(each.replace(">=", "==") for each in [*project["dependencies"], *extras]), sep="\n")
