"""Start-up, memory, scaling, and the functions around a fit against the bare NumPy or pandas operation."""

import compileall
import os
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.cases import Case
from benchmarks.timing import seconds
from intervalshrink import CRM, LassoCRM, NetCRM, RidgeCRM, aggregate, as_intervals, compare, metrics
from intervalshrink.tables.columns import interval_array

Row = dict[str, Any]
FIRST_FIT = "import intervalshrink as i; t = i.datasets.load_cardiological(); i.{}().fit(t.iloc[:, 1:], t.iloc[:, 0])"
WIDE_FIT = """
import numpy as np, intervalshrink as i
X = np.random.default_rng(0).normal(size=(200, 50_000, 2))
X.sort(axis=2)
i.{}(shared_support=False).fit(X, X[:, :5].sum(axis=1))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def python(code: str, **variables: str) -> str:
    return subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables, text=True)


def start_up() -> Iterator[Row]:
    compileall.compile_dir(os.path.dirname(metrics.__file__), quiet=1)  # as pip does when it installs
    for method in ("LassoCRM", "NetCRM"):
        with TemporaryDirectory() as cache:
            fit = partial(python, FIRST_FIT.format(method), NUMBA_CACHE_DIR=cache)
            yield {"measure": f"first {method} fit ever, seconds", "value": seconds(fit, 1), "limit": 10}
            bare = partial(python, "import sklearn.linear_model, pandas")
            extra = np.median([seconds(fit, 1) - seconds(bare, 1) for _ in range(9)])
            yield {
                "measure": f"import and {method} fit beyond scikit-learn's import, seconds",
                "value": extra,
            }


def command_line() -> Iterator[Row]:
    ratios = []
    for _ in range(5):
        with TemporaryDirectory() as cache:
            demo = partial(python, "from intervalshrink.__main__ import main; main([])", NUMBA_CACHE_DIR=cache)
            ratios.append(seconds(demo, 1) / seconds(demo, 1))
    yield {"measure": "the first demo over a later one", "value": np.median(ratios), "limit": 2.5}


def over_one_fit() -> Iterator[Row]:
    for n, p in ((4000, 400), (150, 4000)):
        X, y, _ = Case("LassoCRM", n, p, 0).data()
        ratio = seconds(partial(NetCRM().fit, X, y)) / seconds(partial(LassoCRM().fit, X, y))
        yield {"measure": f"NetCRM over LassoCRM, {n:,} x {p:,}", "value": ratio, "limit": 7}
    X, y, _ = Case("LassoCRM", 300_000, 40, 0).data()
    three = partial(compare, [CRM(), RidgeCRM(), LassoCRM()], X, y, verbose=False)
    ratio = seconds(three, 2) / seconds(partial(LassoCRM().fit, X, y))
    yield {"measure": "compare of three models in five folds over one fit, 300,000 x 40", "value": ratio, "limit": 20}
    times = []
    for p in (300, 3000):
        X = Case("LassoCRM", 2000, p, 0).data()[0]
        records = pd.DataFrame({j: interval_array(*X[:, j].T) for j in range(p)} | {"key": np.arange(2000) % 50})
        times.append(seconds(partial(aggregate, records, "key"), 3))
    yield {"measure": "aggregate on 3,000 interval columns over 300", "value": times[1] / times[0], "limit": 12}


def size() -> Iterator[Row]:
    X, y, _ = Case("LassoCRM", 1_000_000, 50, 0).data()
    frame = pd.DataFrame({j: interval_array(*X[:, j].T.copy()) for j in range(50)})
    for form, table in {"array": X, "DataFrame": frame}.items():
        small, large = (seconds(partial(LassoCRM().fit, table[:n], y[:n])) for n in (100_000, 1_000_000))
        yield {
            "measure": f"time for 1,000,000 x 50 over time for 100,000 x 50, {form}",
            "value": large / small,
            "limit": 11,
        }
        tracemalloc.start()
        LassoCRM().fit(table[:500_000], y[:500_000])
        share = tracemalloc.get_traced_memory()[1] / X[:500_000].nbytes
        tracemalloc.stop()
        yield {"measure": f"extra memory over data size, 500,000 x 50, {form}", "value": share, "limit": 0.5}
    for method in ("LassoCRM", "RidgeCRM"):
        peak = int(python(WIDE_FIT.format(method))) * 1024 / 1e9
        yield {"measure": f"whole process for {method} on a 200 x 50,000 array, GB", "value": peak, "limit": 1}


def bare_operations() -> Iterator[Row]:
    X, y, _ = Case("LassoCRM", 1_000_000, 10, 0).data()
    paired = pd.DataFrame(X.reshape(len(X), -1), columns=[f"x{j}_{end}" for j in range(10) for end in ("min", "max")])
    frame, observed = as_intervals(paired), pd.Series(interval_array(*y.T.copy()))
    on_arrays, on_frames = LassoCRM().fit(X, y), LassoCRM().fit(frame, observed)
    pred = np.asarray(on_arrays.predict(X))
    predicted: pd.Series = on_frames.predict(frame)
    slopes = np.ones((20, 2))
    records = paired.assign(key=np.arange(len(X)) % 1000)

    def bare_predict(table: Any) -> tuple[Any, Any]:
        raw = table @ slopes + 1
        return np.minimum(raw[:, 0], raw[:, 1]), np.maximum(raw[:, 0], raw[:, 1])

    def sides(column: Any) -> tuple[Any, Any]:
        return column.array.left.to_numpy(), column.array.right.to_numpy()

    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "predict, array": (lambda: on_arrays.predict(X), lambda: np.column_stack(bare_predict(X.reshape(len(X), -1)))),
        "predict, DataFrame": (
            lambda: on_frames.predict(frame),
            lambda: interval_array(*bare_predict(np.array([side for name in frame for side in sides(frame[name])]).T)),
        ),
        "as_intervals": (
            lambda: as_intervals(paired),
            lambda: pd.DataFrame({j: interval_array(paired[f"x{j}_min"], paired[f"x{j}_max"]) for j in range(10)}),
        ),
        "aggregate": (
            lambda: aggregate(records, by="key"),
            lambda: ((groups := records.groupby("key")).min(), groups.max()),
        ),
    }
    formulas: dict[Callable[..., float], Callable[..., object]] = {
        metrics.rmse_lower: lambda a, b, c, d: np.sqrt(np.mean((a - c) ** 2)),
        metrics.r2_lower: lambda a, b, c, d: np.corrcoef(a, c),
        metrics.rmse: lambda a, b, c, d: np.sqrt(np.mean((a - c) ** 2) + np.mean((b - d) ** 2)),
        metrics.pooled_r2: lambda a, b, c, d: (np.mean((a - c) ** 2) + np.mean((b - d) ** 2)) / (a.var() + b.var()),
        metrics.mean_hausdorff: lambda a, b, c, d: np.maximum(abs(a - c), abs(b - d)).mean(),
        metrics.overlap: lambda a, b, c, d: (
            (np.minimum(b, d) - np.maximum(a, c)).clip(0) / (np.maximum(b, d) - np.minimum(a, c))
        ).mean(),
        metrics.coverage: lambda a, b, c, d: ((c <= a) & (b <= d)).mean(),
    }
    for metric, formula in formulas.items():
        pairs[f"{metric.__name__}, arrays"] = partial(metric, y, pred), partial(formula, *y.T, *pred.T)
        pairs[f"{metric.__name__}, Series"] = (
            partial(metric, observed, predicted),
            partial(formula, *sides(observed), *sides(predicted)),
        )
    for name, (call, bare) in pairs.items():
        yield {
            "measure": f"{name}: time over the bare operation's at 1,000,000 rows",
            "value": seconds(call, 9) / seconds(bare, 9),
        }


def run(words: list[str]) -> Iterator[Row]:
    for group in (start_up, command_line, over_one_fit, size, bare_operations):
        if not words or group.__name__ in words:
            yield from group()
