"""Time the sparse solvers on two cores: against the memory's bandwidth, PETSc and themselves."""

import argparse
import itertools
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.programs import ProgramError
from bench.systems import (
    System,
    egg_systems,
    five_spot_system,
    public_systems,
    time_arenite,
    time_petsc,
)
from bench.timers import Ratios, Record, median_of, run_suite, start_timing

TOLERANCE = 1e-8
PEER_TOLERANCE = 2e-8  # PETSc stops on its recurrence, and does not confirm it
FORMATS = ("coo", "csr", "ell", "hyb", "dia", "bsr", "sliced")
METHODS = ("cg", "bicg", "bicgstab", "qmr", "gmres", "fgmres")
BUDGET = 2_000_000_000

# PETSc's ways to the same preconditioner. Its ILU(0) is by rank, with or without overlap.
PEER_PRECONDITIONERS = {
    "ilu": (("-pc_type", "bjacobi"), ("-pc_type", "asm")),
    "block-jacobi": (("-pc_type", "pbjacobi"),),
}
PEER_METHODS = (("-ksp_type", "bcgs", "-ksp_pc_side", "right"), ("-ksp_type", "fbcgsr"))
PEER_FORMATS = ((), ("-blocks",))


@dataclass(frozen=True)
class Bench:
    public: list[System]
    egg: list[System]
    five_spot: System
    rounds: int
    device: str

    def ours(self, measurement: str, system: System | None, **settings: object) -> Record:
        return time_arenite(measurement, system, device=self.device, **settings)

    def checked(self, measurement: str, system: System | None, **settings: object) -> Record:
        record = self.ours(measurement, system, **settings)
        if not record["residual"] <= (1e-14 if measurement == "product" else TOLERANCE):
            raise ProgramError(f"a wrong answer in {measurement} {system} {settings}: {record}")
        return record


def products(bench: Bench) -> Ratios:
    print("\nThe product on a box of a million cells, counting only its entries and two vectors")
    print(f"{'Blocks':8} {'Format':12} {'GB/s':>6} {'Triad GB/s':>11} {'Share':>6}")
    ratios = {}
    for block, name in [
        (2, "auto"),
        (2, "bsr"),
        (2, "sliced"),
        (2, "csr"),
        (3, "auto"),
        (1, "auto"),
    ]:
        found = bench.checked("product", None, count=100, block=block, format=name)
        share = found["product"] / found["triad"]
        label = f"{found['format']} (auto)" if name == "auto" else name
        print(f"{block} x {block}    {label:12} {found['product'] / 1e9:6.1f}", end="")
        print(f" {found['triad'] / 1e9:11.1f} {share:6.0%}", flush=True)
        if name == "auto":
            ratios[f"product / triad, {block} x {block}"] = share
    return ratios


def fastest_peer(system: System, precond: str) -> Sequence[str]:
    seconds = {}
    for parts in itertools.product(PEER_METHODS, PEER_PRECONDITIONERS[precond], PEER_FORMATS):
        options = tuple(itertools.chain(*parts))
        found = time_petsc(system, options)
        if found["residual"] <= PEER_TOLERANCE:
            seconds[options] = found["setup"] + found["solve"]
    if not seconds:
        raise ProgramError(f"PETSc did not solve {system.name} with {precond}")
    return min(seconds, key=lambda options: seconds[options])


def race(bench: Bench, system: System, precond: str) -> Ratios:
    options = fastest_peer(system, precond)
    ours, peer = [], []
    for _ in range(bench.rounds):  # in turns, so that a busy spell slows both
        ours.append(bench.checked("solve", system, method="bicgstab", precond=precond))
        peer.append(time_petsc(system, options))
    solving = median_of(peer, "solve") / median_of(ours, "solve")
    whole = median_of(peer, "setup", "solve") / median_of(ours, "setup", "solve")

    print(f"{system.name:14} {precond:12}", end="")
    for records in (ours, peer):
        print(
            f" {1e3 * median_of(records, 'setup'):7.2f} {1e3 * median_of(records, 'solve'):8.2f}",
            end="",
        )
        print(f" {records[0]['iterations']:5}", end="")
    print(f" {solving:6.2f} {whole:6.2f}  {' '.join(options)}", flush=True)
    name = f"{system.name}, {precond}"
    return {name: solving, f"{name}, with set-up": whole}


def against_petsc(bench: Bench) -> Ratios:
    print("\nBiCGSTAB to 1e-8, in ms, beside PETSc on two ranks; set-up starts from arrays")
    print(f"{'':27} {'Arenite':^22} {'PETSc':^22} {'Ratio':^13}")
    print(f"{'System':14} {'':12}", *2 * [f"{'set-up':>7} {'solve':>8} {'its':>5}"], end="")
    print(f" {'solve':>6} {'both':>6}  PETSc's fastest options")
    ratios: Ratios = {}
    for system in [*bench.egg, bench.five_spot, *bench.public]:
        ratios |= race(bench, system, "ilu")
    for system in bench.egg:
        ratios |= race(bench, system, "block-jacobi")
    return ratios


def columns(bench: Bench) -> Ratios:
    print("\n32 right-hand sides by BiCGSTAB to 1e-8, in seconds")
    print(f"{'System':14} {'':8} {'its':>5} {'One by one':>11} {'Together':>9} {'Ratio':>6}")
    ratios = {}
    for system, precond in [
        (bench.egg[-1], "ilu"),
        (bench.egg[-1], "cpr"),
        (bench.five_spot, "cpr"),
    ]:
        found = [
            bench.checked("columns", system, count=32, precond=precond) for _ in range(bench.rounds)
        ]
        apart, together = median_of(found, "apart"), median_of(found, "together")
        print(f"{system.name:14} {precond:8} {found[0]['iterations']:5.0f}", end="")
        print(f" {apart:11.3f} {together:9.3f} {apart / together:6.2f}", flush=True)
        ratios[f"32 columns, {system.name}, {precond}"] = apart / together
    return ratios


def methods(bench: Bench) -> Ratios:
    symmetric = next(system for system in bench.public if system.name == "sherman1")
    for system, precond in [(bench.egg[-1], "ilu"), (bench.egg[-1], "cpr"), (symmetric, "jacobi")]:
        print(f"\nMethod against format: ms to solve {system.name} to 1e-8 with {precond}")
        print(f"{'':9} {'its':>5}", *(f"{name:>8}" for name in FORMATS))
        for method in METHODS if system is symmetric else METHODS[1:]:
            row = [
                bench.checked("solve", system, method=method, precond=precond, format=name)
                for name in FORMATS
            ]
            times = (f"{1e3 * found['solve']:8.2f}" for found in row)
            print(f"{method:9} {row[-1]['iterations']:5}", *times, flush=True)
    return {}


def fusion(bench: Bench) -> Ratios:
    print("\nFused against unfused: ms for a step of BiCGSTAB")
    print(f"{'System':14} {'':12} {'Unfused':>8} {'Fused':>7} {'Ratio':>6}")
    ratios = {}
    for system, precond in itertools.product(
        (bench.egg[-1], bench.five_spot), PEER_PRECONDITIONERS
    ):
        found = bench.ours("fusion", system, precond=precond)
        if not 0.5 < found["fused_residual"] / found["unfused_residual"] < 2:
            raise ProgramError(f"fused and unfused disagree on {system.name}: {found}")
        ratio = found["unfused"] / found["fused"]
        print(f"{system.name:14} {precond:12} {1e3 * found['unfused']:8.3f}", end="")
        print(f" {1e3 * found['fused']:7.3f} {ratio:6.2f}", flush=True)
        ratios[f"fused, {system.name}, {precond}"] = ratio
    return ratios


def tiles(bench: Bench) -> Ratios:
    found = bench.checked("tiles", bench.five_spot, count=2048, precond="cpr", budget=BUDGET)
    print(
        f"\n{found['columns']} columns of {found['rows']} rows, {found['tile']} at a time: "
        f"{found['solve']:.0f} s, {found['iterations']:.1f} iterations each, worst residual "
        f"{found['residual']:.2g}, {found['bytes'] / 1e6:.0f} MB for the whole process"
    )
    if found["bytes"] > BUDGET:
        raise ProgramError("that is over the budget of 2 GB")
    return {}


PARTS = {
    "products": products,
    "petsc": against_petsc,
    "columns": columns,
    "methods": methods,
    "fusion": fusion,
    "tiles": tiles,
}


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench sparse", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = start_timing(parser, repeats=5)
    bench = Bench(
        public_systems(work),
        egg_systems(work / "egg"),
        five_spot_system(work / "five-spot"),
        options.repeats,
        options.device,
    )
    ratios: Ratios = {}
    for name in options.only:
        ratios |= PARTS[name](bench)
    return ratios


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
