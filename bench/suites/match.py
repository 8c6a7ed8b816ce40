"""Time an ensemble of the Egg model, and a misfit with its gradient, beside runs of OPM Flow."""

import argparse
import csv
import json
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.accuracy import COMPARED_VECTORS
from bench.cases import EGG, ask_for, unpack_egg, unpack_realizations
from bench.observations import misfit
from bench.programs import Cost, FlowLayout, ProgramError, run_arenite, run_flow, run_match
from bench.suites.reservoir import fastest_layout, time_flow
from bench.timers import CORES, Ratios, run_suite, start_timing

START = 1  # the realization to match
ITERATIONS = 3
PAIRS = 4  # of our runs for each of Flow's, since short runs are noisier
FLOW_MEMBERS = 4
SAME_MISFIT = 0.1  # the share by which the two simulators may differ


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
    run_match(deck, history, results, *flags)
    outcome = json.loads((results / "run.json").read_text())["results"]
    if not outcome["final_misfit"] < outcome["initial_misfit"] / 2:
        raise ProgramError("the gradient did not lead downhill")
    forward = outcome["forward_seconds"] / outcome["simulations"]
    return float(forward + outcome["sensitivity_seconds"] / outcome["sensitivity_columns"])


def flow_ensemble(work: Path) -> tuple[float, list[float]]:
    """Members an hour of a Flow process on each core, and the misfits of those members."""
    decks = [unpack_egg(work / f"flow-{k}", k) for k in range(1, FLOW_MEMBERS + 1)]
    for deck in decks:
        ask_for(deck, COMPARED_VECTORS)

    def simulate(deck: Path) -> Cost:
        return run_flow(deck, deck.parent / "results", EGG.flow_flags, FlowLayout())

    with ThreadPoolExecutor(CORES) as pool:
        costs = list(pool.map(simulate, decks))
    # A core that waits at the end would not in a large ensemble, so that time is left out.
    seconds = sum(cost.seconds for cost in costs) / CORES
    misfits = [misfit(deck.parent / "results", EGG.folder / "observations.csv") for deck in decks]
    return 3600 * len(decks) / seconds, misfits


def our_ensemble(work: Path) -> tuple[float, float, list[float]]:
    """Members an hour, megabytes, and the members' first misfits.

    One iteration of esmda runs each member to the deck's end twice. The time is that of the whole
    command, with the reading, the update and all the files.
    """
    deck, pattern = unpack_egg(work / "start", START), unpack_realizations(work / "realizations")
    flags = ["--method=esmda", "--max-iterations=1", f"--ensemble={pattern}", f"--threads={CORES}"]
    results = work / "ensemble"
    cost = run_match(deck, EGG.folder / "observations.csv", results, *flags)
    with (results / "members.csv").open(newline="") as file:
        members = list(csv.DictReader(file))
    runs = 2 * sum(member["status"] == "kept" for member in members)
    misfits = [float(member["before"]) for member in members]
    return 3600 * runs / cost.seconds, cost.megabytes, misfits


def race_ensembles(work: Path, repeats: int) -> tuple[float, float, float]:
    """Our median members an hour, Flow's, and our megabytes."""
    ours, flow, peaks = [], [], []
    for turn in range(repeats):
        our_rate, megabytes, our_misfits = our_ensemble(work / f"turn-{turn}")
        their_rate, their_misfits = flow_ensemble(work / f"turn-{turn}")
        print(f"Members an hour: {our_rate:.0f}, and {their_rate:.0f} by Flow", flush=True)
        for found, theirs in zip(our_misfits, their_misfits, strict=False):
            if not abs(found / theirs - 1) <= SAME_MISFIT:
                raise ProgramError(f"a member's misfit is {found}, and {theirs} by Flow")
        ours.append(our_rate)
        flow.append(their_rate)
        peaks.append(megabytes)
    return statistics.median(ours), statistics.median(flow), max(peaks)


def race_gradient(work: Path, repeats: int) -> tuple[float, float, float]:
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


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench match", description=__doc__)
    options = start_timing(parser, repeats=3, has_devices=False)
    ours, theirs, megabytes = race_ensembles(work, options.repeats)
    forward, gradient, flow = race_gradient(work, options.repeats)
    print(f"\n{'Egg, 3600 days':32} {'Seconds':>8} {'Forward runs':>13}")
    for name, seconds in (
        ("Arenite, forward", forward),
        ("Arenite, misfit and gradient", gradient),
        ("Flow, forward", flow),
    ):
        print(f"{name:32} {seconds:8.2f} {seconds / forward:13.2f}")
    print(f"\nEgg members an hour: {ours:.0f} in {megabytes:.0f} MB, and {theirs:.0f} by Flow")
    return {
        "Egg members an hour": ours / theirs,
        "Egg gradient against one Flow run": flow / gradient,
    }


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
