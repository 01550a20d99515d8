import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

import intervalshrink as ish
from intervalshrink import CM, CRM, LassoCM, LassoCRM, NetCM, NetCRM, RidgeCM, RidgeCRM
from intervalshrink.estimators.contract import is_wrapper, public_regressors

PAPER_MODELS = [CM, CRM, RidgeCM, LassoCM, NetCM, RidgeCRM, LassoCRM, NetCRM]
REGRESSORS = public_regressors(ish)


class PossibilisticSupports(ish.PossibilisticRegression):
    """It answers in the form of y, as the other models do, so that the same tests can check it."""

    def _keep_edge(self, schema, form, extent):
        super()._keep_edge(schema, form, extent)
        self._form = form


_METHODS = REGRESSORS | {"PossibilisticRegression": PossibilisticSupports}
_PLAIN = [method() for method in _METHODS.values() if not is_wrapper(method)]
# What a wrapper needs beyond its defaults. One that is not listed gets scikit-learn's Ridge.
_WRAPPED = {
    "ConformalIntervals": (RidgeCRM(0.1), 0.6),
    "TransformedResponse": (RidgeCRM(0.1), np.negative, np.negative),
    "MultiResponse": (RidgeCRM(0.1),),
}
_WRAPPERS = [method(*_WRAPPED.get(name, [Ridge()])) for name, method in REGRESSORS.items() if is_wrapper(method)]
for _model in _WRAPPERS:
    if "cv" in _model.get_params(deep=False):
        _model.set_params(cv=3)
_VARIANTS = [
    ish.JointCRM(group=True),
    LassoCRM(positive_range=True),
    ish.FuzzyGaussianRidge(width="cluster"),
    ish.FuzzyLinear(None, cv=3),
]
WITH_MULTI_RESPONSE = [*_PLAIN, *_WRAPPERS, *_VARIANTS]
MODELS = [model for model in WITH_MULTI_RESPONSE if not isinstance(model, ish.MultiResponse)]  # its y is a table
LINEAR = [model for model in MODELS if hasattr(model, "partial_fit")]
FUZZY = [model for model in MODELS if getattr(model, "takes_fuzzy", False)]
OTHERS = [model for model in MODELS if model not in LINEAR + FUZZY]


def intervals(centers, radii):
    centers = np.asarray(centers, dtype=float)
    return np.stack([centers - radii, centers + radii], axis=-1)


def simulate(n=60, p=5, seed=0, correlation=0.0):
    rng = np.random.default_rng(seed)
    centers = np.sqrt(1 - correlation) * rng.normal(size=(n, p)) + np.sqrt(correlation) * rng.normal(size=(n, 1))
    radii, slopes = rng.uniform(0.1, 1, (n, p)), np.zeros(p)
    slopes[:3] = [2, -1, 0.5][:p]
    y = intervals(centers @ slopes + rng.normal(size=n), radii @ np.abs(slopes) + rng.uniform(0, 0.5, n))
    return intervals(centers, radii), y


def series(bounds, index=None, name="y"):
    return pd.Series(pd.arrays.IntervalArray.from_arrays(bounds[:, 0], bounds[:, 1], closed="both"), index, name=name)


def frame(bounds, index=None):
    return pd.concat([series(bounds[:, j], index, f"v{j}") for j in range(bounds.shape[1])], axis=1)


def ends(values):
    values = pd.arrays.IntervalArray(pd.Series(values))
    return np.column_stack([values.left, values.right])


def violation(X, y, coef, intercept, lam, ratio, positive=False, standardize=True, weights=None):
    """How far a fit is from the optimality conditions of the documented objective, from the raw data."""
    weights = np.ones(len(y)) / len(y) if weights is None else weights / weights.sum()
    centred = X - weights @ X
    spread, y_spread = np.sqrt(weights @ centred**2), np.sqrt(weights @ (y - weights @ y) ** 2)
    scale, residual = spread if standardize else np.ones(len(coef)), y - intercept - X @ coef
    held = positive and intercept == 0
    pull = (weights * residual) @ (X if held else centred) - lam * (1 - ratio) / y_spread * scale**2 * coef
    limit = lam * ratio * scale
    gaps = np.where(coef != 0, np.abs(pull - limit * np.sign(coef)), (pull if positive else np.abs(pull)) - limit)
    return max((gaps / spread).max(), weights @ residual if held else abs(weights @ residual)) / y_spread
