"""The layers, the names of notebooks, and the use of dependencies."""

import re
from collections import Counter

import pytest
from conftest import ROOT
from notebooks import NBS, NOTEBOOKS, code, has_directive, module, name

LAYERS = """core engine tables intervals fuzzy io datasets estimators metrics linear center_range shrinkage constraints
censored fuzzy_models fuzzy_ridge ensemble evaluation forecasting analysis serving display plots explorers
__init__ command_line __main__""".split()  # noqa: SIM905
MODULES = {module(path): path for path in NOTEBOOKS if module(path)}
RENAMED = {"fuzzy_numbers": "fuzzy", "init": "__init__", "main": "__main__"}  # nbdev skips files that start with _


def exported(path):
    return "\n".join(cell for cell in code(path) if has_directive(cell, "exports?"))


@pytest.mark.parametrize("own", MODULES)
def test_a_module_imports_from_no_higher_layer(own):
    layer = own.partition(".")[0]
    for used in re.findall(r"^\s*from intervalshrink\.(\w+)", exported(MODULES[own]), re.M):
        assert LAYERS.index(used) <= LAYERS.index(layer), f"{own} imports {used}"
    assert layer == "__init__" or not re.search(r"^\s*from intervalshrink import", exported(MODULES[own]), re.M)


@pytest.mark.parametrize("own", MODULES)
def test_a_notebook_and_its_module_share_a_name(own):
    stem = re.sub(r"^\d\d_", "", name(MODULES[own])).replace("/", ".")
    assert RENAMED.get(stem, stem) == own


def test_seven_chapters_and_small_folders():
    assert [path.name[:3] for path in sorted(NBS.rglob("[0-9]*.ipynb"))] == [f"0{i}_" for i in range(1, 8)]
    assert max(Counter(path.parent for path in NOTEBOOKS).values()) <= 15
    assert len(MODULES) > 50


def test_no_private_part_of_a_dependency_is_used():
    private = r"\._(meta|left|right|simple_new|iter_column|get_param)|_safe_indexing|numba\.core|\b(_nrt|gc)\b"
    imports = r"^\s*from (?!intervalshrink|\.|__future__)[\w.]*(\._\w[\w.]* import| import .*\b_\w)"
    for path in (ROOT / "intervalshrink").rglob("*.py"):
        if path.name == "_modidx.py":  # nbdev's index of names, which holds no code
            continue
        assert not re.search(f"{private}|{imports}", path.read_text("utf-8").replace("_metadata", ""), re.M), path
