"""Time the wave kernels beside Devito, a whole shot, and weak scaling over ranks."""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from bench.programs import ARENITE, ROOT, ProgramError, launcher
from bench.timers import CORES, Ratios, Record, median_of, record_of, run_suite, start_timing

TIMER = ROOT / "build" / "bench" / "wave" / "bench_wave"
PEER = [ROOT / "build" / "devito" / "bin" / "python", ROOT / "bench" / "wave" / "peer.py"]
PEER_SETTINGS = {"OMP_NUM_THREADS": str(CORES), "OMP_PROC_BIND": "true"}
ORDERS = (2, 4, 8, 16)
STEPS = {256: 128, 512: 32}  # by the side of the cube
AGREEMENT = 1e-4  # of the probes, whose values are about 1

SHOT = """
model:
  shape: [256, 256, 256]
  spacing: 10
  velocity: [{velocity: 1500, gradient: 0.6}, {top: 1200, velocity: 3000}]
time: {duration: 1.5, sample: 0.002, step: 0.001}
top: free
sources: [{at: [1275, 1275, 15], ricker: 15}]
receivers: [{from: [0, 0, 15], to: [2550, 2550, 15], count: [64, 64]}]
"""


def time_ours(order: int, side: int, device: str, threads: int = CORES, ranks: int = 1) -> Record:
    words = map(str, (threads, order, side, STEPS[side], 0, device))
    return record_of([*launcher(ranks), TIMER, *words])


def time_devito(order: int, side: int, levels: int, blocks: Record | None = None) -> Record:
    """It tunes its blocks if none are given. Neither that nor compiling is timed."""
    words = [
        *map(str, (order, side, STEPS[side], levels)),
        *([json.dumps(blocks)] if blocks else []),
    ]
    return {**record_of([*PEER, *words], PEER_SETTINGS), "levels": levels}


def rate(side: int, seconds: float) -> float:
    """In billions of points a second."""
    return side**3 * STEPS[side] / seconds / 1e9


def compare(order: int, side: int, limit: float, options: argparse.Namespace) -> float:
    tuned = [time_devito(order, side, levels) for levels in (2, 3)]
    best = min(tuned, key=lambda record: float(record["seconds"]))
    rounds = [
        (
            time_ours(order, side, options.device),
            time_devito(order, side, best["levels"], best["blocks"]),
        )
        for _ in range(options.repeats)
    ]
    for ours, theirs in rounds:
        pairs = zip(ours["probes"], theirs["probes"], strict=True)
        if not all(abs(a - b) <= AGREEMENT for a, b in pairs):
            raise ProgramError(f"the fields differ at order {order}: {ours} and {theirs}")
    our_rate, their_rate = (
        rate(side, median_of(records, "seconds")) for records in zip(*rounds, strict=True)
    )
    print(
        f"{side:6}{order:6}{our_rate:9.2f}{their_rate:9.2f}{our_rate / their_rate:7.2f}"
        f"{our_rate / limit:11.0%}{rounds[0][0]['bytes'] / side**3:14.1f}",
        flush=True,
    )
    return our_rate / their_rate


def against_devito(options: argparse.Namespace) -> Ratios:
    limit = max(record_of([TIMER, str(CORES)])["rate"] for _ in range(options.repeats)) / 1e9
    print(f"Billions of points a second. Memory allows {limit:.2f} for one step at a time.")
    print("  Side Order  Arenite   Devito  Ratio  Of memory  Bytes a node")
    return {
        f"order {order}, {side}^3": compare(order, side, limit, options)
        for side in STEPS
        for order in ORDERS
    }


def run_shot(work: Path, device: str) -> Record:
    flags = ["--quiet", f"--threads={CORES}", f"--device={device}"]
    if subprocess.call([ARENITE, "wave", work / "shot.yaml", "-o", work, *flags]) != 0:
        raise ProgramError("the shot failed")
    record = json.loads((work / "run.json").read_text())
    return {**record["timings"], **record["iterations"]}


def whole_shot(work: Path, options: argparse.Namespace) -> None:
    (work / "shot.yaml").write_text(SHOT)
    runs = [run_shot(work, options.device) for _ in range(options.repeats)]
    print(
        f"A shot of {runs[0]['time_steps']} steps on 256^3 with its layers and 4096 receivers "
        f"takes {median_of(runs, 'total_seconds'):.1f} s, at "
        f"{runs[0]['node_updates'] / median_of(runs, 'stepping_seconds') / 1e9:.2f} billion points "
        "a second."
    )


def weak_scaling(counts: list[int], options: argparse.Namespace) -> None:
    rounds = [
        [time_ours(8, 256, options.device, 1, ranks)["seconds"] for ranks in counts]
        for _ in range(options.repeats)
    ]
    medians = [statistics.median(seconds) for seconds in zip(*rounds, strict=True)]
    print("Weak scaling at order 8, with one thread and 256^3 for each rank")
    print(" Ranks     Rate  Efficiency")
    for ranks, seconds in zip(counts, medians, strict=True):
        print(f"{ranks:6}{ranks * rate(256, seconds):9.2f}{medians[0] / seconds:12.0%}")


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench wave", description=__doc__)
    parser.add_argument("--only", choices=("devito", "shot", "ranks"))
    processors = os.sched_getaffinity(0)
    options = start_timing(parser, repeats=3)
    ratios = against_devito(options) if options.only in (None, "devito") else {}
    if options.only in (None, "shot"):
        whole_shot(work, options)
    if options.only in (None, "ranks"):
        os.sched_setaffinity(0, processors)
        weak_scaling([2**power for power in range(len(processors).bit_length())], options)
    return ratios


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
