"""Running the timing programs, each of which prints one line of JSON."""

import argparse
import json
import os
import statistics
import subprocess
from collections.abc import Iterable, Sequence
from typing import Any

from bench.programs import ROOT, Command, ProgramError, launcher
from bench.systems import System

CORES = 2
TIMERS = ROOT / "build" / "bench" / "sparse"
LAUNCHER = launcher(CORES)

Record = dict[str, Any]


def start_timing(parser: argparse.ArgumentParser, repeats: int) -> argparse.Namespace:
    """Read the command line with the common options added, and keep to two cores."""
    parser.add_argument("--repeats", type=int, default=repeats, help="default: %(default)s")
    parser.add_argument("--device", choices=("cpu", "opencl", "cuda"), default="cpu")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be 1 or more")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    return options


def median_of(records: Iterable[Record], *keys: str) -> float:
    """Of the sum of the keys."""
    return float(statistics.median(sum(record[key] for key in keys) for record in records))


def record_of(command: Command, settings: dict[str, str] | None = None) -> Record:
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **(settings or {})}
    ended = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    if ended.returncode != 0:
        raise ProgramError(f"{' '.join(map(str, command))} failed:\n{ended.stderr}")
    return dict(json.loads(ended.stdout.splitlines()[-1]))


def time_arenite(measurement: str, system: System | None, **settings: object) -> Record:
    files = {"matrix": system.matrix, "rhs": system.rhs} if system else {}
    words = [f"{key}={value}" for key, value in {**files, **settings}.items() if value]
    return record_of([TIMERS / "bench_sparse", measurement, *words])


def time_petsc(system: System, options: Sequence[str]) -> Record:
    files = ["-matrix", str(system.matrix), *(["-rhs", str(system.rhs)] if system.rhs else [])]
    return record_of([*LAUNCHER, TIMERS / "bench_petsc", *files, *options])
