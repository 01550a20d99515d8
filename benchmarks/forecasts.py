"""IntervalForecaster beside VAR and VECM on nine real series, and Chronos-2 on eight; its bands; and its cost."""

import itertools
import json
import os
import subprocess
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.tsa.api import VAR, VECM

from benchmarks.r_tables import r_table
from benchmarks.regression import HERE, TOOLS
from benchmarks.timing import seconds
from intervalshrink import IntervalForecaster, backtest

INDEXES = ["djia.its", "ibovespa.its", "merval.its", "shanghai_stock.its"]
HORIZON, REFITS, MOST_LAGS = 5, 5, 8
WEEK, ORIGINS = 7, 30
LEVELS = (0.8, 0.95)


def nine_series() -> Iterator[tuple[str, pd.Series]]:
    for name in INDEXES:
        table = r_table(f"series/{name}")
        yield name, table.set_index("date").select_dtypes("interval").iloc[:, 0]
    wind = r_table("rda/irish_wind.its")
    for station, column in wind.set_index("date").select_dtypes("interval").items():
        yield f"irish_wind.its: {station}", column


def peers_rmse(series: pd.Series) -> dict[str, float]:
    """Over both bounds and all steps, with the refits and the origins that `backtest` uses."""
    ends = np.column_stack([series.array.left, series.array.right])
    edges = np.linspace(len(ends) // 2 - 1, len(ends) - 1, REFITS + 1).round().astype(int)
    errors: dict[str, list[np.ndarray]] = {"VAR": [], "VECM": []}
    for start, stop in itertools.pairwise(edges):
        order = max(VAR(ends[: start + 1]).select_order(MOST_LAGS).aic, 1)
        var = VAR(ends[: start + 1]).fit(order)
        vecm = VECM(ends[: start + 1], k_ar_diff=max(order - 1, 1), coint_rank=1, deterministic="ci").fit()
        matrices = {
            "VAR": (var.coefs, var.intercept),
            "VECM": (vecm.var_rep, (vecm.alpha @ vecm.det_coef_coint).ravel()),
        }
        for origin, (name, (slopes, intercept)) in itertools.product(range(start, stop), matrices.items()):
            path = list(ends[origin + 1 - len(slopes) : origin + 1])
            for observed in ends[origin + 1 : origin + 1 + HORIZON]:
                path.append(intercept + sum(slope @ past for slope, past in zip(slopes, path[::-1], strict=False)))
                errors[name].append(path[-1] - observed)
    return {name: float(np.sqrt(np.mean(np.square(gaps)))) for name, gaps in errors.items()}


def _panel(count: int, length: int) -> pd.Series:
    centers = np.random.default_rng(0).normal(size=(count, length)).cumsum(axis=1).ravel()
    radii = np.random.default_rng(1).uniform(0.5, 1.5, count * length)
    index = pd.MultiIndex.from_product([range(count), pd.bdate_range("2010", periods=length)], names=["id", "date"])
    return pd.Series(pd.arrays.IntervalArray.from_arrays(centers - radii, centers + radii), index)


def _samples() -> Path:
    return Path(os.environ["INTERVALSHRINK_R_SAMPLES"])


def _seasonal_scores(series: pd.DataFrame) -> tuple[float, float]:
    """The RMSE of a week's forecasts from 30 origins, and the cover of their 80% bands."""
    errors, covered = [], []
    for origin in np.linspace(int(0.6 * len(series)), len(series) - WEEK, ORIGINS).astype(int):
        model = IntervalForecaster(horizon=WEEK).fit(series[:origin])
        forecast, band = model.predict().array, model.predict(level=0.8).array
        low, high = series[["low", "high"]][origin : origin + WEEK].to_numpy().T
        errors += [forecast.left - low, forecast.right - high]
        covered.append((band.left <= low) & (high <= band.right))
    return float(np.sqrt(np.mean(np.square(errors)))), float(np.mean(covered))


def _seasonal() -> Iterator[dict[str, Any]]:
    rivals = json.loads((_samples().parent / "reference" / "rivals.json").read_text())["seasonal"]
    for name, rows in pd.read_csv(_samples() / "seasonal.csv", parse_dates=["date"]).groupby("series", sort=False):
        rmse, cover = _seasonal_scores(rows.drop(columns="series"))
        ratios = {f"over {rival}": rmse / rivals[name][rival] for rival in ("naive", "chronos-2", "AutoETS", "MSTL")}
        yield {"measure": name, "kind": "seasonal", "80% cover": cover} | ratios


def _costs() -> Iterator[tuple[str, float]]:
    def fit_time(series: int, length: int, horizon: int = WEEK) -> float:
        return seconds(partial(IntervalForecaster(horizon=horizon).fit, _panel(series, length)))

    table = pd.read_csv(_samples() / "seasonal.csv", parse_dates=["date"])
    days = table[table["series"] == "beijing temp"].drop(columns="series")
    ours = seconds(partial(IntervalForecaster(horizon=WEEK).fit, days))
    command = [str(TOOLS / "peers/bin/python"), "-m", "benchmarks.auto_ets", str(WEEK)]
    bounds = json.dumps([days[end].tolist() for end in ("low", "high")])
    peer = float(subprocess.check_output(command, input=bounds, text=True, cwd=HERE.parent))
    yield "seconds for 731 rows", ours
    yield "times faster than AutoETS", peer / ours
    yield "time for 10 times the rows", fit_time(1, 30_000) / fit_time(1, 3000)
    yield "time for 10 times the series", fit_time(1000, 200) / fit_time(100, 200)
    yield "time for 10 times the horizon", fit_time(1, 3000, 10 * WEEK) / fit_time(1, 3000)


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    model = IntervalForecaster(horizon=HORIZON)
    for name, series in nine_series() if not words or "accuracy" in words else []:
        tables = {level: backtest(model, series, refits=REFITS, level=level) for level in LEVELS}
        table = tables[LEVELS[0]]
        ours, naive = np.sqrt(np.average(table[["RMSE", "naive_RMSE"]] ** 2, axis=0, weights=table["forecasts"]))
        with warnings.catch_warnings(action="ignore"):
            peers = peers_rmse(series.sort_index())
        row = {"measure": name, "kind": "accuracy", "over naive": ours / naive, "over VAR": ours / peers["VAR"]}
        covered = {
            f"{level:.0%} at step {k}": tables[level].loc[k, "coverage"] for level in LEVELS for k in table.index
        }
        yield row | {"over VECM": ours / peers["VECM"]} | covered
    if not words or "seasonal" in words:
        yield from _seasonal()
    if not words or "cost" in words:
        yield from ({"measure": name, "kind": "cost", "value": value} for name, value in _costs())
