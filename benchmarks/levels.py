"""Default fits on tables with large labels, beside cv.glmnet on a sparse matrix."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.regression import HERE, TOOLS
from benchmarks.timing import seconds
from intervalshrink import AutoCRM, LassoCRM
from intervalshrink.tables.columns import interval_array

# The rows, and the number of levels in each label.
CASES = [
    (20_000, (20,)),
    (20_000, (200, 12)),
    (20_000, (5000,)),
    (50_000, (2000,)),
    (50_000, (2000, 20, 5)),
    (50_000, (2000, 300)),
    (200_000, (500, 50)),
    (1_000_000, (5000, 20)),
]
INTERVALS, POINTS = 3, 3


def write_problem(rows: int, sizes: tuple[int, ...], folder: Path) -> tuple[pd.DataFrame, np.ndarray]:
    """A table whose labels are text with uneven shares. glmnet gets its matrices ready-made, in the folder."""
    rng = np.random.default_rng(rows + sum(sizes))
    centers, radii = rng.normal(size=(INTERVALS, rows)), rng.gamma(2, 0.25, (INTERVALS, rows))
    points = rng.normal(size=(POINTS, rows))
    codes = np.array([(size * rng.random(rows) ** 2).astype(int) for size in sizes])
    center = centers.sum(axis=0) + points[0] + rng.normal(size=rows)
    radius = radii.sum(axis=0) + rng.exponential(0.5, rows)
    table = {f"x{j}": interval_array(centers[j] - radii[j], centers[j] + radii[j]) for j in range(INTERVALS)}
    table |= {f"z{j}": column for j, column in enumerate(points)}
    for size, levels in zip(sizes, codes, strict=True):
        center += rng.normal(size=size)[levels]
        radius += rng.uniform(0, 1, size)[levels]
        table[f"label {size}"] = np.array([f"level {level}" for level in range(size)], dtype=object)[levels]
    arrays = {"X0": np.vstack([centers, points]), "X1": np.vstack([radii, points]), "y": np.array([center, radius])}
    for name, values in (arrays | {"levels": codes + np.cumsum([0, *sizes[:-1]])[:, None]}).items():
        values.astype(float).tofile(folder / name)
    return pd.DataFrame(table), np.column_stack([center - radius, center + radius])


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    for rows, sizes in CASES:
        name = f"{rows:,} rows; {' + '.join(f'{size:,}' for size in sizes)} levels"
        if not all(word in name for word in words):
            continue
        with TemporaryDirectory() as folder:
            X, y = write_problem(rows, sizes, Path(folder))
            command = [TOOLS / "r/bin/Rscript", HERE / "sparse_glmnet.R", folder, rows, INTERVALS + POINTS, len(sizes)]
            peer = float(subprocess.check_output(list(map(str, command))))
        times = {method.__name__: seconds(partial(method().fit, X, y), 3) for method in (LassoCRM, AutoCRM)}
        yield {"case": name, "glmnet, seconds": peer} | {
            f"{key}, times faster": peer / each for key, each in times.items()
        }
