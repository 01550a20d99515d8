"""Intervals for coefficients, and standard errors with groups."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator

import intervalshrink as ish
from intervalshrink import FuzzyArray, FuzzyLinear, bootstrap


class Means(BaseEstimator):
    """Each column's mean as a slope, so that one call makes many independent intervals."""

    def fit(self, X, y, sample_weight=None):
        self.intercept_, self.coef_ = 0.0, np.average(X, axis=0, weights=sample_weight)
        return self


@pytest.mark.parametrize("groups", [12, 60])
def test_intervals_cover_at_their_level_with_few_groups(groups):
    X = np.random.default_rng(0).normal(size=(groups, 3000)).repeat(2, axis=0)
    table = bootstrap(Means(), X, X[:, 0], level=0.9, groups=np.arange(groups).repeat(2)).iloc[1:]
    assert ((table["ci_low"] < 0) & (table["ci_high"] > 0)).mean() == pytest.approx(0.9, abs=0.02)


@pytest.mark.parametrize("seed", range(8))
def test_a_spread_that_all_levels_share_is_the_intercepts(seed):
    people = np.arange(60).repeat(5)
    X = pd.DataFrame({"group": np.array(list("abc"))[people % 3]})
    y = FuzzyArray.from_spreads(np.random.default_rng(seed).choice([2.5, 5, 7.5], 300), 2.5)
    table = bootstrap(FuzzyLinear(), X, y, 20, groups=people).filter(like="spread")
    np.testing.assert_allclose(table.iloc[0], 2.5)
    np.testing.assert_allclose(table.iloc[1:], 0, atol=1e-9)


@pytest.mark.parametrize("model", [ish.CRM(), ish.CensoredRegression(0)], ids=repr)
def test_groups_that_are_the_predictor_give_no_p_values(model):
    X = pd.DataFrame({"group": list("abc") * 100})
    y = np.sort(np.random.default_rng(0).normal(size=(300, 2)))
    p_values = model.fit(X, y, groups=X["group"]).summary().filter(regex="_p$|p_value")
    assert p_values.size and p_values.isna().all(axis=None)


class Bare(BaseEstimator):
    def fit(self, X, y):
        self.fitted_ = True
        return self

    def predict(self, X):
        return X.to_numpy() + [0, 1]


def test_several_responses_keep_the_index_when_a_model_answers_with_arrays():
    X = pd.DataFrame({"x": [2.0, 0, 1]}, [2, 0, 1])
    predicted = ish.MultiResponse(Bare()).fit(X, X.assign(x=["[2, 3]", "[0, 1]", "[1, 2]"])).predict(X)
    assert predicted["x"].intervals.lower.equals(X["x"])
