import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, GroupKFold, RepeatedKFold
from sklearn.pipeline import make_pipeline

import intervalshrink as ish
from intervalshrink import FuzzyArray, IntervalImputer, IntervalScaler, one_hot_labels, plots
from intervalshrink.metrics import coverage, mean_hausdorff


@pytest.fixture
def sales():
    rng, store = np.random.default_rng(0), np.repeat(np.arange(60), 20)
    region, size = rng.choice(np.array(["north", "south", None]), 60)[store], rng.uniform(1, 5, 60)[store]
    items = size + rng.uniform(size=1200)
    table = pd.DataFrame({"store": store, "region": region, "paid": rng.choice(["card", "cash"], 1200)})
    return table.assign(items=np.where(store == 7, np.nan, items), spent=3 * items + 10 * pd.isna(region))


def test_a_typo_in_a_label_is_reported(sales):
    sales.loc[45, "region"], sales.loc[46, "region"] = "north", "North"
    with pytest.warns(UserWarning, match="'region' is left out.*group 2") as caught:
        assert list(ish.aggregate(sales, "store")) == ["items", "spent"]
    assert len(caught) == 1
    shares = ish.aggregate(sales.drop(columns="region"), "store", shares="paid")["paid=card"]
    np.testing.assert_allclose(shares, (sales["paid"] == "card").groupby(sales["store"]).mean())


def test_shares_are_not_bounds(sales):
    sales = sales.assign(paid=sales["paid"].map({"card": "very low", "cash": "very high"}))
    assert "paid=very low" in ish.as_intervals(ish.aggregate(sales, "store", shares="paid"))


def test_repeated_folds_do_not_add_rows():
    model = ish.ConformalIntervals(ish.CRM(), 0.95, cv=RepeatedKFold(n_splits=5, n_repeats=10))
    with pytest.raises(ValueError, match="needs at least 19 rows"):
        model.fit(np.arange(10)[:, None], np.arange(10) % 3)


def test_grouped_records(sales):
    stores = ish.aggregate(sales, "store")
    X, y, chains = stores.drop(columns="spent"), stores["spent"], stores.index % 6
    model = make_pipeline(IntervalImputer(), one_hot_labels(), ish.LassoCRM(cv=GroupKFold(3)))
    assert ish.compare([model], X, y, groups=chains, verbose=False).loc["LassoCRM", "R2"] > 0.9
    with pytest.raises(ValueError, match="a label for each row"):
        ish.compare([model], X, y, groups="chain")
    assert coverage(y, ish.ConformalIntervals(model).fit(X, y, groups=chains).predict(X)) > 0.8

    model.set_params(lassocrm__cv=5).fit(X, y)
    unseen, *missing = (model.predict(X[:1].assign(region=label)).iloc[0] for label in ("east", None, np.nan))
    assert missing[0] == missing[1] and missing[0].mid - unseen.mid > 5
    assert ish.bootstrap(model, X, y, 5).loc["region=nan", "selected"] == 1
    assert plots.plot_path(model).get_legend() and plots.plot_cv(model).lines
    assert "region=nan" in str(ish.explore(model, X, y, steps=2).children[1].scene)
    assert "center_p" in make_pipeline(IntervalImputer(), one_hot_labels("first"), ish.CRM()).fit(X, y)[-1].summary()


def ratings(name, peak):
    return pd.DataFrame({f"{name}_min": peak - 1, f"{name}_likely": peak, f"{name}_max": peak + (peak < 6)})


def test_survey(tmp_path):
    rng = np.random.default_rng(0)
    price, shop = rng.integers(2, 8, 90), rng.choice(["web", "mall"], 90)
    X, y = ratings("price", price).assign(shop=shop), ratings("joy", 9 - price // 2 - (shop == "web"))
    X = X.astype({"price_likely": float}).assign(price_likely=np.where(np.arange(90) % 9, price, np.nan))
    model = make_pipeline(IntervalImputer(), IntervalScaler(), one_hot_labels(), ish.FuzzyGaussianRidge())
    for scoring in ("CV", "hausdorff"):
        search = GridSearchCV(model, {"fuzzygaussianridge__lam": [100, 1e-4]}, cv=3, scoring=ish.scorer(scoring))
        assert search.fit(X, y).best_params_ == {"fuzzygaussianridge__lam": 1e-4}
    predicted = search.predict(X)
    assert mean_hausdorff(y, predicted) < 0.3
    ish.write_intervals(predicted, tmp_path / "joy.csv")
    assert (FuzzyArray.from_frame(ish.read_intervals(tmp_path / "joy.csv")) == predicted).all()
    assert plots.plot_fuzzy_fit(search, X, y, "price").get_ylabel() == "joy" and plots.plot_cv_map(search).images
    assert len(plots.plot_fuzzy(y[:4]).get_legend().get_texts()) == 4
    with pytest.raises(ValueError, match="Fuzzy numbers need a fuzzy model"):
        ish.CRM().fit(price[:, None], y)


def test_transformers_keep_fuzzy_numbers_valid():
    answers = pd.DataFrame({"q_left": [1, 2, 5, 6], "q_peak": [2, 2, 6, np.nan], "q_right": [3, 6, 7, 6]})
    filled = IntervalImputer().fit_transform(answers)
    assert filled.loc[3].tolist() == [6, 6, 6]
    scaled = FuzzyArray.from_frame(IntervalScaler().fit_transform(filled))
    np.testing.assert_allclose(scaled.cuts, (FuzzyArray.from_frame(filled).cuts - 4) / 2)
