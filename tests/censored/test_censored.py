"""CensoredRegression, against SciPy's distributions and solvers."""

import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import series
from scipy import optimize, stats
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from statsmodels.tools.numdiff import approx_fprime, approx_hess

import intervalshrink as ish
from intervalshrink import CensoredRegression, plots
from intervalshrink.__main__ import main

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
DISTRIBUTIONS = ["normal", "logistic", "lognormal", "loglogistic"]
INF = np.inf


def simulate(n=150, p=4, seed=0, distribution="normal"):
    """Predictors, brackets with open ends and some exact values, and the hidden numbers."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) * np.resize([1, 5, 0.2], p) + 3
    noise = rng.normal(size=n) if distribution.endswith("normal") else rng.logistic(size=n)
    hidden = X[:, 0] - 0.2 * X[:, 1] - 2.4 + 0.8 * noise
    edges = np.array([-INF, -1.5, -0.5, 0.2, 1.5, INF])
    places = np.searchsorted(edges, hidden)
    y = np.where(rng.random((n, 1)) < 0.2, hidden[:, None], np.c_[edges[places - 1], edges[places]])
    return (X, np.exp(y), np.exp(hidden)) if distribution in DISTRIBUTIONS[2:] else (X, y, hidden)


def log_likelihoods(X, y, intercept, coef, scale, distribution="normal"):
    errors = stats.norm if distribution.endswith("normal") else stats.logistic
    is_log = distribution in DISTRIBUTIONS[2:]
    with np.errstate(all="ignore"):
        ends = np.log(y) if is_log else y
        lower, upper = ((ends - (intercept + X @ coef)[:, None]) / scale).T
        density = errors.logpdf(lower) - np.log(scale) - (ends[:, 0] if is_log else 0)
        between = np.where(lower > 0, errors.sf(lower) - errors.sf(upper), errors.cdf(upper) - errors.cdf(lower))
        return np.where(lower == upper, density, np.log(between))


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_without_a_penalty_it_is_the_maximum_with_its_information(distribution):
    X, y, _ = simulate(distribution=distribution)
    weights = np.arange(150) % 3 + 1
    model = CensoredRegression(0, distribution=distribution).fit(X, y, weights)

    def total(values):
        return weights @ log_likelihoods(X, y, values[0], values[1:-1], values[-1], distribution)

    found = np.array([model.intercept_, *model.coef_, model.scale_])
    assert model.log_likelihood_ == pytest.approx(total(found), rel=1e-12)
    np.testing.assert_allclose(approx_fprime(found, total, centered=True), 0, atol=1e-4)
    errors = np.sqrt(np.diag(np.linalg.inv(-approx_hess(found, total))))
    np.testing.assert_allclose(model.summary()["se"], errors[:-1], rtol=1e-3)
    repeated = CensoredRegression(0, distribution=distribution).fit(X.repeat(weights, 0), y.repeat(weights, 0))
    np.testing.assert_allclose(repeated.summary(), model.summary(), rtol=1e-7)


def test_clustered_errors_of_exact_values_are_statsmodels():
    X, _, hidden = simulate()
    groups = np.arange(150) // 6
    peer = sm.OLS(hidden, sm.add_constant(X)).fit(
        cov_type="cluster", cov_kwds={"groups": groups, "use_correction": False}
    )
    summary = CensoredRegression(0).fit(X, hidden, groups=groups).summary()
    np.testing.assert_allclose(summary[["coef", "se"]].T, [peer.params, peer.bse * np.sqrt(25 / 24)], rtol=1e-8)


def smooth_loss(X, y, distribution):
    """The mean loss in the convex parameters, with standardised slopes."""
    standard = X / X.std(axis=0)
    return lambda t: -log_likelihoods(standard, y, t[0] / t[1], t[2:] / t[1], 1 / t[1], distribution).mean()


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
@pytest.mark.parametrize("n, p", [(150, 6), (40, 90)])
@pytest.mark.parametrize("lam, ratio", [(0.05, 1), (0.005, 1), (0.1, 0.5), (0.3, 0), (None, 1)])
def test_penalised_fits_meet_their_optimality_conditions(distribution, n, p, lam, ratio):
    X, y, _ = simulate(n, p, distribution=distribution)
    X -= X.mean(axis=0)
    model = CensoredRegression(lam, ratio, distribution, cv=3).fit(X, y)
    theta = np.array([model.intercept_, 1, *model.coef_ * X.std(axis=0)]) / model.scale_
    gradient = approx_fprime(theta, smooth_loss(X, y, distribution), 1e-5, centered=True)
    slopes, l1 = theta[2:], model.lam_ * ratio
    pull = gradient[2:] + model.lam_ * (1 - ratio) * slopes
    gaps = np.where(slopes, abs(pull + l1 * np.sign(slopes)), abs(pull) - l1)
    assert max(gaps.max(), *abs(gradient[:2])) < 1e-6


def test_an_independent_solver_agrees():
    X, y, _ = simulate()
    X -= X.mean(axis=0)
    loss = smooth_loss(X, y, "normal")

    def objective(parts):
        slopes = parts[2:6] - parts[6:]
        return loss(np.append(parts[:2], slopes)) + 0.1 * (0.7 * parts[2:].sum() + 0.15 * slopes @ slopes)

    bounds = [(None, None), (0.1, None), *[(0, None)] * 8]
    parts = optimize.minimize(objective, [0, 1, *[0] * 8], jac="3-point", bounds=bounds, tol=1e-15).x
    model = CensoredRegression(0.1, 0.7).fit(X, y)
    np.testing.assert_allclose(model.coef_ * X.std(axis=0), (parts[2:6] - parts[6:]) / parts[1], atol=1e-6)


@pytest.mark.parametrize("distribution", ["normal", "lognormal"])
def test_the_curve_is_the_held_out_likelihood(distribution):
    X, y, _ = simulate(distribution=distribution)
    model = CensoredRegression(distribution=distribution, cv=KFold(5), lams=[0.1, 1e-5]).fit(X, y)
    refits = cross_val_score(CensoredRegression(1e-5, distribution=distribution), X, y, cv=KFold(5))
    assert model.cv_loss_[1] == pytest.approx(-refits.mean(), abs=1e-4)
    assert CensoredRegression(rule="1se").fit(*simulate(p=12)[:2]).support_.tolist() == [True] * 2 + [False] * 10


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_intervals_cover_and_probabilities_agree(distribution):
    X, y, hidden = simulate(6000, distribution=distribution)
    model = CensoredRegression(distribution=distribution).fit(X[:2000], y[:2000])
    lower, upper = model.predict(X[2000:], level=0.9).T
    assert 0.88 < np.mean((lower < hidden[2000:]) & (hidden[2000:] < upper)) < 0.92
    np.testing.assert_allclose(model.probability(X[2000:], lower, upper), 0.9)
    np.testing.assert_allclose(model.probability(X, upper=model.predict(X)), 0.5)
    assert (model.probability(X) == 1).all() and not model.probability(X, 2, 2).any()


@pytest.mark.parametrize("distribution", ["normal", "logistic"])
def test_narrow_and_far_ranges_lose_no_digits(distribution):
    X, _, hidden = simulate(3000)
    hidden[0] += 40
    exact = CensoredRegression(0, distribution=distribution).fit(X, hidden)
    narrow = CensoredRegression(0, distribution=distribution).fit(X, hidden[:, None] + [-5e-10, 5e-10])
    np.testing.assert_allclose(narrow.summary(), exact.summary(), rtol=1e-9)
    far = exact.predict(X[:1]) + 45 * exact.scale_
    errors = stats.norm if distribution == "normal" else stats.logistic
    for end in (INF, far[0] + 50):
        assert exact.score(X[:1], [[far[0], end]]) == pytest.approx(errors.logsf(45), rel=1e-12)


def test_errors_a_billionth_of_the_spread():
    X, _, _ = simulate()
    noise = np.random.default_rng(1).normal(0, 1e-9, 150)
    assert CensoredRegression(0).fit(X, X[:, 0] + noise).scale_ == pytest.approx(1e-9, rel=0.2)


X, Y, HIDDEN = simulate()


@pytest.mark.parametrize(
    "y, cause",
    [
        (np.c_[HIDDEN, np.full(150, INF)], "open above"),
        (np.c_[np.full(150, -INF), HIDDEN], "open below"),
        (np.floor(X[:, :1]) + [0, 1], "plane"),
        (X[:, 0], "plane"),
        (np.tile([1.0, 2], (150, 1)), "plane"),
        (np.where(HIDDEN[:, None] > 0, [0, INF], [-INF, 0]), "plane"),
    ],
)
@pytest.mark.parametrize("distribution", ["normal", "logistic"])
def test_a_likelihood_without_a_maximum(y, cause, distribution):
    with pytest.raises(ValueError, match=f"{cause}.*no maximum"):
        CensoredRegression(0, distribution=distribution).fit(X, y)
    for lam, ratio in ((0.01, 1), (0.01, 0), (None, 1)):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The ranges of|The fit passes through")
            model = CensoredRegression(lam, ratio, distribution).fit(X, y)
        assert np.isfinite(model.predict(X, level=0.9)).all() and abs(model.coef_).max() < 100


def table():
    rng = np.random.default_rng(0)
    jobs = pd.DataFrame({"title": rng.choice(["clerk", "nurse"], 200, p=[0.4, 0.6]), "years": rng.uniform(0, 20, 200)})
    pay = 25 + 2 * jobs["years"] + 15 * (jobs["title"] == "nurse") + rng.normal(0, 6, 200)
    jobs.loc[::17, "years"] = np.nan
    return jobs, pd.cut(pay, [0, 40, 55, 70, INF], labels=["under 40k", "40k-55k", "55k-70k", "70k+"]).rename("pay")


def test_labels_gaps_and_typed_classes():
    jobs, pay = table()
    summary = CensoredRegression(0).fit(jobs, pay).summary()
    assert summary.index.tolist() == ["(intercept)", "title=clerk", "years", "years is missing"]
    np.testing.assert_allclose(summary["coef"][1:3], [-15_000, 2000], rtol=0.15)
    jobs.loc[(pay == "70k+") & (jobs.index % 2 == 0), "title"] = "chief"
    with pytest.raises(ValueError, match="'title=chief' sets apart"):
        CensoredRegression(0).fit(jobs, pay)
    assert CensoredRegression().fit(jobs, pay).predict(jobs).index.equals(jobs.index)


def test_the_tools_take_it():
    jobs, pay = table()
    models = {"flat": CensoredRegression(1e3), "lasso": make_pipeline(ish.IntervalImputer(), CensoredRegression())}
    scores = ish.compare(models, jobs, pay, verbose=False)
    assert scores.loc["flat", "difference"] > 4 * scores.loc["flat", "difference_se"] > 0
    assert ish.bootstrap(CensoredRegression(0.01), jobs, pay, 20).loc["years", "ci_low"] > 1400
    assert GridSearchCV(CensoredRegression(), {"lam": [0.01, 10]}).fit(X, Y).best_params_ == {"lam": 0.01}
    model = CensoredRegression().fit(jobs, pay)
    assert plots.plot_cv(model).get_ylabel() == "negative log-likelihood" and plots.plot_path(model).lines
    assert len(plots.plot_censored(model, jobs, pay).lines[2].get_xdata()) == (pay == "70k+").sum()
    with pytest.raises(ValueError, match="all censored or none"):
        ish.compare([model, ish.CRM()], jobs, pay)
    pytest.importorskip("anywidget")
    assert "log-likelihood" in str(ish.explore(model, jobs, pay, steps=3, l1_ratios=[0, 1]).children[1].scene)


def test_the_command_line(tmp_path, monkeypatch, capsys):
    jobs, pay = table()
    monkeypatch.chdir(tmp_path)
    jobs.assign(pay=pay).to_csv("jobs.csv", index=False)
    with pytest.raises(SystemExit):
        main(["jobs.csv", "--target", "pay"])
    assert "--method censored" in capsys.readouterr().err
    main(["jobs.csv", "--target", "pay", "--method", "censored", "--predict", "jobs.csv", "--out", "pay.csv"])
    assert "log_likelihood" in capsys.readouterr().out and 45_000 < pd.read_csv("pay.csv")["pay"].mean() < 65_000


@pytest.mark.parametrize(
    "model, y, message",
    [
        (CensoredRegression(distribution="lognormal"), Y, "no logarithm"),
        (CensoredRegression(distribution="gamma"), Y, "distribution"),
        (CensoredRegression(-1), Y, "lam"),
        (CensoredRegression(), np.tile([-INF, INF], (150, 1)), "both sides"),
        (CensoredRegression(), np.tile([INF, INF], (150, 1)), "row 0"),
        (CensoredRegression(), np.where(np.isinf(Y), np.nan, Y), "an open end is inf"),
        (ish.LassoCRM(), series(Y), "CensoredRegression"),
    ],
)
def test_bad_input(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize("seed", range(20))
def test_a_level_that_is_all_open_is_named_whatever_the_rounding(seed):
    jobs, pay = table()
    jobs.loc[(pay == "70k+") & (np.random.default_rng(seed).random(len(pay)) < 0.5), "title"] = "chief"
    with pytest.raises(ValueError, match="'title=chief' sets apart"):
        CensoredRegression(0).fit(jobs, pay)


def test_ranges_that_no_row_misses_do_not_show_sigma():
    years = np.arange(60.0)
    with pytest.warns(UserWarning, match="only the penalty sets sigma"):
        CensoredRegression().fit(years[:, None], (2 * years + years % 3)[:, None] + [0, 20])
