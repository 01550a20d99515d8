"""Polars, Arrow, Dask results, several responses, new batches, and scikit-learn's finer contracts."""

import subprocess
import sys
from decimal import Decimal

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import ends, frame, series, simulate
from sklearn import clone, config_context
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline

import intervalshrink as ish

X, Y = simulate(40, 2)
PAIRS = pd.DataFrame(X.reshape(40, 4), columns=["a_min", "a_max", "b_min", "b_max"])
BOUNDS = pd.DataFrame({"high": Y[:, 1], "low": Y[:, 0]})


@pytest.mark.parametrize("convert", [pl.from_pandas, pa.Table.from_pandas], ids=["polars", "arrow"])
@pytest.mark.parametrize(
    "model",
    [
        ish.LassoCRM(),
        ish.FuzzyLinear(),
        ish.ConformalIntervals(ish.CRM(), cv=3),
        make_pipeline(ish.IntervalScaler(), ish.CRM()),
    ],
    ids=lambda model: type(model).__name__,
)
def test_other_libraries_are_answered_in_kind(convert, model):
    answer = clone(model).fit(convert(PAIRS), convert(BOUNDS)).predict(convert(PAIRS))
    assert type(answer) is type(convert(BOUNDS))
    pd.testing.assert_frame_equal(answer.to_pandas(), clone(model).fit(PAIRS, BOUNDS).predict(PAIRS))


def test_polars_everywhere_else():
    table = pl.from_pandas(PAIRS)
    assert ish.as_intervals(table.lazy()).equals(ish.as_intervals(PAIRS))
    assert ish.aggregate(table.with_columns(k=pl.lit(1)), "k").equals(ish.aggregate(PAIRS.assign(k=np.int32(1)), "k"))
    assert ish.CRM().fit(table, pl.Series("t", Y[:, 0])).predict(table).name == "t"
    texts = pl.Series("t", [f"[{low}, {high}]" for low, high in Y])
    assert ish.CRM().fit(table, texts).predict(table).columns == ["t_lower", "t_upper"]
    assert ish.MultiResponse(ish.CRM()).fit(Y, table).predict(Y).columns == ["a_lower", "a_upper", "b_lower", "b_upper"]
    scores = [
        ish.compare([ish.CRM()], *data, verbose=False) for data in ((table, pl.from_pandas(BOUNDS)), (PAIRS, BOUNDS))
    ]
    assert scores[0].equals(scores[1])
    assert len(ish.IntervalForecaster(ish.CRM()).fit(pl.from_pandas(BOUNDS)).predict(pl.from_pandas(BOUNDS))) == 1


def test_decimal_and_arrow_backed_columns():
    plain = PAIRS.round(3)
    decimals = plain.map(lambda value: Decimal(f"{value:.3f}"))
    arrow = decimals.astype(pd.ArrowDtype(pa.decimal128(9, 3)))
    for table in (decimals, arrow, pl.from_pandas(arrow), plain.convert_dtypes(dtype_backend="pyarrow")):
        np.testing.assert_allclose(ish.CRM().fit(table, Y).predict(table), ish.CRM().fit(plain, Y).predict(plain))


def test_lazy_results_are_usable(tmp_path):
    records = PAIRS[["a_min", "b_min"]].set_axis(["a", "b"], axis=1).assign(k=np.arange(40) // 4)
    groups = ish.aggregate(dd.from_pandas(records, 3), "k")
    model = ish.CRM().fit(groups[["a"]], groups["b"])
    predicted, table = model.predict(groups[["a"]]), groups.compute()
    assert len(groups) == len(predicted) == len(groups.join(predicted.to_frame("fit")).compute()) == 10
    groups.to_parquet(tmp_path)
    assert pd.read_parquet(tmp_path).equals(table)
    assert ish.interval_scores(groups["b"], predicted).equals(ish.interval_scores(table["b"], predicted.compute()))
    assert model.score(groups[["a"]], groups["b"]) == pytest.approx(model.score(table[["a"]], table["b"]))
    assert (
        ish.aggregate(dd.from_pandas(records[1:], 3), "k", min_count=4).compute()["a"].isna().tolist()
        == [True] + [False] * 9
    )


def test_several_responses():
    table = frame(X, range(5, 45)).assign(count=np.arange(40.0))
    inputs = frame(Y[:, None], range(5, 45))
    model = ish.MultiResponse(ish.LassoCRM()).fit(inputs, table)
    alone = {name: ish.LassoCRM().fit(inputs, table[name]) for name in table}
    assert model.predict(inputs).equals(pd.DataFrame({name: each.predict(inputs) for name, each in alone.items()}))
    assert model.score(inputs, table) == pytest.approx(
        np.mean([each.score(inputs, table[name]) for name, each in alone.items()])
    )
    assert ish.MultiResponse(ish.CRM()).fit(Y, X).predict(Y).shape == X.shape
    with pytest.raises(ValueError, match="holds labels"):
        model.fit(inputs, table.assign(city="Ely"))


@pytest.mark.parametrize(
    "inner", [ish.CRM(), make_pipeline(ish.IntervalScaler(), ish.CRM())], ids=["plain", "pipeline"]
)
def test_a_transformed_response(inner):
    y = series(np.exp(Y / 5))
    expected = clone(inner).fit(frame(X), y.intervals.map(np.log)).predict(frame(X)).intervals.map(np.exp)
    np.testing.assert_allclose(ends(ish.TransformedResponse(inner).fit(frame(X), y).predict(frame(X))), ends(expected))
    with pytest.raises(ValueError, match="does not undo"):
        ish.TransformedResponse(inner, np.sqrt).fit(X, y)
    with pytest.raises(ValueError, match="log is not finite"):
        ish.TransformedResponse(inner).fit(X, Y - 100)


def test_a_new_batch_gets_the_old_columns():
    records = pd.DataFrame({"day": ["31/01/2026"] * 2, "t": [1, 2], "kind": [1, 2], "site": "x", "load": [3.0, 4]})
    daily = ish.Aggregator(period="D", on="day", shares="kind", min_count=2).fit(records)
    batch = pd.DataFrame({"day": ["01/02/2026"] * 3, "t": [5, 6, 7], "kind": [2, np.nan, 3], "site": "7", "load": None})
    row = daily.transform(batch.assign(extra=0))
    assert list(row) == daily.columns_ and row.index[0].month == 2 and row["load"].isna().all()
    assert row.iloc[0, :4].tolist() == [pd.Interval(5, 7, "both"), 0, 0.5, "7"]
    assert daily.transform(batch[:1])["t"].isna().all()
    with pytest.raises(ValueError, match="'t' held numbers"):
        daily.transform(batch.assign(t="warm", load=1))
    with pytest.raises(ValueError, match="start anew"):
        ish.Aggregator(period="2D", on="day").fit(records)


@pytest.mark.parametrize(
    "model", [ish.AutoCRM(), ish.LassoCRM(), ish.FuzzyLinear(None), ish.ConformalIntervals(ish.CRM())], ids=repr
)
def test_groups_with_metadata_routing(model):
    groups = np.arange(40) // 4
    expected = [
        clone(model).fit(X[train], Y[train], groups=groups[train]) for train, _ in GroupKFold(2).split(X, Y, groups)
    ]
    with config_context(enable_metadata_routing=True):
        found = cross_validate(model, X, Y, cv=GroupKFold(2), params={"groups": groups}, return_estimator=True)
    for routed, direct in zip(found["estimator"], expected, strict=True):
        np.testing.assert_allclose(routed.predict(X), direct.predict(X))
    train = next(GroupKFold(2).split(X, Y, groups))[0]
    assert not np.allclose(expected[0].predict(X), clone(model).fit(X[train], Y[train]).predict(X))


def test_feature_names_and_containers():
    assert ish.LaggedIntervals().fit(X).get_feature_names_out(["a", "b"]).tolist() == ["a_lag1", "b_lag1"]
    assert ish.IntervalScaler().fit(PAIRS).get_feature_names_out(PAIRS.columns).tolist() == ["a", "b"]
    for data in (X, PAIRS):
        with pytest.raises(ValueError, match="input_features"):
            ish.IntervalScaler().fit(data).get_feature_names_out(["z"])
    scaled = clone(ish.IntervalScaler().set_output(transform="pandas")).fit_transform(X)
    np.testing.assert_array_equal(ends(scaled["x1"]), ish.IntervalScaler().fit_transform(X)[:, 1])
    with config_context(transform_output="polars"), pytest.raises(ValueError, match="no interval type"):
        ish.IntervalImputer().fit_transform(X)


def test_wrappers_pass_on_names_weights_and_gaps():
    inner, weights = make_pipeline(make_column_transformer(("passthrough", ["b"])), LinearRegression()), np.arange(40.0)
    expected = ish.CRM().fit(X[:, 1:], Y, weights).predict(X[:, 1:])
    np.testing.assert_allclose(ish.CenterRangeRegressor(inner).fit(PAIRS, Y, weights).predict(PAIRS), expected)
    gappy = X.copy()
    gappy[0, 0] = np.nan
    assert np.isfinite(
        ish.MinMaxRegressor(HistGradientBoostingRegressor(max_iter=2)).fit(gappy, Y).predict(gappy)
    ).all()
    filled = ish.CenterRegressor(LinearRegression()).fit(gappy, Y).predict(gappy)
    np.testing.assert_allclose(filled, ish.CM().fit(gappy, Y).predict(gappy))


def test_permutation_importance():
    model = ish.CRM().fit(PAIRS, Y)
    with pytest.raises(ValueError, match="as_intervals first"):
        permutation_importance(model, PAIRS, Y, random_state=0)
    assert permutation_importance(model, ish.as_intervals(PAIRS), Y, random_state=0).importances_mean.max() > 0.1


def test_lazy_predictions_work_in_a_process_that_has_not_aggregated(tmp_path):
    code = """
import dask.dataframe as dd
from intervalshrink import CRM, datasets
patients = datasets.load_cardiological()
X = patients[["Syst", "Diast"]].intervals.to_pairs()
lazy = dd.from_pandas(X, npartitions=2)
predicted = CRM().fit(X, patients["Pulse"]).predict(lazy)
predicted.to_frame().to_parquet("predicted")
print(len(predicted), lazy.join(predicted.to_frame()).compute().shape)
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "11 (11, 5)"


@pytest.mark.parametrize("piped", [False, True])
def test_weights_and_groups_reach_the_model_inside_a_response_wrapper(piped):
    X, y = simulate(60, 4)
    weights, groups = np.arange(60) % 3 + 1.0, np.arange(60) // 6
    inner = make_pipeline(ish.IntervalImputer(), ish.LassoCRM()) if piped else ish.LassoCRM()
    expected = ish.LassoCRM().fit(X, y, weights, groups).predict(X)
    doubled = ish.TransformedResponse(inner, lambda v: 2 * v, lambda v: v / 2).fit(X, y, weights, groups)
    np.testing.assert_allclose(doubled.predict(X), expected)
    np.testing.assert_allclose(ish.MultiResponse(inner).fit(X, y[:, None], weights, groups).predict(X)[:, 0], expected)
    assert doubled.summary().title.startswith("LassoCRM for")


@pytest.mark.parametrize("model", [ish.EnsembleCRM(), ish.FuzzyGaussianRidge(), ish.LassoCRM(cv=None)], ids=repr)
def test_compare_gives_groups_to_a_model_that_tunes_itself_without_a_cv(model):
    X, y = simulate(60, 2)
    groups, train, test = np.arange(60) // 6, np.arange(48), np.arange(48, 60)
    direct = clone(model).fit(X[train], y[train], groups=groups[train]).predict(X[test])
    table = ish.compare([model], X, y, [(train, test)], groups=groups, verbose=False)
    assert table["RMSE"].iloc[0] == pytest.approx(ish.interval_scores(y[test], direct)["RMSE"])


def test_one_mixed_group_in_a_new_batch_does_not_cost_the_others_their_label():
    records = pd.DataFrame({"shop": list("aabb"), "city": list("ppqq"), "price": [1, 2, 3, 4]})
    with pytest.raises(ValueError, match="'city'.*several in group 'a'"):
        ish.Aggregator("shop").fit(records).transform(records.assign(city=list("pqqq")))


def test_steps_that_prepare_the_table_go_inside_or_outside_a_transformed_response():
    X, y = pd.DataFrame({"kind": list("uv") * 3}), [[1, 2], [10, 20]] * 3
    inside = ish.TransformedResponse(make_pipeline(ish.one_hot_labels("first"), ish.CRM()))
    outside = make_pipeline(ish.one_hot_labels("first"), ish.TransformedResponse(ish.CRM()))
    for model in (inside, outside, ish.TransformedResponse(ish.CRM())):
        np.testing.assert_allclose(model.fit(X, y).predict(X), y)


@pytest.mark.parametrize("library", [pl.DataFrame, pa.table, pa.record_batch, pl.LazyFrame])
def test_a_null_key_keeps_long_identifiers_apart(library):
    big = 1234567890123456789
    groups = ish.aggregate(library({"id": [big, big, big + 1, big + 1, None], "x": [1.0, 2, 30, 40, 7]}), "id")
    assert groups.index[:2].tolist() == [big, big + 1] and ends(groups["x"]).tolist() == [[1, 2], [30, 40], [7, 7]]


@pytest.mark.parametrize("convert", [pa.RecordBatch.from_pandas, lambda table: pl.from_pandas(table).lazy()])
def test_batches_and_lazy_frames_go_through_the_same_door(convert):
    table, bounds = convert(PAIRS), convert(BOUNDS)
    for model in (ish.CRM().partial_fit(table, bounds), ish.CRM().fit(table, bounds)):
        np.testing.assert_allclose(model.predict(table).to_pandas(), ish.CRM().fit(PAIRS, BOUNDS).predict(PAIRS))
    scores = [ish.compare([ish.CRM()], *data, verbose=False) for data in ((table, bounds), (PAIRS, BOUNDS))]
    assert scores[0].equals(scores[1])


def test_polars_needs_no_pyarrow():
    code = """
import sys, datetime
sys.modules["pyarrow"] = None
import polars as pl, intervalshrink as ish
X = pl.DataFrame({"x": [1, 2, None, 5], "kind": pl.Series(list("abab"), dtype=pl.Categorical), "town": list("uuvv")})
y = pl.DataFrame({"y_min": [1.0, 2, 3, 4], "y_max": [2.0, 3, 5, 6]})
days = X.with_columns(t=pl.lit(datetime.datetime(2026, 1, 1, 23, 30)).dt.replace_time_zone("America/Lima"))
print(ish.RidgeCRM(1).fit(X, y).predict(X).columns, ish.aggregate(days["x", "t"], period="D", on="t").index[0].day)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['y_min', 'y_max'] 1"
