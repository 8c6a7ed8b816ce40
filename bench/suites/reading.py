"""Time `arenite check` on decks of growing size, as boxes and as corner points."""

import argparse
import sys
from pathlib import Path
from typing import TextIO

from bench.programs import ARENITE, Cost, measure
from bench.timers import Ratios, run_suite

NX, NY = 250, 200
REST = (
    "PROPS\nSWOF\n 0.2 0 1 0\n 1 1 0 0 /\nPVCDO\n 200 1.1 1e-4 2 /\nPVTW\n 200 /\nDENSITY\n 850 /\n"
    "SOLUTION\nEQUIL\n 2000 200 3000 /\nSCHEDULE\nTSTEP\n 1 /\nEND\n"
)


def write_array(file: TextIO, name: str, by_layer: list[float], per_layer: int) -> None:
    """Every value is written out, as in a deck from a modelling program."""
    file.write(f"{name}\n")
    for value in by_layer:
        file.write((f" {value:.2f}" * 10 + "\n") * (per_layer // 10))
    file.write("/\n")


def write_deck(path: Path, layers: int, has_corners: bool) -> None:
    with path.open("w") as file:
        file.write(f"RUNSPEC\nDIMENS\n {NX} {NY} {layers} /\nOIL\nWATER\nGRID\n")
        if has_corners:
            places = [(50 * i, 50 * j) for j in range(NY + 1) for i in range(NX + 1)]
            file.write("COORD\n" + "".join(f" {x} {y} 0 {x + 99} {y} 5000\n" for x, y in places))
            file.write("/\n")
            depths = [2000.0 + 2 * ((sheet + 1) // 2) for sheet in range(2 * layers)]
            write_array(file, "ZCORN", depths, 4 * NX * NY)
        else:
            for name, size in (("DX", 50.0), ("DY", 50.0), ("DZ", 2.0)):
                write_array(file, name, [size] * layers, NX * NY)
            write_array(file, "TOPS", [2000.0], NX * NY)
        for name, value in (("PORO", 0.2), ("PERMX", 123.45), ("PERMY", 98.76), ("PERMZ", 5.43)):
            write_array(file, name, [value] * layers, NX * NY)
        file.write(REST)


def time_reading(work: Path, layers: int, has_corners: bool) -> Cost:
    write_deck(work / "LARGE.DATA", layers, has_corners)
    return measure([ARENITE, "check", work / "LARGE.DATA"], work / "check.log")


def benchmark(work: Path) -> Ratios:
    argparse.ArgumentParser(prog="scripts/bench reading", description=__doc__).parse_args()
    print(f"{'Grid':14} {'Cells':>11} {'Seconds':>8} {'us a cell':>10} {'Bytes a cell':>13}")
    growth = {}
    for kind, has_corners in (("boxes", False), ("corner points", True)):
        seconds_a_cell = []
        for layers in (20, 200):
            cells, cost = NX * NY * layers, time_reading(work, layers, has_corners)
            seconds_a_cell.append(cost.seconds / cells)
            print(
                f"{kind:14} {cells:11,} {cost.seconds:8.2f} {1e6 * cost.seconds / cells:10.2f} "
                f"{1e6 * cost.megabytes / cells:13.0f}",
                flush=True,
            )
        growth[f"{kind}, time a cell, large / small"] = seconds_a_cell[1] / seconds_a_cell[0]
    return growth


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
