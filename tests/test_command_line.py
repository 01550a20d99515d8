import pandas as pd
import pytest
from helpers import ends, frame, series, simulate

from intervalshrink import read_intervals, write_intervals
from intervalshrink.__main__ import main


def test_command_line(tmp_path, capsys, monkeypatch):
    X, y = simulate()
    monkeypatch.chdir(tmp_path)
    write_intervals(
        frame(X).assign(site=["north", "south"] * 30, day=pd.Timestamp("2026-01-01"), y=series(y)), "train.xlsx"
    )
    write_intervals(frame(X[:3]).iloc[:, ::-1].assign(site="north"), "new.csv")
    main(["train.xlsx", "--target", "y", "--predict", "new.csv", "--out", "out.csv"])
    printed = "".join(capsys.readouterr())
    assert (
        "left out: day" in printed and "RMSE" in printed and abs(ends(read_intervals("out.csv")["y"]) - y[:3]).max() < 3
    )
    for line in (
        "train.xlsx",
        "none.csv --target y",
        "train.xlsx --target z",
        "train.xlsx --target site",
        "train.xlsx --target y --method x",
        "train.xlsx --target y --predict new.csv --out new.csv",
    ):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        assert stopped.value.code == 2 and capsys.readouterr().err.splitlines()[-1].startswith("error: ")
    main([])
    assert "NetCRM" in capsys.readouterr().out


@pytest.mark.parametrize(
    "column, cells, said, flags",
    [
        ("price", ["10,99", "5,49"], "--decimal , if it is a number, or --intervals price", ["--decimal", ","]),
        ("rain", ["-9999", "2"], "--missing -9999 if it is, or --missing if", ["--missing", "-9999", "--impute"]),
        ("score", ["2-1", "3-1", "0-1"], "--labels score", ["--labels", "score"]),
    ],
)
def test_errors_name_flags_that_work(tmp_path, capsys, column, cells, said, flags):
    rows = "".join(f"{cells[i % len(cells)]};{i * i};{i};{i + 2}\n" for i in range(9))
    (tmp_path / "t.csv").write_text(f"{column};x;y_min;y_max\n{rows}")
    line = [str(tmp_path / "t.csv"), "--target", "y", "--method", "ridgecrm"]
    with pytest.raises(SystemExit):
        main(line)
    assert said in capsys.readouterr().err
    main(line + flags)
    assert "RidgeCRM for y" in capsys.readouterr().out


def test_the_targets_own_peak_and_rows_without_a_target_are_left_out(tmp_path, capsys):
    rows = "".join(f"{i % 4},{i},{i + 1},{i + 2}\n" for i in range(12))
    (tmp_path / "t.csv").write_text(f"x,Taste min,Taste mode,Taste max\n1,,,\n{rows}")
    main([str(tmp_path / "t.csv"), "--target", "Taste", "--method", "crm"])
    printed = "".join(capsys.readouterr())
    assert "peak left out: Taste mode" in printed and "left out: 1 of 13" in printed
    assert "1 of 1 variables, n = 12" in printed
