import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import ends, intervals, series
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

import intervalshrink as ish
from intervalshrink import IntervalForecaster, LaggedIntervals, backtest, plots
from intervalshrink.__main__ import main


def walk(index, seed=0, name="price"):
    rng = np.random.default_rng(seed)
    return series(intervals(100 + rng.normal(size=len(index)).cumsum(), rng.uniform(0.5, 1.5, len(index))), index, name)


def quick(horizon=2, **options):
    return IntervalForecaster(ish.RidgeCRM(0.01), horizon, **options)


DAYS = pd.bdate_range("2025-01-01", periods=120, name="day")
PRICES = walk(DAYS)


@pytest.mark.parametrize(
    "index",
    [
        pd.bdate_range("2025-01-01", periods=62),
        pd.date_range(end="2025-03-31", periods=62, tz="Europe/Oslo"),
        pd.date_range(end="2025-03-30 03:00", periods=62, freq="h", tz="Europe/Oslo"),
        *(
            pd.date_range("2000", periods=62, freq=step)
            for step in ("MS", "ME", "BME", "BMS", "QS", "YE", "W-TUE", "4W", "15min", "SMS", "SME")
        ),
        pd.period_range("2000-01", periods=62, freq="M"),
        pd.period_range("2000Q1", periods=62, freq="Q"),
        pd.date_range("2025-02-17 09:00", periods=122, freq="bh", tz="America/New_York"),
        pd.Index(range(1900, 2210, 5)),
    ],
    ids=lambda index: str(getattr(index, "freqstr", "years")),
)
def test_the_forecast_continues_the_dates_despite_a_gap(index):
    history = walk(index[:-2].delete(30))
    assert quick().fit(history).predict().index.tolist() == index[-2:].tolist()


def test_a_download_that_is_newest_first(tmp_path, capsys):
    low, high = ends(PRICES).T
    download = pd.DataFrame({"Date": DAYS.strftime("%m/%d/%Y"), "High": high, "Low": low})[::-1]
    expected = quick().fit(PRICES).predict()
    forecast = quick().fit(download).predict()
    assert forecast.index.equals(expected.index)
    np.testing.assert_allclose(ends(forecast), ends(expected))
    download.to_csv(tmp_path / "prices.csv", index=False)
    main([str(tmp_path / "prices.csv"), "--horizon", "2", "--level", "0.8", "--out", str(tmp_path / "next.csv")])
    written = ish.read_intervals(tmp_path / "next.csv")
    assert list(written) == ["Date", "Low_High", "band"] and written["Date"].tolist() == expected.index.tolist()
    with pytest.raises(SystemExit):
        main([str(tmp_path / "prices.csv"), "--horizon", "0"])
    assert "horizon must be" in capsys.readouterr().err


@settings(max_examples=10, deadline=None)
@given(cut=st.integers(60, 115), seed=st.integers(1, 99))
def test_the_future_moves_no_earlier_lag_or_forecast(cut, seed):
    table = pd.DataFrame({"price": PRICES, "other": walk(DAYS, 100)})
    changed = pd.concat([table[:cut], pd.DataFrame({"price": walk(DAYS, seed), "other": walk(DAYS, seed + 1)})[cut:]])
    lags = [LaggedIntervals(2).fit_transform(each.sample(frac=1, random_state=seed)) for each in (table, changed)]
    assert lags[0].sort_index()[: cut + 1].equals(lags[1].sort_index()[: cut + 1])
    model = quick(target="price").fit(table[:50])
    for level in (None, 0.8):
        alone = ends(model.predict(table[:cut], level))
        for each in (table, changed):  # as a backtest does it, with the later rows at hand
            forecasts = model._forecasts(model._given(each, None), np.array([cut - 1]), [level])
            np.testing.assert_allclose(forecasts[0][0], alone)


def test_another_origin_needs_only_the_new_rows():
    model = pickle.loads(pickle.dumps(quick().fit(PRICES[:100])))
    assert model.predict(PRICES[:100]).equals(model.predict())
    assert model.predict(PRICES[100:102], 0.8).equals(model.predict(PRICES[:102], 0.8))
    assert model.predict(PRICES[:50]).index.equals(DAYS[50:52])


@pytest.mark.parametrize(
    "estimator",
    [
        ish.CRM(),
        ish.LassoCM(),
        ish.MinMax(),
        ish.CenterRangeRegressor(Ridge()),
        ish.FuzzyLinear(),
        make_pipeline(ish.IntervalScaler(), ish.LassoCRM()),
    ],
    ids=lambda model: type(model).__name__,
)
def test_any_estimator_follows_a_trend(estimator):
    centers = np.arange(80) + np.random.default_rng(0).normal(0, 0.1, 80)
    forecast = IntervalForecaster(estimator, 2).fit(intervals(centers, 1)).predict()
    np.testing.assert_allclose(forecast.array.mid, [80, 81], atol=0.5)


def test_seasons_other_series_and_known_values_are_used():
    rng = np.random.default_rng(0)
    days = pd.date_range("2025", periods=301)
    lead, holiday = rng.normal(size=301), rng.integers(0, 2, 301)
    centers = 3.0 * (days.day_of_week == 2) + 2 * np.roll(lead, 1) + 5 * holiday + rng.normal(0, 0.1, 301)
    table = pd.DataFrame({"y": series(intervals(centers, 1), days), "lead": lead, "holiday": holiday})
    model = IntervalForecaster(known=["holiday"]).fit(table[:300])
    forecast = model.predict(future=table[["holiday"]][300:])
    assert forecast.iloc[0].mid == pytest.approx(centers[300], abs=0.4)
    assert model.predict(table.assign(y=table["y"].mask(days == days[-1]))).equals(forecast)
    assert backtest(model, table, refits=1).loc[1, "RMSE"] < 0.15
    with pytest.raises(ValueError, match="future="):
        model.predict()


def test_a_cycle_in_rows():
    centers = 5 * np.sin(2 * np.pi * np.arange(202) / 17) + np.random.default_rng(0).normal(0, 1, 202)
    assert backtest(quick(season=17), intervals(centers, 1), refits=1)["RMSE"].max() < 1.15


def test_a_panel_in_any_units_and_lengths():
    large = series(1000 * ends(walk(DAYS[:100], 1)), DAYS[:100])
    panel = pd.concat({"small": PRICES, "large": large, "new": PRICES[-1:]}, names=["id"]).rename("price")
    forecast = quick().fit(panel).predict()
    assert forecast.index.names == ["id", "day"] and forecast["large"].index.equals(DAYS[100:102])
    for name in ("small", "large", "new"):
        np.testing.assert_allclose(ends(forecast[name])[0], ends(panel[name])[-1], rtol=0.03)
    model = quick(by="id").fit(panel.reset_index().sample(frac=1, random_state=0))
    np.testing.assert_allclose(ends(model.predict()[forecast.index]), ends(forecast))
    assert plots.plot_forecast(model, series="large").get_ylabel() == "price, large"
    assert backtest(quick(), panel, refits=2)["ratio"].between(0.8, 1.1).all()


def test_bands_follow_the_volatility():
    rng = np.random.default_rng(0)
    size = np.where(np.arange(3000) // 300 % 2, 5.0, 1.0)
    history = series(intervals((size * rng.normal(size=3000)).cumsum(), size))
    np.testing.assert_allclose(backtest(quick(3), history, level=0.8)["coverage"], 0.8, atol=0.03)
    model = quick().fit(history)
    calm, wild = (model.predict(history[:end], level=0.8).array.length for end in (2690, 2990))
    assert (wild > 3 * calm).all() and calm[1] > calm[0]


def test_no_negative_rain():
    rain = np.random.default_rng(0).normal(size=(200, 1)).cumsum(axis=0) % 3 + [-2, 0]
    model = quick().fit(rain.clip(0))
    assert model.limits_ == (0, None) and ends(model.predict(level=0.9)).min() == 0


def test_a_constant_series_and_gaps():
    assert ends(quick().fit([[1, 2]] * 40).predict(level=0.5)).tolist() == [[1, 2]] * 2
    gappy = PRICES.mask(np.arange(120) % 10 == 8)
    assert quick().fit(gappy).predict().equals(quick().fit(gappy.dropna()).predict())


def test_the_paired_test_holds_its_size_and_finds_a_gain():
    noise = intervals(np.random.default_rng(0).normal(size=300), 1)
    assert (backtest(quick(), noise, refits=1)["p_value"] < 0.01).all()
    tables = [backtest(quick(1), walk(DAYS, seed).map(lambda cell: cell.mid), refits=1) for seed in range(80)]
    false_gains = [table.loc[1, "p_value"] < 0.05 and table.loc[1, "ratio"] < 1 for table in tables]
    assert np.mean(false_gains) <= 0.025


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: quick().fit(PRICES[:10]), "at least 19"),
        (lambda: IntervalForecaster(5).fit(PRICES), "horizon="),
        (lambda: quick().fit(pd.DataFrame({"a": PRICES, "b": PRICES})), "target="),
        (lambda: quick().fit(pd.concat([PRICES, PRICES])), "by="),
        (lambda: quick().fit(PRICES).predict(level=0.999), "Lower the level"),
        (lambda: quick().fit(PRICES).predict(level=90), "level"),
        (lambda: quick(season=1).fit(PRICES), "season"),
        (lambda: quick().fit(PRICES.mask(DAYS > "2000")), "no values"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "header, spelled",
    [
        ("<DATE>,<LOW>,<HIGH>", "{:%Y%m%d}".format),
        ("Handelstag,Low,High", "{:%Y%m%d}".format),
        ("Date,Low,High", lambda day: str(day.tz_localize("Europe/Berlin"))),
    ],
)
def test_a_price_file_that_is_newest_first_is_continued_from_its_last_day(read, header, spelled):
    prices = walk(pd.bdate_range("2025-09-01", "2025-11-13"))
    lines = [f"{spelled(day)},{price.left},{price.right}" for day, price in prices[::-1].items()]
    lines.insert(5, f"{spelled(prices.index[-5])},,")  # as for a dividend
    forecast = IntervalForecaster(ish.CRM(), 2).fit(read("\n".join([header, *lines]))).predict()
    assert forecast.index.strftime("%a %d").tolist() == ["Fri 14", "Mon 17"]
    np.testing.assert_allclose(ends(forecast), ends(IntervalForecaster(ish.CRM(), 2).fit(prices).predict()))


@pytest.mark.parametrize("place", [30, 150, 270, 297, 298])
@pytest.mark.parametrize("factors", [(100, 100), (0, 0), (1, 10)])
def test_one_mistyped_price_spoils_neither_forecast_nor_bands(place, factors):
    clean = walk(pd.bdate_range("2025", periods=300))
    bounds = ends(clean).copy()
    bounds[place] *= factors
    typed = series(bounds, clean.index, "price")
    right, spoiled = (IntervalForecaster(horizon=2).fit(each) for each in (clean, typed))
    expected = ends(right.predict()) if place < 290 else ends(clean)[-1]  # with the slip among its lags, the naive one
    assert abs(ends(spoiled.predict()) - expected).max() < 0.5
    if place > 290:  # two large moves do widen the next bands
        return
    widths = [np.diff(ends(model.predict(level=0.8))) for model in (spoiled, right)]
    assert widths[0] == pytest.approx(widths[1], rel=0.25)


@pytest.mark.parametrize("every, slip", [(25, 1), (25, 100), (100, 1)])
def test_rare_days_that_are_known_in_advance_are_still_learned(every, slip):
    rng, days = np.random.default_rng(0), pd.date_range("2025", periods=302)
    sale = (np.arange(302) % every == 0).astype(float)
    bounds = intervals(20 + 80 * sale + rng.normal(size=302), 1)
    bounds[210, 1] *= slip
    sales = series(bounds, days)
    table = pd.DataFrame({"sales": sales, "sale": sale})
    model = IntervalForecaster(horizon=2, known=["sale"]).fit(table[:300])
    assert ends(model.predict(future=table[300:][["sale"]])).mean(axis=1) == pytest.approx([100, 20], abs=2)


@pytest.mark.parametrize("size", [20, 200, 2000])
@pytest.mark.parametrize("freq, cycle, rows", [("MS", 12, 131), ("h", 24, 719)])
def test_a_peak_in_one_row_of_each_cycle_is_foreseen(freq, cycle, rows, size):
    peaks = size * (np.arange(rows + 3) % cycle == 0)
    centers = 100 + peaks[:rows] + np.random.default_rng(0).normal(0, 2, rows)
    history = series(intervals(centers, 5), pd.date_range("2010", periods=rows, freq=freq))
    forecast = ends(IntervalForecaster(horizon=3).fit(history).predict()).mean(axis=1)
    assert forecast == pytest.approx(100 + peaks[rows:], abs=4 + size / 20)


def test_three_decembers_are_a_pattern_and_not_three_slips():
    months = pd.date_range("2017", periods=47, freq="MS")
    centers = 100 + 200 * (months.month == 12) + np.random.default_rng(0).normal(0, 2, 47)
    forecast = IntervalForecaster(horizon=3).fit(series(intervals(np.array(centers), 5), months)).predict()
    assert ends(forecast).mean(axis=1) == pytest.approx([300, 100, 100], abs=25)
