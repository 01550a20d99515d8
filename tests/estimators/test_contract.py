"""The documented contract: our own models follow it, and the tools ask an outside estimator for no more."""

import inspect

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from helpers import MODELS, REGRESSORS, WITH_MULTI_RESPONSE, frame, simulate
from sklearn.base import BaseEstimator, RegressorMixin, clone

import intervalshrink as ish
from intervalshrink import plots
from intervalshrink.__main__ import main

X, Y = simulate(60, 2)


class Plain(RegressorMixin, BaseEstimator):
    """Only what the contract requires: least squares for each bound, on all the bounds."""

    def fit(self, X, y):
        bounds = np.column_stack([y.array.left, y.array.right]) if isinstance(y, pd.Series) else y
        bounds = np.column_stack([bounds.left, bounds.right]) if hasattr(bounds, "left") else bounds
        self.solution_ = np.linalg.lstsq(self.design(X), bounds, rcond=None)[0]
        return self

    def design(self, X):
        return np.column_stack([np.ones(len(X)), np.reshape(X, (len(X), -1))])

    def predict(self, X):
        return np.sort(self.design(X) @ self.solution_)


class WithEquation(Plain):
    def fit(self, X, y):
        self.intercept_, *slopes = super().fit(X, y).solution_.mean(axis=1)
        self.coef_ = np.array(slopes)
        self.lams_, self.lam_, self.coef_path_ = np.array([1, 0.1]), 0.1, np.outer([0, 1], slopes)
        self.cv_mse_, self.cv_se_ = np.array([2, 1]), np.array([0.2, 0.1])
        return self

    def predict_raw(self, X):
        return (self.design(X) @ self.solution_)[:, ::-1]


def test_the_required_methods_are_enough():
    fitted = Plain().fit(X, Y)
    expected = ish.JointCRM(0).fit(X, Y).predict(X)
    errors = ish.compare([Plain(), ish.JointCRM(0)], X, Y, verbose=False)["RMSE"]
    assert errors["Plain"] == pytest.approx(errors["JointCRM"])
    np.testing.assert_allclose(ish.diagnose(fitted, X, Y)["lower_residual"], (Y - expected)[:, 0])
    assert ish.metrics.coverage(Y, ish.ConformalIntervals(Plain(), 0.8).fit(X, Y).predict(X)) > 0.8
    np.testing.assert_allclose(
        ish.TransformedResponse(Plain(), np.negative, np.negative).fit(X, Y).predict(X), expected
    )
    np.testing.assert_allclose(ish.MultiResponse(Plain()).fit(X, Y[:, None]).predict(X)[:, 0], expected)
    wave = np.sin(np.arange(200) / 3)[:, None] + [-1, 1]
    np.testing.assert_allclose(
        ish.IntervalForecaster(Plain()).fit(wave[:-1]).predict().array.left, wave[-1, 0], atol=0.05
    )
    assert plots.plot_partial_dependence(fitted, X, 0).lines and plots.plot_fuzzy_fit(fitted, X, Y).lines
    plt.close("all")
    with pytest.raises(TypeError, match="predict_raw"):
        ish.check_order(fitted, X)
    with pytest.raises(ValueError, match="has coefficients"):
        ish.bootstrap(Plain(), X, Y)


def test_the_optional_names_open_the_other_tools():
    fitted = WithEquation().fit(X, Y)
    assert len(ish.check_order(fitted, X)) == 60
    table = ish.bootstrap(WithEquation(), X, Y, 50)
    np.testing.assert_allclose(table["coef"], fitted.solution_.mean(axis=1))
    assert (table["ci_low"] < table["coef"]).all() and (table["coef"] < table["ci_high"]).all()
    assert len(plots.plot_path(fitted).get_legend().get_texts()) == 4 and plots.plot_cv(fitted).lines
    plt.close("all")


def test_every_public_regressor_is_tested():
    assert len(REGRESSORS) >= 24
    assert all(any(isinstance(model, method) for model in WITH_MULTI_RESPONSE) for method in REGRESSORS.values())


@pytest.mark.parametrize("model", WITH_MULTI_RESPONSE, ids=repr)
def test_every_fit_has_the_same_arguments_and_a_summary(model):
    assert list(inspect.signature(model.fit).parameters) == ["X", "y", "sample_weight", "groups"]
    assert " for " in clone(model).fit(X, frame(Y[:, None])).summary().title


@pytest.mark.parametrize("model", [model for model in MODELS if "cv" in model.get_params(deep=False)], ids=repr)
def test_cv_none_is_the_default(model):
    default = inspect.signature(type(model)).parameters["cv"].default
    with_none, with_default = (clone(model).set_params(cv=cv).fit(X, Y).predict(X) for cv in (None, default))
    np.testing.assert_array_equal(with_none, with_default)


def test_cv_none_is_the_default_in_compare_too():
    assert ish.compare([ish.CRM()], X, Y, None, verbose=False).equals(ish.compare([ish.CRM()], X, Y, verbose=False))


@pytest.mark.parametrize("model", [ish.LassoCM(), ish.FuzzyLinear(None)], ids=repr)
def test_a_path_is_in_the_users_units(model):
    fitted = model.fit(X.mean(axis=2) * [1, 1000], Y.mean(axis=1))
    slopes = fitted.coef_.defuzzify("peak") if model.takes_fuzzy else fitted.coef_
    np.testing.assert_allclose(fitted.coef_path_[fitted.lams_ == fitted.lam_][0], slopes)


def test_part_takes_both_words_for_the_radius():
    model = ish.LassoCRM().fit(X, Y)
    for draw in (plots.plot_path, plots.plot_cv, lambda model, part: plots.plot_partial_dependence(model, X, 0, part)):
        radius, paper, center = (draw(model, part).lines[0].get_ydata() for part in ("radius", "range", "center"))
        assert np.array_equal(radius, paper) and not np.array_equal(radius, center)
        plt.close("all")


@pytest.mark.parametrize("func", [np.positive, np.negative])
def test_a_wrapper_leaves_raw_predictions_crossed(func):
    falling = -Y[:, ::-1]
    raw = ish.TransformedResponse(ish.CM(), func, func).fit(X, falling).predict_raw(X)
    plain = ish.CM().fit(X, np.sort(func(falling))).predict_raw(X)
    np.testing.assert_allclose(np.diff(raw), np.diff(plain))
    assert (np.diff(raw) < 0).any()


def test_the_command_line_offers_every_model_that_needs_no_other(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    offered = capsys.readouterr().out
    assert all(name in offered for name in ("scm", "ensemblecrm", "fuzzylinear")) and "multiresponse" not in offered
