import numpy as np
import pandas as pd
import pytest
from helpers import ends, intervals, series
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline

from intervalshrink import IntervalImputer, LaggedIntervals, RidgeCRM


def test_lags_continue_from_the_training_rows_and_never_look_ahead():
    days = series(intervals(np.sin(np.arange(200) / 5), 1), pd.date_range("2026", periods=200), "t").to_frame()
    lags = LaggedIntervals([1, 3]).fit(days[:100])
    assert lags.transform(days[100:]).equals(lags.transform(days)[100:]) and list(lags.get_feature_names_out()) == [
        "t_lag1",
        "t_lag3",
    ]
    np.testing.assert_array_equal(ends(lags.transform(days)["t_lag3"])[3:], ends(days["t"])[:-3])
    after_a_gap = lags.transform(days[101:]).iloc[0]
    assert pd.isna(after_a_gap["t_lag1"]) and after_a_gap["t_lag3"] == days["t"].iloc[98]
    model = make_pipeline(LaggedIntervals(2), IntervalImputer(), RidgeCRM())
    assert cross_val_score(model, days, days["t"], cv=TimeSeriesSplit(3)).min() > 0.95
    assert lags.transform(days[::-1]).equals(lags.transform(days)[::-1])


def test_lags_know_the_clock():
    months = pd.DataFrame({"x": [1.0, 2, 3]}, pd.date_range("2026-02", periods=3, freq="MS"))
    assert LaggedIntervals().fit(months[:2]).transform(months[2:]).iloc[0, 0] == 2
    backwards = months[::-1]
    for table in (
        backwards.reset_index(),
        backwards.set_axis(backwards.index.astype(str)),
        months.to_period("M")[::-1],
    ):
        np.testing.assert_array_equal(LaggedIntervals().fit_transform(table)["x_lag1"], [2, 1, np.nan])
    swapped = pd.concat({"a": months, "b": months + 3}).swaplevel()
    np.testing.assert_array_equal(LaggedIntervals().fit_transform(swapped)["x_lag1"], [np.nan, 1, 2, np.nan, 4, 5])


@pytest.mark.parametrize(
    "dates, options",
    [
        (["03/15/2024", "02/28/2024", "12/30/2023"], {}),
        (["15.03.2024", "28.02.2024", "30.12.2023"], {}),
        (["Mar 15, 2024", "Feb 28, 2024", "Dec 30, 2023"], {}),
        (["2024-03", "2024-02", "2023-12"], {}),
        (["01/03/2024", "02/02/2024", "03/01/2024"], {"dayfirst": True}),
        ([20240315, 20240228, 20231230], {"on": "when"}),
        ([2024, 2023, 2021], {"on": "when"}),
    ],
)
def test_dates_order_the_rows_however_they_are_typed(dates, options):
    lagged = LaggedIntervals(**options).fit_transform(pd.DataFrame({"when": dates, "x": [3.0, 2, 1]}))
    assert list(lagged) == ["when", "x_lag1"]
    np.testing.assert_array_equal(lagged["x_lag1"], [2, 1, np.nan])


def test_later_dates_are_read_as_the_first_were():
    lags = LaggedIntervals().fit(pd.DataFrame({"day": ["30/01/2024", "31/01/2024", "01/03/2024"], "x": [1.0, 2, 3]}))
    assert lags.transform(pd.DataFrame({"day": ["01/02/2024"], "x": [0.0]}))["x_lag1"].tolist() == [2]


@pytest.mark.parametrize("ids", [list("ABAB"), [7, 8, 7, 8], [None, "B", np.nan, "B"]])
def test_series_named_in_a_column(ids):
    table = pd.DataFrame({"id": ids, "day": ["2024-01-02"] * 2 + ["2024-01-01"] * 2, "x": [2.0, 20, 1, 10]})
    np.testing.assert_array_equal(LaggedIntervals(by="id").fit_transform(table)["x_lag1"], [1, 10, np.nan, np.nan])
    with pytest.raises(ValueError, match="by="):
        LaggedIntervals().fit(table)


@pytest.mark.parametrize(
    "columns, message",
    [
        ({"day": ["2024-01-01", None]}, "'day', row 1"),
        ({"day": ["01/02/2024", "01/03/2024"]}, "dayfirst="),
        ({"sent": ["2024-01-01", "2024-01-02"], "paid": ["2024-02-02", "2024-02-01"]}, "on="),
    ],
)
def test_doubtful_dates_are_refused(columns, message):
    with pytest.raises(ValueError, match=message):
        LaggedIntervals().fit(pd.DataFrame(columns).assign(x=1.0))


@pytest.mark.parametrize(
    "name, times",
    [
        ("timestamp", [1.7e9, 1.6e9, 1.5e9]),
        ("Date", ["Mar-23", "Feb-23", "Jan-23"]),
        ("month", [2, 1, 1]),
    ],
)
def test_rows_that_may_be_newest_first_are_not_counted_as_they_stand(name, times):
    with pytest.raises(ValueError, match=f"on='{name}'"):
        LaggedIntervals().fit(pd.DataFrame({name: times, "x": [3.0, 2, 1]}))


def test_compact_dates_and_a_month_that_starts_again():
    lagged = LaggedIntervals().fit_transform(pd.DataFrame({"Trade Date": [20240102, 20231229], "x": [2.0, 1]}))
    np.testing.assert_array_equal(lagged["x_lag1"], [1, np.nan])
    lagged = LaggedIntervals(columns="x").fit_transform(pd.DataFrame({"month": [11, 12, 1], "x": [1.0, 2, 3]}))
    np.testing.assert_array_equal(lagged["x_lag1"], [np.nan, 1, 2])
