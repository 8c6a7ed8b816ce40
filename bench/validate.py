"""Hold Arenite against reference results, and have OPM Flow confirm a match of the Egg model."""

import argparse
import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.io import mmread, mmwrite

from bench.accuracy import COMPARED_VECTORS, worst_deviation
from bench.cases import CASES, EGG, Case, ask_for, unpack_egg
from bench.observations import Gauges, misfit, read_observations, write_observations
from bench.picture import draw_fields
from bench.programs import ARENITE, ROOT, FlowLayout, ProgramError, run_arenite, run_flow
from bench.results import Results, read_permeability
from bench.spe10 import NAME as WHOLE_SPE10
from bench.spe10 import unpack_whole
from bench.systems import System, egg_systems, public_systems

CHECKS = [*CASES, "matrices", "match", WHOLE_SPE10]
SOLVER_METHODS = ("bicg", "bicgstab", "qmr", "gmres", "fgmres")
MISFIT_LIMIT = 1.5
FLOW_MISFIT_LIMIT = 2.0
MILLION_MEGABYTES = 1600
MILLION_MASS_ERROR = 1e-4
MILLION_OIL_PERCENT = 2.0
SHORTER_STEPS = ("--time-tolerance=4.4e-4", "--max-step=20")
EGG_GAUGES = Gauges(pressure_error=0.5, least_rate_error=5.0)


@dataclass(frozen=True)
class History:
    observed: Path
    future: Path  # without noise, and hidden from the match


def report(passed: bool, text: str) -> bool:
    print(f"{'ok  ' if passed else 'FAIL'} {text}", flush=True)
    return passed


def check_deck(case: Case, work: Path) -> bool:
    deck = case.unpack(work / "deck")
    try:
        cost = run_arenite(deck, work / "results")
    except ProgramError as error:
        return report(False, f"{case.name}: {error}")
    worst = worst_deviation(case, work / "results")
    return report(worst.acceptable, f"{case.name}, {cost.seconds:.1f} s: at worst, {worst}")


def run_million(deck: Path, results: Path, *flags: str) -> bool:
    cost = run_arenite(deck, results, *flags)
    record = json.loads((results / "run.json").read_text())
    error = np.max([abs(record["results"][f"{phase}_mass_error"]) for phase in ("oil", "water")])
    return report(
        bool(cost.megabytes <= MILLION_MEGABYTES and error <= MILLION_MASS_ERROR),
        f"{' '.join([WHOLE_SPE10, *flags])}: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB, "
        f"a mass error of {error:.1e}, and {record['iterations']}",
    )


def check_million(work: Path) -> list[bool]:
    """The model has no reference, so its oil is held against a run with far shorter steps."""
    deck = unpack_whole(work / "deck")
    try:
        passed = [
            run_million(deck, work / "default"),
            run_million(deck, work / "shorter", *SHORTER_STEPS),
        ]
    except ProgramError as error:
        return [report(False, f"{WHOLE_SPE10}: {error}")]
    default, shorter = Results(work / "default"), Results(work / "shorter")
    days = default.report_days()
    for key in ("FOPR", "FOPT"):
        percent = 100 * np.abs(default.at(key, days) / shorter.at(key, days) - 1)
        text = f"{key} moves by at most {np.max(percent):.2f}%, on day {days[np.argmax(percent)]:g}"
        passed.append(report(bool(np.max(percent) <= MILLION_OIL_PERCENT), text))
    return passed


def check_system(system: System, precond: str, work: Path) -> bool:
    """Solves it with the program, and judges the file that comes out with SciPy."""
    matrix, rhs, solution = mmread(system.matrix), work / "b.mtx", work / "x.mtx"
    known = 1 + np.sin(np.arange(1, matrix.shape[0] + 1))[:, np.newaxis]
    b = mmread(system.rhs) if system.rhs else matrix @ known
    mmwrite(rhs, b, precision=17)
    residuals = []
    for method in SOLVER_METHODS:
        flags = [f"--rhs={rhs}", f"--method={method}", f"--precond={precond}", "--quiet"]
        solved = subprocess.call([ARENITE, "solve", system.matrix, "-o", solution, *flags]) == 0
        rest = np.linalg.norm(b - matrix @ mmread(solution)) if solved else np.inf
        residuals.append(rest / np.linalg.norm(b))
    worst = np.max(residuals)
    return report(
        bool(worst <= 1e-8), f"{system.name}, {precond}: the worst method leaves {worst:.3g}"
    )


def check_systems(work: Path) -> list[bool]:
    jacobians = egg_systems(work / "egg")
    return [
        *(check_system(system, "ilu", work) for system in [*public_systems(work), *jacobians]),
        *(check_system(system, "cpr", work) for system in jacobians),
    ]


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


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/validate", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=CHECKS, help="these checks alone")
    add("--start", type=int, default=1, metavar="N", help="realization to match (default: 1)")
    add("--truth", type=int, metavar="N", help="observe this realization, not the published truth")
    add("--seed", type=int, default=1, help="of the noise on those observations (default: 1)")
    add("--output", type=Path, default=ROOT / "out" / "validate", help="default: out/validate")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    chosen = options.only or CHECKS
    passed = [check_deck(CASES[name], options.output / name) for name in chosen if name in CASES]
    if "matrices" in chosen:
        passed += check_systems(options.output / "matrices")
    if "match" in chosen:
        work = options.output / f"match-{options.start}-to-{options.truth or 'published'}"
        try:
            history = make_history(options.truth, options.seed, work)
            passed += check_match(options.start, history, work)
        except ProgramError as error:
            passed.append(report(False, str(error)))
    if WHOLE_SPE10 in chosen:
        passed += check_million(options.output / WHOLE_SPE10)
    print(f"{passed.count(True)} passed, {passed.count(False)} failed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
