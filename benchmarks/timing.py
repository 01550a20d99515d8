"""Clocks shared by the suites."""

import time
from collections.abc import Callable


def seconds(call: Callable[[], object], repeats: int = 5, budget: float = 5) -> float:
    """The shortest of some runs."""
    runs: list[float] = []
    while len(runs) < repeats and sum(runs) < budget:
        start = time.perf_counter()
        call()
        runs.append(time.perf_counter() - start)
    return min(runs)
