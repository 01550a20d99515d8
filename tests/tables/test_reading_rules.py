"""What a column becomes, by its names and its cells."""

import numpy as np
import pandas as pd
import pytest
from helpers import ends
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline

from intervalshrink import CRM, IntervalScaler, RidgeCRM, aggregate, as_intervals


def column(*cells, **options):
    return as_intervals(pd.DataFrame({"x": list(cells)}), **options)["x"]


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["10-20", "10 – 20", "10—20", "10 to 20", "10~20"], [[10, 20]] * 5),
        (["-5 to 3", "−5–−3", "-5 - -3", "-5-3", "1e-3-2e-3"], [[-5, 3], [-5, -3], [-5, -3], [-5, 3], [1e-3, 2e-3]]),
        (["12.5 ± 0.5", "-1+/-2", "3"], [[12, 13], [-3, 1], [3, 3]]),
        (["1,5-2,5", "1.000,5 - 2.000"], [[1.5, 2.5], [1000.5, 2000]]),
        (["$50,000 to $70,000", "$950-$1,200"], [[50000, 70000], [950, 1200]]),
        (["10-20%", "5% - 8%", "4% ± 1%"], [[10, 20], [5, 8], [3, 5]]),
        (["10-20", 15.5, 3], [[10, 20], [15.5, 15.5], [3, 3]]),
        (["1990-1995", "2001-2002"], [[1990, 1995], [2001, 2002]]),
        (["0.1275,0.9975", "1,2"], [[0.1275, 0.9975], [1, 2]]),
        (["[1,000.5, 2,000]", "[3, 4]"], [[1000.5, 2000], [3, 4]]),
    ],
)
def test_intervals_as_people_type_them(cells, expected):
    assert ends(column(*cells)).tolist() == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["2020-01", "2020-12"],
        ["2020-10", "2020-11"],
        ["2019-20", "1999-00"],
        ["2019-2020", "2020-2021"],
        ["1-2020", "12-2020"],
        ["2020-01-15"],
        ["03-15", "11-20"],
        ["9:30", "10:45"],
        ["12345-6789", "94103-1234"],
        ["<18", "18-64", "65+"],
        ["A-1", "B-2"],
    ],
)
def test_months_seasons_and_codes_stay_labels(cells):
    assert column(*cells).tolist() == cells


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["$1,200.50", "-$3", "($40)", "0"], [1200.5, -3, -40, 0]),
        (["1.200,50 €", "−3 €"], [1200.5, -3]),
        (["12.5%", "3 %"], [12.5, 3]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["7,5", 1.125], [7.5, 1.125]),
    ],
)
def test_numbers_as_people_type_them(cells, expected):
    assert column(*cells).tolist() == expected


@pytest.mark.parametrize(
    "cells, message",
    [
        (["10,99", "5,49"], "'x', row 0: '10,99' is ambiguous.*decimal=','.*intervals=\\['x'\\]"),
        (["44,68"] * 50, "ambiguous"),
        (["(1,200)", "(2,500)"], "ambiguous"),
        (["555-1234"], "labels=.*intervals="),
        (["$5", "€6"], "row 1: '€6' does not have the sign '\\$'"),
        (["5%", "0.07"], "row 1.*one unit"),
        (["12 ± 5%"], "percentage of the value"),
        (["10-20", "30-25", "1-2"] + ["1-3"] * 9, "row 1: the lower bound 30.0 is above.*Correct it"),
        (["2-1", "0-3", "4-2"], "2 of 3 rows.*may not be intervals.*labels=.*swap="),
        (["10-20", "ten", "5-8"], "row 1: 'ten' is not an interval"),
        ([12.0, -99.9, 30.0], "row 1: -99.9.*missing=\\[-99.9\\]"),
        ([12, 9999, 30], "row 1: 9999"),
    ],
)
def test_doubts_are_errors(cells, message):
    with pytest.raises(ValueError, match=message):
        column(*cells)


def test_options_choose():
    assert column("10,99", decimal=",").tolist() == [10.99]
    assert ends(column("10,99", intervals=["x"])).tolist() == ends(column("10,99", decimal=".")).tolist() == [[10, 99]]
    assert column(12, -999, missing=[]).tolist() == [12, -999]
    assert column("1-2", "none", missing="none").isna().tolist() == column(5, -1, missing={"x": -1}).isna().tolist()
    half = pd.DataFrame({"t_min": [1, -9999], "t_max": [2, 3]})
    with pytest.raises(ValueError, match="one bound is missing.*incomplete='missing'"):
        as_intervals(half, missing=[-9999])
    assert as_intervals(half, missing=[-9999], incomplete="missing")["t"].isna().tolist() == [False, True]


LOCALES = [(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("'", "."), ("", ","), ("", ".")]


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(
    st.lists(st.integers(-(10**7), 10**7) | st.integers(0, 9999), min_size=1, max_size=5),
    st.integers(0, 4),
    st.sampled_from(LOCALES),
    st.sampled_from(["{}", "${}", "{} €", "{}%"]),
    st.sampled_from(["-{}", "−{}", "({})"]),
)
def test_plain_numbers_never_become_intervals(digits, places, locale, unit, negative):
    values = np.array(digits) / 10**places
    marks = str.maketrans(dict(zip(",.", locale, strict=True)))
    cells = [
        (negative if value < 0 else "{}").format(unit.format(f"{abs(value):,.{places}f}".translate(marks)))
        for value in values
    ]
    try:
        assert not isinstance(column(*cells, missing=[]).dtype, pd.IntervalDtype)
    except ValueError as error:
        assert "ambiguous" in str(error)
    np.testing.assert_allclose(column(*cells, decimal=locale[1], missing=[]).astype(float), values)


@pytest.mark.parametrize(
    "names",
    ["pct_low_income pct_high_income", "low_income high_income", "LowIncome HighIncome", "lower_limb upper_limb"],
)
def test_adjectives_never_merge(names):
    table = pd.DataFrame([[1.0, 2], [2, 5], [3, 4]], columns=names.split())
    with pytest.warns(UserWarning, match="kept apart.*pairs="):
        assert as_intervals(table).equals(table)


@pytest.mark.parametrize(
    "names", ["Low (°C)|High (°C)", "temp_low_c|temp_high_c", "Lower CI|Upper CI", "lower_95|upper_95", "low|high"]
)
def test_bound_words_before_units_still_pair(names):
    assert as_intervals(pd.DataFrame([[1.0, 2]], columns=names.split("|"))).shape == (1, 1)


def test_many_reversed_rows_question_the_pair():
    table = pd.DataFrame({"dose_low": [5, 1, 7, 9], "dose_high": [1, 2, 3, 4], "y": [1, 2, 3, 4]})
    with pytest.raises(ValueError, match="may not be a pair.*points=.*swap=.*as_intervals"):
        CRM().fit(table.iloc[:, :2], table["y"])


def test_a_table_is_never_guessed_at_twice():
    raw = pd.DataFrame(
        {"g": [1, 1, 2, 2], "band": ["1-2", "1-2", "3-4", "3-4"], "depth": [-999, 5, 6, 7], "p": ["1.200"] * 4}
    )
    table = as_intervals(raw, labels=["band"], missing=[], decimal=",")
    groups = aggregate(table[::-1], "g")
    assert groups["band"].tolist() == ["1-2", "3-4"] and ends(groups.iloc[0, 1:]).tolist() == [[-999, 5], [1200, 1200]]
    assert as_intervals(table).equals(table)
    merged = table.merge(pd.DataFrame({"g": [1, 2], "z": [5, 6]})).drop(columns="depth")
    for read in (table, groups, merged, pd.concat([table, table], ignore_index=True)):
        assert "band=1-2" in RidgeCRM(1).fit(read, np.arange(len(read))).terms_


def test_points_stay_points_through_a_pipeline(tmp_path):
    from intervalshrink import read_intervals, write_intervals

    written = pd.DataFrame(np.random.default_rng(0).random((9, 3)), columns=["a_min", "a_max", "wait_min"])
    write_intervals(written, tmp_path / "t.csv")
    X = read_intervals(tmp_path / "t.csv")
    assert make_pipeline(IntervalScaler(), CRM()).fit(X, X["a_min"])[-1].n_features_in_ == 3


def test_aggregate_follows_the_same_rules():
    records = pd.DataFrame({"g": [1, 1, 2], "t": [5, -9999, 7], "size": pd.Categorical([1, 2, 3])})
    with pytest.raises(ValueError, match="missing="):
        aggregate(records, "g")
    with pytest.warns(UserWarning, match="'size' is left out"):
        assert ends(aggregate(records, "g", missing=[-9999])["t"]).tolist() == [[5, 5], [7, 7]]
    typed = pd.DataFrame({"day": ["03/04/2024", "05/04/2024"], "t": [1, 2]})
    with pytest.raises(ValueError, match="'day'.*dayfirst="):
        aggregate(typed, period="MS", on="day")
    assert [len(aggregate(typed, period="MS", on="day", dayfirst=first)) for first in (True, False)] == [1, 3]


@pytest.mark.parametrize("zone, day", [("America/Sao_Paulo", "2017-10-14"), ("America/Havana", "2023-11-04")])
@pytest.mark.parametrize("by", [None, "site"])
def test_a_day_whose_midnight_is_skipped_or_repeated(zone, day, by):
    times = pd.date_range(f"{day} 12:00", periods=48, freq="h", tz="UTC").tz_convert(zone)
    days = aggregate(pd.DataFrame({"site": "a", "day": times.day}, times), by, period="D")
    assert ends(days["day"]).T.tolist() == [days.index.get_level_values(-1).day.tolist()] * 2 and len(days) == 3


def test_an_open_end_among_overlapping_ranges_is_no_class():
    assert column("18-40", "40-64", "65+", "18-40").tolist()[2] == "65+"
    assert column("10-25", "20-30", "60+", "41-48")[2] == pd.Interval(60, np.inf, "both")
    assert column("10-25", "20-30", "<10", "41-48")[2] == pd.Interval(-np.inf, 10, "both")


@pytest.mark.parametrize("cell", ["10\u201020", "10\u201120", "10～20", "10〜20", "10 To 20", "10 TO 20"])
def test_every_dash_and_word_between_two_ends(cell):
    assert ends(column(cell)).tolist() == [[10, 20]]


@pytest.mark.parametrize("names", ["pct_low pct_mid pct_high", "N Low,N Medium,N High", "low moderate high"])
def test_three_classes_are_not_an_interval_and_its_middle(names):
    low, middle, high = names.split("," if "," in names else " ")
    shares = pd.DataFrame({low: [10, 5, 12], middle: [70, 65, 60], high: [20, 30, 28]})
    with pytest.raises(ValueError, match=f"{middle}.*row 0.*classes.*points=.*pairs="):
        CRM().fit(shares, [1, 2, 4])
    assert list(as_intervals(shares, points=[low, high])) == [low, middle, high]
    assert list(as_intervals(shares, {"both": (low, high)})) == ["both", middle]
    assert as_intervals(shares.assign(**{middle: 15})).shape == (3, 2)


@pytest.mark.parametrize("code", [32767, -999.999, 99999999, -666666666, 9.96921e36, -3.4028235e38, -2147483648])
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_the_codes_of_instruments_and_censuses(code, dtype):
    table = pd.DataFrame({"x": [12.5, code, 14, 11]}, dtype=dtype)
    with pytest.raises(ValueError, match=r"row 1.*missing=\[") as caught:
        as_intervals(table)
    advised = float(str(caught.value).split("missing=[")[1].split("]")[0])
    assert as_intervals(table, missing=[advised])["x"].isna().tolist() == [False, True, False, False]


def test_a_lone_bound_is_a_number_and_a_mistyped_pair_is_mentioned(recwarn):
    table = pd.DataFrame({"t_min": [1, 2, 4], "t_max": [2, 4, 5], "duration_min": [7, 9, 8]})
    assert RidgeCRM(1).fit(table, [1, 2, 3]).terms_.tolist() == ["t", "duration_min"] and not recwarn
    with pytest.warns(UserWarning, match="'temp_min' and 'tmp_max' are kept apart.*pairs="):
        as_intervals(table.set_axis(["temp_min", "tmp_max", "x"], axis=1))


def test_salaries_as_people_type_them():
    pay = ["50k-70k", "$60,000 - $80,000", "80K+", "up to 45k", "55k-65k"]
    read = as_intervals(pd.DataFrame({"pay": pay}))["pay"].array
    assert read.left.tolist() == [50e3, 60e3, 80e3, -np.inf, 55e3] and read.right[1] == 80e3
    with pytest.raises(ValueError, match="row 5: '60-80' is far smaller"):
        as_intervals(pd.DataFrame({"pay": [*pay, "60-80"]}))
    staff = as_intervals(pd.DataFrame({"staff": ["1-10", "5-200", "1k-5k"]}))["staff"].array
    assert staff.right.tolist() == [10, 200, 5000]
