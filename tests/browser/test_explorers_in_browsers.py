"""The explorers on the static site and in a real JupyterLab, beside direct fits."""

import os
import re
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

import intervalshrink as ish
from docsite.preview import SITE, open_explorer
from intervalshrink.core.report import rounded

CANVAS = ".intervalshrink-canvas"
DATA = """
import pandas as pd
from intervalshrink import *
men = datasets.load_prostate()
long_names = [f"a very long name of a measurement, taken at visit {i}" for i in (1, 2, 3)]
X = men.iloc[:, :4].set_axis(["<b>$a$</b>", *long_names], axis=1)
X = X.intervals.map(lambda bound: bound * 1e-7)
y = men["lpsa"].intervals.map(lambda bound: bound * 2000 - 3.115e6)
inputs, noisy, _ = datasets.make_fuzzy("curve", 40)
noisy = noisy + 101_300
"""
CALLS = [
    "LassoCRM(lam=300), X, y",
    "LassoCRM(rule='1se'), X, y",
    "CM(), X, y",
    "JointCRM(100, l1_ratio=0.3), X, y",
    "AutoCRM(), X, y",
    "FuzzyLinear(0.01), inputs, noisy",
    "FuzzyGaussianRidge(), inputs, noisy",
    "FuzzyGaussianRidge(7, 1e-12, 'cluster'), inputs, noisy",
]


def arguments(call):
    names = {}
    exec(DATA, names)
    return eval(call, names)


def facts(canvas):
    return dict(
        canvas.locator(".fact").evaluate_all(
            "all => all.map(each => [each.firstChild.data.trim(), each.children[0].innerText])"
        )
    )


def assert_shows_the_direct_fit(canvas, call):
    model, X, y = arguments(call)
    model.fit(X, y)
    shown = facts(canvas)
    expect(canvas.get_by_role("status")).to_have_text("This is your model.")
    for svg in canvas.locator(".chart > svg").all():
        for anchor in ("end", "middle"):
            labels = svg.locator(f"text[text-anchor={anchor}]").all_text_contents()
            assert len(labels) == len(set(labels)) >= 2
    if isinstance(model, ish.FuzzyGaussianRidge):
        assert (shown["k"], shown["CV"]) == (str(model.n_bases_), rounded(model.cv_error_))
        expect(canvas).to_contain_text("101,300")
    elif isinstance(model, ish.FuzzyLinear):
        assert shown["RMSE_L"] == rounded(ish.metrics.rmse_lower(y.cut(0), model.predict(X).cut(0)))
    else:
        scores = ish.interval_scores(y, model.predict(X))[:4]
        assert all(shown[name] == rounded(score) for name, score in scores.items())
        listed = canvas.locator(".effect > :first-child").evaluate_all("all => all.map(each => each.firstChild.data)")
        assert set(listed) == set(X.columns[model.support_]) and canvas.locator(".effect b").count() == 0
        largest = float(canvas.locator(".effect .number").first.inner_text().replace(",", ""))
        assert abs(model.summary().iloc[1:] / largest - 1).min(axis=None) < 1e-3
        expect(canvas).to_contain_text("-3,110")


def move_every_slider(page, explorers):
    expect(page.locator(CANVAS)).to_have_count(explorers, timeout=180_000)
    moved = 0
    for canvas in page.locator(CANVAS).all():
        opening = canvas.inner_html()
        for handle in canvas.locator("xpath=..").get_by_role("slider").all():
            expect(handle).to_have_attribute("aria-label", re.compile("lambda|l1_ratio|k|level|seed"))
            assert handle.bounding_box()["height"] >= 24
            before = canvas.inner_html()
            handle.press("End" if float(handle.get_attribute("aria-valuenow")) == 0 else "Home")
            assert canvas.inner_html() != before
            moved += 1
        canvas.get_by_text("Reset").click()
        assert canvas.inner_html() == opening
    assert page.locator("img[class*=intervalshrink-still]:visible").count() == 0
    return moved


def test_sliders_work_with_no_kernel(page, address):
    page.goto(f"{address}/explorers.html")
    assert move_every_slider(page, 2) == 5
    assert page.faults == [] and (SITE / "explorers.html").stat().st_size < 3_000_000
    states = ish.datasets.load_uscrime()
    X, y = states.drop(columns="ViolentCrimesPerPop"), states["ViolentCrimesPerPop"]
    canvas = page.locator(CANVAS).first
    lasso = ish.LassoCRM().fit(X, y)
    for method, model in {"CRM": lasso, "CM": ish.LassoCM(lasso.lam_[0]).fit(X, y)}.items():
        page.get_by_role("button", name=method, exact=True).click()
        assert facts(canvas)["RMSE_U"] == rounded(ish.metrics.rmse_upper(y, model.predict(X)))


@pytest.mark.parametrize("call", CALLS)
def test_a_static_page_shows_the_direct_fit(page, address, call):
    assert open_explorer(page, address, ish.explore(*arguments(call))) < 3_000_000
    assert_shows_the_direct_fit(page.locator(CANVAS), call)
    assert move_every_slider(page, 1) and page.faults == []


def is_on_top(locator):
    return locator.evaluate("""node => {
        const box = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


def brightness(locator):
    return sum(map(int, re.findall(r"\d+", locator.evaluate("node => getComputedStyle(node).color"))[:3])) / 3


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_sites_explorers_follow_its_theme_and_keep_their_controls_in_view(page, address, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{address}/explorers.html")
    for text in (page.locator(f"{CANVAS} text").first, page.locator(".widget-label").first):
        assert (brightness(text) > 128) == (scheme == "dark")
    page.locator(f"{CANVAS} .effects").scroll_into_view_if_needed()
    page.mouse.wheel(0, -60)  # which may bring back a page's top bar
    page.wait_for_timeout(500)
    assert is_on_top(page.get_by_role("button", name="CM", exact=True))


def test_a_tap_names_the_nearest_line(page, address):
    page.goto(f"{address}/explorers.html")
    chart = page.locator(f"{CANVAS} .chart").first
    chart.scroll_into_view_if_needed()
    line = chart.locator("path:has(title)").first
    x, y = line.evaluate("""path => {
        const point = path.getPointAtLength(path.getTotalLength() - 2).matrixTransform(path.getScreenCTM());
        return [point.x, point.y + 3];
    }""")
    page.mouse.click(x, y)
    expect(chart.locator(".tapped-name")).to_have_text(line.text_content())


@pytest.fixture
def lab(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [
        f"--port={port}",
        "--ip=127.0.0.1",
        "--no-browser",
        "--allow-root",
        "--IdentityProvider.token=test",
        "--expose-app-in-browser",
    ]
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    settings = os.environ | {
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "spaces"),
    }
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options, *offline], cwd=tmp_path, env=settings
    ) as server:
        try:
            for _ in range(120):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/lab/tree/try.ipynb?token=test"
        finally:
            server.terminate()


def open_notebook(page, lab):
    page.goto(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'", timeout=120_000
    )


def test_jupyterlab_shows_the_direct_fits_and_then_their_pictures(page, lab, tmp_path):
    cells = [DATA, *(f"explore({call}, steps=4)" for call in CALLS)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
    nbformat.write(notebook, tmp_path / "try.ipynb")
    page.set_viewport_size({"width": 1300, "height": 9000})  # JupyterLab draws only the cells in view
    open_notebook(page, lab)
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    assert move_every_slider(page, len(CALLS)) == 17
    for canvas, call in zip(page.locator(CANVAS).all(), CALLS, strict=True):
        assert_shows_the_direct_fit(canvas, call)

    page.evaluate("window.jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    assert brightness(page.locator(f"{CANVAS} text").first) > 128

    page.evaluate("window.jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    open_notebook(page, lab)
    expect(page.locator("img.intervalshrink-still:visible")).to_have_count(len(CALLS))
    expect(page.get_by_text("This is a still picture").locator("visible=true")).to_have_count(len(CALLS))
    complaints = page.get_by_text("model not found")
    expect(complaints).to_have_count(len(CALLS), timeout=60_000)
    expect(complaints.locator("visible=true")).to_have_count(0)


def test_jupyterlab_keeps_the_controls_in_view(page, lab, tmp_path):
    cells = [DATA, "explore(LassoCRM(), X, y, steps=2)"]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
    nbformat.write(notebook, tmp_path / "try.ipynb")
    page.set_viewport_size({"width": 1300, "height": 650})
    open_notebook(page, lab)
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    page.locator(f"{CANVAS} .facts").scroll_into_view_if_needed(timeout=180_000)
    page.wait_for_timeout(500)
    assert is_on_top(page.get_by_role("slider", name="lambda"))
