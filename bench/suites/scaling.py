"""Time the thesis's case on finer and finer grids: on threads, on ranks and on each device.

It needs only Python's standard library, so that it also runs on a bare machine.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.programs import ARENITE, Command, ProgramError, launcher
from bench.thesis import Refinement
from bench.timers import Ratios, parse_with_repeats, run_suite

SWEEP = [
    Refinement(nx, ny, 2)
    for nx, ny in ((20, 30), (40, 60), (60, 120), (120, 120), (240, 240), (360, 360))
]
COUNTED = [(Refinement(n, n, n), ranks) for n, ranks in ((24, 8), (48, 8), (72, 8), (72, 27))]
OIL_PERCENT = 0.5  # by which the ways of running may differ, each on its own time steps

Record = dict[str, Any]


@dataclass(frozen=True)
class Way:
    name: str
    flags: tuple[str, ...]
    ranks: int = 1


def simulate(command: Command, deck: Path, *flags: str) -> Record:
    results = deck.parent / "results"
    words: Command = [*command, "run", deck, "-o", results, "--quiet", *flags]
    ended = subprocess.run(words, capture_output=True, text=True, check=False)
    if ended.returncode != 0:
        raise ProgramError(f"{' '.join(map(str, words))} failed:\n{ended.stderr}")
    return dict(json.loads((results / "run.json").read_text()))


def run_one_way(program: Path, deck: Path, way: Way) -> Record:
    return simulate([*launcher(way.ranks), program], deck, *way.flags)


def find_ways(program: Path, deck: Path) -> Iterator[Way]:
    """Each is tried on the deck first, which also has OpenCL compile its kernels."""
    cores = len(os.sched_getaffinity(0))
    ways = [Way("1 thread", ("--threads=1",))]
    if cores > 1:
        ways.append(Way(f"{cores} threads", (f"--threads={cores}",)))
    if cores > 1 and shutil.which("mpirun"):
        ways.append(Way(f"{cores} ranks", ("--threads=1",), cores))
    listing = subprocess.check_output([program, "info"], text=True)
    for kind, index, name in re.findall(r"^(opencl|cuda) (\d+): (.*)", listing, re.MULTILINE):
        print(f"{kind}:{index} is {name}")
        ways.append(Way(f"{kind}:{index}", (f"--device={kind}:{index}",)))
    for way in ways:
        try:
            run_one_way(program, deck, way)
        except ProgramError as error:
            if way.ranks == 1:
                raise
            print(f"Leaving out {way.name}: {error}", file=sys.stderr)
        else:
            yield way


def time_grid(options: argparse.Namespace, deck: Path, ways: list[Way]) -> list[tuple[float, int]]:
    """The median seconds, and the linear iterations, of each way. They take turns."""
    rounds = [
        [run_one_way(options.program, deck, way) for way in ways] for _ in range(options.repeats)
    ]
    wanted = rounds[0][0]["results"]["FOPT"]
    figures = []
    for way, records in zip(ways, zip(*rounds, strict=True), strict=True):
        found = records[0]["results"]["FOPT"]
        if not abs(found / wanted - 1) <= OIL_PERCENT / 100:
            raise ProgramError(f"{way.name} produces {found} of oil, and one thread {wanted}")
        seconds = statistics.median(record["timings"]["total_seconds"] for record in records)
        figures.append((seconds, records[0]["iterations"]["linear"]))
    return figures


def sweep(options: argparse.Namespace, work: Path) -> None:
    ways = list(find_ways(options.program, SWEEP[0].write_deck(work)))
    print("Seconds, and linear iterations in brackets")
    print(f"{'Grid':15}" + "".join(f"{way.name:>16}" for way in ways))
    ratios = {}
    for grid in (grid for grid in SWEEP if grid.nx <= options.largest):
        figures = time_grid(options, grid.write_deck(work), ways)
        cells = (f"{seconds:.2f} ({iterations})" for seconds, iterations in figures)
        print(f"{grid!s:15}" + "".join(f"{cell:>16}" for cell in cells), flush=True)
        for way, (seconds, _) in zip(ways[1:], figures[1:], strict=True):
            ratios[f"{grid}, {way.name}"] = round(figures[0][0] / seconds, 2)
    print(json.dumps(ratios))  # how many times as fast as one thread


def sent_by_busiest_rank(logs: list[Path]) -> tuple[int, int]:
    """Messages and bytes from point to point, by Open MPI's own count, so with hypre's."""
    totals = []
    for log in logs:
        sent = re.findall(r"^E\t\d+\t\d+\t(\d+) bytes\t(\d+) msgs", log.read_text(), re.MULTILINE)
        totals.append((sum(int(count) for _, count in sent), sum(int(size) for size, _ in sent)))
    return max(count for count, _ in totals), max(size for _, size in totals)


def count_messages(program: Path, work: Path) -> None:
    print("For each linear iteration, with its share of the set-up and of Newton's method")
    titles = ("Ranks", "Cells a rank", "Iterations", "Reductions", "Exchanges", "Messages", "kB")
    print(f"{'Grid':15}" + "".join(f"{title:>13}" for title in titles))
    for grid, ranks in COUNTED:
        prefix = work / f"sent-{grid.nx}-{ranks}"
        settings = {"enable": 2, "enable_output": 3, "filename": prefix}
        monitor = [
            word
            for key, value in settings.items()
            for word in ("--mca", f"pml_monitoring_{key}", str(value))
        ]
        deck = grid.write_deck(work)
        record = simulate([*launcher(ranks), *monitor, program], deck, "--threads=1")
        messages, size = sent_by_busiest_rank(list(work.glob(f"{prefix.name}.*.prof")))
        linear, split = record["iterations"]["linear"], record["split"]
        shares = (split["reductions"], split["exchanges"], messages, size / 1e3)
        print(
            f"{grid!s:15}{ranks:13}{grid.cells // ranks:13}{linear:13}"
            + "".join(f"{total / linear:13.1f}" for total in shares),
            flush=True,
        )


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench scaling", description=__doc__)
    add = parser.add_argument
    add("--messages", action="store_true", help="count messages on cubes of cells instead")
    add("--largest", type=int, default=SWEEP[-1].nx, metavar="NX", help="default: %(default)s")
    add("--program", type=Path, default=ARENITE, help="default: build/arenite")
    options = parse_with_repeats(parser, repeats=3)
    if options.messages:
        count_messages(options.program, work)
    else:
        sweep(options, work)
    return {}


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
