"""Files that releases 0.2.0 and 0.3.0 wrote open whole."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import series

from intervalshrink import read_intervals

DAYS = pd.DatetimeIndex(["2026-01-01", "2026-01-02", "2026-01-05"], name="day")
MIXED = pd.DataFrame(
    {
        "temp": series(np.array([[-1.5, 2], [1 / 3, 4.25], [np.nan, np.nan]])),
        "wind speed": series(np.array([[1e-12, 2e20], [30, 30], [7, 8]])),
        "rain": [0.1, np.nan, 3.0],
        "city": ["Forlì", "=SUM(A1)", "a, b; c"],
        "code": ["007", "12", "0450"],
    }
).set_axis(DAYS)
# What today's rules would take for something else in anyone else's file.
AWKWARD = pd.DataFrame(
    {
        "low_income": series(np.array([[1.125, 2.375], [-9999, -9999], [3.125, 4.125]])),
        "age": ["18-24", "25-34", "35-44"],
        "price": ["$5", "$6", "$7"],
        "seen": ["01/02/2024", "13/02/2024", "14/02/2024"],
        "wait_min": [1.125, 2.125, 3.125],
        "firm": ["BP", "Shell", "Total"],
    }
)
TABLES = {"mixed": MIXED, "awkward": AWKWARD, "numeric": MIXED.iloc[:, :3].set_axis(["north", "south", "east"])}
FILES = sorted((Path(__file__).parent / "stored").glob("*/*"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_stored_files_open_whole(path):
    options = {"check_exact": True, "check_dtype": False, "check_index_type": False}
    table, expected = read_intervals(path), TABLES[path.stem]
    if table.index.dtype.kind == "M":  # the samples were written with pandas' older unit of time
        table.index = table.index.as_unit(expected.index.unit)
    pd.testing.assert_frame_equal(table, expected, **options)


def test_every_format_has_a_sample():
    assert {path.suffix for path in FILES} == {".csv", ".tsv", ".xlsx", ".parquet", ".rsda"}
