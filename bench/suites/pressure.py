"""Solve the pressure system of SPE10 model 2 with both multigrids, beside hypre on two ranks."""

import argparse
import itertools
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from bench.programs import ROOT, ProgramError, run_arenite
from bench.spe10 import Cut, read_rock
from bench.timers import (
    CORES,
    LAUNCHER,
    Ratios,
    Record,
    median_of,
    record_of,
    run_suite,
    start_timing,
)

TIMERS = ROOT / "build" / "bench" / "pressure"
PEER_TOLERANCE = 2e-8  # hypre stops on its recurrence, and does not confirm it

# Coarsening (HMIS or PMIS), aggressive levels, strength, and weights in a row of interpolation.
BOOMER_SETTINGS = list(itertools.product((10, 8), (0, 1), (0.25, 0.5), (4,)))
MIRRORED = ((1, 1, 1), (2, 2, 2), (4, 2, 2))
CUTS = (
    Cut(60, 220, 1),
    Cut(1, 220, 85),
    Cut(40, 100, 8),
    Cut(20, 20, 85),
    Cut(40, 60, 64),
    Cut(40, 60, 64, is_uniform=True),
)


def write_rock(path: Path) -> None:
    rock = read_rock()
    np.array([rock[name] for name in ("PERMX", "PERMY", "PERMZ")]).tofile(path)


def checked(record: Record, tolerance: float) -> Record:
    if not record["residual"] <= tolerance:
        raise ProgramError(f"a wrong answer: {record}")
    return record


def ours(
    rock: Path, device: str, precond: str, threads: int = CORES, copies: tuple[int, ...] = (1, 1, 1)
) -> Record:
    words = map(str, (precond, threads, *copies, device))
    return checked(record_of([TIMERS / "bench_pressure", rock, *words]), 1e-8)


def hypre(rock: Path, *settings: object) -> Record:
    return checked(
        record_of([*LAUNCHER, TIMERS / "bench_hypre", rock, *map(str, settings)]), PEER_TOLERANCE
    )


def seconds(*records: Record) -> float:
    return median_of(records, "setup", "solve")


def against_hypre(rock: Path, device: str, repeats: int) -> Ratios:
    best = min(BOOMER_SETTINGS, key=lambda settings: seconds(hypre(rock, "amg", *settings)))
    programs: dict[str, Callable[[], Record]] = {
        "Arenite smg": partial(ours, rock, device, "smg"),
        "hypre SMG": partial(hypre, rock, "smg"),
        "Arenite amg": partial(ours, rock, device, "amg"),
        "BoomerAMG": partial(hypre, rock, "amg", *best),
    }
    # In turns, so that a busy spell slows them all. Each runs twice in a row, since a virtual
    # machine may first have to get the memory back from its host.
    rounds = [{name: (run(), run()) for name, run in programs.items()} for _ in range(repeats)]
    cold = {name: [records[name][0] for records in rounds] for name in programs}
    found = {name: [records[name][1] for records in rounds] for name in programs}

    print(f"CG to 1e-8, in seconds. BoomerAMG's fastest settings: {best}")
    print(f"{'':12} {'Set-up':>7} {'Solve':>7} {'Both':>7} {'Cold':>7} {'Iterations':>11}")
    for name, records in found.items():
        print(
            f"{name:12} {median_of(records, 'setup'):7.2f} {median_of(records, 'solve'):7.2f}",
            end="",
        )
        print(f" {seconds(*records):7.2f} {seconds(*cold[name]):7.2f}", end="")
        print(f" {records[0]['iterations']:11}", flush=True)
    whole = {name: seconds(*records) for name, records in found.items()}
    return {
        "smg / hypre SMG": whole["hypre SMG"] / whole["Arenite smg"],
        "fastest / BoomerAMG": whole["BoomerAMG"] / min(whole["Arenite smg"], whole["Arenite amg"]),
    }


def scaling(rock: Path, device: str, repeats: int) -> Ratios:
    print("\nThe system mirrored. Memory is the whole process's, with two copies of the matrix.")
    print(f"{'':4} {'Cells':>11} {'Seconds':>8} {'Its':>4} {'us a cell':>10} {'Bytes a cell':>13}")
    ratios = {}
    for precond in ("smg", "amg"):
        for copies in MIRRORED:
            found = ours(rock, device, precond, copies=copies)
            cells, spent = found["cells"], seconds(found)
            print(f"{precond:4} {cells:11,} {spent:8.2f} {found['iterations']:4}", end="")
            print(f" {1e6 * spent / cells:10.2f} {found['bytes'] / cells:13.0f}", flush=True)
        pairs = [
            [ours(rock, device, precond, threads) for threads in (1, CORES)] for _ in range(repeats)
        ]
        alone, together = (seconds(*records) for records in zip(*pairs, strict=True))
        print(
            f"{precond:4} is {alone / together:.2f} times as fast with the second thread",
            flush=True,
        )
        ratios[f"{precond}, two threads / one"] = alone / together
    return ratios


def simulate(deck: Path, stage: str) -> Record:
    results = deck.with_suffix("")
    cost = run_arenite(deck, results, f"--pressure-solver={stage}", f"--threads={CORES}")
    counts = json.loads((results / "run.json").read_text())["iterations"]
    return {"seconds": cost.seconds, **counts}


def pressure_stages(rock: Path, _device: str, repeats: int) -> Ratios:
    print("\nFloods in cuts of the model, with each pressure stage: seconds and linear iterations.")
    print(f"{'':22} {'amg':>14} {'smg':>14}")
    ratios = {}
    for cut in CUTS:
        deck = rock.with_name("CUT.DATA")
        cut.write_deck(deck)
        rounds = [[simulate(deck, stage) for stage in ("amg", "smg")] for _ in range(repeats)]
        spent = [median_of(records, "seconds") for records in zip(*rounds, strict=True)]
        cells = [f"{spent[k]:7.2f} {rounds[0][k]['linear']:6}" for k in range(2)]
        print(f"{cut!s:22}", *cells, flush=True)
        ratios[f"{cut}, amg / smg"] = spent[1] / spent[0]
    return ratios


PARTS = {"hypre": against_hypre, "scaling": scaling, "stages": pressure_stages}


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench pressure", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=list(PARTS), help="scaling needs 18 GB"
    )
    options = start_timing(parser, repeats=3)
    rock = work / "permeability.f64"
    write_rock(rock)
    ratios: Ratios = {}
    for name in options.only:
        ratios |= PARTS[name](rock, options.device, options.repeats)
    return ratios


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
