"""What a survey needs: words, means, clustered errors, trapezoids, and fits that one slip does not spoil."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import intervals

from intervalshrink import CRM, FuzzyArray, FuzzyGaussianRidge, FuzzyLinear, PossibilisticRegression, bootstrap

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
GROUPS = np.arange(20).repeat(15)
TREATED = pd.DataFrame({"treated": GROUPS % 2 * 1.0})


def clustered(seed):
    rng = np.random.default_rng(seed)
    return 5 + rng.normal(0, 0.8, 20)[GROUPS] + rng.normal(0, 0.8, 300), rng.uniform(1, 2, 300)


@pytest.mark.parametrize("weights", [None, np.arange(300) % 4 + 1.0])
def test_groups_give_statsmodels_clustered_errors(weights):
    center, radius = clustered(0)
    summary = CRM().fit(TREATED, intervals(center, radius), weights, GROUPS).summary()
    for name, values in (("center", center), ("range", radius)):
        peer = sm.WLS(values, sm.add_constant(TREATED), 1 if weights is None else weights)
        peer = peer.fit(cov_type="cluster", cov_kwds={"groups": GROUPS}, use_t=True)
        np.testing.assert_allclose(summary[[f"{name}_se", f"{name}_p"]].T, [peer.bse, peer.pvalues], rtol=1e-7)
    assert "clustered in 20 groups" in repr(summary)


def test_the_clustered_test_holds_its_size():
    fits = (CRM().fit(TREATED, intervals(*clustered(seed)), groups=GROUPS) for seed in range(1000))
    assert 0.03 <= np.mean([fit.summary().loc["treated", "center_p"] < 0.05 for fit in fits]) <= 0.08


def test_linear_trapezoids_are_fitted_exactly():
    x = np.linspace(-4, 10, 50)
    y = FuzzyArray.trapezoidal(-3, -1, 1, 2) + FuzzyArray.trapezoidal(0.5, 0.9, 1.1, 1.3) * x
    model = FuzzyLinear().fit(x[:, None], y)
    assert model.predict(x[:, None]).hausdorff(y).max() < 1e-8
    np.testing.assert_allclose(model.summary()["core"], [1, 0.1])
    assert "core_ci_low" in bootstrap(model, x[:, None], y, 5, verbose=False)
    assert FuzzyLinear().fit(y, 2 * y + 1).predict(y).hausdorff(2 * y + 1).max() < 1e-8


def test_the_absolute_loss_ignores_how_far_an_outlier_is():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, (60, 1))
    y, spread = 1 + 2 * x[:, 0] + rng.normal(size=60), 0.5 + 0.1 * x[:, 0]
    fits = [FuzzyLinear(loss="absolute").fit(x, FuzzyArray.from_spreads([far, *y[1:]], spread)) for far in (1e3, 1e10)]
    np.testing.assert_allclose(*(fit.predict([[0], [10]]).cut(0) for fit in fits), atol=1e-4)


@pytest.mark.parametrize("offset", [0, 45_000, 1.7e9])
@pytest.mark.parametrize("method", ["tanaka", "lee-tanaka"])
def test_a_possibilistic_fit_holds_plain_numbers_in_fuzzy_ones(method, offset):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        X = np.c_[offset + np.arange(25.0), rng.normal(5, 1, 25)]
        y = 3 + 0.5 * np.arange(25) + X[:, 1] + rng.normal(0, 1, 25)
        lower, upper = PossibilisticRegression(method=method).fit(X, y).predict(X).cut(0).T
        assert (lower <= y + 1e-6).all() and (y - 1e-6 <= upper).all() and np.mean(upper - lower) < 6


@pytest.mark.parametrize("row", [0, 40, 99])
@pytest.mark.parametrize("factor", [100, 10, 0.01, -1])
def test_one_mistyped_response_barely_moves_the_curve(row, factor):
    rng = np.random.default_rng(0)
    x = np.sort(rng.uniform(0, 10, 100))
    truth = 20 + 5 * np.sin(x)
    peak = truth + rng.normal(0, 0.3, 100)

    def error():
        model = FuzzyGaussianRidge().fit(x[:, None], FuzzyArray.from_spreads(peak, 1))
        return np.sqrt(np.mean((model.predict(x[:, None]).cut(1)[:, 0] - truth) ** 2))

    clean = error()
    peak[row] *= factor
    with pytest.warns(UserWarning, match=rf"rows \[{row}\]"):
        assert error() < 1.2 * clean


@pytest.mark.parametrize(
    "curve", [np.exp, lambda x: 1 / (x + 0.1), lambda x: 50.0 * (x > 9.5), lambda x: np.exp(-30 * (x - 5) ** 2)]
)
def test_steep_curves_keep_all_their_rows(curve):
    x = np.linspace(0, 10, 100)
    y = curve(x) + np.random.default_rng(0).normal(0, 0.02, 100)
    assert FuzzyGaussianRidge().fit(x[:, None], y).score(x[:, None], y) > 0.5


def test_words_and_means():
    scale = {"bad": (0, 0, 4), "good": (4, 6, 8, 10)}
    answers = pd.Series(["bad", "Good ", "good"], list("abc"), name="taste")
    rated = FuzzyArray.from_terms(answers, scale)
    assert rated.to_frame().loc["b"].tolist() == [4, 6, 8, 10]
    np.testing.assert_allclose(rated.mean([2, 1, 1]).cuts, [[2, 7], [3, 4]])
    means = rated.mean(by=pd.Series(["x", "x", "y"], answers.index, name="shop"))
    assert means.index.tolist() == ["x", "y"] and means.cut(0).tolist() == [[2, 7], [4, 10]]
    with pytest.raises(ValueError, match="'taste', row 'b'.*not on the scale"):
        FuzzyArray.from_terms(answers, {"bad": (0, 0, 4)})
    with pytest.raises(ValueError, match="rising order"):
        FuzzyArray.from_terms(answers, scale | {"bad": (3, 0, 4)})
