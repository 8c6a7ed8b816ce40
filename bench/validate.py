"""Hold Arenite against reference results, and check its matches of the Egg model and SPE9."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.io import mmread, mmwrite

from bench.accuracy import worst_deviation
from bench.cases import CASES, Case
from bench.checks.bare_root import check_bare_installs, check_bare_readme
from bench.checks.egg import check_ensembles, check_lm, check_match, make_history
from bench.checks.flows import FLOWS
from bench.checks.layouts import check_layouts
from bench.checks.norne import check_norne_match
from bench.checks.packages import check_packages
from bench.checks.regions import check_regions
from bench.checks.seismic import check_seismic
from bench.checks.verdict import report
from bench.programs import ARENITE, ROOT, ProgramError, run_arenite
from bench.results import Results
from bench.spe10 import NAME as WHOLE_SPE10
from bench.spe10 import unpack_whole
from bench.systems import System, egg_systems, public_systems

EGG_CHECKS = ["match", "lm", "ensembles"]
CHECKS = [*CASES, "matrices", "seismic", *FLOWS, *EGG_CHECKS, "regions", WHOLE_SPE10, "layouts"]
INSTALLS = {
    "packages": check_packages,
    "bare_installs": check_bare_installs,
    "bare_readme": check_bare_readme,
}
ON_REQUEST = ["norne_match", *INSTALLS]  # each takes up to half an hour
SOLVER_METHODS = ("bicg", "bicgstab", "qmr", "gmres", "fgmres")
MILLION_MEGABYTES = 1600
MILLION_MASS_ERROR = 1e-4
MILLION_OIL_PERCENT = 2.0
SHORTER_STEPS = ("--time-tolerance=4.4e-4", "--max-step=20")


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


def check_matches(chosen: list[str], options: argparse.Namespace) -> list[bool]:
    passed = check_regions(options.output / "regions") if "regions" in chosen else []
    if "norne_match" in chosen:
        passed += check_norne_match(options.output / "norne_match")
    if not set(chosen) & set(EGG_CHECKS):
        return passed
    work = options.output / f"match-{options.start}-to-{options.truth or 'published'}"
    history = make_history(options.truth, options.seed, work)
    if "match" in chosen:
        passed += check_match(options.start, history, work)
    if "lm" in chosen:
        passed += check_lm(options.start, history, work)
    if "ensembles" in chosen:
        passed += check_ensembles(options.truth, history, work)
    return passed


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/validate", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=CHECKS + ON_REQUEST, help="these checks alone")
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
    try:
        if "seismic" in chosen:
            passed += check_seismic(options.output / "seismic")
        for name, check in (FLOWS | INSTALLS).items():
            passed += check(options.output.resolve() / name) if name in chosen else []
        passed += check_matches(chosen, options)
    except ProgramError as error:
        passed.append(report(False, str(error)))
    if WHOLE_SPE10 in chosen:
        passed += check_million(options.output / WHOLE_SPE10)
    if "layouts" in chosen:
        passed += check_layouts(options.output / "layouts")
    print(f"{passed.count(True)} passed, {passed.count(False)} failed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
