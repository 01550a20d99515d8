"""The wheel, built from the sdist, works by itself outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_clean_install(tmp_path):
    def run(*command, **options):
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, env=os.environ | {"MPLBACKEND": "Agg"}, **options
        )

    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, check=True)
    run(sys.executable, "-m", "venv", "clean", check=True)
    python = tmp_path / "clean/bin/python"
    run(python, "-m", "pip", "install", *tmp_path.glob("*.whl"), check=True)

    quiet = "import sys, intervalshrink; assert not {'matplotlib', 'ipywidgets', 'dask'} & set(sys.modules)"
    assert run(python, "-c", quiet).returncode == 0
    example = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL))
    assert (
        "LassoCRM for ViolentCrimesPerPop" in run(python, "-c", f"{example}\nprint(model.summary())", check=True).stdout
    )
    assert "NetCRM" in run(python, "-m", "intervalshrink", check=True).stdout

    (tmp_path / "t.csv").write_text('a_min;a_max;y\n1;2,5;"[1; 2]"\n2;4;"[2; 5]"\n3;3,5;"[3; 4]"\n')
    command = python, "-m", "intervalshrink", "t.csv", "--target", "y", "--predict", "t.csv", "--out"
    assert run(*command, "out.csv").returncode == 0
    assert "pip install 'intervalshrink[files]'" in run(*command, "out.xlsx").stderr
