"""The notebooks run, follow the layers, and are what the package was exported from."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from conftest import ROOT
from nbclient import NotebookClient

NOTEBOOKS = sorted((ROOT / "nbs").glob("*.ipynb"))


def code(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook_runs(path):
    notebook = nbformat.read(path, 4)
    notebook.cells = [cell for cell in notebook.cells if not re.search(r"^# ?\| eval: false", cell.source, re.M)]
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": path.parent}}).execute()


def test_notebooks_import_only_from_lower_numbers():
    sources = {path.name: "\n".join(code(path)) for path in NOTEBOOKS if path.name[0].isdigit()}
    homes = {found[1]: name for name, text in sources.items() if (found := re.search(r"default_exp (\w+)", text))}
    assert len(homes) > 20
    for name, text in sources.items():
        for module in re.findall(r"from intervalshrink\.(\w+) import", text):
            assert homes[module] < name, f"{name} imports {homes[module]}"
            assert name[0] != "1" or homes[module][0] == "1" or module == "kernels", f"the engine imports {module}"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_small_and_checks_what_it_exports(path):
    text = "\n".join(code(path))
    assert path.stat().st_size < 300_000
    assert "| default_exp" not in text or re.search(r"\b(assert|test_\w+\()", text)


def test_package_matches_notebooks(tmp_path):
    shutil.copytree(ROOT / "nbs", tmp_path / "nbs", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    subprocess.run([Path(sys.executable).with_name("nbdev-export")], cwd=tmp_path, check=True)
    exported, kept = (
        {path.name: path.read_text() for path in (root / "intervalshrink").glob("*.py")} for root in (tmp_path, ROOT)
    )
    assert exported == kept, "run `make export`"


def test_readme_matches_the_index_notebook():
    for name, content in runpy.run_path(str(ROOT / "docsite/readme.py"))["render"]().items():
        assert (ROOT / name).read_bytes() == content, "run `make export`"
