"""Every public function on a small, a tall and a wide table, as a ratio to the nearest plain operation."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
from matplotlib.figure import Figure
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.linear_model import MultiTaskElasticNetCV, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import OneHotEncoder, StandardScaler, scale

import intervalshrink as ish
from benchmarks.cases import Case
from benchmarks.timing import seconds
from intervalshrink import FuzzyArray, datasets, plots
from intervalshrink.__main__ import main
from intervalshrink.tables.columns import interval_array

Call = Callable[[], object]
Group = tuple[str, Call, dict[str, Call]]  # The baseline's name, the baseline, and what is timed against it
SHAPES = {"small": (83, 9), "tall": (170_000, 16), "wide": (110, 1300)}
_LONGEST_HISTORY = 40_000  # A century of days
_BUDGET = 1  # Seconds, after which a call is not repeated


@dataclass
class Data:
    n: int
    p: int
    folder: Path

    def __post_init__(self) -> None:
        self.ends, self.response, _ = Case("", self.n, self.p, 0).data()
        names = [f"x{j}_{end}" for j in range(self.p) for end in ("min", "max")]
        self.paired = pd.DataFrame(self.ends.reshape(self.n, -1), columns=names)
        self.X, self.y = ish.as_intervals(self.paired), pd.Series(interval_array(*self.response.T.copy()), name="y")
        self.labels = np.random.default_rng(0).choice(["north", "south"], self.n)
        self.model = ish.LassoCRM().fit(self.X, self.y)
        self.pred = self.model.predict(self.X)


def models(data: Data) -> Iterator[Group]:
    X, y, lasso = data.X, data.y, ish.LassoCRM()
    names = ["CM", "CRM", "MinMax", "RidgeCM", "LassoCM", "NetCM", "RidgeCRM", "NetCRM", "JointCRM", "AutoCRM"]
    names += ["EnsembleCRM", "SCM", *(["FuzzyLinear", "PossibilisticRegression"] if data.n > data.p else [])]
    calls: dict[str, Call] = {name: partial(getattr(ish, name)().fit, X, y) for name in names}
    calls |= {
        "ConformalIntervals": partial(ish.ConformalIntervals(lasso).fit, X, y),
        "compare, 5 folds": partial(ish.compare, [lasso], X, y, verbose=False),
        "bootstrap, 20 resamples": partial(ish.bootstrap, lasso, X, y, 20),
        "explore": partial(ish.explore, lasso, X, y),
        "diagnose": partial(ish.diagnose, data.model, X, y),
        "MultiResponse, 3 responses": partial(ish.MultiResponse(lasso).fit, X, X.iloc[:, :3]),
        "TransformedResponse": partial(ish.TransformedResponse(lasso, np.arcsinh, np.sinh).fit, X, y),
        "score": partial(data.model.score, X, y),
        "summary": data.model.summary,
        "check_order": partial(ish.check_order, data.model, X),
        "interval_scores": partial(ish.interval_scores, y, data.pred),
    }
    yield "a LassoCRM fit", partial(lasso.fit, X, y), calls

    mix = np.array([[0.5, -0.5], [0.5, 0.5]])
    parts, targets = (data.ends @ mix).transpose(2, 0, 1).copy(), data.response @ mix
    wrapped = (ish.CenterRegressor, ish.CenterRangeRegressor)
    calls = {wrapper.__name__: partial(wrapper(Ridge()).fit, X, y) for wrapper in wrapped}
    yield "two Ridge fits", lambda: [Ridge().fit(parts[i], targets[:, i]) for i in (0, 1)], calls

    peer = MultiTaskElasticNetCV(l1_ratio=0.9, cv=10, eps=1e-4 if data.n > 2 * data.p else 1e-2, n_jobs=-1)
    calls = {"JointCRM(group=True)": partial(ish.JointCRM(group=True).fit, X, y)}
    yield "MultiTaskElasticNetCV", partial(peer.fit, scale(np.hstack(list(parts))), targets), calls


def interfaces(data: Data) -> Iterator[Group]:
    """The same work through each kind of table."""
    table = data.paired.assign(y_min=data.response[:, 0], y_max=data.response[:, 1])
    forms = {
        "interval columns": (data.X, data.y),
        "paired columns": (data.paired, table.iloc[:, -2:]),
        "polars": (pl.from_pandas(data.paired), pl.from_pandas(table.iloc[:, -2:])),
    }
    lazy = dd.from_pandas(table, npartitions=2)
    in_parts = {"Dask": (lazy.iloc[:, :-2], lazy.iloc[:, -2:])} if data.n > data.p else {}
    lasso = ish.LassoCRM()
    fits: dict[str, Call] = {f"fit from {name}": partial(lasso.fit, *form) for name, form in (forms | in_parts).items()}
    yield "a fit from arrays", partial(lasso.fit, data.ends, data.response), fits

    def predict(model: Any, X: Any) -> object:
        return dask.compute(model.predict(X))

    calls: dict[str, Call] = {
        f"predict from {name}": partial(predict, ish.LassoCRM().fit(X, y), X)
        for name, (X, y) in (forms | in_parts).items()
    }
    yield "predict from arrays", partial(lasso.fit(data.ends, data.response).predict, data.ends), calls

    records = data.paired.assign(key=np.arange(data.n) % 20)
    tables = {"pandas": records, "polars": pl.from_pandas(records), "Dask": dd.from_pandas(records, npartitions=2)}
    calls = {f"aggregate from {name}": partial(aggregated, each) for name, each in tables.items()}
    yield "groupby's min and max", lambda: (records.groupby("key").min(), records.groupby("key").max()), calls

    file = data.folder / "table.csv"
    table.to_csv(file, index=False)
    calls = {
        "the command line, with its five folds": partial(command, str(file), "--target", "y", "--method", "lassocrm")
    }
    yield "read_csv and a fit", lambda: (pd.read_csv(file), lasso.fit(data.ends, data.response)), calls


def ordinary(data: Data) -> Iterator[Group]:
    """A table with a label of 30 levels and with gaps: fitted, explained, saved and served."""
    rng = np.random.default_rng(0)
    towns = np.char.add("town ", rng.integers(30, size=data.n).astype(str))
    X = data.paired.assign(town=towns, age=np.where(rng.random(data.n) < 0.1, np.nan, rng.normal(size=data.n)))
    edges = np.quantile(data.y.array.mid, [0.2, 0.4, 0.6, 0.8])
    brackets = pd.cut(data.y.array.mid, [-np.inf, *edges, np.inf]).astype("interval")
    model, saved, batch = ish.LassoCRM().fit(X, data.y), data.folder / "model.json", data.folder / "batch.csv"
    ish.save_model(model, saved)
    X.to_csv(batch, index=False)
    calls: dict[str, Call] = {
        "LassoCRM with labels": partial(ish.LassoCRM().fit, X, data.y),
        "LassoCRM with labels, from polars": partial(ish.LassoCRM().fit, pl.from_pandas(X), data.response),
        "AutoCRM with labels": partial(ish.AutoCRM().fit, X, data.y),
        "CensoredRegression with labels": partial(ish.CensoredRegression().fit, X, pd.Series(brackets)),
        "predict with labels": partial(model.predict, X),
        "explain": partial(ish.explain, model, X),
        "save_model": partial(ish.save_model, model, saved),
        "load_model": partial(ish.load_model, saved),
        "the command line's --model": partial(command, "--model", str(saved), "--predict", str(batch)),
    }
    yield "a LassoCRM fit without the labels", partial(ish.LassoCRM().fit, data.paired, data.y), calls


def aggregated(records: Any) -> object:
    return dask.compute(ish.aggregate(records, "key"))


def command(*arguments: str) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        main(arguments)


def forecasts(data: Data) -> Iterator[Group]:
    history = data.X.assign(y=data.y)[:_LONGEST_HISTORY]
    model = ish.IntervalForecaster(horizon=3, target="y").fit(history)
    calls: dict[str, Call] = {
        "IntervalForecaster, 3 steps": partial(clone(model).fit, history),
        "its predict, with bands": partial(model.predict, history, 0.8),
        "backtest": partial(ish.backtest, model, history),
        "plot_forecast": drawn(plots.plot_forecast, model),
    }
    yield "a LassoCRM fit, up to 40,000 rows", partial(ish.LassoCRM().fit, history.iloc[:, :-1], history["y"]), calls


def transformers(data: Data) -> Iterator[Group]:
    table, X = data.paired, data.X
    pairs = [(StandardScaler(), ish.IntervalScaler()), (SimpleImputer(), ish.IntervalImputer())]
    for plain, ours in pairs:
        calls: dict[str, Call] = {type(ours).__name__: partial(ours.fit_transform, X)}
        yield type(plain).__name__, partial(plain.fit_transform, table), calls
    calls = {"LaggedIntervals": partial(ish.LaggedIntervals(2).fit_transform, X)}
    yield "shift on the intervals", lambda: pd.concat([X.shift(1), X.shift(2)], axis=1), calls
    labelled, encoder = X.assign(label=data.labels), OneHotEncoder(sparse_output=False).set_output(transform="pandas")
    calls = {"one_hot_labels": partial(ish.one_hot_labels().fit_transform, labelled)}
    yield "OneHotEncoder", lambda: X.join(encoder.fit_transform(labelled[["label"]])), calls


def analysis(data: Data) -> Iterator[Group]:
    accessor, table = data.X.intervals, data.paired
    calls: dict[str, Call] = {name: getattr(accessor, name) for name in ("describe", "corr", "round", "to_pairs")}
    calls["map"] = partial(accessor.map, np.arcsinh)
    yield "describe on the paired columns", table.describe, {f"intervals.{name}": call for name, call in calls.items()}
    records = table.assign(key=np.arange(data.n) % 20)
    calls = {"Aggregator.transform": partial(ish.Aggregator("key").fit(records).transform, records)}
    yield "aggregate", partial(ish.aggregate, records, "key"), calls


def files(data: Data) -> Iterator[Group]:
    for kind, suffix in {"csv": "csv", "parquet": "parquet", "excel": "xlsx"}.items():
        rows = 50_000 // data.p if kind == "excel" else data.n
        plain, ours = (table.assign(label=data.labels)[:rows] for table in (data.paired, data.X))
        first, second = data.folder / f"plain.{suffix}", data.folder / f"ours.{suffix}"
        write: dict[str, Call] = {f"write_intervals, {suffix}": partial(ish.write_intervals, ours, second)}
        yield f"to_{kind}", partial(getattr(plain, f"to_{kind}"), first, index=False), write
        read: dict[str, Call] = {f"read_intervals, {suffix}": partial(ish.read_intervals, second)}
        yield f"read_{kind}", partial(getattr(pd, f"read_{kind}"), first), read


def drawn(plot: Callable[..., object], *arguments: Any) -> Call:
    def draw() -> None:
        figure = Figure((6, 3.6), layout="constrained")
        plot(*arguments, ax=figure.subplots())
        figure.draw_without_rendering()

    return draw


def pictures(data: Data) -> Iterator[Group]:
    X, y, _ = datasets.make_fuzzy("surface", data.n)
    fuzzy = ish.FuzzyGaussianRidge().fit(X, y)
    arguments: dict[Callable[..., object], tuple[Any, ...]] = {
        plots.plot_intervals: (data.X["x0"], data.y),
        plots.plot_predictions: (data.y, data.pred),
        plots.plot_residuals: (data.y, data.pred),
        plots.plot_partial_dependence: (data.model, data.X, "x0"),
        plots.plot_path: (data.model,),
        plots.plot_cv: (data.model,),
        plots.plot_fuzzy: (y,),
        plots.plot_fuzzy_fit: (fuzzy, X, y),
        plots.plot_cv_map: (fuzzy,),
    }
    calls = {plot.__name__: drawn(plot, *given) for plot, given in arguments.items()}
    yield "an empty plot", drawn(lambda ax: None), calls


def fuzzy_numbers(data: Data) -> Iterator[Group]:
    if data.p > data.n:
        return
    X, y, truth = datasets.make_fuzzy("surface", data.n)
    table, peaks = y.to_frame(), y.cut(1)[:, 0]
    calls: dict[str, Call] = {
        "FuzzyArray.triangular": partial(FuzzyArray.triangular, peaks - 1, peaks, peaks + 1),
        "FuzzyArray.from_frame": partial(FuzzyArray.from_frame, table),
        "FuzzyArray.cut": partial(y.cut, 0.3),
        "FuzzyArray.membership": partial(y.membership, peaks),
        "FuzzyArray difference": lambda: y - truth,
        "fuzzy_cv, fuzzy_bias": partial(ish.fuzzy_bias, truth, y),
    }
    yield "a row sum of the DataFrame", partial(table.sum, axis=1), calls

    X, y = X[:8000], y[:8000]
    neighbours = KNeighborsRegressor(len(X) // 10, weights="distance")
    methods = (ish.FuzzyGaussianRidge, ish.FuzzyKernelSmoother, ish.FuzzyLocalLinear)
    calls = {f"{method.__name__}, up to 8,000 rows": partial(method().fit, X, y) for method in methods}
    yield "one pass of nearest neighbours", lambda: neighbours.fit(X, y.cut(0)).predict(X), calls


def timings(n: int, p: int, words: list[str]) -> Iterator[tuple[str, str, float, float]]:
    """Each function's name, its baseline's, and the seconds of both."""
    kinds = models, interfaces, ordinary, forecasts, transformers, analysis, files, pictures, fuzzy_numbers
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        data = Data(n, p, Path(folder))
        for kind in [kind for kind in kinds if kind.__name__ in words or not words]:
            for against, baseline, calls in kind(data):
                unit = seconds(baseline, budget=_BUDGET)
                for name, call in calls.items():
                    yield name, against, seconds(call, budget=_BUDGET), unit


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {}
    for shape, (n, p) in SHAPES.items():
        for name, against, taken, unit in timings(n, p, words):
            rows.setdefault(name, {"function": name, "against": against})[shape] = taken / unit
    yield from rows.values()
