"""FuzzyGaussianRidge's BIAS and speed, against the two smoothers and scikit-learn."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.linear_model import RidgeCV

from benchmarks.timing import seconds
from intervalshrink import FuzzyArray, FuzzyGaussianRidge, FuzzyKernelSmoother, FuzzyLocalLinear, datasets, fuzzy_bias

# Name: the number of inputs, and the peak as a function of them.
OTHERS: dict[str, tuple[int, Callable[..., Any]]] = {
    "line": (1, lambda x: 2 * x),
    "sine": (1, lambda x: np.sin(4 * np.pi * x)),
    "bump": (1, lambda x: x + 2 * np.exp(-60 * (x - 0.5) ** 2)),
    "kink": (1, lambda x: np.abs(x - 0.4)),
    "step": (1, lambda x: 1.0 * (x > 0.55)),
    "root": (1, np.sqrt),
    "saddle": (2, lambda a, b: (a - 0.5) * (b - 0.5) + a / 4),
    "one of three": (3, lambda a, b, c: np.sin(7 * b)),
    "Friedman": (5, lambda a, b, c, d, e: 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e),
}


def draw(name: str, seed: int) -> Any:
    if name not in OTHERS:
        return datasets.make_fuzzy(name, random_state=seed)
    rng = np.random.default_rng(seed)
    X = rng.uniform(size=(100, OTHERS[name][0]))
    peak = OTHERS[name][1](*X.T)
    spread = np.ptp(peak) * (0.1 + 0.1 * X[:, 0])
    seen, wide = peak + rng.normal(0, 0.1 * np.ptp(peak), 100), spread * rng.uniform(0.75, 1.25, 100)
    return (
        X,
        FuzzyArray.triangular(seen - wide, seen, seen + wide),
        FuzzyArray.triangular(peak - spread, peak, peak + spread),
    )


def gaussian_process(X: Any, y: FuzzyArray) -> FuzzyArray:
    """The strongest rival that we know: one Gaussian process for the peak, and one for the spread."""
    kernel = kernels.ConstantKernel() * kernels.RBF(X.std(axis=0)) + kernels.WhiteKernel(0.1)
    parts = y.cut(1)[:, 0], np.diff(y.cut(0))[:, 0] / 2
    with warnings.catch_warnings(action="ignore"):
        peak, spread = (GaussianProcessRegressor(kernel, normalize_y=True).fit(X, part).predict(X) for part in parts)
    return FuzzyArray.triangular(peak - abs(spread), peak, peak + abs(spread))


def kmeans_and_ridge(X: FuzzyArray, y: FuzzyArray, table: Any) -> None:
    """The paper's search from scikit-learn's parts, for each level and side."""
    for level, side, k in np.ndindex(len(y.levels), 2, len(table)):
        x, target = X.cuts[:, :, level, side], y.cuts[:, level, side]
        clusters = KMeans(table.index[k], random_state=0).fit(x)
        squares, labels = clusters.transform(x) ** 2, clusters.labels_
        widths = np.bincount(labels, squares.min(axis=1)) / np.bincount(labels) + 1e-6
        RidgeCV(table.columns * len(x) * target.var()).fit(np.exp(-np.minimum(squares / (2 * widths), 200)), target)


def accuracy(seeds: int = 20) -> Iterator[dict[str, Any]]:
    models = {
        "auto": FuzzyGaussianRidge(),
        "cluster": FuzzyGaussianRidge(width="cluster"),
        "kernel smoother": FuzzyKernelSmoother(),
        "local linear": FuzzyLocalLinear(),
    }
    for name in ["curve", "surface", "growth", *OTHERS]:
        errors = []
        for X, y, truth in (draw(name, seed) for seed in range(seeds)):
            fits = [*(model.fit(X, y).predict(X) for model in models.values()), gaussian_process(X, y)]
            errors.append([fuzzy_bias(truth, fit) for fit in fits])
        mean = dict(zip([*models, "Gaussian process"], np.mean(errors, axis=0), strict=True))
        yield {
            "measure": f"BIAS, {name}",
            "value": mean["auto"] / min(mean["kernel smoother"], mean["local linear"]),
            **mean,
        }


def speed() -> Iterator[dict[str, Any]]:
    for n in (100, 100_000):
        X, y, _ = datasets.make_fuzzy("surface", n, fuzzy_inputs=True)
        model = FuzzyGaussianRidge(width="cluster").fit(X, y)
        ours, theirs = seconds(partial(model.fit, X, y)), seconds(partial(kmeans_and_ridge, X, y, model.cv_table_))
        yield {"measure": f"times faster than KMeans and RidgeCV, fuzzy inputs, n = {n:,}", "value": theirs / ours}
    for name, n in (("curve", 100), ("surface", 100), ("curve", 2000), ("surface", 2000)):
        X, y, _ = datasets.make_fuzzy(name, n)
        ours, theirs = seconds(partial(FuzzyGaussianRidge().fit, X, y)), seconds(partial(gaussian_process, X, y))
        yield {"measure": f"times faster than the Gaussian process, {name}, n = {n:,}", "value": theirs / ours}


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    for group in (accuracy, speed):
        if not words or group.__name__ in words:
            yield from group()
