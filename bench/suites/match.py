"""Time a misfit with its gradient on the Egg model, beside forward runs of Arenite and OPM Flow."""

import argparse
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

from bench.accuracy import COMPARED_VECTORS
from bench.cases import EGG, ask_for, unpack_egg
from bench.programs import ARENITE, ProgramError, measure, run_arenite
from bench.suites.reservoir import CORES, fastest_layout, time_flow

START = 1  # the realization to match
ITERATIONS = 3
PAIRS = 4  # of our runs for each of Flow's, since short runs are noisier


def whole_history(into: Path) -> Path:
    """Observations to the deck's last day, so that a gradient covers what a forward run does."""
    past, future = (
        (EGG.folder / name).read_text().splitlines() for name in ("observations.csv", "future.csv")
    )
    path = into / "history.csv"
    path.write_text("\n".join([*past, *future[1:]]) + "\n")
    return path


def forward_seconds(deck: Path, results: Path) -> float:
    """A run without its reading and writing."""
    run_arenite(deck, results, f"--threads={CORES}")
    timings = json.loads((results / "run.json").read_text())["timings"]
    return float(timings["total_seconds"] - timings["output_seconds"])


def gradient_seconds(deck: Path, history: Path, results: Path) -> float:
    """The mean over a short match, which must lower the misfit."""
    flags = [f"--threads={CORES}", f"--max-iterations={ITERATIONS}"]
    measure(
        [ARENITE, "match", deck, "--obs", history, "-o", results, *flags],
        results.with_suffix(".log"),
    )
    outcome = json.loads((results / "run.json").read_text())["results"]
    if not outcome["final_misfit"] < outcome["initial_misfit"] / 2:
        raise ProgramError("the gradient did not lead downhill")
    return float(outcome["forward_seconds"] + outcome["adjoint_seconds"]) / int(
        outcome["simulations"]
    )


def race(work: Path, repeats: int) -> tuple[float, float, float]:
    """Median seconds of our forward run, our misfit with its gradient, and Flow's forward run."""
    deck, history = unpack_egg(work / "start", START), whole_history(work)
    flow_deck = EGG.unpack(work / "flow")  # the one with a reference to check Flow's answer by
    ask_for(flow_deck, COMPARED_VECTORS)
    layout = fastest_layout(EGG, flow_deck)
    forward, gradient, flow = [], [], []
    for _ in range(repeats):
        for _ in range(PAIRS):
            forward.append(forward_seconds(deck, work / "run"))
            gradient.append(gradient_seconds(deck, history, work / "match"))
        flow.append(time_flow(EGG, flow_deck, layout).seconds)
    return statistics.median(forward), statistics.median(gradient), statistics.median(flow)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench match", description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="runs of Flow (default: 3)")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be 1 or more")

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    try:
        with tempfile.TemporaryDirectory(prefix="arenite-bench-") as work:
            forward, gradient, flow = race(Path(work), options.repeats)
    except ProgramError as error:
        print(error, file=sys.stderr)
        return 1
    print(f"\n{'Egg, 3600 days':32} {'Seconds':>8} {'Forward runs':>13}")
    for name, seconds in (
        ("Arenite, forward", forward),
        ("Arenite, misfit and gradient", gradient),
        ("Flow, forward", flow),
    ):
        print(f"{name:32} {seconds:8.2f} {seconds / forward:13.2f}")
    print(json.dumps({"Egg gradient against one Flow run": round(flow / gradient, 2)}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
