"""Seasons, lags and steps count on a calendar, and each series has a baseline of its own."""

import numpy as np
import pandas as pd
import pytest
from helpers import ends, intervals, series
from sklearn.pipeline import make_pipeline

import intervalshrink as ish
from intervalshrink import IntervalForecaster, LaggedIntervals, backtest

pytestmark = pytest.mark.filterwarnings("error")
WEEK = np.array([0, 0, 0, 0, 5, 20, 10])


def table_of(times, centers, **others):
    return pd.DataFrame({"date": times, "low": centers - 1, "high": centers + 1, **others})


def noise(n, seed=0):
    return np.random.default_rng(seed).normal(size=n)


def rmse(forecast, centers):
    return np.sqrt(np.mean((ends(forecast).mean(axis=1) - np.asarray(centers)) ** 2))


@pytest.mark.parametrize("estimator", [None, ish.RidgeCRM()], ids=repr)
def test_missing_days_do_not_shift_the_week(estimator):
    days = pd.date_range("2023-01-02", periods=507)
    centers = 50 + WEEK[days.day_of_week] + noise(507) / 2
    kept = np.append(np.random.default_rng(3).random(499) > 0.2, True)
    forecast = IntervalForecaster(estimator, 7).fit(table_of(days, centers)[:500][kept]).predict()
    assert forecast.index.equals(days[500:]) and rmse(forecast, centers[500:]) < 1


def test_a_stray_saturday_is_left_out_and_named():
    days = pd.bdate_range(end="2025-03-13", periods=400).union([pd.Timestamp("2024-06-08")])
    table = table_of(days, 50 + noise(401).cumsum())
    with pytest.warns(UserWarning, match="2024-06-08.*Mon, Tue, Wed, Thu, Fri"):
        forecast = IntervalForecaster(horizon=3).fit(table).predict()
    assert forecast.equals(IntervalForecaster(horizon=3).fit(table[days.day_of_week < 5]).predict())
    assert forecast.index.strftime("%a").tolist() == ["Fri", "Mon", "Tue"]


@pytest.mark.parametrize("keeps_freq", [True, False])
@pytest.mark.parametrize(
    "freq", ["WOM-3FRI", "30D", "2D", "bh", "36h", "2MS", pd.offsets.CustomBusinessDay(weekmask="Mon Wed Fri")], ids=str
)
def test_unusual_calendars_are_continued(freq, keeps_freq):
    times = pd.date_range("2021-01-04", periods=123, freq=freq)
    history = series(intervals(noise(120), 1), times[:120])
    history = history if keeps_freq else history.drop(times[50])
    assert IntervalForecaster(horizon=3).fit(history).predict().index.tolist() == times[120:].tolist()


def test_readings_off_the_dot_and_series_on_their_own_weekdays():
    days = pd.date_range("2025-01-01 09:00", periods=62)
    late = days[:60] + pd.to_timedelta(np.random.default_rng(0).integers(0, 40, 60), "min")
    assert IntervalForecaster(horizon=2).fit(table_of(late, noise(60))).predict().index.floor("h").equals(days[60:])
    weeks = {day: pd.date_range("2025", periods=41, freq=f"W-{day}") for day in ("MON", "THU")}
    panel = pd.concat(table_of(times[:40], noise(40), shop=day) for day, times in weeks.items())
    forecast = IntervalForecaster(by="shop").fit(panel).predict()
    assert forecast.index.tolist() == [(day, times[40]) for day, times in weeks.items()]


def test_times_without_a_calendar_are_refused_and_the_advice_works():
    times = pd.Timestamp("2020") + pd.to_timedelta(np.random.default_rng(0).integers(1, 9, 80).cumsum(), "D")
    table = table_of(times, noise(80))
    with pytest.raises(ValueError, match="no regular calendar.*freq="):
        IntervalForecaster().fit(table)
    assert IntervalForecaster(freq="D").fit(table).predict().index[0] == times[-1] + pd.Timedelta(days=1)
    assert IntervalForecaster().fit(table.drop(columns="date")).predict().index[0] == 80
    mistyped = pd.date_range("2025", periods=60).insert(0, pd.Timestamp("1925"))
    with pytest.raises(ValueError, match="no row from 1925"):
        IntervalForecaster().fit(table_of(mistyped, noise(61)))


MONTHS = pd.date_range("2001", periods=62, freq="MS")
HOURS = pd.date_range("2001", periods=62, freq="h")
QUARTERS = pd.date_range("2001", periods=62, freq="QS")
WEEKS = pd.date_range("2020-01-06", periods=62, freq="7D")


@pytest.mark.parametrize(
    "times, columns, is_named",
    [
        (MONTHS, {"yyyy": MONTHS.year, "mm": MONTHS.month}, True),
        (MONTHS, {"Year": MONTHS.year, "Month": MONTHS.strftime("%B")}, False),
        (QUARTERS, {"year": QUARTERS.year, "quarter": QUARTERS.quarter}, False),
        (WEEKS, dict(WEEKS.isocalendar()[["year", "week"]].astype(int).reset_index(drop=True)), True),
        (HOURS, {"year": HOURS.year, "month": HOURS.month, "day": HOURS.day, "hour": HOURS.hour}, False),
        (HOURS, {"day": HOURS.strftime("%Y-%m-%d"), "clock": HOURS.strftime("%H:%M")}, True),
    ],
)
def test_several_columns_make_a_time(times, columns, is_named):
    table = pd.DataFrame(columns).assign(y=series(intervals(noise(62), 1)))[:60][::-1]
    forecast = IntervalForecaster(horizon=2, on=list(columns) if is_named else None).fit(table).predict()
    assert forecast.index.tolist() == times[60:].tolist()


@pytest.mark.parametrize("model", [IntervalForecaster, LaggedIntervals])
def test_several_series_are_never_taken_for_one(model):
    values = table_of(None, noise(80)).drop(columns="date")
    for columns in (
        {"year": np.arange(80) // 2 + 1980, "id": ["a", "b"] * 40},
        {"time": np.arange(80) // 2, "id": ["a", "b"] * 40},
        {"date": pd.date_range("2020", periods=80), "id": np.repeat(["a", "b"], 40)},
        {"id": np.repeat(["a", "b"], 40)},
    ):
        with pytest.raises(ValueError, match="by="):
            model().fit(values.assign(**columns))
        model(by="id").fit(values.assign(**columns))
    model().fit(values.assign(price=np.repeat([4, 5], 40), weather=["dry", "wet"] * 40))


def test_the_future_is_matched_by_date():
    days, offer = pd.date_range("2024", periods=300), (np.random.default_rng(1).random(300) < 0.3) * 1.0
    centers = 100 + np.arange(300) - 10 * offer + noise(300) / 5
    table = table_of(days, centers, offer=offer)
    model = IntervalForecaster(horizon=3, known=["offer"]).fit(table[:200])
    assert rmse(model.predict(future=table[["date", "offer"]][::-1]), centers[200:203]) < 0.6
    with pytest.raises(ValueError, match=f"'offer'.*{days[200]}"):
        model.predict(future=table[["date", "offer"]][260:263])
    with pytest.raises(ValueError, match="there are none"):
        IntervalForecaster().fit(table[:200]).predict(future=table[260:])


def test_labels_and_intervals_may_be_known():
    rng = np.random.default_rng(0)
    kind = np.append(rng.choice([None, "holiday", "sale"], 300, p=[0.8, 0.1, 0.1]), ["sale", "holiday", None])
    heat = intervals(10 * noise(303, 1), rng.uniform(1, 5, 303))
    centers = 80 + 20 * (kind == "sale") - 30 * (kind == "holiday") + abs(heat.mean(axis=1)) + noise(303) / 2
    table = table_of(pd.date_range("2024", periods=303), centers, kind=kind, heat=series(heat))
    model = IntervalForecaster(horizon=3, known=["kind", "heat"]).fit(table[:300])
    assert rmse(model.predict(future=table[["date", "kind", "heat"]][300:]), centers[300:]) < 1.5
    plain = table[["date", "heat"]][300:].assign(kind=None)
    assert ends(model.predict(future=plain))[2] == pytest.approx(ends(model.predict(future=table[300:]))[2])
    assert model.summary()["swing"].nlargest(2).index.tolist() == ["kind", "heat"]


def test_a_useful_known_value_helps_and_a_useless_one_does_no_harm():
    days = pd.date_range("2022", periods=600)
    heat = 10 * np.sin(np.arange(600) / 58.1) + pd.Series(noise(600, 1)).ewm(alpha=0.3).mean().to_numpy() * 6
    table = table_of(days, 100 + WEEK[days.day_of_week] + heat**2 / 10 + noise(600), heat=heat, dice=noise(600, 2))
    errors = [
        backtest(IntervalForecaster(horizon=3, known=known, predictors=[]), table)["RMSE"].mean()
        for known in (None, ["heat"], ["dice"])
    ]
    assert errors[1] < 0.6 * errors[0] and errors[2] < 1.01 * errors[0]


def test_each_series_has_its_own_season_and_a_short_one_borrows():
    days = pd.date_range("2019", periods=1474)
    wave = 12 * np.sin(2 * np.pi * np.arange(1474) / 365.25)
    truth = {"north": 10 + wave, "south": 18 - wave}
    panel = pd.concat(table_of(days, c + 3 * noise(1474, len(k) + ord(k[0])), site=k)[:1460] for k, c in truth.items())
    forecast = IntervalForecaster(horizon=14, by="site").fit(panel).predict()
    assert all(rmse(forecast[name], centers[1460:]) < 0.6 for name, centers in truth.items())
    weekly = 50 + WEEK[days.day_of_week[:107]]
    shops = [table_of(days[:100], weekly[:100] + noise(100, shop), shop=shop) for shop in range(6)]
    shops[0] = shops[0][-4:]
    assert rmse(IntervalForecaster(horizon=7, by="shop").fit(pd.concat(shops)).predict()[0], weekly[100:]) < 3


def test_a_random_walk_is_forecast_about_as_well_as_by_its_last_row():
    walks = [table_of(pd.date_range("2020", periods=900), 200 + noise(900, seed).cumsum()) for seed in range(6)]
    assert np.mean([backtest(IntervalForecaster(horizon=5), walk)["ratio"] for walk in walks]) < 1.025


def test_bands_cover_a_short_series_that_grows_fast():
    covered = []
    for seed in range(40):
        centers = 100 * np.exp(0.04 * np.arange(63) + 0.2 * np.sin(np.arange(63) * np.pi / 6) + 0.04 * noise(63, seed))
        bounds = np.outer(centers, [0.9, 1.1])
        history = series(bounds[:60], pd.date_range("2015", periods=60, freq="MS"))
        bands = ends(IntervalForecaster(horizon=3).fit(history).predict(level=0.8))
        covered += list(((bands - bounds[60:]) * [1, -1] <= 0).all(axis=1))
    assert 0.72 < np.mean(covered) < 0.92


def test_the_floor_of_zero_goes_once_the_history_has_passed_it():
    balance = np.append(np.zeros(50), 20 + noise(50))
    model = IntervalForecaster().fit(np.c_[balance, balance + 1])
    later = np.append(balance, -30 + noise(30))
    assert model.limits_ == (0, None) and ends(model.predict(np.c_[later, later + 1])).max() < -10


def test_a_passed_model_keeps_its_settings_and_gets_weights_through_a_pipeline():
    seen = []

    class Watched(ish.LassoCRM):
        def fit(self, X, y, sample_weight=None):
            seen.append((self.lam, self.cv, sample_weight is not None))
            return super().fit(X, y, sample_weight)

    IntervalForecaster(make_pipeline(ish.IntervalScaler(), Watched(0.1, cv=3))).fit(intervals(noise(60), 1))
    assert set(seen) == {(0.1, 3, True)}


def test_a_backtest_has_a_seasonal_rival_and_scores_each_series():
    days = pd.date_range("2024", periods=200)
    parts = {
        name: table_of(days, WEEK[days.day_of_week] + size * noise(200), id=name) for name, size in [("a", 1), ("b", 3)]
    }
    model = IntervalForecaster(horizon=2, by="id")
    table = backtest(model, pd.concat(parts.values()), per_series=True)
    assert table.index.tolist() == [("a", 1), ("a", 2), ("b", 1), ("b", 2)] and table.index.names == ["id", "step"]
    assert (table["RMSE"] < table["seasonal_RMSE"]).all() and (table["seasonal_RMSE"] < table["naive_RMSE"]).all()
    lows = parts["a"]["low"]
    assert table.loc[("a", 1), "seasonal_RMSE"] == pytest.approx(np.sqrt((lows.diff(7)[100:] ** 2).mean()))
    with pytest.raises(ValueError, match="half of the 80 rows"):
        backtest(IntervalForecaster(horizon=20), intervals(noise(80), 1))


def stations(swings):
    days = pd.date_range("2022-01-01", "2024-06-30")
    wave = np.cos(2 * np.pi * days.day_of_year.to_numpy() / 365.25)
    return pd.concat(
        table_of(days, 20 + swing * wave + 0.3 * np.random.default_rng(seed).normal(size=len(days)), station=name)
        for seed, (name, swing) in enumerate(swings.items())
    )


def test_a_series_that_the_fit_did_not_have_gets_its_own_season():
    table = stations({"A": -10, "B": -10, "south": 7})
    model = IntervalForecaster(horizon=3, by="station").fit(table[table["station"] != "south"])
    forecast = model.predict(table)
    np.testing.assert_allclose(forecast["south"].array.mid, 13, atol=0.5)
    assert forecast["A"].equals(model.predict()["A"])
    assert model.predict(table, level=0.9)["south"].array.contains(13).all()


def test_a_closed_station_does_not_stop_the_others():
    table = stations({"A": 5, "closed": 5})[:-100]
    table["offer"] = np.random.default_rng(0).normal(size=len(table))
    model = IntervalForecaster(horizon=2, by="station", known=["offer"]).fit(table)
    future = pd.DataFrame({"station": "A", "date": pd.date_range("2024-07-01", periods=2), "offer": 0.0})
    with pytest.warns(UserWarning, match="no rows in future.*'closed'"):
        assert model.predict(future=future).index.tolist() == list(zip("AA", future["date"], strict=True))
    with pytest.raises(ValueError, match="'station'.*future|future.*'station'"):
        model.predict(future=future.drop(columns="station"))


def test_months_in_numbers_are_never_counted_wrongly():
    months = pd.date_range("2015-01-01", "2024-10-01", freq="MS")
    centers = 10 - 10 * np.cos(2 * np.pi * (months.month.to_numpy() - 1) / 12) + 0.1 * np.sin(np.arange(118) ** 2)
    table = table_of(months.year * 100 + months.month, centers)
    forecast = IntervalForecaster(horizon=4, on="date").fit(table).predict()
    assert forecast.index.strftime("%Y%m").tolist() == ["202411", "202412", "202501", "202502"]
    np.testing.assert_allclose(forecast.array.mid, centers[10:14], atol=0.5)
    weeks = np.add.outer([202200, 202300], np.arange(1, 53)).ravel()
    with pytest.raises(ValueError, match="year with its week"):
        IntervalForecaster(on="date").fit(table_of(weeks, centers[:104]))
    newest_first = table.drop(columns="date").assign(Jahr=months.year, Monat=months.month)[::-1].reset_index(drop=True)
    with pytest.raises(ValueError, match="on='Jahr'"):
        IntervalForecaster().fit(newest_first)
    by_name = IntervalForecaster(horizon=4, on=["Jahr", "Monat"]).fit(newest_first).predict()
    np.testing.assert_allclose(by_name.array.mid, forecast.array.mid)
