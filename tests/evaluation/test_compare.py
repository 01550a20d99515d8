from operator import itemgetter

import numpy as np
import pandas as pd
import pytest
from helpers import frame, simulate
from sklearn.model_selection import KFold, RepeatedKFold, TimeSeriesSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from intervalshrink import (
    CM,
    CRM,
    ConformalIntervals,
    EnsembleCRM,
    FuzzyLinear,
    IntervalScaler,
    JointCRM,
    LassoCRM,
    RidgeCRM,
    compare,
    interval_scores,
)
from intervalshrink.metrics import rmse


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


def test_a_paired_difference_shows_what_the_standard_errors_hide():
    X, y = simulate(300, 3)
    y = y + 20 * (np.arange(300) == 0)[:, None]
    table = compare({"good": CRM(), "shrunk": LassoCRM((0.5, 0.01))}, X, y, verbose=False)
    assert table.loc["good", ["difference", "difference_se"]].tolist() == [0, 0]
    shrunk = table.loc["shrunk"]
    assert 2 * shrunk["difference_se"] < shrunk["difference"] < shrunk["RMSE_se"]
    other = compare({"good": CRM(), "shrunk": LassoCRM((0.5, 0.01))}, X, y, baseline="shrunk", verbose=False)
    assert other.loc["good", "difference"] == -shrunk["difference"]
    with pytest.raises(ValueError, match="baseline must be one of"):
        compare([CRM()], X, y, baseline="best")


@pytest.mark.parametrize(
    "cv", [5, RepeatedKFold(n_splits=5, n_repeats=3, random_state=0), TimeSeriesSplit(8)], ids=repr
)
def test_equally_good_models_seldom_seem_to_differ(cv):
    models = {side: make_pipeline(FunctionTransformer(itemgetter(np.s_[:, [side]])), CRM()) for side in (0, 1)}
    alarms = 0
    for rng in map(np.random.default_rng, range(25)):
        X = rng.normal(size=(60, 2))
        row = compare(models, X, X.sum(axis=1) + rng.normal(size=60), cv, baseline=0, verbose=False).loc[1]
        alarms += abs(row["difference"]) > 2 * row["difference_se"]
    assert alarms <= 3


@pytest.mark.parametrize("groups", [None, np.arange(60) // 4])
def test_models_that_share_a_reading_score_as_they_do_alone(groups):
    X, y = simulate()
    models = [CM(), CRM(), LassoCRM(), RidgeCRM(), LassoCRM(cv=3), LassoCRM(random_state=1), JointCRM(), LassoCRM(0.1)]
    together = compare(models, X, y, groups=groups, verbose=False)
    alone = compare([make_pipeline(model) for model in models], X, y, groups=groups, verbose=False)
    np.testing.assert_allclose(together, alone, atol=1e-12)


def test_standard_errors_are_the_jackknifes():
    X, y = simulate()
    predicted = cross_val_predict(CRM(), X, y, cv=4)
    without = [interval_scores(y[rest], predicted[rest]) for rest, _ in KFold(4).split(X)]
    row = compare([CRM()], X, y, KFold(4), verbose=False).iloc[0]
    expected = np.sqrt(3 * pd.DataFrame(without).var(ddof=0)).add_suffix("_se")
    np.testing.assert_allclose(row[expected.index], expected, atol=1e-12)


@pytest.mark.parametrize("model", [LassoCRM(), EnsembleCRM(), FuzzyLinear(None), ConformalIntervals(CRM())], ids=repr)
def test_groups_in_another_order_than_the_rows_are_refused(model):
    X, y = simulate(40, 2)
    groups = pd.Series(np.arange(40) // 4)
    X = frame(X).sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match="groups has the rows of X in another order"):
        model.fit(X, y, groups=groups)
    with pytest.raises(ValueError, match="groups has the rows of X in another order"):
        compare([model], X, y, groups=groups, verbose=False)
