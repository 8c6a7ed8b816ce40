"""A twin experiment: Flow runs SPE9 with multipliers by region, and a match must find them."""

import csv
import datetime
from pathlib import Path

import numpy as np

from bench.accuracy import COMPARED_VECTORS
from bench.cases import CASES, ask_for
from bench.checks.verdict import report
from bench.observations import Gauges, Observation, write_observations
from bench.programs import FlowLayout, run_flow, run_match
from bench.results import Results

SPE9 = CASES["SPE9_CP"]
BOXES = [f"1 24 {rows} {layers}" for layers in ("1 2", "3 5", "6 15") for rows in ("1 12", "13 25")]
TRUTH = {
    "permeability": (2.0, 0.5, 0.6, 1.8, 1.5, 0.7),
    "porosity": (0.85, 1.2, 1.15, 0.8, 1.1, 0.9),
}
ARRAYS = {"permeability": ("PERMX", "PERMY", "PERMZ"), "porosity": ("PORO",)}
SETTINGS = """\
method: lm
parameters:
  permeability: {per: region}
  porosity: {per: region}
target_misfit: 0.5  # beyond reach, so that it goes to the minimum
"""
GAUGES = Gauges(pressure_error=20.0, least_rate_error=10.0)
WORST_PERCENT = 10


def insert_before(deck: Path, keyword: str, text: str) -> None:
    lines = deck.read_text(encoding="latin-1").splitlines()
    lines.insert([line.strip() for line in lines].index(keyword), text)
    deck.write_text("\n".join(lines) + "\n", encoding="latin-1")


def unpack_with_regions(into: Path) -> Path:
    deck = SPE9.unpack(into)
    numbers = "".join(f" FIPNUM {k + 1} {box} /\n" for k, box in enumerate(BOXES))
    insert_before(deck, "GRID", f"REGDIMS\n {len(BOXES)} /")
    insert_before(deck, "SOLUTION", f"REGIONS\nEQUALS\n{numbers}/")
    return deck


def observe_truth(work: Path) -> Path:
    deck = unpack_with_regions(work / "truth-deck")
    factors = "".join(
        f" {array} {factor} {box} /\n"
        for kind, arrays in ARRAYS.items()
        for array in arrays
        for factor, box in zip(TRUTH[kind], BOXES, strict=True)
    )
    insert_before(deck, "PROPS", f"MULTIPLY\n{factors}/")
    ask_for(deck, f"{COMPARED_VECTORS}\nWGPR\n/")
    run_flow(deck, work / "truth", SPE9.flow_flags, FlowLayout())

    truth, noise = Results(work / "truth"), np.random.default_rng(1)
    wanted = [
        Observation(keyword, f"PRODU{well}", truth.start + datetime.timedelta(day))
        for day in range(50, 901, 50)
        for well in range(2, 27)
        for keyword in ("WOPR", "WWPR", "WGPR", "WBHP")
    ]
    path = work / "observations.csv"
    write_observations(path, (GAUGES.measure(item, truth, noise) for item in wanted))
    return path


def check_regions(work: Path) -> list[bool]:
    observed, deck = observe_truth(work), unpack_with_regions(work / "deck")
    (work / "match.yml").write_text(SETTINGS)
    cost = run_match(deck, observed, work / "match", f"--config={work / 'match.yml'}")
    with (work / "match" / "parameters.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    passed = []
    for kind, truth in TRUTH.items():
        found = np.array([float(row["P50"]) for row in rows if row["parameter"] == kind])
        worst = 100 * np.max(np.abs(found / truth - 1))
        text = (
            f"SPE9, {kind} by region in {cost.seconds:.0f} s: {np.round(found, 2).tolist()} for "
            f"{list(truth)}, at worst {worst:.1f}% off"
        )
        passed.append(report(bool(worst <= WORST_PERCENT), text))
    return passed
