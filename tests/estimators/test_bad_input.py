"""Bad data and bad parameters get an error that names the place and the cause, and nothing is changed."""

import numpy as np
import pandas as pd
import pytest
from helpers import PAPER_MODELS, ends, frame, series, simulate
from sklearn.exceptions import NotFittedError

from intervalshrink import CRM, LassoCM, LassoCRM, NetCRM, check_order, interval_scores, metrics, scorer

LABELS = [f"r{i}" for i in range(60)]


@pytest.mark.parametrize("method", PAPER_MODELS)
@pytest.mark.parametrize(
    "cell, cause", [([2, 1], "above the upper"), ([np.nan, 1], "NaN"), ([0, np.inf], "infinity"), ([0, 1e200], "limit")]
)
def test_a_bad_cell_is_named(method, cell, cause):
    X, y = simulate()
    fitted, bad_X, bad_y = method().fit(X, y), X.copy(), y.copy()
    bad_X[41, 3] = bad_y[7] = cell
    for call in (lambda: method().fit(bad_X, y), lambda: fitted.predict(bad_X)):
        with pytest.raises(ValueError, match=f"'x3', row 41: .*{cause}"):
            call()
    with pytest.raises(ValueError, match=f"'y', row 7: .*{cause}"):
        method().fit(X, bad_y)


def test_a_bad_cell_in_a_late_block_is_named():
    X, y = simulate(90_000, 8)
    X[88_888, 2, 1] = np.inf
    with pytest.raises(ValueError, match="'v2', row 88988"):
        LassoCRM().fit(frame(X, range(100, 90_100)), y)


def test_rows_must_correspond():
    X, y = simulate()
    with pytest.raises(ValueError, match="60 rows but y has 59"):
        CRM().fit(X, y[1:])
    with pytest.raises(ValueError, match="X has row 'r0' and y has row 'r59'"):
        CRM().fit(frame(X, LABELS), series(y, LABELS[::-1]))
    with pytest.raises(ValueError, match="sample_weight has row 0"):
        CRM().fit(frame(X, LABELS), y, pd.Series(np.ones(60)))


@pytest.mark.parametrize(
    "column, message",
    [
        (pd.date_range("2020", periods=60), "'extra', row 'r0'"),
        ([1] * 59 + ["many"], "row 'r59': 'many' is not a number"),
        ([1.0] * 30 + [2.0] * 29 + [-9999], "row 'r59': -9999 is far"),
    ],
)
def test_columns_that_are_not_numbers(column, message):
    X, y = simulate()
    with pytest.raises(ValueError, match=message):
        CRM().fit(frame(X, LABELS).assign(extra=column), y)


@pytest.mark.parametrize(
    "X, y, message",
    [
        (np.ones((4, 2, 3)), np.ones(4), "shape"),
        (np.ones((4, 2)), np.ones((4, 3)), "one response"),
        (np.ones((4, 1), "M8[D]"), np.ones(4), "times"),
        ([[1], [2]], np.ma.masked_equal([1, 2], 2), "row 1"),
        (np.eye(2), pd.DataFrame({"weight": [60, 70], "height": [170, 180]}), "do not show one interval"),
        (np.eye(3) * 1e-170, [1, 2, 3], "'x0'.*limit"),
        (np.ones((1, 2)), [1], "at least 2 rows"),
    ],
)
def test_arrays_of_the_wrong_kind(X, y, message):
    with pytest.raises(ValueError, match=message):
        LassoCRM().fit(X, y)


@pytest.mark.parametrize(
    "name, value",
    [
        ("lam", -1),
        ("lam", "big"),
        ("lam", [1, 2, 3]),
        ("lam", np.nan),
        ("lams", []),
        ("l1_ratio", 2),
        ("rule", "2se"),
        ("lam", True),
        ("standardize", "no"),
        ("positive_range", 1),
        ("shared_support", None),
        ("verbose", "yes"),
        ("random_state", "seed"),
        ("cv", 1),
        ("cv", "loo"),
        ("cv", []),
        ("cv", [([0], [99])]),
        ("cv", [([], [1])]),
    ],
)
def test_bad_parameters(name, value):
    with pytest.raises(ValueError, match=name):
        NetCRM(**{name: value}).fit(*simulate())


def test_splits_that_carry_no_weight():
    with pytest.raises(ValueError, match="weight"):
        LassoCM(cv=[(range(30), range(30, 60))]).fit(*simulate(), sample_weight=[1] * 30 + [0] * 30)


@pytest.mark.parametrize(
    "metric",
    [
        interval_scores,
        metrics.rmse_lower,
        metrics.r2_upper,
        metrics.coverage,
        metrics.overlap,
        metrics.mean_hausdorff,
        metrics.pooled_r2,
    ],
)
@pytest.mark.parametrize("cell", [[np.nan, np.nan], [-np.inf, np.inf]])
def test_metrics_name_a_bad_row(metric, cell):
    y = simulate()[1]
    pred = y.copy()
    pred[5] = cell
    for to_user_form in (series, np.array):
        with pytest.raises(ValueError, match="row 5"):
            metric(to_user_form(y), to_user_form(pred))


def test_other_misuse():
    for call in (CRM().summary, lambda: CRM().predict([[1]]), lambda: check_order(CRM(), [[1]])):
        with pytest.raises(NotFittedError):
            call()
    with pytest.raises(ValueError, match="RMSE_L"):
        scorer("accuracy")
    with pytest.raises(ValueError, match="nothing to score"):
        interval_scores([1, 2], [1, 2], [0, 0])


def test_answers_come_in_the_form_of_y():
    X, y = simulate()
    table, expected = frame(X, LABELS), CRM().fit(X, y).predict(X)

    def predict(response):
        return CRM().fit(table, response).predict(table)

    for response in (series(y, LABELS), series(y, LABELS).astype(str), series(y, LABELS).astype(object)):
        assert predict(response).name == "y" and list(predict(response).index) == LABELS
        np.testing.assert_allclose(ends(predict(response)), expected)
    np.testing.assert_allclose(ends(predict(series(y).array)), expected)
    np.testing.assert_allclose(ends(predict(series(y, LABELS).to_frame())["y"]), expected)
    np.testing.assert_allclose(predict(pd.DataFrame({"t_max": y[:, 1], "t_min": y[:, 0]}, LABELS)), expected[:, ::-1])
    np.testing.assert_allclose(predict(pd.Series(y.mean(axis=1), LABELS)), expected.mean(axis=1))


def test_every_form_of_X_gives_one_model():
    X, y = simulate()
    paired = pd.DataFrame(X.reshape(60, -1), columns=[f"v{j}_{end}" for j in range(5) for end in ("min", "max")])
    for table in (
        frame(X),
        paired,
        paired.astype("Float64"),
        frame(X).astype(str),
        frame(X).to_numpy(),
        X.tolist(),
        X.astype(object),
        np.asfortranarray(X),
    ):
        np.testing.assert_allclose(CRM().fit(table, y).predict(table), CRM().fit(X, y).predict(X))
    np.testing.assert_allclose(CRM().fit(paired, y).predict(frame(X)), CRM().fit(X, y).predict(X))
    assert CRM().fit(frame(X)["v1"], y).feature_names_in_.tolist() == ["v1"]
