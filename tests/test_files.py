"""Files as people save them, round trips, downloads and the command line."""

import io
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import ends, frame, series, simulate
from hypothesis import given, settings
from hypothesis import strategies as st

from intervalshrink import FuzzyArray, as_intervals, datasets, read_intervals, write_intervals
from intervalshrink.__main__ import main
from intervalshrink.arrow_cells import parse_arrow_intervals
from intervalshrink.cells import TextColumn, parse_intervals

CLEAN = "city,t_min,t_max,rain\nZürich,-1.5,2.25,3\nSão Paulo,18,27.5,0.5\n"
EXPECTED = pd.DataFrame(
    {"city": ["Zürich", "São Paulo"], "t": series(np.array([[-1.5, 2.25], [18, 27.5]])), "rain": [3, 0.5]}
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


@pytest.fixture
def read(tmp_path):
    def read(text, encoded="utf-8", name="table.csv", **options):
        (tmp_path / name).write_bytes(text.encode(encoded))
        return read_intervals(tmp_path / name, **options)

    return read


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
        ("a_min,b\n1,2\n", "'a_min' looks like one bound"),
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
        ("n,a_min,a_max\nx,1,2\ny,3,4\nTotal,4,6", "Line 4 holds the columns' totals"),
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
    assert ends(read('a,b\n"1,2",x\n"3,14",y\n')["a"]).tolist() == [[1, 2], [3, 14]]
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


def test_integer_nullable_and_grouped_columns():
    table = pd.DataFrame(
        {
            "a_min": np.int8([-128, 100]),
            "a_max": np.int8([127, 127]),
            "b_min": pd.array([None, 2**62]),
            "b_max": pd.array([None, 2**63 - 1]),
        }
    )
    result = as_intervals(table)
    assert result["a"].array.length.tolist() == [255, 27] and result["b"].isna().tolist() == [True, False]
    assert list(as_intervals(table.groupby([0, 0])[["a_min"]].agg(["min", "max"]))) == ["a_min"]
    assert list(as_intervals(pd.DataFrame({"risk_low": [1.0, 0], "risk_high": [0.0, 1]}))) == ["risk_low", "risk_high"]
    assert ends(as_intervals(pd.cut(pd.Series([1, 7]), [0, 5, 10]))).tolist() == [[0, 5], [5, 10]]


def test_interval_columns_can_be_edited(read):
    text = "a_min,a_max,b\n1.5,2.5,3.5\n"
    source = pd.read_csv(io.StringIO(text))
    for table in (read(text, points=["b"]), as_intervals(source, points=["b"])):
        table.loc[0, "a"] = table.loc[0, "b"] = pd.Interval(0, 9, "both")
        assert ends(table.iloc[0]).tolist() == [[0, 9], [0, 9]]
    assert source.iloc[0].tolist() == [1.5, 2.5, 3.5]


doubles = st.floats(allow_nan=False, allow_infinity=False)
bounds = st.lists(st.tuples(doubles, doubles).map(sorted), min_size=1, max_size=6).map(np.array)


@seeded
@given(bounds, st.sampled_from(["[{}, {}]", "({},{}]", " ] {} : {} [ ", "[{}; {})", "{}, {}"]), st.booleans())
def test_text_cells_parse_exactly(values, form, comma):
    mark = "," if comma and "," not in form else "."
    cells = pd.Series([form.format(*(repr(end).replace(".", mark) for end in row)) for row in values.tolist()])
    np.testing.assert_array_equal(ends(as_intervals(cells, decimal=mark)), values)


@settings(seeded, max_examples=300)
@given(st.lists(st.none() | st.from_regex(r"[\[( ]? ?[-1.e]{0,3} ?,? ?[2 é,]{0,2}[\]) ]?", fullmatch=True), max_size=3))
def test_the_quick_parser_agrees_with_the_general_one(odd):
    cells = pd.array(["skipped", "[ 1 , 2 ]", *odd, "(3,4]"], "string[pyarrow]")[1:]
    if (quick := parse_arrow_intervals(cells)) is None:
        assert any(cell is not None for cell in odd)
    else:
        np.testing.assert_array_equal(quick, parse_intervals(TextColumn.of("x", cells, pd.RangeIndex(len(cells)))))


@pytest.mark.parametrize(
    "name, kind", [("t.csv", None), ("t.tsv", None), ("t.xlsx", None), ("t.parquet", None), ("t.csv", "rsda")]
)
@seeded
@given(
    values=bounds,
    label=st.sampled_from(["=1+1", "@a", "'-b", 'x,"y";z', "é<b>", "two\nlines", "No."]),
    indexed=st.booleans(),
)
def test_round_trips(tmp_path_factory, name, kind, values, label, indexed):
    values, path = np.vstack([values, [np.nan, np.nan]]), tmp_path_factory.mktemp("trip") / name
    table = pd.DataFrame({label: series(values), "point": values[:, 0]})
    if indexed:
        table.index = pd.Index([f"{label}{i}" for i in range(len(table))], name=None if kind else "key")
    write_intervals(table, path, kind)
    pd.testing.assert_frame_equal(read_intervals(path), table, check_exact=True, check_dtype=False)


def test_labels_are_not_formulas_and_failed_writes_keep_the_old_file(tmp_path):
    table = EXPECTED.assign(city=["=HYPERLINK(1)", "-2+3"])
    for name in ("t.csv", "t.xlsx"):
        write_intervals(table, tmp_path / name)
        pd.testing.assert_frame_equal(read_intervals(tmp_path / name), table)
    assert pd.read_csv(tmp_path / "t.csv")["city"].tolist() == ["'=HYPERLINK(1)", "'-2+3"]
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].data_type == "s"
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for arguments in [
        (table.assign(city="\x01"), tmp_path / "t.xlsx"),
        (table, tmp_path / "t.csv", "rsda"),
        (table, tmp_path / "t.doc"),
        (table.assign(t_lower=1), tmp_path / "t.csv"),
    ]:
        with pytest.raises(ValueError, match="control|label|Cannot write|Duplicate"):
            write_intervals(*arguments)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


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
    with pytest.raises(ValueError, match="'t1', row 1.*swap=True"):
        read_intervals(r_data / "rda/soccer_bivar.int.rda")
    for path in (r_data / "rda").iterdir():
        assert read_intervals(path, swap=True).select_dtypes("interval").shape[1] >= 3


def test_fetch_from_a_loopback_server(r_data, tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    for name in ("abalone.rda", "cars.int.rda"):
        (tmp_path / "site" / name).write_bytes((r_data / "rda/abalone.rda").read_bytes())
    monkeypatch.setenv("INTERVALSHRINK_DATA", str(tmp_path / "cache"))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        fetch = partial(datasets.fetch, base_url=f"http://127.0.0.1:{server.server_port}")
        assert fetch("abalone").shape == (24, 7)
        with pytest.raises(ValueError, match="SHA256"):
            fetch("cars.int")
        server.shutdown()
    assert fetch("abalone").shape == (24, 7)
    with pytest.raises(OSError, match="Download .*/wine.int.rda and save it as .*cache"):
        fetch("wine.int")


def test_command_line(tmp_path, capsys, monkeypatch):
    X, y = simulate()
    monkeypatch.chdir(tmp_path)
    write_intervals(frame(X).assign(site="north", y=series(y)), "train.xlsx")
    write_intervals(frame(X[:3]).iloc[:, ::-1], "new.csv")
    main(["train.xlsx", "--target", "y", "--predict", "new.csv", "--out", "out.csv"])
    printed = capsys.readouterr().out
    assert (
        "left out: site" in printed
        and "RMSE" in printed
        and abs(ends(read_intervals("out.csv")["y"]) - y[:3]).max() < 3
    )
    for line in (
        "train.xlsx",
        "none.csv --target y",
        "train.xlsx --target z",
        "train.xlsx --target site",
        "train.xlsx --target y --method x",
        "train.xlsx --target y --predict new.csv --out new.csv",
        "out.csv --target y",
    ):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        assert stopped.value.code == 2 and capsys.readouterr().err.count("\n") == 1
    main([])
    assert "NetCRM" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.parquet"])
@pytest.mark.parametrize("index", [pd.to_datetime(["2026-01-01", "2026-01-05"]), ["1", "2.0"]])
def test_labels_keep_their_type(tmp_path, name, index):
    table = EXPECTED.assign(version=["1.10", "1.1"], room=["1A", "2"], wet=[True, False]).set_axis(index)
    write_intervals(table, tmp_path / name)
    pd.testing.assert_frame_equal(read_intervals(tmp_path / name), table, check_index_type=False)


def test_triangular_ratings_survive_reading(read):
    assert FuzzyArray.from_frame(read("q_min,q_mode,q_max\n1,2,4\n2,3,5\n")).cut(0.5).tolist() == [[1.5, 3], [2.5, 4]]
