"""Time whole runs of Arenite and of OPM Flow on two cores, and check both answers."""

import argparse
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.accuracy import COMPARED_VECTORS, worst_deviation
from bench.cases import CASES, EGG, Case, ask_for
from bench.programs import Cost, FlowLayout, ProgramError, run_arenite, run_flow
from bench.timers import CORES, Ratios, run_suite, start_timing

LAYOUTS = {
    "serial": FlowLayout(),
    "threads": FlowLayout(threads=CORES),
    "ranks": FlowLayout(ranks=CORES),
}


@dataclass(frozen=True)
class Outcome:
    ours: Cost
    flow: Cost
    layout: FlowLayout

    @property
    def ratio(self) -> float:
        return self.flow.seconds / self.ours.seconds


def check_answer(program: str, case: Case, results: Path, cost: Cost) -> Cost:
    worst = worst_deviation(case, results)
    print(f"{case.name}, {program}: {cost.seconds:.2f} s; at worst, {worst}", flush=True)
    if not worst.acceptable:
        raise ProgramError(f"{program} gave a wrong answer on {case.name}")
    return cost


def time_arenite(case: Case, deck: Path) -> Cost:
    with tempfile.TemporaryDirectory(dir=deck.parent) as work:
        results = Path(work, "results")
        cost = run_arenite(deck, results, f"--threads={CORES}")
        return check_answer("Arenite", case, results, cost)


def time_flow(case: Case, deck: Path, layout: FlowLayout) -> Cost:
    with tempfile.TemporaryDirectory(dir=deck.parent) as work:
        results = Path(work, "results")
        cost = run_flow(deck, results, case.flow_flags, layout)
        return check_answer(f"Flow on {layout}", case, results, cost)


def fastest_layout(case: Case, deck: Path) -> FlowLayout:
    seconds = {}
    for layout in LAYOUTS.values():
        try:
            seconds[layout] = time_flow(case, deck, layout).seconds
        except ProgramError as error:
            print(f"Leaving out {layout}: {error}", flush=True)
    if not seconds:
        raise ProgramError(f"Flow could not run {case.name}")
    return min(seconds, key=lambda layout: seconds[layout])


def typical(costs: list[Cost]) -> Cost:
    """The median time and the highest peak of memory."""
    seconds = statistics.median(cost.seconds for cost in costs)
    return Cost(seconds, max(cost.megabytes for cost in costs))


def race(case: Case, work: Path, layout: FlowLayout | None, repeats: int) -> Outcome:
    deck = case.unpack(work)
    ask_for(deck, COMPARED_VECTORS)
    layout = layout or fastest_layout(case, deck)
    ours, flow = [], []
    for _ in range(repeats):  # in turns, so that a busy spell slows both
        ours.append(time_arenite(case, deck))
        flow.append(time_flow(case, deck, layout))
    return Outcome(typical(ours), typical(flow), layout)


def print_table(outcomes: dict[str, Outcome]) -> None:
    print(f"\n{'Case':14} {'Arenite s':>10} {'Flow s':>8} {'Ratio':>7}", end="")
    print(f" {'Arenite MB':>11} {'Flow MB a rank':>15}  Flow's fastest layout")
    for name, row in outcomes.items():
        print(
            f"{name:14} {row.ours.seconds:10.3f} {row.flow.seconds:8.2f} {row.ratio:7.1f}", end=""
        )
        print(f" {row.ours.megabytes:11.0f} {row.flow.megabytes:15.0f}  {row.layout}")


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench reservoir", description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=[EGG.name])
    parser.add_argument("--layout", choices=LAYOUTS, help="of Flow; default: the fastest of all")
    options = start_timing(parser, repeats=3, has_devices=False)
    outcomes = {
        name: race(CASES[name], work / name, LAYOUTS.get(options.layout), options.repeats)
        for name in options.cases
    }
    print_table(outcomes)
    return {name: row.ratio for name, row in outcomes.items()}


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
