"""Time whole runs of Arenite and of OPM Flow on two cores, and check both answers."""

import argparse
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.accuracy import COMPARED_VECTORS, Deviation, worst_deviation, worst_gap
from bench.cases import CASES, EGG, Case, ask_for, unpack_egg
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


def check_answer(title: str, worst: Deviation, cost: Cost) -> Cost:
    print(f"{title}: {cost.seconds:.2f} s; at worst, {worst}", flush=True)
    if not worst.acceptable:
        raise ProgramError(f"a wrong answer: {title}")
    return cost


def time_arenite(case: Case, deck: Path) -> Cost:
    with tempfile.TemporaryDirectory(dir=deck.parent) as work:
        results = Path(work, "results")
        cost = run_arenite(deck, results, f"--threads={CORES}")
        return check_answer(f"{case.name}, Arenite", worst_deviation(case, results), cost)


def time_flow(case: Case, deck: Path, layout: FlowLayout) -> Cost:
    with tempfile.TemporaryDirectory(dir=deck.parent) as work:
        results = Path(work, "results")
        cost = run_flow(deck, results, case.flow_flags, layout)
        return check_answer(f"{case.name}, Flow on {layout}", worst_deviation(case, results), cost)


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


def race_realization(number: int, work: Path, layout: FlowLayout, repeats: int) -> Outcome:
    """A realization of the Egg model has no reference, so the two programs check each other."""
    deck = unpack_egg(work, number)
    ask_for(deck, COMPARED_VECTORS)
    ours, flow = [], []
    for turn in range(repeats):
        our_results, their_results = work / f"ours-{turn}", work / f"flow-{turn}"
        ours.append(run_arenite(deck, our_results, f"--threads={CORES}"))
        flow.append(run_flow(deck, their_results, EGG.flow_flags, layout))
        title = f"Egg {number}, Arenite beside Flow's {flow[-1].seconds:.2f} s"
        check_answer(title, worst_gap(EGG, our_results, their_results), ours[-1])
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
    parser.add_argument(
        "--realizations", nargs="+", type=int, default=[], metavar="N", help="of Egg, from 1 to 100"
    )
    options = start_timing(parser, repeats=3, has_devices=False)
    if options.realizations and EGG.name not in options.cases:
        parser.error(f"--realizations needs {EGG.name} among the cases")
    outcomes = {
        name: race(CASES[name], work / name, LAYOUTS.get(options.layout), options.repeats)
        for name in options.cases
    }
    for number in options.realizations:
        name, layout = f"Egg {number}", outcomes[EGG.name].layout
        outcomes[name] = race_realization(number, work / f"egg-{number}", layout, options.repeats)
    print_table(outcomes)
    return {name: row.ratio for name, row in outcomes.items()}


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
