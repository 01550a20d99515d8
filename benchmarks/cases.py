"""The regression problems on which intervalshrink and its peers are timed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from intervalshrink import datasets
from intervalshrink.core.arrays import Floats
from intervalshrink.estimators.table import Table


@dataclass(frozen=True)
class Case:
    method: str
    n: int
    p: int
    target: float  # times faster than the fastest peer
    correlation: float = 0.0
    option: str = ""

    @property
    def name(self) -> str:
        details = [f"correlation {self.correlation}"] * bool(self.correlation) + [self.option] * bool(self.option)
        return ", ".join([f"{self.method} {self.n} x {self.p}", *details])

    def data(self) -> tuple[Floats, Floats, Floats]:
        """Predictors, response and weights. Ten predictors matter, or all of them for a dense truth."""
        if self.option == "crime":
            table = Table.of(datasets.load_uscrime()).numbers.rows()
            return table[:, :-1], table[:, -1], np.ones(self.n)
        rng = np.random.default_rng(self.n + self.p)
        centers = np.sqrt(1 - self.correlation) * rng.normal(size=(self.n, self.p))
        centers += np.sqrt(self.correlation) * rng.normal(size=(self.n, 1))
        radii, slopes = rng.gamma(2, 0.25, (self.n, self.p)), rng.normal(size=self.p)
        slopes[self.p if self.option == "dense truth" else 10 :] = 0
        center, radius = centers @ slopes, radii @ np.abs(slopes)
        center += center.std() / 2 * rng.normal(size=self.n)
        radius += radius.std() / 2 * rng.exponential(size=self.n)
        weights = rng.uniform(0.2, 3, self.n) if self.option == "weights" else np.ones(self.n)
        return (
            np.stack([centers - radii, centers + radii], -1),
            np.stack([center - radius, center + radius], -1),
            weights,
        )


SHAPES: list[Any] = [(46, 100, 0.0, "crime"), (5000, 500, 0.5, ""), (500_000, 50, 0.0, ""), (200, 5000, 0.0, "")]
CASES = [
    *(Case("LassoCRM", n, p, target, *rest) for (n, p, *rest), target in zip(SHAPES, (20, 40, 120, 15), strict=True)),
    *(Case("RidgeCRM", n, p, 5, *rest) for n, p, *rest in SHAPES),
    *(Case("NetCRM", n, p, target, *rest) for (n, p, *rest), target in zip(SHAPES, (5, 5, 5, 2), strict=True)),
    *(Case(method, 1000, 1000, 2) for method in ("LassoCRM", "RidgeCRM", "NetCRM")),
    Case("LassoCRM", 100, 20_000, 2),
    Case("LassoCRM", 600, 700, 8),
    Case("LassoCRM", 1100, 1000, 5),
    Case("LassoCRM", 2000, 200, 2, 0.95),
    Case("LassoCRM", 200, 5000, 2, 0.95),
    Case("LassoCRM", 1000, 1000, 2, option="dense truth"),
    Case("LassoCRM", 500, 2000, 2, option="dense truth"),
    Case("LassoCRM", 20_000, 100, 2, option="weights"),
    Case("LassoCRM", 2000, 200, 2, option="positive_range"),
    Case("LassoCRM", 200, 5000, 2, option="positive_range"),
    Case("RidgeCRM", 100, 2000, 2, option="positive_range"),
    Case("LassoCRM", 300, 50, 2, option="leave-one-out"),
    Case("LassoCRM", 60, 1000, 2, option="leave-one-out"),
]
