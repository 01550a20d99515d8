import dask.array as da
import numpy as np
import pytest
from helpers import MODELS, simulate
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import intervalshrink as ish
from intervalshrink import metrics

X = np.linspace(-1, 1, 100)[:, None]
TREND = 5 + 8 * X + [-1, 1] + np.random.default_rng(0).normal(0, 0.3, (100, 1))
RAIN = (TREND - 4).clip(0)
RATINGS = TREND.clip(0, 10)
FAR = [[-3.0], [3.0]]
EVERY = [model for model in MODELS if not isinstance(model, ish.TransformedResponse)]
EVERY.append(ish.TransformedResponse(ish.CRM(), np.positive, np.positive))


@pytest.mark.parametrize("model", EVERY, ids=repr)
def test_every_model_takes_limits(model):
    rained = clone(model).fit(X, RAIN)
    assert rained.limits_ == (0, None) and rained.predict(np.vstack([X, FAR])).min() >= 0
    assert clone(model).fit(X, RATINGS + 1).limits_ == (None, None)
    capped = clone(model).set_params(limits=(3, 7)).fit(X, TREND).predict(X)
    assert (capped.min(), capped.max()) == (3, 7)
    assert clone(model).set_params(limits=None).fit(X, RAIN).limits_ == (None, None)


DOSES = np.repeat([1.0, 2, 3, 4, 5], 6)


@pytest.mark.parametrize(
    "lower",
    [10 * DOSES, DOSES - 1, DOSES - 3, np.minimum(DOSES, 2), np.r_[-1, np.zeros(20), np.arange(9)]],
    ids=["replicates", "a fifth at zero", "zero in the middle", "a plateau", "one negative"],
)
def test_rows_that_share_an_extreme_are_no_limit(lower):
    for weights in (None, np.full(30, 1000)):
        assert ish.CRM().fit(DOSES[:, None], np.c_[lower, lower + 5], weights).limits_ == (None, None)


def test_reports_name_the_limits_and_the_raw_formula_has_none():
    model = ish.CRM(limits=(0, 10)).fit(X, RATINGS)
    assert model.predict_raw(FAR).min() < 0
    assert "at least 0 and at most 10" in str(model.summary())
    assert "moves 2 of these 2" in str(ish.check_order(model, FAR))


def test_fuzzy_numbers_stay_within_a_scale():
    answers = ish.FuzzyArray.triangular(RATINGS[:, 0], RATINGS.mean(axis=1), RATINGS[:, 1])
    cuts = ish.FuzzyGaussianRidge(limits=(0, 10)).fit(X, answers).predict(np.vstack([X, FAR])).cut(0)
    assert (cuts.min(), cuts.max()) == (0, 10)


def test_weights_parts_and_dask_find_the_same_floor():
    streamed = ish.CRM()
    for part in np.array_split(np.arange(100), 20):
        streamed.partial_fit(X[part], RAIN[part])
    lazy = ish.CRM().fit(da.from_array(X, 7), da.from_array(RAIN, (7, 2)))
    assert streamed.limits_ == lazy.limits_ == (0, None)
    assert lazy.predict(da.from_array(np.array(FAR))).compute()[0].tolist() == [0, 0]
    assert ish.CRM().fit(X, RAIN, np.where(RAIN[:, 0] > 0, 1, 0.1)).limits_ == (None, None)


def test_only_a_wrappers_limits_apply():
    inner = ish.CRM(limits=(3, 7))
    for wrapper in (
        ish.ConformalIntervals(inner, limits=None),
        ish.TransformedResponse(inner, np.positive, np.positive),
    ):
        assert wrapper.fit(X, TREND).predict(FAR).max() > 25
    assert ish.ConformalIntervals(make_pipeline(inner)).fit(X, TREND).limits_ == (3, 7)


@pytest.mark.parametrize("limits", [(1, 0), 3, "none", (0, 1, 2), (np.nan, 1), ("0", 1), (np.inf, None)])
def test_bad_limits(limits):
    with pytest.raises(ValueError, match="limits must be"):
        ish.CRM(limits=limits).fit(X, TREND)


@pytest.mark.parametrize(
    "model", [ish.LassoCRM(), ish.LassoCRM((0.1, 0.01)), ish.NetCRM(l1_ratio=[0.5, 1], rule="1se")]
)
def test_a_predictor_that_drives_only_the_width_is_kept(model):
    predictors, _ = simulate(300, 6)
    predictors[:, 5] -= predictors[:, 5].mean(axis=1, keepdims=True)  # a constant center cannot be selected by chance
    centers, radii = predictors.mean(axis=2), np.diff(predictors)[..., 0]
    noise = np.random.default_rng(0).normal(0, 0.1, (2, 300))
    for driver, shared in ((5, False), (0, True)):
        y = (centers[:, 0] + noise[0])[:, None] + np.outer(1 + 5 * radii[:, driver] + noise[1], [-1, 1])
        assert metrics.rmse(y, model.fit(predictors, y).predict(predictors)) < 0.3
        assert model.shared_support_ is shared


def test_limits_that_leave_out_the_whole_response():
    with pytest.warns(UserWarning, match="outside limits"):
        ish.CRM(limits=(50, 100)).fit(X, TREND)
