"""Agreement with glmnet and with the paper's tables."""

import json

import numpy as np
import pandas as pd
import pytest
import rdata
from conftest import ROOT
from helpers import intervals
from sklearn.model_selection import PredefinedSplit

import intervalshrink
from intervalshrink import NetCM, NetCRM, datasets, interval_scores

GLMNET = json.loads((ROOT / "tests/reference/glmnet.json").read_text())
TABLES = list(pd.read_csv(ROOT / "tests/reference/paper_tables.csv").itertuples())
paper_rows = pytest.mark.parametrize("row", TABLES, ids=lambda row: f"{row.data}-{row.method}")


@pytest.mark.parametrize("problem, fit", [(problem, fit) for problem in GLMNET for fit in problem["fits"]])
def test_coefficients_match_glmnet(problem, fit):
    X, y, option = np.array(problem["X"]), np.array(problem["y"]), fit["option"]
    settings = {"lam": fit["lam"], "l1_ratio": fit["l1_ratio"], "standardize": option != "unscaled"}
    if option == "positive":  # as radii, shifted so that the intercept is free, as it is in glmnet
        model = NetCRM(**settings, positive_range=True, shared_support=False)
        model.fit(intervals(0 * X, X + 100), intervals(0 * y, y + 1e4))
        coef, intercept = model.range_coef_, model.range_intercept_ - 1e4 + 100 * model.range_coef_.sum()
    else:
        model = NetCM(**settings).fit(X, y, sample_weight=problem["weights"] if option == "weighted" else None)
        coef, intercept = model.coef_, model.intercept_
    np.testing.assert_allclose([intercept, *coef], [fit["intercept"], *fit["coef"]], atol=1e-6, rtol=0)


@pytest.mark.parametrize("problem, curve", [(problem, curve) for problem in GLMNET for curve in problem["cv"]])
def test_cross_validation_matches_glmnet(problem, curve):
    model = NetCM(l1_ratio=curve["l1_ratio"], lams=curve["lams"], cv=PredefinedSplit(problem["fold"]))
    model.fit(problem["X"], problem["y"])
    np.testing.assert_allclose([model.cv_mse_, model.cv_se_], [curve["mse"], curve["se"]], rtol=1e-6)
    assert model.lam_ == curve["lam_min"]
    assert model.set_params(rule="1se").fit(problem["X"], problem["y"]).lam_ == curve["lam_1se"]


def check_row(row, train, test, tolerance):
    target = {"cardio": "Pulse", "prostate": "lpsa", "crime": "ViolentCrimesPerPop"}[row.data]
    model = getattr(intervalshrink, row.method)()
    lam = (row.lam_center, row.lam_range) if "CRM" in row.method else row.lam_center
    settings = {"lam": lam, "l1_ratio": row.l1_ratio, "shared_support": False}
    model.set_params(**{name: value for name, value in settings.items() if name in model.get_params()})
    model.fit(train.drop(columns=target), train[target])
    scores = interval_scores(test[target], model.predict_raw(test.drop(columns=target)))
    expected = [row.rmse_lower, row.rmse_upper, row.r2_lower, row.r2_upper]
    np.testing.assert_allclose(scores[["RMSE_L", "RMSE_U", "r2_L", "r2_U"]], expected, rtol=tolerance)


def exact_tolerance(row):
    "The paper gives no lambdas, so they were recovered from glmnet's grid. For one row the nearest is only within 1%."
    return 0.01 if (row.data, row.method) == ("cardio", "LassoCRM") else 0.001


@paper_rows
def test_paper_tables_on_the_exact_data(row, r_data):
    names = {
        "cardio": ["Cardiological"] * 2,
        "prostate": ["int_prost_train", "int_prost_test"],
        "crime": ["uscrime_int"] * 2,
    }
    tables = [rdata.read_rda(r_data / f"rda/{name}.rda")[name] for name in names[row.data]]
    tables = [
        table.apply(lambda c: pd.arrays.IntervalArray.from_arrays(c.values.real, c.values.imag, "both"))
        for table in tables
    ]
    check_row(row, *tables, exact_tolerance(row))


@paper_rows
def test_paper_tables_on_the_bundled_data(row):
    if row.data == "cardio":
        check_row(row, *[datasets.load_cardiological("rsda")] * 2, exact_tolerance(row))
    elif row.data == "prostate":
        check_row(row, datasets.load_prostate("train"), datasets.load_prostate("test"), 0.01)
    else:  # the bundled copy lacks a column that ridge uses, so its ridge rows agree only to 2%, rounded
        check_row(row, *[datasets.load_uscrime()] * 2, 0.025 if "Ridge" in row.method else 0.0003)
