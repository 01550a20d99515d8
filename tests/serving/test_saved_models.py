"""Saved models predict as the originals did, in every later release; and explanations add up."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import LINEAR, ends, intervals, series
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import intervalshrink as ish
from intervalshrink import CensoredRegression, FuzzyArray, explain, load_model, plots, save_model
from intervalshrink.__main__ import main
from intervalshrink.estimators.training import Response

pytestmark = pytest.mark.filterwarnings("ignore:Not seen in fit")
STORED = Path(__file__).parent / "stored"
FUZZY = [ish.FuzzyLinear(), ish.FuzzyLinear(None, cv=3), ish.PossibilisticRegression(0.3)]
CENSORED = [CensoredRegression(0), CensoredRegression(distribution="loglogistic", cv=3)]
WRAPPED = [
    ish.TransformedResponse(ish.LassoCRM(cv=3)),
    ish.ConformalIntervals(ish.CRM(), cv=3),
    ish.ConformalIntervals(ish.TransformedResponse(ish.CRM(), np.sqrt, np.square), 0.8, cv=3),
    ish.ConformalIntervals(ish.FuzzyLinear(), cv=3),
]


def shops(seed=0, n=80):
    """A raw table with a pair, typed ranges, labels and gaps."""
    rng = np.random.default_rng(seed)
    low, staff, town = rng.uniform(1, 9, n).round(2), rng.integers(1, 9, n) * 1.0, rng.choice(["Ely", "Öst", None], n)
    center = 20 + low + 2 * staff + 5 * (town == "Ely") + rng.normal(size=n)
    staff[::9] = np.nan
    hours = [f"{start} to {start + 8}" for start in rng.integers(6, 11, n)]
    table = {"rent_min": low, "rent_max": low + rng.random(n), "town": town, "staff": staff, "hours": hours}
    table["floor"] = pd.Categorical(rng.integers(0, 2, n))
    return pd.DataFrame(table), series(intervals(center, 1 + low / 4), name="sales")


def new_shops(seed):
    return shops(seed, 12)[0].replace({"Öst": "Rye"}).assign(hours=[None, "7 to 9"] * 6).iloc[:, ::-1]


def response_for(model, y):
    if not getattr(getattr(model, "estimator", model), "takes_fuzzy", False):
        return y
    lower, upper = ends(y).T
    return FuzzyArray.trapezoidal(lower, lower + 0.5, upper - 1, upper)


def cuts(predicted):
    return Response.of(predicted).values.cuts


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", [*LINEAR, *FUZZY, *CENSORED, *WRAPPED], ids=repr)
def test_a_round_trip_changes_no_bit(model, seed, tmp_path):
    X, y = shops(seed)
    model = clone(model).fit(X, response_for(model, y))
    save_model(model, tmp_path / "first.json")
    loaded = load_model(tmp_path / "first.json")
    new = new_shops(seed + 10)
    assert type(loaded.predict(new)) is type(model.predict(new))
    np.testing.assert_array_equal(cuts(loaded.predict(new)), cuts(model.predict(new)))
    assert repr(loaded.summary()) == repr(model.summary()) and explain(loaded, new).equals(explain(model, new))
    save_model(loaded, tmp_path / "second.json")
    assert (tmp_path / "second.json").read_text("utf-8") == (tmp_path / "first.json").read_text("utf-8")


def test_arrays_odd_names_and_fuzzy_predictors_round_trip(tmp_path):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 2))
    named = pd.DataFrame(
        {0: X[:, 0], ("a", "b"): X[:, 1], "day": pd.Categorical(pd.date_range("2020", periods=3).repeat(10))}
    )
    vague = FuzzyArray.from_spreads(X, rng.random((30, 2)))
    y = intervals(X @ [1, 2], 1)
    for model, table in ((ish.CRM(), X), (ish.CRM(), named), (ish.FuzzyLinear(), vague)):
        save_model(model.fit(table, y), tmp_path / "model.json")
        np.testing.assert_array_equal(load_model(tmp_path / "model.json").predict(table), model.predict(table))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", [*LINEAR, *FUZZY, *CENSORED], ids=repr)
def test_an_explanation_sums_to_its_prediction(model, seed):
    X, y = shops(seed)
    model, new = clone(model).fit(X, response_for(model, y)), new_shops(seed + 10)
    table = explain(model, new)
    sums = table.T.groupby("part", sort=False).sum().T
    assert table[sums.columns[0]].columns.tolist() == ["(base)", "rent", "town", "staff", "hours", "floor"]
    if isinstance(model, CensoredRegression):
        expected = [np.log(model.predict(new)) if "log median" in sums else model.predict(new)]
    elif "peak" in sums:
        (left, right), (low, high) = model.predict_raw(new).transpose(1, 2, 0)
        expected = [(low + high) / 2, (low + high) / 2 - left, right - (low + high) / 2, (high - low) / 2]
    else:
        lower, upper = model.predict_raw(new).T
        expected = [(lower + upper) / 2, (upper - lower) / 2]
    np.testing.assert_allclose(sums.T, expected[: sums.shape[1]], atol=1e-9)
    np.testing.assert_allclose(explain(model, X)[sums.columns[0]].iloc[:, 1:].mean(), 0, atol=1e-9)


def test_the_plot_leads_from_the_base_to_the_prediction():
    X, y = shops()
    model = ish.CRM().fit(X, y)
    last = plots.plot_explanation(model, X, 7, "radius").patches[-1]
    assert last.get_x() + last.get_width() == pytest.approx(model.predict(X)[7].length / 2)


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_stored_models_predict_as_they_did(path):
    predicted = cuts(load_model(path).predict(pd.read_csv(path.with_name("rows.csv"))))
    np.testing.assert_allclose(predicted.reshape(len(predicted), -1), np.loadtxt(path.with_suffix(".txt")), rtol=1e-12)


def test_every_kind_has_a_sample():
    kinds = {json.loads(path.read_text("utf-8"))["model"]["kind"] for path in STORED.glob("*/*.json")}
    assert kinds == {"intervals", "fuzzy", "censored", "transformed", "bands"}


def test_damage_and_other_models_get_clear_errors(tmp_path):
    X, y = shops()
    path = tmp_path / "model.json"
    save_model(ish.CRM().fit(X, y), path)
    text = path.read_text("utf-8")
    for other in (
        ish.EnsembleCRM(),
        make_pipeline(ish.CRM()),
        ish.TransformedResponse(ish.CRM(), np.negative, np.negative),
    ):
        with pytest.raises(TypeError, match="joblib"):
            save_model(other.fit(X, y), path)
    assert path.read_text("utf-8") == text
    with pytest.raises(TypeError, match="only predicts"):
        load_model(path).fit(X, y)
    for damaged, message in [
        (text[:500], "damaged"),
        ("[]", "damaged"),
        (text.replace('"on_radius"', '"other"'), "no usable 'on_radius'"),
        (text.replace('"on_center": [', '"on_center": [1,'), "damaged"),
        (text.replace('"library": null', '"library": "os"'), "damaged"),
        (text.replace('"format": 1', '"format": 2'), "Upgrade"),
    ]:
        path.write_text(damaged, "utf-8")
        with pytest.raises(ValueError, match=message):
            load_model(path)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = shops()
    X.assign(sales_min=y.array.left, sales_max=y.array.right).to_csv("shops.csv", index=False)
    new_shops(1).assign(id=range(100, 112)).to_csv("new.csv", index=False)


def test_a_scheduled_job_in_another_process_compiles_nothing(files):
    main(["shops.csv", "--target", "sales", "--log", "--level", "0.8", "--method", "crm", "--save", "model.json"])
    cold = {"NUMBA_CACHE_DIR": "cache", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    Path("new.csv").write_text(Path("new.csv").read_text("utf-8").replace("Rye", "Öst"), "utf-8")
    command = [sys.executable, "-m", "intervalshrink", "--model", "model.json", "--predict", "new.csv"]
    Path("out.csv").write_bytes(subprocess.check_output(command, env=os.environ | cold))
    assert not list(Path("cache").rglob("*.nbi"))
    written, new = pd.read_csv("out.csv"), ish.read_intervals("new.csv")
    assert list(written) == ["town", "id", "sales_lower", "sales_upper"] and "Öst" in written["town"].tolist()
    np.testing.assert_array_equal(written.iloc[:, 2:], ends(load_model("model.json").predict(new.drop(columns="id"))))


@pytest.mark.parametrize("method, answers", [("lassocrm", "sales_lower,sales_upper"), ("censored", "sales")])
def test_an_empty_batch_gives_an_empty_table(files, capsys, method, answers):
    main(["shops.csv", "--target", "sales", "--method", method, "--save", "model.json"])
    Path("empty.csv").write_text(Path("new.csv").read_text("utf-8").splitlines()[0] + "\n")
    capsys.readouterr()
    main(["--model", "model.json", "--predict", "empty.csv"])
    assert capsys.readouterr() == (f"town,id,{answers}\n", "")


def test_a_forecast_with_known_values(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    kind = np.resize(["work", "work", "sale", "work", "work"], 103)
    center = 50 + 20 * (kind == "sale") + np.random.default_rng(0).normal(size=103)
    table = pd.DataFrame(
        {"day": pd.date_range("2025", periods=103), "kind": kind, "low": center - 1, "high": center + 1}
    )
    table[:100].to_csv("past.csv", index=False)
    table[100:][["day", "kind"]].to_csv("next.csv", index=False)
    main(["past.csv", "--horizon", "3", "--known", "kind", "--future", "next.csv"])
    lows = [float(line.split(",")[1]) for line in capsys.readouterr().out.splitlines()[1:]]
    assert lows == pytest.approx([49, 49, 69], abs=1.5)


@pytest.mark.parametrize(
    "line, message",
    [
        ("--model model.json", "needs --predict"),
        ("shops.csv --model model.json --predict new.csv", "takes no FILE"),
        ("shops.csv --target sales --save shops.csv", "would replace"),
        ("shops.csv --target sales --known town", "needs --horizon"),
        ("--model shops.csv --predict new.csv", "not a file of save_model"),
    ],
)
def test_options_that_make_no_job(files, capsys, line, message):
    with pytest.raises(SystemExit):
        main(line.split())
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("method", ["crm", "censored"])
def test_a_saved_model_keeps_its_codes_for_gaps_and_its_level(tmp_path, monkeypatch, capsys, method):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    years = rng.integers(0, 16, 80)
    lower = 40 + 2 * years + rng.integers(0, 20, 80)
    years[::10] = 99
    pd.DataFrame({"years": years, "pay_min": lower, "pay_max": lower + 5}).to_csv("jobs.csv", index=False)
    pd.DataFrame({"years": [99, 5]}).to_csv("new.csv", index=False)
    main(f"jobs.csv --target pay --method {method} --missing 99 --level 0.8 --save m.json --predict new.csv".split())
    first = pd.read_csv(io.StringIO(capsys.readouterr().out))
    main(["--model", "m.json", "--predict", "new.csv"])
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(capsys.readouterr().out)), first)
    assert first.max(axis=None) < 120


def test_named_pairs_are_saved_and_new_rows_need_no_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame([[1, 2, 2, 4], [2, 5, 4, 10], [4, 5, 8, 10]], columns=list("abcd")).to_csv("old.csv", index=False)
    pd.DataFrame({"a": [3], "b": [7]}).to_csv("new.csv", index=False)
    fit = "old.csv --target y --method crm --pair x a b --pair y c d --save m.json"
    for start in (fit, "--model m.json"):
        main(f"{start} --predict new.csv".split())
        np.testing.assert_allclose(pd.read_csv(io.StringIO(capsys.readouterr().out)), [[6, 14]])
