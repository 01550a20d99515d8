"""A cross-validated censored lasso, beside cv.glmnet's logistic regression on the same predictors."""

import subprocess
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.regression import HERE, TOOLS
from benchmarks.timing import seconds
from intervalshrink import CensoredRegression
from intervalshrink.core.arrays import Floats

SHAPES = [(200, 20), (5000, 50), (300, 1000)]
MEMORY_ROWS = (100_000, 1_000_000)


def problem(rows: int, columns: int) -> tuple[Floats, Floats, Floats]:
    """Five predictors matter. The hidden number is seen in one of six brackets, of which two are open."""
    rng = np.random.default_rng(rows + columns)
    X = rng.normal(size=(rows, columns))
    hidden = X[:, :5] @ [1, -1, 0.5, 0.5, -0.25] + rng.normal(size=rows)
    edges = np.array([-np.inf, -2, -1, 0, 1, 2, np.inf])
    places = np.searchsorted(edges, hidden)
    return X, np.column_stack([edges[places - 1], edges[places]]), hidden


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    for rows, columns in SHAPES:
        X, y, hidden = problem(rows, columns)
        with TemporaryDirectory() as folder:
            np.vstack([X.T, hidden > 0]).tofile(Path(folder) / "table")
            command = [TOOLS / "r/bin/Rscript", HERE / "binomial_glmnet.R", Path(folder) / "table", rows, columns]
            peer = float(subprocess.check_output(list(map(str, command))))
        ours = seconds(partial(CensoredRegression().fit, X, y))
        yield {"case": f"{rows:,} x {columns:,}", "seconds": ours, "over glmnet's time": ours / peer}
    for rows in MEMORY_ROWS if not words or "memory" in words else ():
        X, y, _ = problem(rows, 10)
        tracemalloc.start()
        CensoredRegression().fit(X, y)
        yield {"case": f"{rows:,} x 10", "bytes for each row": tracemalloc.get_traced_memory()[1] / rows}
        tracemalloc.stop()
