"""Three plain rivals on a table with labels and gaps, with default settings and one fit for each bound.

`python -m benchmarks.rivals FILE` prints CatBoost's error and seconds. It runs in the peers' own environment.
"""

import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

Floats = np.typing.NDArray[np.float64]
RESPONSE = ["y_lower", "y_upper"]
Rival = Callable[[pd.DataFrame, Floats, pd.DataFrame], Floats]  # From training rows, their bounds and new rows
MOST_NATIVE_LEVELS = 255  # scikit-learn's boosting refuses more


def _labels(X: pd.DataFrame) -> list[str]:
    return [name for name in X if not pd.api.types.is_numeric_dtype(X[name])]


def _by_bound(make: Callable[[], Any], X: pd.DataFrame, y: Floats, new: pd.DataFrame) -> Floats:
    return np.sort(np.column_stack([make().fit(X, bound).predict(new) for bound in y.T]))


def catboost(X: pd.DataFrame, y: Floats, new: pd.DataFrame) -> Floats:
    from catboost import CatBoostRegressor

    filled = dict.fromkeys(_labels(X), "missing")
    settings = {"cat_features": list(filled), "verbose": False, "allow_writing_files": False}
    return _by_bound(lambda: CatBoostRegressor(**settings), X.fillna(filled), y, new.fillna(filled))


def boosting(X: pd.DataFrame, y: Floats, new: pd.DataFrame) -> Floats:
    if any(X[name].nunique() > MOST_NATIVE_LEVELS for name in _labels(X)):
        return np.full((len(new), 2), np.nan)
    types = dict.fromkeys(_labels(X), "category")
    return _by_bound(HistGradientBoostingRegressor, X.astype(types), y, new.astype(types))


def ridge(X: pd.DataFrame, y: Floats, new: pd.DataFrame) -> Floats:
    def make() -> Any:
        columns = make_column_transformer(
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), _labels(X)),
            (
                make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()),
                make_column_selector(dtype_include="number"),
            ),
        )
        return make_pipeline(columns, RidgeCV(np.geomspace(1e-3, 1e3, 13)))

    return _by_bound(make, X, y, new)


def error_and_seconds(contender: Rival, table: pd.DataFrame) -> tuple[float, float]:
    """The RMSE over both bounds on three folds, and the time of their fits and predictions."""
    X, y = table.drop(columns=RESPONSE), table[RESPONSE].to_numpy()
    predicted = np.empty(y.shape)
    start = time.perf_counter()
    for train, test in KFold(3, shuffle=True, random_state=0).split(y):
        predicted[test] = contender(X.iloc[train], y[train], X.iloc[test])
    return float(np.sqrt(np.mean((predicted - y) ** 2))), time.perf_counter() - start


if __name__ == "__main__":
    import_module("catboost")  # so that its import is not timed
    print(*error_and_seconds(catboost, pd.read_csv(sys.argv[1])))
