"""An nbdev processor that saves each page's widgets, so that they work with no kernel."""

from typing import Any

from ipywidgets import Widget


class SaveWidgets:
    """nbdev's own capture drops anywidget's script, and carries one notebook's widgets into the next."""

    def __init__(self, nb: Any) -> None:
        self.nb = nb

    def __call__(self, cell: Any) -> None:
        pass

    def end(self) -> None:
        state = Widget.get_manager_state(drop_defaults=False)
        self.nb.metadata.pop("widgets", None)
        if state["state"]:
            self.nb.metadata["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
        Widget.close_all()
