"""How far a run is from a case's reference results."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench.cases import Case, Limits
from bench.results import Array, Results

LIQUID_TOTALS = ("FOPT", "FWPT", "FWIT")
GAS_TOTALS = ("FGPT", "FGIT")
FIELD_TOTALS = LIQUID_TOTALS + GAS_TOTALS
WELL_RATES = ("WOPR", "WWPR", "WWIR", "WGIR")

# Requests for all that is compared. Flow writes only what a deck asks for.
COMPARED_VECTORS = "\n".join(
    [*FIELD_TOTALS, "FPR", *(f"{keyword}\n/" for keyword in (*WELL_RATES, "WBHP"))]
)


@dataclass(frozen=True)
class Deviation:
    key: str
    percent: float  # infinite for a vector that is missing or not finite
    limit: float

    @property
    def acceptable(self) -> bool:
        return self.percent <= self.limit

    def __str__(self) -> str:
        return f"{self.key} is {self.percent:.2f}% off, of {self.limit}% allowed"


class Reference:
    def __init__(self, path: Path) -> None:
        with path.open(newline="") as file:
            names, *rows = csv.reader(file)
        self.columns: dict[str, Array] = dict(
            zip(names, np.array(rows, dtype=np.float64).T, strict=True)
        )
        self.days = self.columns.pop("TIME")

    def largest(self, *keywords: str) -> float:
        """The peak of these keywords over all times and wells."""
        chosen = (v for key, v in self.columns.items() if key.partition(":")[0] in keywords)
        return max((float(np.abs(values).max()) for values in chosen), default=0.0)

    def scale(self, key: str) -> float:
        """What a deviation is a share of. A trickle of water is held against the main flow."""
        keyword = key.partition(":")[0]
        if keyword in WELL_RATES:
            return max(
                self.largest(keyword), 0 if keyword == "WGIR" else 0.1 * self.largest("WOPR")
            )
        own = float(np.abs(self.columns[key]).max())
        kin = GAS_TOTALS if keyword in GAS_TOTALS else LIQUID_TOTALS
        return max(own, 0.1 * self.largest(*kin)) if keyword in FIELD_TOTALS else own


def limits_by_keyword(limits: Limits) -> dict[str, float]:
    return {
        **dict.fromkeys(FIELD_TOTALS, limits.field_totals),
        **dict.fromkeys(WELL_RATES, limits.well_rates),
        "FPR": limits.mean_pressure,
        "WBHP": limits.well_pressures,
    }


def percent_off(run: Results, reference: Reference, key: str) -> float:
    """The largest deviation of a field vector, or the root mean square of a well's."""
    if key not in run:
        return math.inf
    gap = np.abs(run.at(key, reference.days) - reference.columns[key])
    size = float(gap.max() if key.startswith("F") else np.sqrt(np.mean(gap**2)))
    return 100 * size / reference.scale(key) if math.isfinite(size) else math.inf


def worst_beside(reference: Reference, limits: dict[str, float], folder: Path) -> Deviation:
    run = Results(folder)
    deviations = [
        Deviation(key, percent_off(run, reference, key), limits[keyword])
        for key in reference.columns
        if (keyword := key.partition(":")[0]) in limits and reference.scale(key) > 0
    ]
    return max(deviations, key=lambda deviation: deviation.percent / deviation.limit)


def worst_deviation(case: Case, folder: Path) -> Deviation:
    return worst_beside(Reference(case.reference), limits_by_keyword(case.limits), folder)


def worst_gap(case: Case, folder: Path, other_folder: Path) -> Deviation:
    """Between two runs of a case with other rock, and so without a reference. Each run may be off
    by the case's limits, so the two may differ by twice those."""
    reference, other = Reference(case.reference), Results(other_folder)
    limits = {keyword: 2 * limit for keyword, limit in limits_by_keyword(case.limits).items()}
    reference.columns = {
        key: other.at(key, reference.days)
        for key in reference.columns
        if key.partition(":")[0] in limits
    }
    return worst_beside(reference, limits, folder)
