"""What must hold for every estimator, on seeded data."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import FUZZY, LINEAR, OTHERS, frame, intervals, simulate
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_info

import intervalshrink as ish

every = pytest.mark.parametrize("model", [*LINEAR, *OTHERS, *FUZZY], ids=repr)
UNIT_FREE = [
    *LINEAR,
    ish.CenterRangeRegressor(LinearRegression()),
    ish.ConformalIntervals(ish.LassoCRM(), cv=3),
    *(model for model in FUZZY if getattr(model, "width", None) != "cluster"),
]


def predict(model, X, y, **options):
    return clone(model).fit(X, y, **options).predict(X)


def awkward_tables():
    X, y = simulate(12, 4)
    yield X[:2], y[:2]
    yield X[:, :1], y
    yield X[:, [0, 0, 1]], y
    yield np.concatenate([X, np.ones((12, 1, 2))], axis=1), y
    yield np.ones_like(X), y
    yield X, np.ones_like(y)
    yield X[[0] * 6 + [1] * 6], y
    yield X.astype(np.float32), y.astype(np.float32)
    yield X.round().astype(np.int8), y.round().astype(np.int8)
    yield simulate(8, 140)


@every
def test_predictions_are_finite_and_ordered(model):
    for X, y in awkward_tables():
        if len(y) < 4 and isinstance(model, ish.ConformalIntervals):
            continue
        X, y = X.copy(), y.copy()
        X.flags.writeable = y.flags.writeable = False
        fitted = clone(model).fit(X, y)
        for new in (X, X * 1e6 - 1e7):
            predicted = fitted.predict(new)
            assert np.isfinite(predicted).all() and (predicted[:, 0] <= predicted[:, 1]).all()


@pytest.mark.parametrize("model", UNIT_FREE, ids=repr)
@pytest.mark.parametrize("x_scale, y_scale, offset", [(1e-12, 1e12, 0), (1e12, 1e-12, 0), (1, 1, 1e9)])
def test_units_do_not_matter(model, x_scale, y_scale, offset):
    X, y = simulate(40, 3, seed=1)
    if isinstance(model, ish.FuzzyLinear | ish.PossibilisticRegression):
        offset = 0  # a coefficient's spread multiplies its input, so the input's zero matters
    changed = (predict(model, X * x_scale + offset, y * y_scale + offset) - offset) / y_scale
    np.testing.assert_allclose(changed, predict(model, X, y), atol=1e-4 if offset else 1e-6)


@every
def test_the_order_of_columns_does_not_matter(model):
    X, y = simulate(40, 3, seed=2)
    np.testing.assert_allclose(predict(model, X[:, [2, 0, 1]], y), predict(model, X, y), atol=1e-6)


@pytest.mark.parametrize(
    "model", [*LINEAR, *(model for model in OTHERS if not isinstance(model, ish.ConformalIntervals))], ids=repr
)
def test_a_weight_is_a_repeat(model):
    (X, y), weights = simulate(30, 4), np.arange(30) % 3
    rows, splits, models = np.repeat(np.arange(30), weights), list(KFold(3).split(X)), [clone(model), clone(model)]
    if "cv" in model.get_params():
        models[0].set_params(cv=splits)
        models[1].set_params(cv=[[np.flatnonzero(np.isin(rows, side)) for side in split] for split in splits])
    weighted, repeated = models[0].fit(X, y, sample_weight=weights), models[1].fit(X[rows], y[rows])
    np.testing.assert_allclose(weighted.predict(X), repeated.predict(X), atol=1e-8)


def test_points_give_ordinary_regression():
    X, y = (part.mean(axis=-1) for part in simulate())
    ordinary, lasso = LinearRegression().fit(X, y).predict(X), Lasso(0.1, tol=1e-13).fit(X, y).predict(X)
    for model in (ish.CM(), ish.CRM(), ish.MinMax(), ish.RidgeCRM(0), ish.JointCRM(0)):
        np.testing.assert_allclose(predict(model, intervals(X, 0), intervals(y, 0)), intervals(ordinary, 0), atol=1e-10)
    for model in (ish.LassoCM(), ish.LassoCRM(), ish.JointCRM(l1_ratio=1), ish.JointCRM(l1_ratio=1, group=True)):
        np.testing.assert_allclose(predict(model.set_params(lam=0.1, standardize=False), X, y), lasso, atol=1e-9)


@every
def test_refits_and_failed_fits(model):
    (X, y), (other_X, other_y), model = simulate(30, 3), simulate(20, 2, seed=5), clone(model)
    bad = y.copy()
    bad[-1] = 1, 0
    with pytest.raises(ValueError, match="row 29"):
        model.fit(X, bad)
    with pytest.raises(NotFittedError):
        model.predict(X)
    expected = predict(model, X, y)
    np.testing.assert_array_equal(model.fit(frame(other_X), other_y).fit(X, y).predict(X), expected)
    assert not hasattr(model, "feature_names_in_")
    with pytest.raises(ValueError, match="row 29"):
        model.fit(X[:, :1], bad)
    np.testing.assert_array_equal(model.predict(X), expected)


def test_fits_from_several_threads():
    (X, y), models, before = simulate(200, 4), [*LINEAR, *FUZZY] * 2, threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda model: predict(model, X, y), models))
    np.testing.assert_allclose(together, [predict(model, X, y) for model in models], atol=1e-7)
    assert threadpool_info()[: len(before)] == before
