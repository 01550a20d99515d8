import json

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT

from intervalshrink import FuzzyArray, FuzzyLinear, NetCM, PossibilisticRegression, metrics

PEER = json.loads((ROOT / "tests/reference/peers.json").read_text())["fuzzyreg"]
X, PEAK, LEFT, RIGHT = (np.array(PEER[name]) for name in ("x", "peak", "left_spread", "right_spread"))
Y = FuzzyArray.from_spreads(PEAK, LEFT, RIGHT)


@pytest.mark.parametrize(
    "method, model, x, y",
    [
        ("fls", FuzzyLinear(), X[:, :1], Y),
        ("flar", FuzzyLinear(loss="absolute"), X[:, :1], Y),
        ("plr", PossibilisticRegression(0.25), X, FuzzyArray.from_spreads(PEAK, LEFT)),
        ("plrls", PossibilisticRegression(0.25, "lee-tanaka"), X, PEAK),
    ],
)
def test_coefficients_match_fuzzyreg(method, model, x, y):
    np.testing.assert_allclose(model.fit(x, y).summary(), PEER[method]["coef"], atol=1e-6)


def test_measures_of_fit_match_fuzzyreg():
    predicted = FuzzyLinear().fit(X[:, :1], Y).predict(X[:, :1])
    assert metrics.goodness_of_fit(Y, predicted) == pytest.approx(PEER["fls"]["GOF"], rel=1e-9)
    assert metrics.total_error_of_fit(Y, predicted) == pytest.approx(PEER["fls"]["TEF"], rel=1e-4)


@pytest.mark.parametrize("ratio", [0, 0.5, 1])
def test_on_plain_numbers_it_is_the_elastic_net(ratio):
    ours, theirs = FuzzyLinear(0.3, ratio).fit(X, PEAK), NetCM(0.3, l1_ratio=ratio).fit(X, PEAK)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-7)


@pytest.mark.parametrize("model", [FuzzyLinear(), FuzzyLinear(1e-9), FuzzyLinear(loss="absolute")], ids=repr)
def test_exact_fuzzy_sums_are_recovered(model):
    rng = np.random.default_rng(0)
    x, spreads = rng.normal(size=(40, 2)), rng.random((2, 40, 2))
    coef = FuzzyArray.from_spreads([1, 2, -3], [0.5, 0.1, 0.4], [0.2, 0.3, 0])
    y = coef[0] + coef[1] * x[:, 0] + coef[2] * x[:, 1]
    assert model.fit(x, y).coef_.hausdorff(coef[1:]).max() < 1e-6
    fuzzy = FuzzyArray.from_spreads(x, *spreads)
    y = coef[0] + 2 * fuzzy[:, 0] - 3 * fuzzy[:, 1]
    assert model.fit(fuzzy, y).predict(fuzzy).hausdorff(y).max() < 1e-6


def test_the_lasso_selects_among_more_predictors_than_rows():
    rng = np.random.default_rng(0)
    x = rng.random((260, 200))
    y = FuzzyArray.from_spreads(3 * x[:, 0] - 3 * x[:, 1] + rng.normal(0, 0.1, 260), 0.3 + x[:, 0])
    model = FuzzyLinear(None, [0.5, 1]).fit(x[:60], y[:60], groups=np.arange(60) // 2)
    assert model.support_[:2].all() and model.score(x[60:], y[60:]) > 0.95


@pytest.mark.parametrize("method", ["tanaka", "lee-tanaka"])
@pytest.mark.parametrize("unit", [1e-4, 1, 1e6])
def test_every_response_is_held(method, unit):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(5000, 4)) + [0, 0, 2000, -5]
    peak = unit * (x @ [1, -2, 0.5, 0] + rng.normal(size=5000))
    y = FuzzyArray.trapezoidal(peak - 2 * unit, peak - unit, peak, peak + unit)
    gaps = (PossibilisticRegression(0.4, method).fit(x, y).predict(x).cut(0.4) - y.cut(0.4)) * [1, -1] / unit
    assert -1e-5 < gaps.max(axis=0).min() <= gaps.max() < 1e-9


@pytest.mark.parametrize(
    "model", [FuzzyLinear(1, loss="absolute"), FuzzyLinear([1, 2]), FuzzyLinear(-1), PossibilisticRegression(1)]
)
def test_bad_parameters(model):
    with pytest.raises(ValueError, match="must be"):
        model.fit(X, Y)


@pytest.mark.parametrize("seed", range(5))
def test_the_narrowest_model_of_a_short_table_ignores_the_order_and_copies_of_rows(seed):
    rng = np.random.default_rng(seed)
    X, y, counts = rng.normal(size=(12, 25)), rng.normal(size=12), rng.integers(1, 4, 12)
    rows = rng.permutation(np.arange(12).repeat(counts))
    weighted, repeated = PossibilisticRegression().fit(X, y, counts), PossibilisticRegression().fit(X[rows], y[rows])
    np.testing.assert_allclose(weighted.coef_.cuts, repeated.coef_.cuts, atol=1e-9)


def test_dependent_spreads_are_solved_exactly_under_any_weights():
    X = pd.DataFrame({"group": list("abc") * 20})
    for seed in range(300):
        rng = np.random.default_rng(seed)
        y = FuzzyArray.from_spreads(rng.choice([2.5, 5, 7.5], 60), 2.5)
        support = FuzzyLinear().fit(X, y, rng.integers(0, 4, 60)).predict(X).cut(0)
        np.testing.assert_allclose(np.diff(support), 5)
