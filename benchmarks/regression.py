"""Cross-validated fits against glmnet, scikit-learn and adelie, on the same data, folds and lambdas."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import intervalshrink
from benchmarks.cases import CASES, Case
from intervalshrink.core.arrays import Floats
from intervalshrink.engine.folds import fold_numbers
from intervalshrink.shrinkage import L1_RATIOS

HERE = Path(__file__).parent
TOOLS = HERE.parent / ".tools"
OURS = ("array", "DataFrame")


def prepare(case: Case, folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Write the problem in the layouts that the contenders read."""
    X, y, weights = case.data()
    folds, positive = case.n if case.option == "leave-one-out" else 10, case.option == "positive_range"
    ratios = {"RidgeCRM": [0.0], "LassoCRM": [1.0], "NetCRM": list(L1_RATIOS)}[case.method]
    settings: dict[str, Any] = {"shared_support": False, "positive_range": positive, "cv": folds}
    fits = [intervalshrink.NetCRM(l1_ratio=ratio, **settings).fit(X, y, weights) for ratio in ratios]
    chosen = min(fits, key=lambda fit: sum(curve.min() for curve in fit.cv_mse_))
    arrays: dict[str, Any] = {"X": X, "y": y, "weights": weights, "fold": fold_numbers(0, case.n, folds, 0)}
    for part, mix in enumerate(([0.5, 0.5], [-0.5, 0.5])):
        arrays |= {f"X{part}": (X @ mix).T, f"y{part}": y @ mix, f"lams{part}": [fit.lams_[part] for fit in fits]}
    for name, values in arrays.items():
        np.ascontiguousarray(values, dtype=float).tofile(folder / name)
    spec = vars(case) | {"folds": folds, "ratios": ratios, "positive": positive, "weighted": case.option == "weights"}
    spec |= {"chosen": chosen.l1_ratio_, "smallest": [lams[-1] for lams in chosen.lams_]}
    arrays["slopes"] = np.concatenate([path[-1] for path in chosen.coef_path_])
    (folder / "spec.json").write_text(json.dumps(spec))
    return spec, arrays


def objective(spec: dict[str, Any], arrays: dict[str, Any], slopes: Floats) -> float:
    """The mean over both equations of the log objective at the smallest lambda, with the best intercept."""
    weights, ratio, logs = arrays["weights"] / arrays["weights"].sum(), spec["chosen"], []
    for part, coef in enumerate(slopes.reshape(2, -1)):
        X, y = arrays[f"X{part}"].T, arrays[f"y{part}"]
        scaled, residual = np.sqrt(weights @ (X - weights @ X) ** 2) * coef, y - X @ coef
        residual -= weights @ residual
        ridge = scaled @ scaled / 2 / np.sqrt(weights @ (y - weights @ y) ** 2)
        logs.append(
            np.log(
                weights @ residual**2 / 2 + spec["smallest"][part] * (ratio * abs(scaled).sum() + (1 - ratio) * ridge)
            )
        )
    return float(np.mean(logs))


def measure(contender: str, spec: dict[str, Any], folder: Path, limit: float | None) -> Floats | None:
    """Seconds, processor seconds, peak megabytes and slopes; None if the contender ran past `limit`."""
    python = TOOLS / "adelie/bin/python" if contender == "adelie" else sys.executable
    command: list[Any] = [python, HERE / "contenders.py", contender, folder]
    if contender == "glmnet":
        numbers = [spec["n"], spec["p"], int(spec["positive"]), spec["chosen"], *spec["ratios"]]
        command = [TOOLS / "r/bin/Rscript", HERE / "glmnet.R", folder, *numbers]
    (folder / "timed").unlink(missing_ok=True)
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        try:
            if process.wait(limit):
                raise RuntimeError(f"{contender} failed")
        except subprocess.TimeoutExpired:
            if not (folder / "timed").exists():
                process.kill()
                return None
    return np.fromfile(folder / "result")


def run(words: list[str]) -> Iterator[dict[str, Any]]:
    """A row for each contender on each case. A peer is stopped once it is slower than the fastest so far."""
    for case in [case for case in CASES if all(word in case.name for word in words)]:
        with TemporaryDirectory() as name:
            spec, arrays = prepare(case, Path(name))
            fastest = None
            reference = objective(spec, arrays, arrays["slopes"])
            peers = ["scikit-learn", "glmnet"] if case.n > 100 * case.p else ["glmnet", "scikit-learn"]
            for contender in [*OURS, *peers, *["adelie"] * (not spec["positive"])]:
                result = measure(contender, spec, Path(name), fastest and max(fastest, 7))
                row = {"case": case.name, "contender": contender, "target": case.target}
                if result is not None:
                    # The peers cannot bound the intercept, so with positive_range they solve an easier problem.
                    is_comparable = contender not in OURS and not spec["positive"]
                    reached = objective(spec, arrays, result[3:]) if is_comparable else np.nan
                    row |= {
                        "seconds": result[0],
                        "threads": result[1] / result[0],
                        "peak_mb": result[2],
                        "objective_excess": reached - reference,
                    }
                    fastest = None if contender in OURS else min(fastest or np.inf, result[0])
                yield row
