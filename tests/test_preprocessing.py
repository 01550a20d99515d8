"""Records, transformers and the pipelines that they make."""

import numpy as np
import pandas as pd
import pytest
from helpers import ends, frame, intervals, series, simulate
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from intervalshrink import IntervalImputer, IntervalScaler, LaggedIntervals, RidgeCRM, aggregate, one_hot_labels


def test_aggregate_and_missing_values():
    records = pd.DataFrame(
        {
            "key": ["a", "a", None, "b"],
            "x": pd.array([1, 3, 5, None]),
            "flag": [True, False, True, True],
            "note": list("wxyz"),
        }
    )
    result = aggregate(records, by="key")
    np.testing.assert_array_equal(ends(result["x"]), [[1, 3], [np.nan, np.nan], [5, 5]])
    assert list(result) == ["x", "flag"] and ends(aggregate(result.assign(all=0), by="all")["x"]).tolist() == [[1, 5]]
    assert ends(aggregate(records, by="key", quantiles=(0.25, 0.75))["flag"])[0].tolist() == [0.25, 0.75]
    hours = pd.DataFrame({"t": [1, 2, 7]}, ["2026-01-01 01:00", "2026-01-01 05:00", "2026-01-03 00:00"])
    assert aggregate(hours, period="D")["t"].isna().tolist() == [False, True, False]
    for table, options, message in [
        (records, {}, "Say how"),
        (records, {"by": "key", "quantiles": (1, 0)}, "quantiles"),
        (records, {"period": "D"}, "needs dates"),
        (records, {"period": "D", "on": "note"}, "row 0.*not a date"),
        (records.assign(x=[1, 2, 3, "four"]), {"by": "key"}, "row 3.*not a number"),
        (records[["key", "note"]], {"by": "key"}, "no numeric"),
    ]:
        with pytest.raises(ValueError, match=message):
            aggregate(table, **options)


def test_scaler_and_imputer_on_arrays():
    X = simulate()[0]
    scaler = IntervalScaler().fit(X)
    np.testing.assert_allclose(scaler.transform(X).mean(axis=2).std(axis=0), 1)
    np.testing.assert_allclose(scaler.inverse_transform(scaler.transform(X)), X)
    X[0, 1] = np.nan
    np.testing.assert_allclose(IntervalImputer("median").fit_transform(X)[0, 1], np.median(X[1:, 1], axis=0))
    X[2, 2, 0] = np.nan
    with pytest.raises(ValueError, match="'x2', row 2"):
        IntervalImputer().fit(X)


@pytest.mark.parametrize(
    "encoder",
    [
        one_hot_labels(),
        ColumnTransformer([("kind", OneHotEncoder(sparse_output=False), ["kind"])], remainder="passthrough"),
        ColumnTransformer(
            [("kind", OneHotEncoder(sparse_output=False), ["kind"])], remainder=IntervalScaler()
        ).set_output(transform="pandas"),
    ],
)
def test_categories_beside_intervals(encoder):
    (X, y), kind = simulate(), np.tile(["low", "high", "other"], 20)
    X[3, 4] = np.nan
    table, response = frame(X).assign(kind=kind), series(y + 20 * (kind == "high")[:, None])
    assert cross_val_score(make_pipeline(IntervalImputer(), encoder, RidgeCRM()), table, response).min() > 0.95


def test_lags_continue_from_the_training_rows_and_never_look_ahead():
    days = series(intervals(np.sin(np.arange(200) / 5), 1), pd.date_range("2026", periods=200), "t").to_frame()
    lags = LaggedIntervals([1, 3]).fit(days[:100])
    assert lags.transform(days[100:]).equals(lags.transform(days)[100:]) and list(lags.get_feature_names_out()) == [
        "t_lag1",
        "t_lag3",
    ]
    np.testing.assert_array_equal(ends(lags.transform(days)["t_lag3"])[3:], ends(days["t"])[:-3])
    assert lags.transform(days[101:]).iloc[0].isna().all()
    model = make_pipeline(LaggedIntervals(2), IntervalImputer(), RidgeCRM())
    assert cross_val_score(model, days, days["t"], cv=TimeSeriesSplit(3)).min() > 0.95
    with pytest.raises(ValueError, match="time order"):
        lags.transform(days[::-1])


def test_aggregate_loses_no_measurement():
    records = pd.DataFrame(
        {
            "g": 0,
            "comma": ["1,5", "7,5"],
            "cell": ["[1, 2]", "[0, 1]"],
            "t_min": [1, 2],
            "t_max": [6, 5],
            "wait_min": [3, 4],
        }
    )
    assert ends(aggregate(records.drop(columns="wait_min"), "g").iloc[0]).tolist() == [[1.5, 7.5], [0, 2], [1, 6]]
    assert ends(aggregate(records, "g").iloc[0]).tolist() == [[1.5, 7.5], [0, 2], [1, 6], [3, 4]]
    with pytest.raises(ValueError, match="durations"):
        aggregate(records.assign(took=pd.Timedelta(1)), "g")


def test_lags_know_the_clock():
    months = pd.DataFrame({"x": [1.0, 2, 3]}, pd.date_range("2026-02", periods=3, freq="MS"))
    assert LaggedIntervals().fit(months[:2]).transform(months[2:]).iloc[0, 0] == 2
    backwards = months[::-1]
    for table in (
        backwards.reset_index(),
        backwards.set_axis(backwards.index.astype(str)),
        pd.concat({"a": months, "b": months}).swaplevel(),
    ):
        with pytest.raises(ValueError, match="time order|last level"):
            LaggedIntervals().fit(table)
