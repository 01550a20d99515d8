import warnings

import numpy as np
import pytest
from helpers import frame, simulate
from sklearn.base import clone
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline

import intervalshrink as ish


@pytest.mark.parametrize("parent", [ish.LassoCRM, ish.RidgeCM, ish.NetCM, ish.NetCRM, ish.JointCRM])
def test_a_subclass_may_add_a_parameter(parent):
    class Noted(parent):
        def __init__(self, lam=None, note=""):
            super().__init__(lam)
            self.note = note

    X, y = simulate()
    model = clone(Noted(0.1, "mine")).fit(X, y)
    assert model.get_params() == {"lam": 0.1, "note": "mine"}
    np.testing.assert_array_equal(model.predict(X), parent(0.1).fit(X, y).predict(X))


WIDE = simulate(8, 12)


@pytest.mark.parametrize(
    "call",
    [
        *(lambda model=model: model.fit(*WIDE) for model in (ish.CRM(), ish.LassoCRM(0), ish.NetCRM(0), ish.MinMax())),
        lambda: ish.JointCRM(0).fit(*WIDE),
        lambda: ish.CM().partial_fit(*WIDE),
        lambda: make_pipeline(ish.IntervalScaler(), ish.CRM()).fit(*WIDE),
        lambda: ish.RidgeCM(1).fit(WIDE[0], WIDE[1][:, :1]),
        lambda: ish.RidgeCM(1).fit(frame(WIDE[0]), WIDE[1]).score(*WIDE),
    ],
)
def test_a_warning_comes_once_and_points_at_the_caller(call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    assert [warning.filename for warning in caught] == [__file__]


def test_every_wrapped_regressor_has_a_summary():
    X, y = simulate()
    own, wrapped = ish.MinMax().fit(X, y).summary(), ish.MinMaxRegressor(LinearRegression()).fit(X, y).summary()
    np.testing.assert_allclose(wrapped, own[["lower", "upper"]])
    assert "lower importance" in ish.MinMaxRegressor(RandomForestRegressor(3)).fit(X, y).summary()
    assert "no linear equation" in repr(ish.CenterRegressor(KNeighborsRegressor()).fit(X, y).summary())
