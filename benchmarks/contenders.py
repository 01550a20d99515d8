"""Time one contender on the problem in a folder, in a process of its own: `python contenders.py NAME FOLDER`.

Imports are local because adelie's environment has nothing else in it.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

# A fit returns, for centers and for radii, a function for the slopes at the smallest lambda, and their scale.
Fit = Callable[[], list[Any]]


def ours(spec: dict[str, Any], load: Callable[[str], Any], frame: bool) -> Fit:
    import pandas as pd

    import intervalshrink
    from intervalshrink.tables.columns import interval_array

    X, y, weights = load("X").reshape(spec["n"], -1, 2), load("y").reshape(-1, 2), load("weights")
    if frame:
        X = pd.DataFrame({f"x{j}": interval_array(*X[:, j].T.copy()) for j in range(spec["p"])})
        y = pd.Series(interval_array(*y.T.copy()))
    model = getattr(intervalshrink, spec["method"])(positive_range=spec["positive"], cv=spec["folds"])
    model.fit(X[:20], y[:20])  # loads the compiled kernels, which the start-up benchmark times

    def fit() -> list[Any]:
        model.fit(X, y, weights if spec["weighted"] else None)
        return []  # a shared support is another problem than the peers', so its slopes are not compared

    return fit


def standardised(spec: dict[str, Any], load: Callable[[str], Any], solve: Callable[..., Any]) -> Fit:
    """Give `solve` standardised columns and response, on which its objective is glmnet's."""
    tables = [
        (load(f"X{part}").reshape(spec["p"], -1).T, load(f"y{part}"), load(f"lams{part}").reshape(-1, 100))
        for part in (0, 1)
    ]
    weights = load("weights") / load("weights").sum()

    def fit() -> list[Any]:
        slopes = []
        for part, (X, y, grids) in enumerate(tables):
            X, y = X - weights @ X, y - weights @ y
            scale, y_scale = np.sqrt(weights @ X**2), np.sqrt(weights @ y**2)
            X /= scale
            for ratio, lams in zip(spec["ratios"], grids, strict=True):
                coef = solve(X, y / y_scale, weights, ratio, lams / y_scale, spec["positive"] and part == 1)
                if ratio == spec["chosen"]:
                    slopes.append((coef, y_scale / scale))
        return slopes

    return fit


def scikit_learn(spec: dict[str, Any], load: Callable[[str], Any]) -> Fit:
    from sklearn.linear_model import ElasticNetCV, enet_path
    from sklearn.model_selection import PredefinedSplit

    folds = PredefinedSplit(load("fold").astype(int))

    def solve(X: Any, y: Any, weights: Any, ratio: float, lams: Any, positive: bool) -> Any:
        settings = {"l1_ratio": ratio, "alphas": lams, "positive": positive}
        ElasticNetCV(**settings, cv=folds, n_jobs=-1).fit(X, y, weights if spec["weighted"] else None)
        root = np.sqrt(weights * len(y))
        return lambda: enet_path(X * root[:, None], y * root, **settings)[1][:, -1]  # to check, not to time

    return standardised(spec, load, solve)


def adelie(spec: dict[str, Any], load: Callable[[str], Any]) -> Fit:
    import adelie as ad

    def solve(X: Any, y: Any, weights: Any, ratio: float, lams: Any, positive: bool) -> Any:
        family, settings = (
            ad.glm.gaussian(y, weights=weights),
            {"alpha": ratio, "progress_bar": False, "early_exit": False},
        )
        ad.cv_grpnet(X, family, n_folds=spec["folds"], min_ratio=lams[-1] / lams[0], seed=0, **settings)
        return ad.grpnet(X, family, lmda_path=lams, **settings).betas[-1].toarray

    return standardised(spec, load, solve)


def memory(field: str) -> float:
    return float(Path("/proc/self/status").read_text().split(field + ":")[1].split()[0]) / 1024


def main(name: str, folder: Path) -> None:
    warnings.simplefilter("ignore")
    spec = json.loads((folder / "spec.json").read_text())

    def load(array: str) -> Any:
        return np.fromfile(folder / array)

    peers = {"scikit-learn": scikit_learn, "adelie": adelie}
    fit = peers[name](spec, load) if name in peers else ours(spec, load, name == "DataFrame")
    print("ready", flush=True)
    Path("/proc/self/clear_refs").write_text("5")
    before = memory("VmRSS")
    runs: list[tuple[float, float]] = []
    while len(runs) < 7 and sum(wall for wall, _ in runs) < 3:
        wall, cpu = time.perf_counter(), time.process_time()
        slopes = fit()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    figures = [*min(runs), memory("VmHWM") - before]
    (folder / "timed").touch()
    np.concatenate([figures, *(coef().ravel() * scale for coef, scale in slopes)]).tofile(folder / "result")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
