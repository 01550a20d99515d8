"""`python -m benchmarks [SUITE [WORD...]]`: run the cases whose names hold the words, and update results/."""

import sys
from importlib import import_module
from pathlib import Path

import pandas as pd

SUITES = [
    "regression",
    "overheads",
    "functions",
    "growth",
    "fuzzy",
    "fuzzy_parts",
    "accuracy",
    "mixed",
    "levels",
    "censored",
    "forecasts",
    "explorers",
    "files",
    "scale",
]

for suite in sys.argv[1:2] or SUITES:
    rows = []
    for row in import_module(f"benchmarks.{suite}").run(sys.argv[2:]):
        print(*(f"{name}={value:.3g}" if isinstance(value, float) else value for name, value in row.items()), sep=" | ")
        rows.append(row)
    if not rows:
        sys.exit(f"No case of {suite} matches {sys.argv[2:]}.")
    path, table = Path(__file__).parent / "results" / f"{suite}.csv", pd.DataFrame(rows)
    if sys.argv[2:] and path.exists():
        old, key = pd.read_csv(path), table.columns[0]
        order = {name: place for place, name in enumerate(dict.fromkeys([*old[key], *table[key]]))}
        table = pd.concat([old[~old[key].isin(table[key])], table])
        table = table.iloc[table[key].map(order).to_numpy().argsort(kind="stable")]
    table.to_csv(path, index=False, float_format="%.4g")
