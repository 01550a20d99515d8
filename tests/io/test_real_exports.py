"""Files as programs and people export them."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
import rdata
from helpers import ends

from intervalshrink import datasets, read_intervals

BODY = "id,city,a_min,a_max\n1,x,1,2\n2,y,2,3\n3,z,6,7\n"


@pytest.mark.parametrize("label", ["≥65", "Ñ", "日本", "½ – ¾", "Ã©"])
def test_valid_utf8_is_utf8(read, label):
    assert read(f"band,a_min,a_max\n{label},1,2\n" + "Oslo,1.5,4.25\n" * 50_000)["band"][0] == label


def test_a_late_byte_of_windows_1252(read):
    assert read("n,a\n" + "x,1\n" * 200_000 + "é,2\n", "cp1252")["n"].iloc[-1] == "é"


@pytest.mark.parametrize(
    "foot",
    [
        ",Total,9,12\n",
        "Total,,9,12\nSource: census,,,\n",
        ",Average,3,4\n,Sum:,9,12\n\nAll figures are provisional\n",
        "Grand total,,1,7\n* provisional\n",
        "© 2026 The Office\n",
        ",Total,9,12\nAll figures are provisional.\nPrepared by the office\n",
        ",All regions,9,12\n\nSource: ONS, Eurostat\n",
        ",Monthly average,3,4\n,Min,1,2\n,Max,6,7\n",
    ],
)
def test_totals_and_notes_are_left_out(read, foot):
    with pytest.warns(UserWarning, match="from line 5.*footer=0"):
        pd.testing.assert_frame_equal(read(BODY + foot), read(BODY), check_dtype=False)


def test_a_row_that_may_be_data_is_never_dropped(read):
    with pytest.raises(ValueError, match="Line 5 .'Total'. may be"):
        read(BODY + "4,Total,20,30\n")
    assert len(read(BODY + "4,Total,20,30\n", footer=0)) == len(read(BODY + "4,Mean Machine,1,2\n")) == 4
    assert len(read(BODY + "4,Total,20,30\n", footer=1)) == 3
    with pytest.raises(ValueError, match="Line 5 .no label"):
        read(BODY + ",,9,12\n")


@pytest.mark.parametrize(
    "head, names",
    [
        ("Price,Low,High,Close,Volume\nTicker,A,A,A,A\nDate,,,,\n", ["Date", "Low_High", "Close", "Volume"]),
        ("Price,Low,Low,High,High\nTicker,A,B,A,B\nDate,,,,\n", ["Date", "A", "B"]),
        ("Ticker,A,A,B,B\nPrice,Low,High,Low,High\nDate,,,,\n", ["Date", "A", "B"]),
        (
            "Price,Low,High,Close,Volume\nTicker,7203.T,7203.T,7203.T,7203.T\nDate,,,,\n",
            ["Date", "Low_High", "Close", "Volume"],
        ),
        (",Temp,,Wind,\nDate,min,max,min,max\n", ["Date", "Temp", "Wind"]),
    ],
)
def test_several_rows_of_names(read, head, names):
    table = read(head + "2024-03-04,1,2,3,4\n2024-03-05,5,6,7,8\n")
    assert list(table) == names and table["Date"].dt.day.tolist() == [4, 5]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("rows", [1, 300])
def test_errors_count_the_lines_within_cells(read, newline, rows):
    start = 'Title\n\n"long\nname",a_min,a_max\n' + '"one\n\nthree, 4",1,2\n' * rows
    for last, message in (
        ("x,5,3\n", "line {}: the lower"),
        ("x,1,2,3\n", "Line {} has too many"),
        ('"x,1,2\n', "Line {} opens"),
    ):
        with pytest.raises(ValueError, match=message.format(5 + 3 * rows)):
            read((start + last).replace("\n", newline))


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_row_with_too_many_cells(read, place):
    rows = ["x,1,2\n", "y,2,3\n", "z,3,4\n"]
    rows[place] = "Paris, TX,1,2\n"
    with pytest.raises(ValueError, match=f"Line {place + 2} has too many cells"):
        read("city,a_min,a_max\n" + "".join(rows))


@pytest.mark.parametrize(
    "cells",
    [
        "03/05/2024|03/15/2024",
        "05/03/2024|15/03/2024",
        "5.3.2024|15.3.2024",
        "3/5/24|3/15/24",
        "2024/03/05|2024/03/15",
        "Mar 5, 2024|March 15, 2024",
        "05-Mar-24|15-Mar-24",
        "Tue, 5 Mar 2024|15th March 2024",
        "3/5/2024 12:00 AM|3/15/2024 12:00 AM",
        "2024-03-05|15/03/2024",
    ],
)
def test_dates_in_usual_spellings(read, cells):
    table = read("day;t\n" + "".join(f"{cell};1\n" for cell in cells.split("|")))
    assert table["day"].tolist() == [pd.Timestamp("2024-03-05"), pd.Timestamp("2024-03-15")]


def test_the_order_of_day_and_month_is_never_guessed(read):
    text = "day,t\n01/02/2024,1\n01/03/2024,2\n"
    with pytest.warns(UserWarning, match="'day' is kept as text.*dayfirst="):
        assert read(text)["day"].tolist() == ["01/02/2024", "01/03/2024"]
    assert [read(text, dayfirst=first)["day"].dt.month.tolist() for first in (True, False)] == [[2, 3], [1, 1]]


def test_igap_files_that_say_what_they_are(read):
    text = 'a,b\n"44,68","90,100"\n"60,72","100,130"\n'
    assert ends(read(text, name="heart.iGAP.csv")["b"]).tolist() == [[90, 100], [100, 130]]
    with pytest.raises(ValueError, match="ambiguous"):
        read(text)


def test_a_workbook_with_a_cover(tmp_path):
    def save(*names):
        with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
            pd.DataFrame({"Report": ["Year", "Version"], "Weather": [2026, 3]}).to_excel(
                book, sheet_name="Cover", index=False
            )
            for name in names:
                pd.DataFrame({"t_min": [1], "t_max": [2]}).to_excel(book, sheet_name=name, index=False)
        return tmp_path / "t.xlsx"

    assert list(read_intervals(save("Data"))) == list(read_intervals(save("A", "B"), sheet="B")) == ["t"]
    with pytest.raises(ValueError, match="'A', 'B'.*sheet="):
        read_intervals(save("A", "B"))


def test_what_the_r_packages_write(r_data):
    with pytest.warns(UserWarning, match="Skipped"):
        assert read_intervals(r_data / "peers/example3_written_by_rsda.csv")["F1"].tolist()[:2] == [2.8, 1.4]
    with pytest.raises(ValueError, match=r"fuzzydat\$lee.*sheet="):
        read_intervals(r_data / "peers/fuzzydat.rda")
    assert list(read_intervals(r_data / "peers/fuzzydat.rda", sheet="dia")) == ["x", "y", "yl"]
    whole = read_intervals(r_data / "peers/Cardiological.CR.rda", center_width=True)
    assert list(whole) == ["Pulse", "Syst", "Diast"] and ends(whole.iloc[0]).tolist() == [[44, 68], [90, 100], [50, 70]]
    with pytest.raises(ValueError, match="pairs the wrong columns"):
        datasets.fetch("soccer_bivar.int")


def test_r_times(tmp_path):
    # R's own text form of data.frame(t = as.POSIXct(c("2024-03-05 12:00", NA), tz = "Europe/Oslo")).
    def strings(*cells):
        return f"16 {len(cells)} " + " ".join(f"262153 {len(cell)} {cell}" for cell in cells)

    def attributes(**values):
        return " ".join(f"1026 1 262153 {len(name)} {name} {value}" for name, value in values.items()) + " 254"

    times = "782 2 1709636400 NA " + attributes(
        **{"class": strings("POSIXct", "POSIXt"), "tzone": strings("Europe/Oslo")}
    )
    frame = {"names": strings("t"), "class": strings("data.frame"), "row.names": "13 2 1 2"}
    (tmp_path / "t.rds").write_text("\n".join(f"A 2 262914 131840 787 1 {times} {attributes(**frame)}".split()) + "\n")
    assert rdata.parser.parse_file(tmp_path / "t.rds")
    read = read_intervals(tmp_path / "t.rds")["t"]
    assert read[0] == pd.Timestamp("2024-03-05 12:00", tz="Europe/Oslo") and np.array_equal(read.isna(), [False, True])


@pytest.mark.parametrize("cells", ["10:00+01|11:00+02", "10:00 GMT+1|09:00Z", "04:00:00-05:00|05:00:00-04:00"])
def test_several_offsets_become_utc(read, cells):
    table = read("at,t\n" + "".join(f"2024-03-05 {cell},1\n" for cell in cells.split("|")))
    assert (table["at"] == pd.Timestamp("2024-03-05 09:00Z")).all()


@pytest.mark.filterwarnings("ignore:Down to line")
@pytest.mark.parametrize("first", ["2024-01-01,M,M\n", ",°C,°C\n2024-01-01,,\n", "2024-01-01,,\n"])
def test_a_first_row_with_no_number_is_kept(read, first):
    table = read(f"date,t_min,t_max\n{first}2024-01-02,2,4\n2024-01-03,2,5\n", missing=["M"])
    assert list(table) == ["date", "t"] and table["t"].isna().tolist() == [True, False, False]


def test_a_codebook_does_not_displace_the_data(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame({"g": ["a", "a", "b"], "v": [1, 2, 3]}).to_excel(book, sheet_name="Data", index=False)
        pd.DataFrame({"var": ["v"], "min": [0], "max": [10]}).to_excel(book, sheet_name="Codebook", index=False)
    assert list(read_intervals(tmp_path / "t.xlsx")) == ["g", "v"]


def test_quoted_decimal_commas_after_a_byte_order_mark(read):
    table = read('"Date","High","Low"\n"13.01.2024","4.802,40","4.768,98"\n', "utf-8-sig")
    assert ends(table["Low_High"]).tolist() == [[4768.98, 4802.4]]


@pytest.mark.parametrize("form", ["%m/%d/%y", "%d-%b-%y", "%m/%d/%Y"])
def test_years_of_two_digits_run_on_across_the_century(read, form):
    days = pd.date_range("1962", "2024", freq="QS") + pd.Timedelta(days=14)
    assert read("day,a\n" + "".join(f"{day:{form}},1\n" for day in days))["day"].tolist() == days.tolist()


def test_a_year_in_full_may_be_far_ahead(read):
    assert read("due,a\n01/15/2090,1\n")["due"][0].year == 2090


@pytest.mark.parametrize("below", ["", "4,Total,3,4\n5,u,1,1\n6,v,2,3\n"])
def test_a_total_above_its_rows_is_not_one_of_them(read, below):
    text = "id,city,a_min,a_max\n,Total,9,12\n1,x,1,2\n2,y,2,3\n3,z,6,7\n" + below + "7,w,0,0\n" * 12
    with pytest.raises(ValueError, match="Line 2 .*a total of other rows"):
        read(text)
    assert read(text, footer=0)["city"][0] == "Total"


def test_a_label_merged_over_rows_belongs_to_each(tmp_path):
    book = openpyxl.Workbook()
    for row in [["site", "t_min", "t_max"], ["A", 0, 2], [None, 1, 3], ["B", 3, 5], [None, 4, 6]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "sites.xlsx")
    assert read_intervals(tmp_path / "sites.xlsx")["site"].fillna("none").tolist() == ["A", "A", "B", "none"]
