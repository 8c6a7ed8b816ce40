"""Match the Egg model by each method, and judge the results by their summary files and by Flow."""

import json
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench.accuracy import COMPARED_VECTORS
from bench.cases import EGG, ask_for, unpack_egg, unpack_realizations
from bench.checks.verdict import report
from bench.observations import Gauges, misfit, read_observations, write_observations
from bench.picture import draw_fields
from bench.programs import ARENITE, FlowLayout, run_arenite, run_flow, run_match
from bench.results import Results, read_permeability

MISFIT_LIMIT = 1.5
FLOW_MISFIT_LIMIT = 2.0
ENSEMBLES = {"esmda": ([], 3.0), "rml": (["--members=20"], MISFIT_LIMIT)}  # flags and limit
ENSEMBLE_MEGABYTES = 1000
FORECAST_SHARE = 0.25  # of the prior's misfit
ROUNDING = 0.005  # of the values in a file of observations
EGG_GAUGES = Gauges(pressure_error=0.5, least_rate_error=5.0)


@dataclass(frozen=True)
class History:
    observed: Path
    future: Path  # without noise, and hidden from the match


def make_history(truth: int | None, seed: int, work: Path) -> History:
    """The published observations, or the same measurements of another truth, run by Flow."""
    published = History(EGG.folder / "observations.csv", EGG.folder / "future.csv")
    deck = unpack_egg(work / "truth-deck", truth)
    if truth is None:
        run_arenite(deck, work / "truth")  # for the picture
        return published

    ask_for(deck, COMPARED_VECTORS)
    run_flow(deck, work / "truth", EGG.flow_flags, FlowLayout())
    run = Results(work / "truth")
    made = History(work / "observations.csv", work / "future.csv")
    for pattern, path, noise in (
        (published.observed, made.observed, np.random.default_rng(seed)),
        (published.future, made.future, None),
    ):
        wanted = read_observations(pattern)
        write_observations(path, (EGG_GAUGES.measure(item, run, noise) for item in wanted))
    return made


def check_match(start: int, history: History, work: Path) -> list[bool]:
    deck = unpack_egg(work / "start-deck", start)
    run_arenite(deck, work / "start")
    began = time.perf_counter()
    status = subprocess.call(
        [ARENITE, "match", deck, "--obs", history.observed, "-o", work / "match"]
    )
    if not report(status == 0, f"the match ended after {time.perf_counter() - began:.0f} s"):
        return [False]

    matched = work / "match" / "matched" / deck.name
    run_arenite(matched, work / "matched")
    run_flow(matched, work / "flow", EGG.flow_flags, FlowLayout())
    folders = {"Start": "start", "Matched": "matched", "Truth": "truth"}
    draw_fields(
        work / "fields.png",
        {title: read_permeability(work / name) for title, name in folders.items()},
    )

    before, after, confirmed = (
        misfit(work / name, history.observed) for name in ("start", "matched", "flow")
    )
    forecasts = [misfit(work / name, history.future) for name in ("start", "matched", "flow")]
    print("     forecast misfit: {:.2f} before, {:.2f} after, {:.2f} by Flow".format(*forecasts))
    print(f"     picture: {work / 'fields.png'}")
    return [
        report(
            after <= MISFIT_LIMIT,
            f"misfit: {before:.2f} before, {after:.2f} after, of {MISFIT_LIMIT} allowed",
        ),
        report(
            confirmed <= FLOW_MISFIT_LIMIT,
            f"misfit of the matched deck by Flow: {confirmed:.2f}, of {FLOW_MISFIT_LIMIT} allowed",
        ),
    ]


def check_lm(start: int, history: History, work: Path) -> list[bool]:
    deck = unpack_egg(work / "start-deck", start)
    passed = []
    for side in ("data", "parameters", None):
        folder = work / f"lm-{side or 'whole'}"
        flags = [f"--set=wavelets.side={side}"] if side else []
        cost = run_match(deck, history.observed, folder, "--method=lm", *flags)
        run_arenite(folder / "matched" / deck.name, folder / "again")
        after = misfit(folder / "again", history.observed)
        outcome = json.loads((folder / "run.json").read_text())["results"]
        text = (
            f"lm, with wavelets of {side or 'nothing'}: misfit {after:.2f} in "
            f"{cost.seconds:.0f} s, with {outcome['iterations']} iterations, "
            f"{outcome['simulations']} runs, {outcome['sensitivity_columns']} right-hand sides and "
            f"{cost.megabytes:.0f} MB"
        )
        passed.append(report(after <= MISFIT_LIMIT, text))
    return passed


def share_covered(forecast: Path, future: Path) -> float:
    low, high = Results(forecast / "P10"), Results(forecast / "P90")
    inside = [
        item.simulated(low) - ROUNDING <= item.value <= item.simulated(high) + ROUNDING
        for item in read_observations(future)
    ]
    return float(np.mean(inside))


def check_ensembles(truth: int | None, history: History, work: Path) -> list[bool]:
    deck = unpack_egg(work / "ensemble-deck", 2 if truth == 1 else 1)
    pattern = unpack_realizations(work / "realizations", without=truth)
    passed, shares = [], []
    for method, (flags, limit) in ENSEMBLES.items():
        folder = work / method
        cost = run_match(
            deck, history.observed, folder, f"--method={method}", f"--ensemble={pattern}", *flags
        )
        misfits = [misfit(member, history.observed) for member in (folder / "members").iterdir()]
        median = statistics.median(misfits)
        text = (
            f"{method}, {len(misfits)} members: median misfit {median:.2f}, of {limit} allowed; "
            f"the worst {max(misfits):.2f}; {cost.seconds:.0f} s and {cost.megabytes:.0f} MB"
        )
        passed.append(report(median <= limit and cost.megabytes <= ENSEMBLE_MEGABYTES, text))

        forecast = folder / "forecast"
        before, after = (misfit(forecast / name, history.future) for name in ("prior_P50", "P50"))
        shares.append(after / before)
        print(
            f"     misfit of the median forecast: {before:.2f} before, {after:.2f} after; "
            f"{share_covered(forecast, history.future):.0%} of the future is from P10 to P90",
            flush=True,
        )
    text = f"the better forecast keeps {min(shares):.1%} of the prior's misfit"
    return [*passed, report(min(shares) < FORECAST_SHARE, text)]
