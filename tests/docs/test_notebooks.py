"""The notebooks run, and are what the package was exported from."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from notebooks import NOTEBOOKS, READERS_PAGES, code, has_directive, name, run


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_notebook_runs(path):
    error = run([cell for cell in code(path) if not has_directive(cell, "eval: false")], path.parent)
    assert error is None, error


@pytest.mark.parametrize("path", READERS_PAGES, ids=name)
def test_visible_code_runs_when_pasted(path, tmp_path):
    cells = [cell for cell in code(path) if not has_directive(cell, "hide|exports?|echo: false|eval: false")]
    assert not re.search(r"\bassert\b|\btest_\w+\(|np\.testing|docsite|[ .(]_[a-z]", "\n".join(cells))
    assert set(re.findall(r"intervalshrink\.(\w+)", "\n".join(cells))) <= {"datasets", "metrics", "plots"}
    error = run(cells, tmp_path)
    assert error is None, error


@pytest.mark.parametrize("path", READERS_PAGES, ids=name)
def test_a_readers_link_goes_to_a_readers_page(path):
    links = re.findall(r"\]\(([\w./]+\.ipynb)", path.read_text("utf-8"))
    folders = {(path.parent / link).resolve().parent.name for link in links}
    assert folders <= {"nbs", "guides", "experiments", "reference", "development"}


def test_a_failing_cell_is_reported(tmp_path):
    assert "ZeroDivisionError" in run(["x = 0", "1 / x"], tmp_path)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_a_notebook_is_small_and_checks_what_it_exports(path):
    text = "\n".join(code(path))
    assert path.stat().st_size < 300_000
    assert "| default_exp" not in text or re.search(r"\b(assert|test_\w+\(|np\.testing\.)", text)


def test_package_matches_notebooks(tmp_path):
    def modules(root):
        return {path.relative_to(root): path.read_text("utf-8") for path in (root / "intervalshrink").rglob("*.py")}

    shutil.copytree(ROOT / "nbs", tmp_path / "nbs", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    subprocess.run([Path(sys.executable).with_name("nbdev-export")], cwd=tmp_path, check=True)
    assert modules(tmp_path) == modules(ROOT), "run `make export`"


def test_readme_matches_the_index_notebook():
    for file, content in runpy.run_path(str(ROOT / "docsite/readme.py"))["render"]().items():
        assert (ROOT / file).read_bytes() == content, "run `make export`"
