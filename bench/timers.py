"""Running the programs of bench/sparse, each of which prints one line of JSON."""

import json
import os
import subprocess
from collections.abc import Sequence
from typing import Any

from bench.programs import ROOT, Command, ProgramError
from bench.systems import System

CORES = 2
TIMERS = ROOT / "build" / "bench" / "sparse"

Record = dict[str, Any]


def record_of(command: Command) -> Record:
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    ended = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    if ended.returncode != 0:
        raise ProgramError(f"{' '.join(map(str, command))} failed:\n{ended.stderr}")
    return dict(json.loads(ended.stdout.splitlines()[-1]))


def time_arenite(measurement: str, system: System | None, **settings: object) -> Record:
    files = {"matrix": system.matrix, "rhs": system.rhs} if system else {}
    words = [f"{key}={value}" for key, value in {**files, **settings}.items() if value]
    return record_of([TIMERS / "bench_sparse", measurement, *words])


def time_petsc(system: System, options: Sequence[str]) -> Record:
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-np", str(CORES)]
    files = ["-matrix", str(system.matrix), *(["-rhs", str(system.rhs)] if system.rhs else [])]
    return record_of([*launcher, TIMERS / "bench_petsc", *files, *options])
