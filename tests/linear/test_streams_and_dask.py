import os
import signal
import threading
import warnings

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client
from helpers import LINEAR, frame, series, simulate
from sklearn.base import clone
from sklearn.model_selection import KFold

from intervalshrink import CRM, FuzzyGaussianRidge, LassoCRM, NetCRM, NotUniqueWarning

X, Y = simulate(300, 4)
SIZES = (1, 0, 76, 200, 0, 23)
PAIRED = pd.DataFrame(
    np.hstack([X.reshape(300, -1), Y]), columns=[f"{name}_{end}" for name in "abcdy" for end in ("min", "max")]
)


def parts(table):
    edges = np.cumsum((0, *SIZES))
    return [table[start:stop] for start, stop in zip(edges, edges[1:], strict=False)]


def lazy_frame(table, change=lambda part: part):
    return dd.from_map(lambda part: change(part), parts(table), meta=table[:0])


def same(first, second, atol=1e-9):
    for ours, theirs in zip(first._map(), second._map(), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=atol, rtol=0)
    assert getattr(first, "lam_", 0) == pytest.approx(getattr(second, "lam_", 0))


@pytest.mark.parametrize("model", LINEAR, ids=repr)
def test_parts_give_the_in_memory_fit(model):
    expected, streamed = clone(model).fit(X, Y), clone(model)
    for chunk in zip(parts(X), parts(Y), strict=True):
        streamed.partial_fit(*chunk)
    same(streamed, expected)
    same(clone(model).fit(X[:50], Y[:50]).partial_fit(X[50:], Y[50:]), expected)
    same(clone(model).fit(da.from_array(X, (SIZES, 3, 1)), da.from_array(Y, 70)), expected)
    table = lazy_frame(PAIRED)
    same(clone(model).fit(table.iloc[:, :8], table.iloc[:, 8:]), expected)


@pytest.mark.parametrize("model", [CRM(), LassoCRM(0.01)])
def test_offset_and_weights(model):
    weights = np.arange(300) % 4
    lazy = clone(model).fit(*(da.from_array(part, 37) for part in (X + 1e9, Y + 1e9, weights)))
    np.testing.assert_allclose(lazy._map().slopes, clone(model).fit(X, Y, weights)._map().slopes, atol=1e-6)


@pytest.mark.parametrize("model", LINEAR, ids=repr)
def test_parts_with_labels_and_gaps_give_the_in_memory_fit(model):
    rng = np.random.default_rng(0)
    town = pd.Categorical(rng.choice(["b", "a", "c", None], 300), ["a", "b", "c", "never"])
    table = frame(X).assign(town=town, age=np.where(rng.random(300) < 0.2, np.nan, rng.normal(40, 5, 300)))
    table.loc[[0, 100, 150], "v0"] = np.nan  # all of the first part, and none of the last
    y = series(Y + 2 * town.codes[:, None])
    expected, streamed = clone(model).fit(table, y), clone(model)
    for chunk in zip(parts(table), parts(y), strict=True):
        with warnings.catch_warnings(action="ignore", category=NotUniqueWarning):
            streamed.partial_fit(*chunk)
    lazy = lazy_frame(table.assign(y=y))
    resumed = clone(model).fit(table[:120], y[:120]).partial_fit(table[120:], y[120:])
    for fitted in (streamed, resumed, clone(model).fit(lazy.drop(columns="y"), lazy["y"])):
        assert fitted.terms_.tolist() == expected.terms_.tolist()
        np.testing.assert_allclose(fitted.predict_raw(table), expected.predict_raw(table), atol=1e-6)
    assert expected.predict(lazy.drop(columns="y")).compute().equals(expected.predict(table))


def test_a_label_in_parts_needs_known_categories():
    table = PAIRED.iloc[:, :2].assign(town=["a"] * 150 + ["b"] * 150)
    with pytest.raises(ValueError, match="'town'.*category"):
        CRM().partial_fit(table, Y)
    with pytest.raises(ValueError, match="'town'.*categories of the first part.*'b'"):
        CRM().partial_fit(table[:100].astype({"town": "category"}), Y[:100]).partial_fit(table[100:], Y[100:])
    lazy = dd.from_pandas(table.assign(y=Y[:, 0]), 2).astype({"town": "category"})
    with pytest.raises(ValueError, match="'town'.*categorize"):
        CRM().fit(lazy.drop(columns="y"), lazy["y"])
    lazy = lazy.categorize()
    assert "town=b" in CRM().fit(lazy.drop(columns="y"), lazy["y"]).terms_


def test_one_pass_and_lazy_predictions():
    made, table = [], frame(X).assign(y=series(Y))
    lazy = lazy_frame(table, lambda part: made.append(len(part)) or part)
    model = NetCRM().fit(lazy.drop(columns="y"), lazy["y"])
    assert sorted(made) == sorted(SIZES)
    predicted = model.predict(lazy.drop(columns="y"))
    assert len(made) == len(SIZES)
    pd.testing.assert_series_equal(predicted.compute(), model.predict(frame(X)), check_index_type=False)
    for data, response in ((X, Y), (X[..., 0], Y), (X, Y[:, 0])):
        model = CRM().fit(data, response)
        np.testing.assert_allclose(
            model.predict(da.from_array(data, (SIZES, *[2] * (data.ndim - 1)))).compute(), model.predict(data)
        )


def test_refusals():
    lazy, target = da.from_array(X, 100), da.from_array(Y, 100)
    for model, data, reason in [
        (LassoCRM(cv=KFold()), (lazy, target), "splitter"),
        (FuzzyGaussianRidge(), (lazy, target), "in memory"),
        (CRM(), (da.zeros((300, 5000, 2)), target), "too wide"),
        (CRM(), (lazy, Y), "must be one too"),
        (CRM(), (X, target), "in memory"),
        (CRM(), (lazy, target[1:]), "lengths"),
    ]:
        with pytest.raises((ValueError, TypeError), match=reason):
            model.fit(*data)
    with pytest.raises(ValueError, match="cannot go on"):
        LassoCRM().fit(X, Y).set_params(cv=3).partial_fit(X, Y)


@pytest.fixture
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def test_a_killed_worker_changes_nothing(client, tmp_path):
    marker = tmp_path / "killed"

    def die_once(part):
        if len(part) == 200 and not marker.exists():
            marker.write_text(str(os.getpid()))
            os._exit(1)
        return part

    table = lazy_frame(PAIRED, die_once)
    model = LassoCRM().fit(table.iloc[:, :8], table.iloc[:, 8:])
    client.wait_for_workers(2, timeout=120)  # closing a cluster while it restarts a worker can hang
    assert int(marker.read_text()) != os.getpid()
    same(model, LassoCRM().fit(X, Y))


def test_a_bad_row_names_its_partition(client):
    table = lazy_frame(PAIRED.assign(c_min=PAIRED["c_min"].mask(PAIRED.index == 99, 50)))
    model = CRM().fit(PAIRED.iloc[:, :8], Y)
    for call in (lambda: CRM().fit(table.iloc[:, :8], table.iloc[:, 8:]), model.predict(table.iloc[:, :8]).compute):
        with pytest.raises(ValueError, match="Partition 3: Column 'c', row 99"):
            call()


def test_a_long_fit_shows_progress_and_can_be_interrupted(capsys, request):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, previous))
    model = NetCRM(cv=500, verbose=True)
    data = simulate(900, 800)
    timer = threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        model.fit(*data)
    assert not hasattr(model, "lam_") and "centers" in capsys.readouterr().err
