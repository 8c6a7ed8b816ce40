"""Show where a run's time goes, and how near its main kernels come to the memory's bandwidth."""

import argparse
import json
import sys
from pathlib import Path

from bench.cases import CASES, EGG, Case
from bench.programs import ROOT
from bench.systems import time_arenite
from bench.timers import Ratios, Record, record_of, run_suite, start_timing

TIMER = ROOT / "build" / "bench" / "kernels" / "bench_kernels"
STAGES = ("assembly", "preconditioner", "linear", "output")


def profile(deck: Path, results: Path) -> Record:
    """With the triad's bytes a second just before it."""
    triad = time_arenite("product", None, count=100, block=1)["triad"]
    record = record_of([TIMER, deck, results])
    return {**record, **json.loads((results / "run.json").read_text()), "triad": triad}


def show(case: Case, work: Path, repeats: int) -> Ratios:
    deck = case.unpack(work)
    runs = [profile(deck, work / f"results-{turn}") for turn in range(repeats)]
    run = sorted(runs, key=lambda record: float(record["seconds"]))[repeats // 2]
    whole, triad = run["seconds"], run["triad"]
    print(f"\n{case.name}: {whole:.2f} s, {run['iterations']}; the triad {triad / 1e9:.0f} GB/s")
    print(", ".join(f"{name} {run['timings'][f'{name}_seconds'] / whole:.0%}" for name in STAGES))
    ratios = {}
    for name, kernel in run["kernels"].items():
        line = f"{name:17} {kernel['seconds'] / whole:4.0%} of the time"
        if kernel["bytes"] > 0:
            share = ratios[f"{case.name}, {name}"] = kernel["bytes"] / kernel["seconds"] / triad
            line += f", at {share:.0%} of the triad"
        print(line, flush=True)
    return ratios


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench kernels", description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=[EGG.name])
    options = start_timing(parser, repeats=3, has_devices=False)
    ratios: Ratios = {}
    for name in options.cases:
        ratios |= show(CASES[name], work / name, options.repeats)
    return ratios


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
