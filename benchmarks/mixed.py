"""Seven real tables with labels, points and gaps: errors and times beside three plain rivals."""

import os
import time
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from benchmarks.rivals import RIVALS, Rival
from intervalshrink import EnsembleCRM, LassoCRM
from intervalshrink.core.arrays import Floats

RESPONSE = ["y_lower", "y_upper"]


def ours(method: Any, X: pd.DataFrame, y: Floats, new: pd.DataFrame) -> Floats:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # held-out rows have unseen levels
        return np.asarray(method().fit(X, y).predict(new))


def error_and_seconds(contender: Rival, table: pd.DataFrame) -> tuple[float, float]:
    """The RMSE over both bounds on three folds, and the time of their fits and predictions."""
    X, y = table.drop(columns=RESPONSE), table[RESPONSE].to_numpy()
    predicted = np.empty(y.shape)
    start = time.perf_counter()
    for train, test in KFold(3, shuffle=True, random_state=0).split(y):
        predicted[test] = contender(X.iloc[train], y[train], X.iloc[test])
    return float(np.sqrt(np.mean((predicted - y) ** 2))), time.perf_counter() - start


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    files = sorted((Path(os.environ["INTERVALSHRINK_R_SAMPLES"]) / "mixed").glob("*.csv"))
    error_and_seconds(partial(ours, EnsembleCRM), pd.read_csv(files[0])[:200])  # loads the compiled kernels
    for file in [file for file in files if not words or file.stem in words]:
        table = pd.read_csv(file)
        rivals = {name: error_and_seconds(rival, table) for name, rival in RIVALS.items()}
        ensemble, seconds = error_and_seconds(partial(ours, EnsembleCRM), table)
        yield {
            "table": file.stem,
            "rows": len(table),
            "EnsembleCRM over the best rival": ensemble / np.nanmin([error for error, _ in rivals.values()]),
            "its time over CatBoost's": seconds / rivals["CatBoost"][1],
            "LassoCRM over the ridge": error_and_seconds(partial(ours, LassoCRM), table)[0] / rivals["ridge"][0],
        }
