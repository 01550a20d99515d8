"""The joint and automatic models, inference, conformal coverage and compare."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import frame, intervals, simulate, violation
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from intervalshrink import (
    CM,
    CRM,
    AutoCRM,
    ConformalIntervals,
    IntervalScaler,
    JointCRM,
    LassoCRM,
    MinMax,
    bootstrap,
    compare,
    datasets,
)
from intervalshrink.metrics import coverage, rmse

MIX = np.array([[0.5, -0.5], [0.5, 0.5]])


@pytest.mark.parametrize("ratio", [1, 0.4])
@pytest.mark.parametrize("n, p, correlation", [(80, 6, 0), (30, 40, 0.9), (25, 200, 0.3)])
def test_joint_optimality_conditions(n, p, correlation, ratio):
    X, y = simulate(n, p, correlation=correlation)
    columns, targets = np.hstack(list((X @ MIX).transpose(2, 0, 1))), y @ MIX
    plain, grouped = (JointCRM(l1_ratio=ratio, group=group, cv=3).fit(X, y) for group in (False, True))
    for part, coef in enumerate((plain.center_coef_, plain.range_coef_)):
        assert (
            violation(
                columns,
                targets[:, part],
                coef.T.ravel(),
                plain.intercept_path_[part][plain.lams_[part] == plain.lam_[part]],
                plain.lam_[part],
                ratio,
            )
            < 1e-8
        )
    scale, y_scale = columns.std(axis=0), np.sqrt(targets.var(axis=0).sum())
    for lam, *fit in zip(grouped.lams_[0], *grouped.coef_path_, *grouped.intercept_path_, strict=True):
        slopes, residuals = (
            (np.array(fit[:2]) * scale).reshape(4, p),
            targets - columns @ np.transpose(fit[:2]) - fit[2:],
        )
        pull, sizes = (residuals.T @ columns / scale / n).reshape(4, p), np.linalg.norm(slopes, axis=0)
        kept = sizes > 0
        np.testing.assert_allclose(
            pull[:, kept], lam * (ratio / sizes[kept] + (1 - ratio) / y_scale) * slopes[:, kept], atol=1e-8
        )
        assert (np.linalg.norm(pull[:, ~kept], axis=0) <= lam * ratio + 1e-8).all() and slopes[:, kept].all()


@pytest.mark.parametrize("weights", [None, np.linspace(0.5, 3, 60)])
@pytest.mark.parametrize(
    "model, column, way",
    [(CM(), "coef", MIX[:, 0]), (CRM(), "center", MIX[:, 0]), (CRM(), "range", MIX[:, 1]), (MinMax(), "upper", [0, 1])],
)
def test_inference_agrees_with_statsmodels(model, column, way, weights):
    X, y = simulate()
    theirs = sm.WLS(y @ way, sm.add_constant(X @ way), 1 if weights is None else weights).fit()
    prefix = "" if column == "coef" else f"{column}_"
    ours = model.fit(X, y, weights).summary(0.9)[
        [column, *(prefix + name for name in ("se", "p", "ci_low", "ci_high"))]
    ]
    np.testing.assert_allclose(
        ours, np.column_stack([theirs.params, theirs.bse, theirs.pvalues, theirs.conf_int(0.1)]), rtol=1e-8
    )


def test_constrained_models_get_the_bootstrap_instead():
    X, y = simulate(200)
    classical, model = CRM().fit(X, y).summary(), CRM(positive_range=True)
    assert "range_se" not in model.fit(X, y).summary()
    table = bootstrap(model, X, y, 400)
    assert (table["range_ci_low"] >= 0).all()
    np.testing.assert_allclose(
        table["center_ci_high"] - table["center_ci_low"],
        classical["center_ci_high"] - classical["center_ci_low"],
        rtol=0.25,
    )


@pytest.mark.parametrize("n, repeats", [(12, 300), (40, 150), (200, 40), (4000, 15)])
@pytest.mark.parametrize("noise", ["skewed", "heteroscedastic"])
def test_conformal_coverage_and_width(noise, n, repeats):
    rng, covered, widths = np.random.default_rng(n), [], []
    for _ in range(repeats):
        x = rng.uniform(0, 4, n + 300)
        error = rng.exponential(size=len(x)) - 1 if noise == "skewed" else (0.1 + x) * rng.normal(size=len(x))
        X, y = intervals(x, 0.1)[:, None], intervals(5 * x + error, 1)
        predicted = ConformalIntervals(CRM(), 0.9, cv=10).fit(X[:n], y[:n]).predict(X[n:])
        covered.append(coverage(y[n:], predicted))
        widths.append(np.diff(predicted).mean() - 2)
    assert 0.9 - 3 * np.std(covered) / np.sqrt(repeats) < np.mean(covered) < (0.97 if n < 20 else 0.93)
    if n >= 200:  # near the narrowest margins that the true distribution allows
        assert np.mean(widths) < 1.15 * (-np.log(0.1) if noise == "skewed" else 2 * 1.645 * 2.1)


def test_compare_equals_cross_val_predict():
    X, y = simulate()
    models = {"plain": LassoCRM(), "scaled": make_pipeline(IntervalScaler(), LassoCRM())}
    table = compare(models, frame(X), y, KFold(4))
    np.testing.assert_allclose(table["RMSE"], rmse(y, cross_val_predict(LassoCRM(), X, y, cv=4)))
    assert table["RMSE_se"].between(0.02, 0.3).all() and table["variables"].between(3, 5).all()
    grouped = compare([LassoCRM(), LassoCRM()], X, y, groups=np.arange(60) // 10, verbose=False)
    assert len(grouped) == 2
    with pytest.raises(ValueError, match="indexes"):
        compare([CRM()], frame(X), pd.Series(y[:, 0])[::-1])


def test_auto_beats_the_lasso_on_real_tasks(r_data, monkeypatch):
    monkeypatch.setenv("INTERVALSHRINK_DATA", str(r_data / "rda"))
    for name, target in (("china_temp.int", "Q3"), ("nycflights.int", "air_time"), ("abalone", "WHOLE_WEIGHT")):
        table = datasets.fetch(name).select_dtypes("interval")
        errors = compare(
            [AutoCRM(), LassoCRM(shared_support=False)], table.drop(columns=target), table[target], verbose=False
        )["RMSE"]
        assert errors["AutoCRM"] < errors["LassoCRM"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n, p", [(3, 30), (25, 6), (40, 90)])
@pytest.mark.parametrize("correlation", [0.9, 0.9999])
@pytest.mark.parametrize("lam", [None, 1e-3])
def test_the_group_penalty_is_exact_on_nearly_singular_data(n, p, correlation, lam):
    X, y = simulate(n, p, correlation=correlation)
    X[:, -1] = X[:, 0]
    model = JointCRM(lam, group=True).fit(X, y)  # warns unless it meets its optimality conditions
    np.testing.assert_allclose(model.center_coef_[-1], model.center_coef_[0], atol=1e-4)
