"""Match Norne to its own history, and have Flow run the matched deck."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from bench.cases import NORNE
from bench.checks.verdict import report
from bench.programs import ARENITE, FlowLayout, measure, run_flow
from bench.results import Array, Results

KEYWORDS = ("WWPR", "WGPR")
SETTINGS = f"""\
max_iterations: 3
observations:
  vectors: [{", ".join(KEYWORDS)}]
parameters: [permeability, porosity, faults, barriers]
memory: 6G
"""
WELLS_SHOWN = 4


@dataclass(frozen=True)
class Series:
    """One well's observed vector, with what the match gave before and after."""

    keyword: str
    well: str
    days: Array
    value: Array
    error: Array
    before: Array
    after: Array

    def squares(self, simulated: Array) -> float:
        return float(np.sum(((simulated - self.value) / self.error) ** 2))


def read_fit(path: Path) -> list[Series]:
    rows: dict[tuple[str, str], list[list[float]]] = {}
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            numbers = [float(row[key]) for key in ("days", "observed", "error", "before", "after")]
            rows.setdefault((row["keyword"], row["well"]), []).append(numbers)
    return [Series(*names, *np.array(table).T) for names, table in rows.items()]


def draw_wells(path: Path, fit: list[Series]) -> None:
    """For each keyword, the wells that were furthest off before the match."""
    figure = Figure(figsize=(3 * WELLS_SHOWN, 5.5), layout="constrained")
    for keyword, row in zip(KEYWORDS, figure.subplots(len(KEYWORDS), WELLS_SHOWN), strict=True):
        own = sorted((s for s in fit if s.keyword == keyword), key=lambda s: -s.squares(s.before))
        for series, panel in zip(own, row, strict=False):
            panel.plot(series.days, series.value, ".", color="black", markersize=3, label="History")
            panel.plot(series.days, series.before, color="tab:orange", linewidth=1, label="Before")
            panel.plot(series.days, series.after, color="tab:blue", linewidth=1, label="After")
            panel.set(title=series.well, xlabel="Days", ylabel=f"{keyword} (sm3/day)")
    figure.axes[0].legend()
    figure.savefig(path, dpi=90)


def check_norne_match(work: Path) -> list[bool]:
    deck, results = NORNE.unpack(work / "deck"), work / "match"
    (work / "match.yml").write_text(SETTINGS)
    cost = measure(
        [ARENITE, "match", deck, "-o", results, f"--config={work / 'match.yml'}"],
        work / "match.log",
    )
    fit = read_fit(results / "fit.csv")
    draw_wells(work / "wells.png", fit)
    run_flow(results / "matched" / deck.name, work / "flow", NORNE.flow_flags, FlowLayout(ranks=2))
    flow = Results(work / "flow")

    count = sum(len(series.days) for series in fit)
    before = sum(series.squares(series.before) for series in fit) / count
    after = sum(series.squares(series.after) for series in fit) / count
    by_flow = sum(s.squares(flow.at(f"{s.keyword}:{s.well}", s.days)) for s in fit) / count
    text = (
        f"Norne's misfit falls from {before:.2f} to {after:.2f} in {cost.seconds:.0f} s and "
        f"{cost.megabytes:.0f} MB, and Flow finds {by_flow:.2f}"
    )
    return [report(after <= before / 2 and by_flow <= before / 2, text)]
