"""An nbdev processor that shortens the types in rendered signatures."""

import re
from typing import Any

ARRAY = re.compile(r"numpy\.ndarray\[tuple\[(typing\.Any|int), \.\.\.\], numpy\.dtype\[[\w.]+\]\]")
MODULE = re.compile(r"(?<=[:>\[, |])(collections\.abc|typing|intervalshrink\.\w+|pandas(\.[a-z]\w*)*)\.(?=[A-Z])")


def shorten(cell: Any) -> None:
    if "show_doc(" in cell.source:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/markdown" in data:
                data["text/markdown"] = [MODULE.sub("", ARRAY.sub("ndarray", "".join(data["text/markdown"])))]
