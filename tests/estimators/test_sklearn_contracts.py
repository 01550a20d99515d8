"""The estimators inside scikit-learn."""

import pickle

import numpy as np
import pytest
from helpers import FUZZY, LINEAR, OTHERS, ends, frame, series, simulate
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

from intervalshrink import (
    CRM,
    ConformalIntervals,
    FuzzyKernelSmoother,
    FuzzyLocalLinear,
    IntervalImputer,
    IntervalScaler,
    LassoCM,
    LassoCRM,
    check_order,
    scorer,
)
from intervalshrink.metrics import rmse


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [*LINEAR, *OTHERS, *FUZZY, IntervalScaler(), IntervalImputer()], ids=repr)
def test_estimator_checks(model):
    excused = {}
    if isinstance(model, ConformalIntervals):
        reason = "the prediction is an interval even where y is points, and has two columns"
        excused = dict.fromkeys(["check_regressors_train", "check_regressor_data_not_an_array"], reason)
        excused["check_sample_weight_equivalence_on_dense_data"] = "the coverage counts each row once"
    if isinstance(model, FuzzyKernelSmoother | FuzzyLocalLinear) or getattr(model, "width", None) == "cluster":
        reason = "leave-one-out leaves out all of a weighted row, but only one of its copies"
        excused = {"check_sample_weight_equivalence_on_dense_data": reason}
    results = check_estimator(model, on_fail=None, expected_failed_checks=excused)
    assert len(results) > 40
    assert {each["check_name"]: str(each["exception"])[:300] for each in results if each["status"] == "failed"} == {}


@pytest.fixture(params=["arrays", "frames"])
def data(request):
    X, y = simulate()
    return (X, y) if request.param == "arrays" else (frame(X, range(100, 160)), series(y, range(100, 160)))


def test_search_over_a_pipeline(data):
    pipeline = make_pipeline(FunctionTransformer(), LassoCRM())
    search = GridSearchCV(pipeline, {"lassocrm__lam": [0.01, 10]}, scoring=scorer("RMSE")).fit(*data)
    assert search.best_params_ == {"lassocrm__lam": 0.01} and search.best_score_ < 0
    assert len(check_order(search, data[0])) == 0
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(search)).predict(data[0]), search.predict(data[0]))


def test_cross_validation_helpers(data):
    X, y = simulate()
    expected = np.concatenate([CRM().fit(X[train], y[train]).predict(X[test]) for train, test in KFold(3).split(X)])
    predicted = cross_val_predict(CRM(), *data, cv=3)
    np.testing.assert_allclose(predicted if predicted.ndim == 2 else ends(predicted), expected)
    assert rmse(data[1], predicted) == pytest.approx(rmse(y, expected))
    scores = [LassoCRM().fit(X[train], y[train]).score(X[test], y[test]) for train, test in KFold(3).split(X)]
    np.testing.assert_allclose(cross_val_score(LassoCRM(), *data, cv=3), scores)
    X_train, X_test, y_train, y_test = train_test_split(*data, random_state=0)
    assert LassoCRM().fit(X_train, y_train).score(X_test, y_test) > 0.5


def test_groups_stay_together():
    (X, y), groups = simulate(), np.repeat(list("abcde"), 12)
    by_splitter = LassoCM(cv=GroupKFold(5)).fit(X, y, groups=groups)
    np.testing.assert_allclose(LassoCM().fit(X, y, groups=groups).cv_mse_, by_splitter.cv_mse_)


def test_folds_follow_the_seed():
    X, y = simulate()
    first, again, other = (LassoCM(random_state=seed).fit(X, y).cv_mse_ for seed in (0, 0, 1))
    assert (first == again).all() and (first != other).any()
    assert np.isfinite(LassoCM(random_state=np.random.default_rng(0), cv=1000).fit(X, y).cv_mse_).all()
