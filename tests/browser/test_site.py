"""The built site, driven in Chromium. Run `make browser-test`."""

import re
from urllib.parse import unquote, urlparse

import pytest

import intervalshrink
from docsite.preview import ROOT, SITE

PAGES = sorted(path.relative_to(SITE).as_posix() for path in SITE.rglob("*.html") if "site_libs" not in path.parts)
CHAPTERS = [f"{path.stem[3:]}.html" for path in (ROOT / "nbs").glob("0*.ipynb")]  # nbdev drops the number


def test_every_notebook_and_public_name_has_a_page():
    assert len(PAGES) == len(list((ROOT / "nbs").rglob("*.ipynb")))
    for name in intervalshrink.__all__:
        assert name in (SITE / "reference/index.html").read_text()


@pytest.mark.parametrize("name", PAGES)
def test_page(page, address, name):
    page.goto(f"{address}/{name}", wait_until="load")
    assert page.locator("span.math").count() == page.locator("span.math .katex").count()
    assert page.locator(".katex-error").count() == 0
    for link in map(urlparse, set(page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)"))):
        if link.hostname == "127.0.0.1":
            target = SITE / re.sub("/$", "/index.html", link.path)[1:]
            assert target.is_file(), link.path
            assert not link.fragment or f'id="{unquote(link.fragment)}"' in target.read_text(), link
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 391, "the page scrolls sideways on a phone"
    assert page.faults == []
    assert not re.search(r"__main__\.\w", page.inner_text("main"))


@pytest.mark.parametrize("name", [name for name in PAGES if name in CHAPTERS or name.startswith("experiments")])
def test_no_formula_or_table_is_cut_on_a_phone(page, address, name):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{address}/{name}", wait_until="load")
    cut = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.innerText)"
    assert page.eval_on_selector_all("main table, .math.display, .cell-output, main pre", cut) == []
    assert page.locator("main img:not([alt]), main img[alt='']").count() == 0


def test_a_search_for_a_name_gives_its_entry_first(page, address):
    page.goto(f"{address}/index.html")
    page.locator("#quarto-search button").click()
    firsts = {}
    names = [name for name in intervalshrink.__all__ if name not in ("datasets", "metrics", "plots")]
    for name in names:
        page.locator(".aa-Input").fill(name)
        page.wait_for_function(
            "name => document.querySelector('.search-result-link')?.search === `?q=${name}`", arg=name
        )
        firsts[name] = urlparse(page.locator(".search-result-link").first.get_attribute("href")).fragment
    assert firsts == {name: name.lower() for name in names}


@pytest.mark.parametrize(
    "query, first",
    [("crime table", "experiments/us_crime.html"), ("LassoCRM parameters", "reference/models.html#lassocrm")],
)
def test_a_search_takes_several_words(page, address, query, first):
    page.goto(f"{address}/index.html")
    page.locator("#quarto-search button").click()
    page.locator(".aa-Input").fill(query)
    link = urlparse(page.locator(".search-result-link").first.get_attribute("href"))
    assert f"{link.path}#{link.fragment}".lstrip("./").startswith(first)


@pytest.mark.parametrize("width", [390, 1300])
def test_the_top_bar_never_covers_a_heading(page, address, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{address}/reference/models.html#netcrm")
    page.evaluate("document.getElementById('lassocrm').scrollIntoView({behavior: 'instant'})")
    page.wait_for_timeout(500)
    bar, heading = (page.locator(each).bounding_box() for each in ("#quarto-header", "#lassocrm h2"))
    assert bar["y"] + bar["height"] <= 0 <= heading["y"] + 1


def test_a_phone_shows_its_copy_buttons(page, address):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{address}/guides/tutorial.html")
    button = page.locator(".code-copy-button").first
    assert button.evaluate("node => getComputedStyle(node, '::after').content") == '"Copy"'
