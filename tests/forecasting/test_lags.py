import numpy as np
import pandas as pd
import pytest
from helpers import ends, intervals, series
from sklearn.model_selection import TimeSeriesSplit
from sklearn.pipeline import make_pipeline

import intervalshrink as ish
from intervalshrink import IntervalImputer, LaggedIntervals, plots
from intervalshrink.metrics import coverage

DAY = pd.Timedelta(days=1)


@pytest.fixture
def days():
    """Daily temperatures that run 5 degrees warmer on holidays."""
    rng, dates = np.random.default_rng(0), pd.date_range("2026", periods=400, tz="Europe/Oslo", name="day")
    holiday = (rng.uniform(size=400) < 0.2).astype(int)
    centers = 10 * np.sin(np.arange(400) / 20) + 5 * holiday + rng.normal(0, 0.3, 400)
    return pd.DataFrame({"temp": series(intervals(centers, 4), dates), "holiday": holiday})


def forecaster(**options):
    return make_pipeline(LaggedIntervals(3, columns=["temp"], **options), IntervalImputer(), ish.RidgeCRM())


@pytest.mark.parametrize("placeholder", [np.nan, None, 0])
def test_tomorrows_row_may_be_built_by_hand(days, placeholder):
    model, tomorrow = forecaster().fit(days, days["temp"]), [days.index[-1] + DAY]
    plain, holiday = (model.predict(pd.DataFrame({"temp": placeholder, "holiday": h}, tomorrow)) for h in (0, 1))
    assert plain.equals(model.predict(days.reindex(tomorrow).assign(holiday=0)))
    assert holiday.iloc[0].mid - plain.iloc[0].mid == pytest.approx(5, abs=0.5)


def test_any_known_day_gets_its_true_lags(days):
    model = forecaster().fit(days, days["temp"])
    for rows in (slice(-1, None), slice(100, 200, 7)):
        np.testing.assert_allclose(ends(model.predict(days[rows])), ends(model.predict(days)[rows]))
    revised = days[100:110].assign(temp=days["temp"].array[:10])
    assert model[0].transform(revised)["temp_lag1"].tolist() == [days["temp"].iloc[99], *days["temp"][:9]]


def test_forecasts_that_cannot_be_made_are_refused(days):
    model, last = forecaster().fit(days, days["temp"]), days.index[-1]
    for index, message in [
        ([last + DAY, last + 2 * DAY], "one step at a time"),
        ([last.tz_localize(None) + DAY], "same kind of index"),
        ([0], "same kind of index"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.predict(pd.DataFrame({"temp": np.nan, "holiday": 0}, index))


def test_lags_by_period_step_over_missing_days(days):
    gappy = days.drop(days.index[[10, 11, 90]])
    expected = LaggedIntervals(3).fit_transform(gappy.asfreq("D")).loc[gappy.index]
    assert LaggedIntervals(3, period="D").fit_transform(gappy).equals(expected)
    assert LaggedIntervals(3).fit_transform(gappy).equals(expected)
    assert LaggedIntervals(period="row").fit_transform(gappy)["temp_lag1"][1:].tolist() == gappy["temp"][:-1].tolist()
    for table, message in ((days, "one period"), (days.reset_index(drop=True), "dates")):
        with pytest.raises(ValueError, match=message):
            LaggedIntervals(period="W").fit_transform(table)


def test_each_station_has_its_own_lags(days):
    other = days.assign(temp=days["temp"].array[::-1])
    both, lags = pd.concat({"Oslo": days, "Rome": other}, names=["station"]), LaggedIntervals(2)
    by_day = both.sort_index(level="day")
    lagged = lags.fit(by_day[:600]).transform(by_day[600:])
    assert lagged.loc["Rome"].equals(LaggedIntervals(2).fit_transform(other)[300:])


def test_no_lag_comes_from_the_same_day():
    hours = pd.date_range("2026", periods=3).repeat(2)
    records = pd.DataFrame({"day": hours, "station": pd.Categorical([1, None] * 3), "t": [10, 11, 20, 21, 30, 31]})
    lagged = LaggedIntervals().fit_transform(ish.aggregate(records, "station", period="D", on="day"))
    np.testing.assert_array_equal(lagged["t_lag1"].array.left, [np.nan, 10, 20, np.nan, 11, 21])
    for table, message in [
        (records, "by="),
        (records[["t"]][::-1], "time order"),
        (records[::2].assign(t_lag1=0), "Duplicate"),
    ]:
        with pytest.raises(ValueError, match=message):
            LaggedIntervals(columns="t").fit(table)
    lags = LaggedIntervals([3], period="D").fit(pd.DataFrame({"t": range(10)}, pd.date_range("2026", periods=10)))
    with pytest.raises(ValueError, match="one step at a time"):
        lags.transform(pd.DataFrame({"t": np.nan}, pd.to_datetime(["2026-01-11", "2026-06-01"])))


def test_a_column_of_dates_is_a_clock(days):
    lags = LaggedIntervals(columns="temp").fit(days.reset_index())
    tomorrow = pd.DataFrame({"day": [days.index[-1] + DAY], "temp": None, "holiday": 0})
    assert lags.transform(tomorrow)["temp_lag1"].iloc[0] == days["temp"].iloc[-1]


def test_forecast_bands_and_plots(days):
    past, future = days[:300], days[300:]
    model = ish.ConformalIntervals(forecaster(), 0.8, cv=TimeSeriesSplit(4)).fit(past, past["temp"])
    assert 0.7 < coverage(future["temp"], model.predict(future)) < 0.97
    ax = plots.plot_predictions(future["temp"].mask(future["holiday"] > 0), model.predict(future), sort=False)
    assert ax.get_xlabel() == "day" and len(ax.lines[0].get_xdata()) == 2 * (future["holiday"] == 0).sum()


WEEKS = pd.date_range("2024", periods=30, freq="W")


@pytest.mark.parametrize(
    "stamps",
    [
        WEEKS.strftime("%G-W%V"),
        WEEKS.strftime("%a %b %d %H:%M:%S %Y"),
        WEEKS.as_unit("s").astype("int64"),
        WEEKS.as_unit("ms").astype("int64"),
        pd.date_range("2020", periods=30, freq="MS").strftime("%b-%y"),
        [f"Q{1 + i % 4} {2000 + i // 4}" for i in range(30)],
        range(1990, 2020),
    ],
    ids=lambda stamps: str(stamps[0]),
)
def test_times_that_are_no_dates_are_never_taken_newest_first(stamps):
    table = pd.DataFrame({"when": stamps, "low": np.arange(30), "high": np.arange(30) + 1})
    with pytest.raises(ValueError, match="'when' may say when the rows were"):
        LaggedIntervals().fit(table[::-1].reset_index(drop=True))


def test_labels_and_countdowns_do_not_question_the_order_of_the_rows():
    table = pd.DataFrame({"week": range(30), "name": WEEKS.strftime("%G-W%V"), "left": range(30, 0, -1)})
    assert LaggedIntervals().fit_transform(table)["left_lag1"][1] == 30


@pytest.mark.parametrize("labels", [["a", "b"], [7, 8]])
def test_stacked_series_that_share_no_time_are_not_taken_for_one(labels):
    table = pd.DataFrame({"id": np.repeat(labels, 30), "at": WEEKS.append(WEEKS + DAY), "x": range(60)})
    with pytest.raises(ValueError, match=r"by='id'.*by=\[\]"):
        LaggedIntervals(columns="x").fit(table)
    assert LaggedIntervals(columns="x", by="id").fit_transform(table)["x_lag1"][1] == 0
    assert LaggedIntervals(columns="x", by=[], period="row").fit_transform(table)["x_lag1"][1] == 30
    years = table.assign(at=WEEKS.append(WEEKS - 210 * DAY))
    assert LaggedIntervals(columns="x", by=[]).fit_transform(years)["x_lag1"][0] == 59
