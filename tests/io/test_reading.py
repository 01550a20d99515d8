import io

import numpy as np
import pandas as pd
import pytest
from helpers import ends, series

from intervalshrink import FuzzyArray, as_intervals, read_intervals

CLEAN = "city,t_min,t_max,rain\nZürich,-1.5,2.25,3\nSão Paulo,18,27.5,0.5\n"
EXPECTED = pd.DataFrame(
    {"city": ["Zürich", "São Paulo"], "t": series(np.array([[-1.5, 2.25], [18, 27.5]])), "rain": [3, 0.5]}
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", ",,\n,,,,,\n"),
        "Weather, 2026\n\n" + CLEAN,
        "sep=;\n" + GERMAN,
        "Wetter;;;\nJahr;2026;;\n" + GERMAN,
        CLEAN.replace(",", " , "),
        CLEAN.replace("t_min,t_max", "Min t,MAX T"),
        CLEAN.replace("-1.5,2.25", '"-1,5","2,25"').replace("27.5,0.5", '"27,5","0,5"'),
        'city,t,rain\nZürich,"[-1.5, 2.25]",3\nSão Paulo,"(18, 27.5]",0.5',
        'city;t;rain\nZürich;"[-1,5; 2,25]";3\nSão Paulo;[18 : 27,5];0,5',
        'city,t,rain\nZürich,"-1.5,2.25",3\nSão Paulo,"18,27.5",0.5',
    ],
)
def test_saved_forms_give_the_clean_result(read, text, encoding):
    pd.testing.assert_frame_equal(read(text, encoding), EXPECTED)


@pytest.mark.parametrize(
    "text, message",
    [
        ("a_min,a_max\n1,2\n\n5,3\n", "'a', line 4.*swap=True"),
        ("a_min,a_max\n1,2\n,3\n", "line 3: one bound is missing"),
        ("a,a\n1,2\n", "Duplicate"),
        ("a,a_min,a_max\n1,1,2\n", "duplicate"),
        ("a_min,a_max,a_low,a_high\n1,2,1,2\n", "duplicate"),
        ("a_min,a_max\n1,2\n3,4\nfive,6\n", "line 4: 'five' is not a number"),
        ("a_min;a_max\n1.234;2.345\n", "ambiguous"),
        ("a;b\n1,2;x\n3,4;y\n", "ambiguous"),
        ('a,b\n"0,25",x\n"0,7",y\n', "line 2: '0,25' is ambiguous"),
        ("a\tb\n950\tx\n1.200\ty\n", "line 3: '1.200' is ambiguous"),
        ('a\n"[1, 2]"\n"[3; 4"\n', "line 3.*not an interval"),
        ("a_min;a_max\n1,5;2\n2.5;3\n", "'2.5' is not a number"),
        ("1.5,2\n3,4\n", "header"),
        ("", "empty"),
        ("n,a_min,a_max\nx,1,2\ny,3,4\nTotal,40,60", "Line 4 .'Total'. may be a row of data.*footer=1"),
        ("n,a,b\nx,[1,2],[3,4]\ny,[1,3],[3,5]", "[Qq]uote cells"),
        ("n;a\nx;[1,5; 2,5]\ny;[2,5; 3,5]", "[Qq]uote cells"),
        pytest.param("a_min;a_max\n" + "1;2\n" * 250 + "1.200;2.500\n", "line 252.*ambiguous", id="late thousands"),
        pytest.param(
            "n,a_min,a_max\n" + "x,1,2\n" * 3 + "\nn,b_min,b_max,c_min,c_max\n" + "y,1,2,3,4\n" * 12,
            "one table|Quote",
            id="two tables",
        ),
        ('n,a_min,a_max\n"x,1,2\ny,2,3\n"z,3,4\nw,4,5', "Line 2 opens a quote"),
        ("a,b\n1,2\n3,4\n5,6\n7,8\n7,8,9\n", "Line 6"),
        ("a\0\0\0b\1\2\3", "not text"),
    ],
)
def test_bad_files_name_the_cause(read, text, message):
    with pytest.raises(ValueError, match=f"table.csv: .*{message}"):
        read(text)


def test_options(read):
    assert read("n,a_min,a_max\n").empty
    assert ends(read("a_min,a_max\n5,3\n", swap=True)["a"]).tolist() == [[3, 5]]
    assert ends(read("a_center,a_radius\n5,3\n", center_radius=True)["a"]).tolist() == [[2, 8]]
    assert ends(read("a_min;a_max\n1.234;2.345\n", decimal=",")["a"]).tolist() == [[1234, 2345]]
    assert ends(read('a,b\n"1,2",x\n"3,14",y\n', intervals=["a"])["a"]).tolist() == [[1, 2], [3, 14]]
    assert list(
        read("x y\nbid ask wait_min\n1 2 3\n", pairs={"p": ("bid", "ask")}, points=["wait_min"], sep=" ", header=2)
    ) == ["p", "wait_min"]
    assert read("zip,land,room\n01234,NA,1\n55555,DE,2b\n", labels=["room"]).iloc[0].tolist() == ["01234", "NA", "1"]
    with pytest.raises(ValueError, match="radius -3.0 is negative"):
        read("a_c,a_r\n5,-3\n", center_radius=True)


def test_text_far_down_a_long_file(read):
    with pytest.raises(ValueError, match="line 400002: 'x' is not a number"):
        read("a_min;a_max\n" + "1,5;2\n" * 400_000 + "x;3\n")


def test_stray_spaces_far_down_a_plain_file(read):
    table = read("n,a_min,a_max\n" + "x,1,2\n" * 300 + " y , 1.5 , 2\n  \nz, NA, \n")
    assert table["n"][-2:].tolist() == ["y", "z"]
    np.testing.assert_array_equal(ends(table["a"][-2:]), [[1.5, 2], [np.nan, np.nan]])


def test_interval_columns_can_be_edited(read):
    text = "a_min,a_max,b\n1.5,2.5,3.5\n"
    source = pd.read_csv(io.StringIO(text))
    for table in (read(text, points=["b"]), as_intervals(source, points=["b"])):
        table.loc[0, "a"] = table.loc[0, "b"] = pd.Interval(0, 9, "both")
        assert ends(table.iloc[0]).tolist() == [[0, 9], [0, 9]]
    assert source.iloc[0].tolist() == [1.5, 2.5, 3.5]


def test_excel_with_a_title(tmp_path):
    pd.DataFrame(
        [
            ["Weather", None, None, None],
            [None] * 4,
            ["city", "t min", " t max", "rain"],
            ["Zürich ", -1.5, "2.25", 3],
            [None] * 4,
            ["São Paulo", 18, 27.5, 0.5],
        ]
    ).to_excel(tmp_path / "t.xlsx", header=False, index=False, startcol=1)
    pd.testing.assert_frame_equal(read_intervals(tmp_path / "t.xlsx"), EXPECTED)


def test_entities_and_sizes_are_refused(read, tmp_path):
    with pytest.raises(ValueError, match="EntitiesForbidden"):
        read('<!DOCTYPE a [<!ENTITY x "text">]><assofile>&x;</assofile>', name="t.xml")
    for name in ("t.xml", "t.rda", "t.xlsx", "t.xls", "t.parquet"):
        with pytest.raises(ValueError, match=name):
            read("<other/>", name=name)
    with (tmp_path / "big.xml").open("wb") as stream:
        stream.truncate(101_000_000)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        read_intervals(tmp_path / "big.xml")


def test_r_formats(r_data):
    tables = [
        read_intervals(r_data / name) for name in ("rda/abalone.rda", "formats/abalone.csv", "formats/abalone.xml")
    ]
    assert tables[0].equals(tables[2]) and (tables[0].to_numpy() == tables[1].to_numpy()).all()
    with pytest.warns(UserWarning, match=r"F3 \(\$H\), F5 \(\$S\)"):
        assert list(read_intervals(r_data / "formats/tsym1.csv")) == ["F1", "F2", "F4", "F6", "F7"]
    with pytest.raises(ValueError, match="'t1', row 1.*may not be a pair.*swap=True"):
        read_intervals(r_data / "rda/soccer_bivar.int.rda")
    for path in (r_data / "rda").iterdir():
        assert read_intervals(path, swap=True).select_dtypes("interval").shape[1] >= 3


def test_triangular_ratings_survive_reading(read):
    assert FuzzyArray.from_frame(read("q_min,q_mode,q_max\n1,2,4\n2,3,5\n")).cut(0.5).tolist() == [[1.5, 3], [2.5, 4]]
