"""FuzzyGaussianRidge's BIAS and speed, against the two smoothers and scikit-learn."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.cluster import KMeans
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.model_selection import GroupKFold, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.fuzzy_problems import PROBLEMS, real_tables
from benchmarks.timing import seconds
from intervalshrink import (
    FuzzyArray,
    FuzzyGaussianRidge,
    FuzzyKernelSmoother,
    FuzzyLocalLinear,
    datasets,
    fuzzy_bias,
    fuzzy_cv,
)
from intervalshrink.estimators.table import Table
from intervalshrink.estimators.training import Response

LARGEST_PROCESS = 1000  # Rows; an exact Gaussian process takes minutes on more


class PeakAndSpread(BaseEstimator):  # type: ignore[misc]
    """A rival: one fit for the peak and one for the spread, on the standardised centers and radii of the inputs."""

    def __init__(self, process: bool = False) -> None:
        self.process = process

    def _inputs(self, X: Any) -> Any:
        support = Table.of(X, fuzzy=True).ends
        radii = np.diff(support)[..., 0] / 2
        return np.hstack([support.mean(axis=2), radii]) if radii.any() else support.mean(axis=2)

    def fit(self, X: Any, y: Any) -> PeakAndSpread:
        x = self._inputs(X)
        response = Response.of(y)
        self.is_fuzzy_ = response.fuzzy is not None
        observed = response.values
        kernel = kernels.ConstantKernel() * kernels.RBF(np.ones(x.shape[1])) + kernels.WhiteKernel(0.1)
        regressor = GaussianProcessRegressor(kernel, normalize_y=True) if self.process else LinearRegression()
        model = make_pipeline(StandardScaler(), regressor)
        parts = observed.cut(1).mean(axis=1), np.diff(observed.cut(0))[:, 0] / 2
        with warnings.catch_warnings(action="ignore"):
            self.models_ = [clone(model).fit(x, part) for part in parts]
        return self

    def predict(self, X: Any) -> Any:
        peak, spread = (model.predict(self._inputs(X)) for model in self.models_)
        triangles = FuzzyArray.triangular(peak - abs(spread), peak, peak + abs(spread))
        return triangles if self.is_fuzzy_ else triangles.cut(0)


MODELS = {
    "auto": FuzzyGaussianRidge(),
    "kernel smoother": FuzzyKernelSmoother(),
    "local linear": FuzzyLocalLinear(),
    "Gaussian process": PeakAndSpread(process=True),
    "line": PeakAndSpread(),
}


def mean_bias(draws: list[Any], model: Any) -> float:
    return float(np.mean([fuzzy_bias(truth, model.fit(X, y).predict(X)) for X, y, truth in draws]))


def held_out_cv(X: Any, y: Any, groups: Any, model: Any) -> float:
    splitter = KFold(5, shuffle=True, random_state=0) if groups is None else GroupKFold(8)
    errors = [
        len(test) * fuzzy_cv(y.iloc[test], model.fit(X.iloc[train], y.iloc[train]).predict(X.iloc[test]))
        for train, test in splitter.split(X, groups=groups)
    ]
    return float(sum(errors) / len(y))


def problems() -> Iterator[tuple[str, str, int, Callable[[Any], float]]]:
    """Each problem's name, kind and size, and the function that gives a model's error on it."""
    for name in ("curve", "surface", "growth"):
        draws: list[Any] = [datasets.make_fuzzy(name, random_state=seed) for seed in range(20)]
        yield name, "simulation", 100, partial(mean_bias, draws)
    for each in PROBLEMS:
        draws = [each.draw(seed) for seed in each.seeds]
        yield f"{each.name}, {each.n:,} x {each.p}", "made up", each.n, partial(mean_bias, draws)
    for name, X, y, groups in real_tables():
        yield name, "real", len(X), partial(held_out_cv, X, y, groups)


def kmeans_and_ridge(X: FuzzyArray, y: FuzzyArray, table: Any) -> None:
    """The paper's search from scikit-learn's parts, for each level and side."""
    for level, side, k in np.ndindex(len(y.levels), 2, len(table)):
        x, target = X.cuts[:, :, level, side], y.cuts[:, level, side]
        clusters = KMeans(table.index[k], random_state=0).fit(x)
        squares, labels = clusters.transform(x) ** 2, clusters.labels_
        widths = np.bincount(labels, squares.min(axis=1)) / np.bincount(labels) + 1e-6
        RidgeCV(table.columns * len(x) * target.var()).fit(np.exp(-np.minimum(squares / (2 * widths), 200)), target)


def accuracy() -> Iterator[dict[str, Any]]:
    for name, kind, rows, error in problems():
        affordable = [each for each in MODELS if each != "Gaussian process" or rows <= LARGEST_PROCESS]
        yield {"measure": name, "kind": kind, **{each: error(MODELS[each]) for each in affordable}}


def speed() -> Iterator[dict[str, Any]]:
    for n in (100, 100_000):
        X: Any
        X, y, _ = datasets.make_fuzzy("surface", n, fuzzy_inputs=True)
        model = FuzzyGaussianRidge(width="cluster").fit(X, y)
        ours, theirs = seconds(partial(model.fit, X, y)), seconds(partial(kmeans_and_ridge, X, y, model.cv_table_))
        yield {"measure": f"times faster than KMeans and RidgeCV, fuzzy inputs, n = {n:,}", "value": theirs / ours}
    for name, n in (("curve", 100), ("surface", 100), ("curve", 2000), ("surface", 2000)):
        X, y, _ = datasets.make_fuzzy(name, n)
        ours, theirs = (
            seconds(partial(FuzzyGaussianRidge().fit, X, y)),
            seconds(partial(PeakAndSpread(process=True).fit, X, y)),
        )
        yield {"measure": f"times faster than the Gaussian process, {name}, n = {n:,}", "value": theirs / ours}
    rng = np.random.default_rng(0)
    centers, radii = rng.uniform(size=(5000, 6)), rng.uniform(0, 0.1, (5000, 6))
    X = np.stack([centers - radii, centers + radii], axis=-1)
    times = []
    for p in (1, 6):
        peak = np.sin(4 * centers[:, :p]).sum(axis=1) + centers[:, 0] * centers[:, p - 1] + rng.normal(0, 0.2, 5000)
        spread = 0.2 + radii[:, :p].sum(axis=1) * rng.uniform(0.75, 1.25, 5000)
        times.append(seconds(partial(FuzzyGaussianRidge().fit, X[:, :p], np.c_[peak - spread, peak + spread]), 3))
    yield {"measure": "seconds for 5,000 rows of six interval predictors", "value": times[1]}
    yield {"measure": "six interval predictors over one, 5,000 rows", "value": times[1] / times[0]}


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    for group in (accuracy, speed):
        if not words or group.__name__ in words:
            yield from group()
