"""What each part of the default fuzzy recipe gains, on twenty problems that played no part in its design."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from intervalshrink import FuzzyArray, FuzzyGaussianRidge, aggregate, compare, datasets
from intervalshrink.core.arrays import Floats

_MODELS = "intervalshrink.fuzzy_models"
# What to put in place of each part, to switch it off.
PARTS: dict[str, dict[str, Any]] = {
    "bends": {f"{_MODELS}.shape_search._with_bend": lambda fit: []},
    "squares": {f"{_MODELS}.shape_search._with_squares": lambda fit: []},
    "shared curve": {f"{_MODELS}.auto_recipe._shared_curve": lambda *arguments: None},
    "noise model": {
        f"{_MODELS}.noise.Sites.sources": ["floor"],
        f"{_MODELS}.auto_recipe.least_scatter": lambda *arguments: 0.0,
    },
}
SEEDS = 3
# The rows, the inputs, the noise and the curve.
CURVES: dict[str, tuple[int, int, float, Callable[[Floats], Floats]]] = {
    "saturation": (60, 1, 0.05, lambda x: x[:, 0] / (0.05 + x[:, 0])),
    "damped wave": (150, 1, 0.05, lambda x: np.exp(-4 * x[:, 0]) * np.cos(25 * x[:, 0] ** 0.7)),
    "threshold": (100, 1, 0.1, lambda x: 4 * (x[:, 0] - 0.6).clip(0)),
    "optimum": (30, 2, 0.15, lambda x: -3 * ((x - 0.4) ** 2).sum(axis=1)),
    "product": (120, 3, 0.1, lambda x: 3 * x[:, 0] * x[:, 1] + x[:, 2]),
    "plane": (40, 4, 0.3, lambda x: x @ [1, -1, 0.5, 0]),
}
Problem = tuple[Any, Any, Any]  # X, y and groups


def made_up(seed: int) -> Iterator[tuple[str, Problem]]:
    rng = np.random.default_rng(seed)
    for name, (rows, inputs, noise, curve) in CURVES.items():
        X = rng.random((rows, inputs))
        yield name, (X, FuzzyArray.from_spreads(curve(X) + rng.normal(0, noise, rows), 0.1 + 0.1 * X[:, 0]), None)
    doses = rng.choice(np.linspace(0, 1, 12), 150, p=np.arange(1, 13) ** 2 / 650)
    yield (
        "repeated doses",
        (doses[:, None], FuzzyArray.from_spreads(np.sqrt(doses) + rng.normal(0, 0.2, 150), 0.2), None),
    )
    raters = np.arange(25).repeat(6)
    sweetness = (rng.random(25)[raters] + rng.random(150)) / 2
    liking = np.sin(4 * sweetness) + rng.normal(0, 0.5, 25)[raters] + rng.normal(0, 0.1, 150)
    yield "raters", (sweetness[:, None], FuzzyArray.from_spreads(liking, 0.3), raters)
    for name, rising in {"fuzzy input, growth": np.exp, "fuzzy input, root": np.sqrt}.items():
        corners = 1 + 2 * rng.random((60, 1)) + rng.uniform([-0.8, 0, 0.1], [-0.1, 0, 0.8], (60, 3))
        y = np.sort(rising(corners) * rng.normal(1, 0.02, (60, 3)))
        yield name, (FuzzyArray.triangular(*corners.T), FuzzyArray.triangular(*y.T), None)


def real() -> Iterator[tuple[str, Problem]]:
    cars = datasets.load_fuel_economy()
    numbers = cars.select_dtypes("number")
    for inputs in (["litres"], ["litres", "cylinders"]):
        yield f"mpg by {' and '.join(inputs)}", (numbers[inputs], cars["mpg"], None)
    yield "mpg by all numbers", (numbers, cars["mpg"], None)
    yield "mpg of new makes", (numbers, cars["mpg"], cars["make"])
    models: pd.DataFrame = aggregate(
        numbers.assign(model=cars["make"] + cars["class"], mpg=cars["mpg"].array.mid), by="model"
    )
    models = models.dropna()
    yield "mpg of a make's class", (models.drop(columns="mpg"), models["mpg"], None)
    states = datasets.load_uscrime()
    for target, inputs in {
        "medIncome": ["PctBSorMore", "PctUnemployed"],
        "PctPopUnderPov": ["medIncome"],
        "MedRent": ["medIncome", "pctUrban"],
        "PctKids2Par": ["TotalPctDiv", "PctPopUnderPov"],
        "perCapInc": ["medFamInc"],
    }.items():
        yield f"states' {target}", (states[inputs], states[target], None)


def _error(problem: Problem, replaced: dict[str, Any], seed: int) -> float:
    X, y, groups = problem
    with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
        for name, stand_in in replaced.items():
            stack.enter_context(patch(name, stand_in))
        scores = compare([FuzzyGaussianRidge()], X, y, 4, groups=groups, random_state=seed, verbose=False).iloc[0]
    return float(scores["CV"] if "CV" in scores else scores["RMSE"] ** 2)


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    """For each problem: the held-out squared error without each part, over that of the whole recipe."""
    variants: dict[str, dict[str, Any]] = {"all": {}, **PARTS}
    errors = [
        {"problem": name} | {part: _error(problem, replaced, seed) for part, replaced in variants.items()}
        for seed in range(SEEDS)
        for name, problem in [*made_up(seed), *real()]
    ]
    means = pd.DataFrame(errors).groupby("problem", sort=False).mean()
    for name, row in means.iterrows():
        yield {"problem": name} | {f"without the {part}": row[part] / row["all"] for part in PARTS}
