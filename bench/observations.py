"""Observation files: reading them, making them from a run, and a run's misfit against them."""

import csv
import datetime
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

import numpy as np

from bench.results import Results

RELATIVE_RATE_ERROR = 0.05


@dataclass(frozen=True)
class Observation:
    keyword: str
    well: str
    date: datetime.date
    value: float = 0.0
    error: float = 0.0

    def simulated(self, run: Results) -> float:
        key = f"{self.keyword}:{self.well}" if self.well else self.keyword
        return float(run.at(key, [(self.date - run.start).days])[0])


@dataclass(frozen=True)
class Gauges:
    """The errors of measurements, in the deck's units."""

    pressure_error: float
    least_rate_error: float

    def measure(
        self, wanted: Observation, truth: Results, noise: np.random.Generator | None
    ) -> Observation:
        value = wanted.simulated(truth)
        error = max(RELATIVE_RATE_ERROR * value, self.least_rate_error)
        if wanted.keyword == "WBHP":
            error = self.pressure_error
        if noise is not None:
            value += noise.normal(scale=error)
        return replace(wanted, value=round(value, 2), error=round(error, 2))


def read_observations(path: Path) -> list[Observation]:
    with path.open(newline="") as file:
        return [
            Observation(
                row["keyword"],
                row["well"],
                datetime.date.fromisoformat(row["date"]),
                float(row["value"]),
                float(row["error"]),
            )
            for row in csv.DictReader(file)
        ]


def write_observations(path: Path, observations: Iterable[Observation]) -> None:
    with path.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(field.name for field in fields(Observation))
        table.writerows(map(astuple, observations))


def misfit(folder: Path, path: Path) -> float:
    """The mean of ((simulated - observed) / error)^2."""
    run = Results(folder)
    residuals = [
        (item.simulated(run) - item.value) / item.error for item in read_observations(path)
    ]
    return float(np.mean(np.square(residuals)))
