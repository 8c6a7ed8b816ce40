"""What the suites share: their options and ending, and running programs that print JSON."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from bench.programs import Command, ProgramError, launcher

CORES = 2
LAUNCHER = launcher(CORES)

Record = dict[str, Any]
Ratios = dict[str, float]


def run_suite(benchmark: Callable[[Path], Ratios]) -> int:
    """Give a suite an empty folder to work in, and print its ratios as a last line of JSON."""
    try:
        with tempfile.TemporaryDirectory(prefix="arenite-bench-") as work:
            ratios = benchmark(Path(work))
    except ProgramError as error:
        print(error, file=sys.stderr)
        return 1
    print(json.dumps({name: round(ratio, 2) for name, ratio in ratios.items()}))
    return 0


def parse_with_repeats(parser: argparse.ArgumentParser, repeats: int) -> argparse.Namespace:
    parser.add_argument("--repeats", type=int, default=repeats, help="default: %(default)s")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be 1 or more")
    return options


def start_timing(
    parser: argparse.ArgumentParser, repeats: int, has_devices: bool = True
) -> argparse.Namespace:
    """Read the command line with the common options added, and keep to two cores."""
    if has_devices:
        parser.add_argument("--device", choices=("cpu", "opencl", "cuda"), default="cpu")
    options = parse_with_repeats(parser, repeats)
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
