"""No row with a number is lost, no value changes, and an error's advice works."""

import ast
import datetime as dt
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import ends
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import intervalshrink as ish
from intervalshrink import as_intervals, read_intervals, write_intervals
from intervalshrink.__main__ import main

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
INF = np.inf


def workbook(path, rows, edit=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book)
    book.save(path)
    return path


def column(read, cells, **options):
    return read("x,other\n" + "".join(f'"{cell}",1\n' for cell in cells), **options)["x"]


@pytest.mark.parametrize("key", ["#{}", "* {}", "Note {}", "a) {}"])
def test_a_row_with_a_number_is_no_note(read, key):
    rows = "".join(f"{key.format(1000 + i)},{i},{i + 2},{'late' * (i == 3)}\n" for i in range(20))
    assert len(read("order,y_min,y_max,comment\n" + rows)) == 20


def test_labels_that_only_resemble_totals_are_data(read):
    labels = ["average", "Total loss", "good", "Lump sum", "all", "Sumatra", "average"]
    assert column(read, labels).tolist() == labels


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["50k-70k", "80K+", "up to 45k", "1.2M-1.5M"], [[5e4, 7e4], [8e4, INF], [-INF, 45e3], [1.2e6, 1.5e6]]),
        (["$50-70k", "$900-1.2k", "$60k or more"], [[5e4, 7e4], [900, 1200], [6e4, INF]]),
        (["<0.05", "0.3", "≥ 65", "> 1e3"], [[-INF, 0.05], [0.3, 0.3], [65, INF], [1e3, INF]]),
        (["<0,05", "0,3", "1,5k+"], [[-INF, 0.05], [0.3, 0.3], [1500, INF]]),
        (["Under $25,000", "$20,000 - $49,999"], [[-INF, 25e3], [2e4, 49999]]),
        (["500-1000", "600-1200"], [[500, 1000], [600, 1200]]),
    ],
)
def test_ranges_as_people_type_them(read, cells, expected):
    assert ends(column(read, cells)).tolist() == expected


def test_multiples_are_numbers_unless_they_are_among_labels(read):
    assert column(read, ["1.2M", "350k", "900"]).tolist() == [1.2e6, 3.5e5, 900]
    assert column(read, ["1M", "3M", "6M", "1Y"]).tolist() == ["1M", "3M", "6M", "1Y"]


def test_classes_are_labels_but_a_response_is_intervals(read):
    classes = ["under 18", "18-64", "65+"]
    ages = column(read, classes)
    assert ages.tolist() == classes
    with pytest.raises(ValueError, match="CensoredRegression"):
        ish.CRM().fit([[1], [2], [3]], ages)


@pytest.mark.parametrize("low, high", [("Salary From", "Salary To"), ("x_inf", "x_sup"), ("lows", "highs")])
def test_more_words_for_bounds(low, high):
    assert ends(as_intervals(pd.DataFrame({low: [1, 3], high: [2, 5]})).iloc[:, 0]).tolist() == [[1, 2], [3, 5]]


def test_from_and_to_are_not_always_bounds(read):
    text = "from,to,valid_from,valid_to,time_to_event\n" + "7,2,2024-01-01,2024-02-01,1\n" * 3
    assert read(text).shape == (3, 5)


@pytest.mark.parametrize("gap", ["", ",1\n"])
def test_long_identifiers_keep_their_digits(read, gap):
    ids = [1234567890123456789, 1234567890123456791]
    table = read("id,x\n" + "".join(f"{each},1\n" for each in ids) + gap + "\n")
    assert list(map(int, table["id"].dropna())) == ids


@pytest.mark.parametrize("freq", ["MS", "D"])
def test_a_short_year_is_never_turned_round(read, freq):
    days = pd.date_range("2020", "2024-12-31", freq=freq)
    with pytest.warns(UserWarning, match="the year may come first"):
        assert column(read, days.strftime("%y/%m/%d"))[0] == "20/01/01"
    if freq == "D":
        assert column(read, days.strftime("%d/%m/%y")).tolist() == days.tolist()


@pytest.mark.parametrize("zone, hours", [("GMT-0500", -5), ("GMT+1", 1), ("UTC+0530", 5.5), ("UTC +01:00", 1)])
def test_an_offset_keeps_its_sign(read, zone, hours):
    assert column(read, [f"Fri Mar 01 2024 10:00:00 {zone}"])[0].utcoffset() == dt.timedelta(hours=hours)


def test_workbooks_are_read_as_they_are_shown(tmp_path):
    def edit(book):
        book.active.merge_cells("A2:A3")
        for cell in ("B2", "B3"):
            book.active[cell].number_format = "0%"
        old = book.create_sheet("old", 0)
        old.append(["a_min", "a_max"])
        old.append([1, 2])
        old.sheet_state, book.active = "hidden", 1

    path = workbook(tmp_path / "a.xlsx", [["year", "rate"], [2020, 0.05], [None, 0.07]], edit)
    assert read_intervals(path).to_numpy().tolist() == [[2020, 5], [2020, 7]]
    with pytest.raises(ValueError, match="A3 has a formula"):
        read_intervals(workbook(path, [["a", "b"], [1, 2], ["=A2+1", "=B2+1"]]))


def test_periods_keep_their_edges_after_a_clock_change():
    times = pd.date_range("2024-03-29", periods=144, freq="h", tz="Europe/Berlin")
    assert set(ish.aggregate(pd.DataFrame({"t": times, "x": 1.0}), period="6h", on="t").index.hour) == {0, 6, 12, 18}


@pytest.mark.parametrize("number", ["{}", "{}.0"])
def test_a_quoting_style_is_no_signature(read, number):
    row = '"a",' + ",".join(map(number.format, [1, 2, 30, 40])) + "\n"
    assert list(read('"site","t_lower","t_upper","rh_min","rh_max"\n' + row * 3, "utf-8-sig")) == ["site", "t", "rh"]


def test_what_is_no_table_or_cannot_apply_is_refused(read, tmp_path):
    with pytest.raises(ValueError, match="JSON"):
        read('[{"a_min":1,"a_max":2},\n{"a_min":3,"a_max":4}]\n')
    with pytest.raises(ValueError, match="sheet= does not apply"):
        read("a\n1\n", sheet=0)
    table = as_intervals(pd.DataFrame({"a": ["1-2", "3-5"], "k": pd.Categorical([1, 2])}))
    write_intervals(table, tmp_path / "a.parquet")
    with pytest.raises(ValueError, match="footer= does not apply"):
        read_intervals(tmp_path / "a.parquet", footer=1)
    pd.read_parquet(tmp_path / "a.parquet").drop(columns="k").to_parquet(tmp_path / "b.parquet")
    assert read_intervals(tmp_path / "b.parquet").equals(table[["a"]])


def test_the_command_line_keeps_every_row_and_its_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = np.arange(12)
    jobs = {"job_id": 1001 + steps, "order": [f"#{step}" for step in steps], "years": steps}
    pd.DataFrame(jobs | {"Pay From": steps**2, "Pay To": steps**2 + 5}).to_csv("jobs.csv", index=False)
    main(["jobs.csv", "--target", "Pay", "--drop", "job_id", "order", "--predict", "jobs.csv", "--out", "pay.csv"])
    written = pd.read_csv("pay.csv")
    assert list(written) == ["job_id", "order", "Pay_lower", "Pay_upper"] and written["job_id"].tolist()[-1] == 1012


@pytest.mark.parametrize(
    "text",
    [
        "flat,rent\na,€950\nb,€1.100\n",
        "code,x\n2024-10001,1\n2024-10002,1\n",
        "code,x\n11-1011,1\n15-1252,1\n",
        "x,y\n3,1\n4,1\n5,1\n-9999,1\n-9998,1\n",
        "name,x\nTotal,10\na,1\nb,2\n",
        "name,x\na,1\nb,2\nSubtotal,5\nc,2\n",
        "name,x\na,1\nb,2\nTotal,50\n",
        "name,x\na,1\nb,2\nSource: census,2020\n",
        "Exampleton\n  yyyy  mm  tmax  tmin\n  2001   1  10.5   2.5\n  2001   2  11.5   3.5\n",
        "a_min,a_max\n1,2\n5,3\n",
        "a_min,a_max\n1,2\n5,\n",
        "a_min,a_max\n9,2\n5,3\n7,1\n",
        "shop;price\nEly;10,99\nRye;5,49\n",
        "day,x\n01/02/2024,1\n01/03/2024,2\n",
        "low_temp,high_temp\n1,2\n3,4\n",
        "km_start,km_end\n1,2\n3,4\n",
    ],
)
def test_each_suggestion_of_a_message_solves_its_problem(read, text):
    def follow(options, depth):
        try:
            return read(text, **options)
        except (ValueError, UserWarning) as error:
            advice = re.findall(r"(\w+)=(\[.*?\]|\{.*?\}|'.*?'|True|False|\d+)", str(error))
            assert advice and depth < 2, error
            for name, value in advice[: 1 if "sep=" in str(error) else None]:
                follow(options | {name: ast.literal_eval(value)}, depth + 1)

    with pytest.raises((ValueError, UserWarning)):
        read(text)
    follow({}, 0)


CELLS = {
    "count": st.integers(0, 90),
    "size": st.integers(1, 9000).map(lambda number: number / 100 + 0.005),
    "town": st.sampled_from(["Ely", "Rye", "Öst", "#12"]),
    "wind": st.integers(1, 9).map(lambda low: f"{low} to {low + 3}"),
    "day": st.dates(dt.date(2000, 1, 1), dt.date(2030, 1, 1)).map(str),
}
TABLES = st.lists(st.fixed_dictionaries(CELLS), min_size=3, max_size=8).map(pd.DataFrame)


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(table=TABLES, order=st.permutations(list(CELLS)), extra=st.sampled_from(["a b", "12", "0.5", "x", ""]))
def test_dressing_a_table_changes_no_column(read, tmp_path, table, order, extra):
    table = table[order]
    text = table.to_csv(index=False, lineterminator="\n")
    plain = read(text)
    assert len(plain) == len(table)
    head, first, rest = text.split("\n", 2)
    for dressed in ("Report for May\n\n" + text, text + "\n\n", f"{head}\n{first}\n\n{rest}", "\ufeff" + text):
        pd.testing.assert_frame_equal(read(dressed), plain)
    pd.testing.assert_frame_equal(read(table.assign(extra=extra).to_csv(index=False))[order], plain)
    table.to_excel(tmp_path / "table.xlsx", index=False)
    pd.testing.assert_frame_equal(read_intervals(tmp_path / "table.xlsx"), plain)
