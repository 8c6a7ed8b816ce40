"""Time the Egg model beside open-DARTS on two cores, and check the oil that both produce."""

import argparse
import json
import re
import statistics
import sys
from pathlib import Path

import numpy as np

from bench.accuracy import COMPARED_VECTORS, Reference
from bench.cases import EGG, ask_for
from bench.programs import ROOT, ProgramError, run_arenite
from bench.results import read_permeability
from bench.suites.reservoir import time_arenite
from bench.timers import CORES, Ratios, Record, record_of, run_suite, start_timing

PEER_FOLDER = ROOT / "build" / "darts"
PEER = [PEER_FOLDER / "bin" / "python", ROOT / "bench" / "darts" / "peer.py"]

# The fastest that are known. Reusing its multigrid hierarchy is slower.
SETTINGS: Record = {
    "longest_step": 30,
    "newton": 1e-2,
    "linear": 1e-2,
    "cpr": {"amg_agg_num_levels": 1, "amg_strong_threshold": 0.5},
}


def describe_egg(deck: Path, work: Path) -> Path:
    """The peer reads no decks, so it gets the rock, the table and the wells' places as arrays."""
    run_arenite(deck, work / "first")
    text = deck.read_text(encoding="latin-1")
    table = text.partition("SWOF")[2].partition("/")[0]
    arrays = {f"PERM{axis}": read_permeability(work / "first", axis) for axis in "XYZ"}
    arrays["SWOF"] = np.array(table.split(), dtype=np.float64).reshape(-1, 4)
    for kind in ("INJECT", "PROD"):
        arrays[kind] = np.array(re.findall(rf"'{kind}\d' +'1' +(\d+) +(\d+)", text), dtype=int)
    np.savez(work / "egg.npz", allow_pickle=False, **arrays)
    return work / "egg.npz"


def time_darts(arrays: Path, threads: int) -> float:
    (libraries,) = PEER_FOLDER.glob("lib/*/site-packages/darts")  # it brings a newer libstdc++
    environment = {"OMP_NUM_THREADS": str(threads), "LD_LIBRARY_PATH": str(libraries)}
    record = record_of([*PEER, arrays, json.dumps(SETTINGS)], environment)
    expected = Reference(EGG.reference).columns["FOPT"]
    percent = 100 * np.max(np.abs(np.array(record["FOPT"]) - expected)) / expected[-1]
    print(
        f"open-DARTS on {threads} thread(s): {record['seconds']:.2f} s; FOPT is {percent:.2f}% "
        f"off; steps, Newton and linear iterations {record['iterations']}",
        flush=True,
    )
    if not percent <= EGG.limits.field_totals:
        raise ProgramError("open-DARTS gave a wrong answer")
    return float(record["seconds"])


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench darts", description=__doc__)
    options = start_timing(parser, repeats=3, has_devices=False)
    deck = EGG.unpack(work)
    ask_for(deck, COMPARED_VECTORS)
    arrays = describe_egg(deck, work)
    best = min((1, CORES), key=lambda threads: time_darts(arrays, threads))
    rounds = [
        (time_arenite(EGG, deck).seconds, time_darts(arrays, best)) for _ in range(options.repeats)
    ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"\nArenite's whole process takes {ours:.2f} s, and open-DARTS's steps {theirs:.2f} s")
    return {EGG.name: theirs / ours}


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
