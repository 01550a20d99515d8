"""Ordinary tables: labels, plain numbers and gaps."""

import tracemalloc
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import MODELS, frame, simulate
from sklearn.base import clone
from sklearn.model_selection import KFold, LeaveOneOut

import intervalshrink as ish
from intervalshrink import CRM, LassoCRM, NetCRM, plots

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def posts(n=240, seed=0):
    rng = np.random.default_rng(seed)
    title, years = rng.choice(["clerk", "nurse", "surgeon"], n, p=[0.3, 0.5, 0.2]), rng.uniform(0, 10, n)
    base = pd.Series(title).map({"clerk": 30, "nurse": 50, "surgeon": 150}).to_numpy()
    center, radius = base + years + rng.normal(size=n), base / 5 + rng.normal(0, 0.3, n)
    years[rng.random(n) < 0.1] = np.nan
    return pd.DataFrame({"title": title, "years": years}), np.c_[center - radius, center + radius]


def many_levels(n, sizes, seed=0):
    """Labels of these sizes with uneven shares, an interval, and a number that the largest label determines."""
    rng = np.random.default_rng(seed)
    X, y = simulate(n, 1, seed)
    table = frame(X)
    for size in sizes:
        codes = (size * rng.random(n) ** 2).astype(int)
        table[f"label{size}"] = pd.Categorical(codes)
        y = y + rng.normal(size=size)[codes, None] + rng.uniform(0, 1, size)[codes, None] * [-1, 1]
    return table.assign(number=rng.normal(size=size)[codes]), y


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_every_model_fits_labels_and_gaps_whatever_the_levels_are_called(model):
    X, y = posts()
    predicted = clone(model).fit(X, y).predict(X)
    assert np.sqrt(np.mean((predicted.mean(axis=1) - y.mean(axis=1)) ** 2)) < y.mean(axis=1).std() / 3
    renamed = X.assign(title=X["title"].map({"clerk": "z", "nurse": "m", "surgeon": "a"}).astype("category"))
    np.testing.assert_allclose(clone(model).fit(renamed, y).predict(renamed), predicted, atol=1e-6)
    assert clone(model).fit(X[["title"]], y).predict(X[["title"]]).shape == (240, 2)


@pytest.mark.parametrize(
    "model",
    [CRM(), LassoCRM(), ish.AutoCRM(), ish.EnsembleCRM(), ish.FuzzyLinear(), CRM(positive_range=True)],
    ids=repr,
)
def test_a_level_can_be_narrower_or_wider_than_the_commonest(model):
    X, y = posts()
    radii = pd.Series(np.diff(model.fit(X, y).predict(X))[:, 0] / 2).groupby(X["title"]).mean()
    np.testing.assert_allclose(radii, [6, 10, 30], atol=0.3)


def test_least_squares_equals_statsmodels():
    X, y = posts()
    summary = CRM().fit(X, y).summary()
    data = X.assign(gap=X["years"].isna() * 1.0, years=X["years"].fillna(X["years"].mean()))
    for column, response in (("center", y.mean(axis=1)), ("range", np.diff(y)[:, 0] / 2)):
        peer = smf.ols("y ~ C(title, Treatment('nurse')) + years + gap", data.assign(y=response)).fit()
        np.testing.assert_allclose(summary[[column, f"{column}_se"]].T, [peer.params, peer.bse])
    assert summary.index.tolist() == ["(intercept)", "title=clerk", "title=surgeon", "years", "years is missing"]
    assert "measured from the commonest: title=nurse" in str(summary)


def test_a_point_widens_the_interval_unless_the_radius_must_stay_positive():
    size = pd.DataFrame({"size": np.linspace(1, 10, 60)})
    y = size.to_numpy() * [9, 11]
    for model in (CRM(), ish.CenterRangeRegressor(ish.CM())):
        np.testing.assert_allclose(model.fit(size, y).predict(size), y)
    assert CRM(positive_range=True).fit(size, y).range_coef_.tolist() == [0]


def level_violation(model, X, y, part, weights):
    """From the optimality conditions, with levels left unstandardised, on a table spread out by pandas."""
    numbers = X.select_dtypes(exclude="category").intervals
    values = numbers.center if part == 0 else numbers.radius.assign(number=X["number"])
    table = pd.concat([values, pd.get_dummies(X.select_dtypes("category"), prefix_sep="=")], axis=1)
    table = table[list(model.terms_)].to_numpy(float)
    response = y.mean(axis=1) if part == 0 else np.diff(y)[:, 0] / 2
    coef, intercept = [(model.center_coef_, model.center_intercept_), (model.range_coef_, model.range_intercept_)][part]
    weights = weights / weights.sum()
    spread = np.sqrt(weights @ (table - weights @ table) ** 2)
    y_spread = np.sqrt(weights @ (response - weights @ response) ** 2)
    scale = np.where(["=" in name for name in model.terms_], 1, spread)
    lam, ratio = model.lam_[part], model.l1_ratio_
    pull = (weights * (response - intercept - table @ coef)) @ table - lam * (1 - ratio) / y_spread * scale**2 * coef
    is_bounded = part == 1 and model.positive_range
    gaps = np.where(
        coef, abs(pull - lam * ratio * scale * np.sign(coef)), (pull if is_bounded else abs(pull)) - lam * ratio * scale
    )
    return (gaps / spread)[(model.terms_ != "number") | (not is_bounded)].max() / y_spread


@pytest.mark.parametrize("sizes", [(5,), (4, 300), (40, 60), (30, 900)], ids=str)
@pytest.mark.parametrize("ratio", [0, 0.5, 1])
@pytest.mark.parametrize("lam", [None, 1e-6])
@pytest.mark.parametrize("positive", [False, True])
def test_fits_with_many_levels_are_exact(sizes, ratio, lam, positive):
    X, y = many_levels(1200, sizes)
    weights = np.random.default_rng(1).uniform(0.2, 3, 1200)
    model = NetCRM(lam, l1_ratio=ratio, shared_support=False, positive_range=positive, cv=3).fit(X, y, weights)
    assert max(level_violation(model, X, y, part, weights) for part in (0, 1)) < 1e-8


@pytest.mark.parametrize("shape, cv", [((400, 1), KFold(3)), ((60, 1), LeaveOneOut()), ((40, 200), KFold(3))], ids=str)
def test_the_curve_is_that_of_plain_columns(shape, cv):
    X, y = simulate(*shape)
    codes = np.arange(len(y)) % (len(y) // 5)
    y = y + np.sin(codes)[:, None]
    settings = {"lams": [0.1, 0.01, 0.001], "l1_ratio": 0.5, "cv": cv, "standardize": False}
    labelled = ish.NetCM(**settings).fit(frame(X).assign(label=pd.Categorical(codes)), y)
    spread = ish.NetCM(**settings).fit(np.hstack([X.mean(axis=2), np.eye(codes.max() + 1)[codes]]), y)
    np.testing.assert_allclose(labelled.cv_mse_, spread.cv_mse_, rtol=1e-7)
    np.testing.assert_allclose(labelled.coef_, spread.coef_, atol=1e-7)


@pytest.mark.parametrize("model", [LassoCRM(), ish.AutoCRM()], ids=repr)
def test_thousands_of_levels_form_no_dense_table_and_keep_a_short_summary(model):
    X, y = many_levels(30_000, (3000,))
    clone(model).fit(X[:2000], y[:2000])  # compiles
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000 * 3000 * 8 / 8 and model.score(X, y) > 0.8
    summary = model.summary()
    assert len(summary) > 2000 and len(str(summary).splitlines()) < 30 and "effect(label3000)" in str(summary)


def test_too_many_levels_are_refused():
    X, y = many_levels(20_000, (2500, 2600))
    with pytest.raises(ValueError, match="label2500.*limit is 2,000"):
        LassoCRM().fit(X, y)
    with pytest.raises(ValueError, match="at most 2,000. Use LassoCRM"):
        CRM().fit(X.drop(columns="label2500"), y)


def test_the_support_speaks_of_the_users_columns():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"noise": rng.choice(list("xyz"), 300), "town": rng.choice(list("abcd"), 300)})
    center, radius = 5.0 * (X["town"] == "a"), 1.0 + (X["town"] == "d") + (X["noise"] == "x")
    model = LassoCRM((0.3, 0.01), shared_support=True).fit(X, np.c_[center - radius, center + radius])
    assert model.support_.tolist() == [False, True] and model.feature_names_in_.tolist() == ["noise", "town"]
    assert model.summary().loc["town=d", "center"] == 0 and model.summary().loc["town=d", "range"] > 0.8


@pytest.mark.parametrize("model", [CRM(), LassoCRM(), ish.FuzzyLinear()], ids=repr)
def test_what_was_not_seen_gets_the_average_and_one_warning(model):
    X, y = posts()
    X["years"] = X["years"].fillna(5)
    model.fit(X, y)
    new = pd.DataFrame({"title": ["pilot", "pilot", "Nurse "], "years": np.nan})
    with pytest.warns(UserWarning) as caught:
        predicted = model.predict(new)
    np.testing.assert_allclose(predicted, [model.predict(X).mean(axis=0)] * 3)
    gap, level = (str(each.message) for each in caught)
    assert "'years' has a missing value (3 of 3 rows)" in gap
    assert "'title' has 'pilot' (2 of 3 rows), 'Nurse ' (1 of 3 rows; did you mean 'nurse'?)" in level


def test_columns_that_teach_nothing_change_nothing():
    X, y = posts()
    expected = CRM().fit(X, y).predict(X)
    more = X.assign(id=[f"job {i}" for i in range(240)], notes=np.nan, blank=None, firm="ours")
    with pytest.warns(UserWarning, match="is left out") as caught:
        model = CRM().fit(more, y)
    assert len(caught) == 3 and model.support_.tolist() == [True, True, False, False, False, False]
    for new in (more, more.drop(columns=["id", "blank"]).assign(notes="now some text")):
        np.testing.assert_allclose(model.predict(new), expected)
    with pytest.warns(UserWarning, match="left out"), pytest.raises(ValueError, match="No column of X is left"):
        CRM().fit(more[["id"]], y)
    assert LassoCRM().fit(more[["id"]].astype("category"), y).terms_.size == 240


def test_levels_that_differ_in_case_or_spaces_are_mentioned():
    X, y = posts()
    X.loc[7, "title"] = "Nurse "
    with pytest.warns(UserWarning, match="'Nurse ' and 'nurse', which count as two levels"):
        CRM().fit(X, y)


def test_a_new_row_is_read_as_the_training_rows_were():
    X = pd.DataFrame({"room": ["1", "2", "hall"] * 4, "rent": ["1.200,50", "980", "1.500", "2.000"] * 3})
    X["room"] = X["room"].astype("category")
    model = CRM().fit(X, np.arange(12.0))
    for room in ("2", 2, 2.0):
        alone = model.predict(pd.DataFrame({"rent": ["1.500"], "room": [room]}))
        np.testing.assert_allclose(alone, model.predict(X)[10])
    with pytest.raises(ValueError, match="'rent', row 0: 'ask'"):
        model.predict(pd.DataFrame({"rent": ["ask"], "room": ["2"]}))
    with pytest.raises(ValueError, match="'rent', row 0: -9999"):
        model.predict(pd.DataFrame({"rent": [-9999], "room": ["2"]}))


def test_a_fuzzy_predictor_may_have_gaps():
    peak = np.arange(20.0)
    X = pd.DataFrame({"q_left": peak - 1, "q_peak": peak, "q_right": peak + 2, "town": ["a", "b"] * 10})
    y = ish.FuzzyArray.from_frame(X.iloc[:, :3]) * 2
    X.iloc[[4, 15], :3] = np.nan
    model = ish.FuzzyLinear().fit(X, y)
    assert model.terms_.tolist() == ["q", "q is missing", "town=a", "town=b"]
    assert model.summary().loc["q", "peak"] == pytest.approx(2, abs=0.1)


def test_the_tools_take_labels_and_do_not_warn_about_held_out_levels():
    X, y = posts()
    X.loc[5, "title"] = "pilot"
    assert ish.compare([LassoCRM(), ish.FuzzyLinear()], X, y, verbose=False)["R2"].min() > 0.97
    assert ish.bootstrap(LassoCRM(), X, y, 10, random_state=1).loc["title=surgeon", "center_ci_low"] > 80
    assert ish.diagnose(CRM().fit(X, y), X, y).loc[5, "center_leverage"] == pytest.approx(1)
    assert ish.metrics.coverage(y, ish.ConformalIntervals(CRM(), cv=4).fit(X, y).predict(X)) > 0.85
    model = LassoCRM().fit(X, y)
    ax = plots.plot_partial_dependence(model, X, "title")
    bars = dict(zip((tick.get_text() for tick in ax.get_yticklabels()), ax.lines[0].get_xdata(), strict=True))
    assert bars["surgeon"] - bars["clerk"] == pytest.approx(120, abs=1)
    assert "title=surgeon" in [text.get_text() for text in plots.plot_path(model).get_legend().get_texts()]
    assert plots.plot_fuzzy_fit(ish.FuzzyGaussianRidge().fit(X, y), X, y).get_xlabel() == "years"
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        assert "title=surgeon" in str(ish.explore(model, X, y, steps=2, l1_ratios=[1]).children[1].scene)
    plt.close("all")
