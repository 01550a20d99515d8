"""Seven real tables with labels, points and gaps: errors and times beside three plain rivals."""

import os
import subprocess
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.regression import HERE, TOOLS
from benchmarks.rivals import boosting, error_and_seconds, ridge
from intervalshrink import EnsembleCRM, LassoCRM
from intervalshrink.core.arrays import Floats


def ours(method: Any, X: pd.DataFrame, y: Floats, new: pd.DataFrame) -> Floats:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # held-out rows have unseen levels
        return np.asarray(method().fit(X, y).predict(new))


def catboost_error_and_seconds(file: Path) -> tuple[float, float]:
    command = [str(TOOLS / "peers/bin/python"), "-m", "benchmarks.rivals", str(file)]
    error, seconds = map(float, subprocess.check_output(command, cwd=HERE.parent).split())
    return error, seconds


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    files = sorted((Path(os.environ["INTERVALSHRINK_R_SAMPLES"]) / "mixed").glob("*.csv"))
    error_and_seconds(partial(ours, EnsembleCRM), pd.read_csv(files[0])[:200])  # loads the compiled kernels
    for file in [file for file in files if not words or file.stem in words]:
        table = pd.read_csv(file)
        rivals = {rival.__name__: error_and_seconds(rival, table) for rival in (boosting, ridge)}
        rivals["CatBoost"] = catboost_error_and_seconds(file)
        ensemble, seconds = error_and_seconds(partial(ours, EnsembleCRM), table)
        yield {
            "table": file.stem,
            "rows": len(table),
            "EnsembleCRM over the best rival": ensemble / np.nanmin([error for error, _ in rivals.values()]),
            "its time over CatBoost's": seconds / rivals["CatBoost"][1],
            "LassoCRM over the ridge": error_and_seconds(partial(ours, LassoCRM), table)[0] / rivals["ridge"][0],
        }
