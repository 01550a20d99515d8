import json

import numpy as np
import pandas as pd
import pytest
from helpers import frame, series, simulate
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

import intervalshrink as ish
from intervalshrink import FuzzyGaussianRidge, LassoCRM, explore
from intervalshrink.core.report import rounded
from intervalshrink.display.scene import Axis

X, Y = simulate()
INPUTS, NOISY, TRUTH = ish.datasets.make_fuzzy("curve", 50)


def shown(explorer, value=lambda scene: scene["facts"], **moves):
    """A varying part of the scene, with some controls moved to the stops that have these labels."""
    scene = explorer.children[1].scene
    stops = {each["name"]: each["start"] for each in scene["controls"]}
    for each in scene["controls"]:
        if each["name"] in moves:
            move = moves[each["name"]]
            stops[each["name"]] = move if isinstance(move, int) else each["stops"]["values"].index(move)
    values = value(scene)["values"]
    for name in value(scene)["by"]:
        values = values[stops[name]]
    return values


def assert_shows(facts, model):
    scores = ish.interval_scores(Y, model.fit(X, Y).predict(X))[:4]
    assert facts[:5] == [
        *([name, rounded(score)] for name, score in scores.items()),
        ["variables", str(model.support_.sum())],
    ]


@pytest.mark.parametrize(
    "model",
    [
        *(method() for method in (ish.CM, ish.CRM, ish.RidgeCM, ish.LassoCRM, ish.AutoCRM, ish.FuzzyLinear)),
        ish.LassoCRM(lam=0.05),
        ish.LassoCRM(rule="1se"),
        ish.NetCRM((0.3, 0), l1_ratio=0.4, positive_range=True),
        ish.JointCRM(group=True, cv=3),
    ],
    ids=repr,
)
def test_it_opens_on_the_model_that_was_passed(model):
    explorer = explore(model, X, Y, l1_ratios=[1], steps=2)
    assert_shows(shown(explorer), model)
    json.dumps(explorer.children[1].scene, allow_nan=False)


def test_every_stop_is_that_fit():
    explorer = explore(LassoCRM(0.05), X, Y, steps=3)
    assert_shows(shown(explorer, l1_ratio="0"), ish.RidgeCRM(0.05))
    assert_shows(shown(explorer, method="CM", l1_ratio="0.5"), ish.NetCM(0.05, l1_ratio=0.5))
    assert_shows(shown(explorer, **{"lambda": "0"}), ish.CRM())


def test_the_strongest_predictor_has_the_longest_bar_in_any_units():
    table = frame(X * np.array([1e6, 1, 1e-6, 1, 1, 1])[: X.shape[1], None])
    rows = shown(
        explore(LassoCRM(), table, 1e-5 * X[:, 0] + 1e-6 * X[:, 2], steps=2), lambda scene: scene["charts"][-1]["rows"]
    )
    assert rows[0][0] == table.columns[0] and rows[0][3] == 1 and float(rows[0][2]) == pytest.approx(1e-11, rel=0.1)


@pytest.mark.parametrize("model", [FuzzyGaussianRidge(), FuzzyGaussianRidge(7, 0.02, "cluster")], ids=repr)
def test_the_fuzzy_explorer_shows_real_fits(model):
    explorer = explore(model, INPUTS, NOISY, steps=4, truth=TRUTH)
    assert dict(shown(explorer))["CV"] == f"{model.fit(INPUTS, NOISY).cv_error_:.4g}"
    for recipe, width in enumerate(("cluster", "auto")):
        facts = dict(shown(explorer, recipe=recipe, k="5", **{"lambda": 1}))
        direct = FuzzyGaussianRidge(5, float(facts["lambda"]), width).fit(INPUTS, NOISY)
        assert float(facts["CV"]) == pytest.approx(direct.cv_error_, rel=2e-3)


@pytest.mark.parametrize("inputs", [X[:, :2], np.ones((len(X), 1))], ids=["intervals", "constant"])
def test_intervals_get_no_cut_slider(inputs):
    scene = explore(FuzzyGaussianRidge(), inputs, Y, steps=2).children[1].scene
    assert [each["name"] for each in scene["controls"]] == ["recipe", "k", "lambda"]


def test_a_sample_says_so_and_a_saved_notebook_has_a_picture():
    explorer = explore(ish.CM(), *simulate(500, 2), l1_ratios=[1], steps=2)
    assert "120 of 500 rows" in explorer.children[1].scene["charts"][2]["title"]
    InteractiveShell.instance()
    with capture_output() as captured:
        display(explorer)
    InteractiveShell.clear_instance()
    assert "data:image/png" in captured.outputs[0].data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in captured.outputs[1].data


@pytest.mark.parametrize(
    "ends", [(-3.11e6, -3.1e6), (101_299.9, 101_300.2), (1e-30, 4e-30), (1e15, 1e15 + 100), (0, 0)]
)
def test_ticks_differ_and_fit(ends):
    labels = Axis.of("y", ends).ticks()[1]
    assert 2 <= len(labels) == len(set(labels)) and max(map(len, labels)) <= 9


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: explore(LassoCRM().fit(frame(X), Y), frame(X), series(Y, pd.RangeIndex(len(Y))[::-1])), "indexes"),
        (lambda: explore(LassoCRM(), X, Y, steps=1), "steps must be"),
        (lambda: explore(LassoCRM(), X, Y, l1_ratios=[2]), "l1_ratios must be"),
        (lambda: explore(ish.MultiResponse(LassoCRM()), X, X[:, :2]), "one response at a time"),
        (lambda: explore(ish.MinMax(), X, Y), "Explore LassoCRM"),
        (lambda: explore(ish.FuzzyKernelSmoother(), INPUTS, NOISY), "Explore FuzzyGaussianRidge"),
        (lambda: explore(ish.FuzzyLinear(loss="absolute"), INPUTS, NOISY), "Explore FuzzyLinear"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("recipe", [0, 1])
def test_most_stops_of_the_fuzzy_lambda_move_the_curve(recipe):
    explorer = explore(FuzzyGaussianRidge(), INPUTS, NOISY)
    peaks = [
        shown(explorer, lambda scene: scene["charts"][0]["layers"][2]["shapes"], recipe=recipe, **{"lambda": stop})[0]
        for stop in range(12)
    ]
    pixels = np.array([path[1:].split() for path in peaks], dtype=int)
    assert np.count_nonzero(np.abs(np.diff(pixels, axis=0)).max(axis=1) >= 3) >= 9


def test_a_log_response_is_explored_on_its_own_scale():
    positive = np.exp(Y / 10)
    explorer = explore(ish.TransformedResponse(LassoCRM(0.01)), X, positive, l1_ratios=[1], steps=2)
    direct = LassoCRM(0.01, limits=None).fit(X, Y / 10)
    assert dict(shown(explorer))["RMSE_U"] == rounded(ish.metrics.rmse_upper(Y / 10, direct.predict(X)))
    assert "log(y) inside your TransformedResponse" in explorer.children[1].scene["status"]["opening"]


def test_bands_are_explored_by_their_plain_model():
    explorer = explore(ish.ConformalIntervals(LassoCRM(0.05)), X, Y, l1_ratios=[1], steps=2)
    assert_shows(shown(explorer), LassoCRM(0.05))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "model", [LassoCRM(), ish.CensoredRegression(), ish.FuzzyLinear(), FuzzyGaussianRidge()], ids=repr
)
def test_other_rows_with_other_levels_are_not_called_training_rows(model):
    half = len(X) // 2
    table = frame(X[:, :2]).assign(city=[*np.resize(list("abcd"), half), *np.resize(list("be"), len(X) - half)])
    response = Y + 5 * (table[["city"]] == "d").to_numpy()
    model.fit(table[:half], response[:half])
    explorer = explore(model, table[half:], response[half:], l1_ratios=[1], steps=2)
    scene = explorer.children[1].scene
    assert "training" not in json.dumps(scene) and "fitted anew" in scene["status"]["opening"]
    if isinstance(model, ish.CensoredRegression):
        held_out = model.log_likelihoods(table[half:], response[half:]).sum()
        assert dict(shown(explorer))["log-likelihood"] == rounded(held_out)


@pytest.mark.parametrize("shared", [True, False])
def test_the_kept_choice_of_support_is_shown(shared):
    explorer = explore(LassoCRM(shared_support=shared), X, Y * 1e5, l1_ratios=[1], steps=2)
    facts = dict(shown(explorer, **{"lambda": 1}))
    assert facts["shared support"] == ("yes" if shared else "no")
    assert "e+" not in facts["RMSE_L"] and "," in facts["RMSE_L"]


def test_one_prediction_is_drawn_whole_at_every_stop():
    steep = NOISY + 200 * np.ravel(INPUTS) ** 4
    explorer = explore(FuzzyGaussianRidge(), INPUTS, steep, steps=3)
    for chart in np.ravel(explorer.children[1].scene["charts"][2]["values"]):
        across = np.array(chart["layers"][1]["shapes"]["values"][0][1:].split(), dtype=int)[::2]
        assert chart["box"][0] < across.min() and across.max() < chart["box"][1]
    opening = shown(explorer, lambda scene: scene["charts"][2])
    lower, upper = FuzzyGaussianRidge().fit(INPUTS, steep).predict(INPUTS).cut(0.5)[int(opening["title"].split()[-1])]
    assert opening["layers"][2]["legend"]["values"][2].endswith(f"{rounded(lower)} to {rounded(upper)}")


def test_the_chapters_steps_show_what_it_says():
    states = ish.datasets.load_uscrime()
    explorer = explore(LassoCRM(), states.drop(columns="ViolentCrimesPerPop"), states["ViolentCrimesPerPop"])
    opening, unpenalised = dict(shown(explorer)), dict(shown(explorer, **{"lambda": 0}))
    assert float(unpenalised["RMSE_U"]) < float(opening["RMSE_U"])
    assert dict(shown(explorer, l1_ratio="0"))["variables"] == str(states.shape[1] - 1)
    assert int(dict(shown(explorer, method="CM"))["crossed"]) > 0
    inputs, noisy, truth = ish.datasets.make_fuzzy("curve")
    explorer = explore(FuzzyGaussianRidge(), inputs, noisy, truth=truth)
    papers = [{"recipe": 0, "lambda": 0, "k": k} for k in ("5", "8", "12", "20", "30")]
    for moves in ({"k": "2"}, {"lambda": 11}, *papers):
        assert float(dict(shown(explorer, **moves))["BIAS"]) > 2 * float(dict(shown(explorer))["BIAS"])
