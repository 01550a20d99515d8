"""`python -m benchmarks [SUITE [WORD...]]`. A whole suite replaces its table in results/; words only select cases."""

import sys
from importlib import import_module
from pathlib import Path

import pandas as pd

SUITES = ["regression", "overheads"]

for suite in sys.argv[1:2] or SUITES:
    rows = []
    for row in import_module(f"benchmarks.{suite}").run(sys.argv[2:]):
        print(
            *(f"{name}={value:.3g}" if isinstance(value, float) else value for name, value in row.items()),
            sep=" | ",
            flush=True,
        )
        rows.append(row)
    if not sys.argv[2:]:
        pd.DataFrame(rows).to_csv(Path(__file__).parent / "results" / f"{suite}.csv", index=False, float_format="%.4g")
