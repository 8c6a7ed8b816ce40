"""Time the WZ solvers beside LAPACK on OpenBLAS, and iwz beside ILU and a sparse direct solver."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse
import scipy.sparse.linalg

from bench.programs import ROOT, ProgramError
from bench.systems import System, public_systems, time_arenite
from bench.timers import CORES, Ratios, median_of, record_of, run_suite, start_timing

TIMER = ROOT / "build" / "bench" / "wz" / "bench_wz"
ROUNDING = 2.0**-53
TOLERANCE = 1e-8

# Steps of BiCGSTAB that a prototype of iwz in NumPy took. Twice as many are allowed.
PROTOTYPE_STEPS = {"orsreg_1": 3, "sherman1": 3, "sherman5": 6, "steam2": 1, "jpwh_991": 5}


@dataclass(frozen=True)
class Case:
    name: str
    method: str
    order: int
    size: int  # systems, semibandwidth or block size
    longest_row: int
    margin: float = 0.1


CASES = (
    Case("tridiagonal", "wz-tridiagonal", 10**7, 1, 3),
    Case("tridiagonal batch", "wz-tridiagonal", 128, 10**5, 3),
    Case("bandwidth 21", "wz-banded", 10**6, 10, 21),
    Case("bandwidth 121", "wz-banded", 200_000, 60, 121),
    Case("bandwidth 441", "wz-banded", 50_000, 220, 441),
    Case("Toeplitz, blocks of 32", "wz-toeplitz", 160_000, 32, 96),
    Case("blocks of 8", "wz-block", 400_000, 8, 24, margin=1),
    Case("dense", "wz", 2000, 0, 2000),
)
WEAK = Case("tridiagonal, no margin", "wz-tridiagonal", 10**7, 1, 3, margin=0)


@dataclass(frozen=True)
class Peer:
    library: Path
    core: str  # OpenBLAS takes a processor that is newer than itself for a very old one
    threads: int


def unpack_threaded_openblas() -> Path:
    """Not installed, because it would then be every program's LAPACK."""
    folder = ROOT / "build" / "openblas"
    if not list(folder.rglob("libopenblas.so.0")):
        folder.mkdir(exist_ok=True)
        subprocess.run(
            ["apt-get", "download", "-qq", "libopenblas0-pthread"], cwd=folder, check=True
        )
        subprocess.run(["dpkg", "-x", *folder.glob("*.deb"), folder], check=True)
    return next(folder.rglob("libopenblas.so.0"))


def list_peers() -> list[Peer]:
    flags = Path("/proc/cpuinfo").read_text().split()
    needs = {"Zen": "avx2", "SkylakeX": "avx512vl"}
    cores = [core for core, flag in needs.items() if flag in flags] or [""]
    library = unpack_threaded_openblas()
    return [Peer(library, core, threads) for core in cores for threads in (1, CORES)]


def seconds_for(case: Case, peer: Peer | None = None) -> float:
    words = [case.method, *map(str, (case.order, case.size, case.margin))]
    words += [str(peer.threads), str(peer.library)] if peer else [str(CORES)]
    settings = {"OPENBLAS_CORETYPE": peer.core, "OPENBLAS_NUM_THREADS": str(CORES)} if peer else {}
    record = record_of([TIMER, *words], {key: value for key, value in settings.items() if value})
    if not record["error"] <= (32 + case.longest_row) * ROUNDING:
        raise ProgramError(f"a wrong answer for {case.name} from {peer or 'Arenite'}: {record}")
    return float(record["seconds"])


def compare(case: Case, peers: list[Peer], repeats: int) -> float:
    best = min(peers, key=lambda peer: seconds_for(case, peer))
    rounds = [(seconds_for(case), seconds_for(case, best)) for _ in range(repeats)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{case.name:24}{case.order:10}{1e3 * ours:10.1f}{1e3 * theirs:10.1f}{theirs / ours:8.2f}"
        f"   {best.core}, {best.threads} thread(s)",
        flush=True,
    )
    return float(theirs / ours)


def against_lapack(repeats: int) -> Ratios:
    peers = list_peers()
    print("Milliseconds to factor and solve")
    print(f"{'':24}{'Order':>10}{'Arenite':>10}{'LAPACK':>10}{'Ratio':>8}   LAPACK at its best")
    ratios = {case.name: compare(case, peers, repeats) for case in CASES}
    compare(WEAK, peers, repeats)
    return ratios


def time_superlu(system: System) -> float:
    matrix = scipy.sparse.csc_matrix(scipy.io.mmread(system.matrix))
    matrix.eliminate_zeros()
    b = matrix @ (1 + np.sin(np.arange(1, matrix.shape[0] + 1)))
    medians = []
    for ordering in ("COLAMD", "MMD_AT_PLUS_A"):
        seconds = []
        for _ in range(11):
            start = time.perf_counter()
            x = scipy.sparse.linalg.splu(matrix, ordering).solve(b)
            seconds.append(time.perf_counter() - start)
        if not np.linalg.norm(b - matrix @ x) <= TOLERANCE * np.linalg.norm(b):
            raise ProgramError(f"a wrong answer for {system.name} from SuperLU")
        medians.append(statistics.median(seconds))
    return min(medians)


def compare_sparse(system: System, repeats: int) -> None:
    rounds = [
        (
            record_of([TIMER, "iwz", system.matrix]),
            time_arenite("solve", system, method="bicgstab", precond="ilu"),
            time_superlu(system),
        )
        for _ in range(repeats)
    ]
    incomplete, ilu, direct = zip(*rounds, strict=True)
    steps = incomplete[0]["iterations"]
    is_solved = all(records[0]["residual"] <= TOLERANCE for records in (incomplete, ilu))
    if not is_solved or steps > 2 * PROTOTYPE_STEPS[system.name]:
        raise ProgramError(f"{system.name}: iwz gives {incomplete[0]}, and ILU {ilu[0]}")
    print(
        f"{system.name:12}{1e3 * median_of(incomplete, 'seconds'):8.2f}{steps:8}"
        f"{1e3 * median_of(ilu, 'setup', 'solve'):8.2f}{(ilu[0]['iterations'] + 1) // 2:8}"
        f"{1e3 * statistics.median(direct):10.2f}",
        flush=True,
    )


def sparse_systems(work: Path, repeats: int) -> None:
    print("Milliseconds to set up and solve, and steps of BiCGSTAB")
    print(f"{'':12}{'iwz':>8}{'Steps':>8}{'ILU':>8}{'Steps':>8}{'SuperLU':>10}")
    for system in public_systems(work):
        compare_sparse(system, repeats)


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench wz", description=__doc__)
    parser.add_argument("--only", choices=("lapack", "sparse"), help="sparse needs $ARENITE_DATA")
    options = start_timing(parser, repeats=5, has_devices=False)
    if options.only == "sparse" or (options.only is None and "ARENITE_DATA" in os.environ):
        sparse_systems(work, options.repeats)
    return {} if options.only == "sparse" else against_lapack(options.repeats)


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
