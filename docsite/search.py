"""Tune the built site's search: every word of a query counts, and the reference comes first."""

import json
from pathlib import Path
from typing import Any

from docsite.reference import anchor, pages

READERS_FOLDERS = ("", "guides", "experiments", "reference", "development")
# Quarto has no setting for this. Without it, a query matches only as one phrase.
BY_PHRASE, BY_WORDS = "ignoreLocation: true,\n", "ignoreLocation: true, useExtendedSearch: true,\n"


def tuned(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The records of the reader's pages. A query's words must all be in one field, and titles weigh most."""
    names = {f"reference/{page.stem}.html#{anchor(name)}": name for name, page in pages().items()}
    # A reference page's own record repeats its first entry, which Quarto would then leave out.
    repeats = {href.partition("#")[0] for href in names}
    kept = []
    for record in records:
        href = record["href"]
        if href in repeats or href.partition("#")[0].rpartition("/")[0] not in READERS_FOLDERS:
            continue
        if href in names:
            kept.append(record | {"title": names[href], "section": f"{names[href]}: parameters and example"})
        else:
            kept.append(record | {"text": f"{record['title']}. {record['text']}"})
    return kept


def tune_search(site: Path) -> None:
    index, script = site / "search.json", site / "site_libs/quarto-search/quarto-search.js"
    index.write_text(json.dumps(tuned(json.loads(index.read_text("utf-8")))), "utf-8")
    script.write_text(script.read_text("utf-8").replace(BY_PHRASE, BY_WORDS), "utf-8")
