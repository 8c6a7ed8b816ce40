"""Time a turbulent channel beside CaNS, the time to equal accuracy, and weak scaling over ranks.

$ARENITE_CANS names CaNS's program. Without it, a stated baseline stands in for that.
"""

import argparse
import json
import os
import re
import resource
import statistics
import sys
from pathlib import Path

import h5py
import numpy as np

from bench.programs import ARENITE, ROOT, ProgramError, launcher, measure
from bench.timers import CORES, Ratios, Record, median_of, run_suite, start_timing

SIDE, STEPS, STAGES = 128, 20, 3
BASELINE = 85  # nanoseconds for a cell and a stage, as stated for CaNS on a shared two-core machine
ACCURACY = 1e-3
BILLION_CORES = 512

# The same box, mesh and flow rate. It writes nothing, and finds its step every tenth time.
CANS_INPUT = f"""&dns
ng = {SIDE}, {SIDE}, {SIDE}, l = 4.7124, 2.0944, 2., gtype = 1, gr = 3.6, visci = 2792.5
cfl = 0.9, dtmax = 1.e5, dt_f = -1., inivel = 'poi', is_wallturb = T
nstep = {STEPS}, stop_type = T, F, F, restart = F
icheck = 10, iout0d = 0, iout1d = 0, iout2d = 0, iout3d = 0, isave = 0
cbcvel = {", ".join(["'P','P','P','P','D','D'"] * 3)}
cbcpre = 'P','P','P','P','N','N', bcvel = 18*0., bcpre = 6*0.
bforce = 3*0., is_forced = T, F, F, velf = 1., 0., 0., dims = %s, ipencil_axis = 1
/
&other_options
is_debug = F, is_timing = T
/
"""
CANS_LAYOUTS = (f"1, {CORES}", f"{CORES}, 1")


def simulate(work: Path, example: str, settings: list[str], *flags: str, ranks: int = 1) -> Record:
    case = ROOT / "examples" / "dns" / f"{example}.yaml"
    words = [*flags, *(f"--set={setting}" for setting in ["slices=[]", *settings])]
    cost = measure([*launcher(ranks), ARENITE, "dns", case, "-o", work, *words], work / "dns.log")
    record = json.loads((work / "run.json").read_text())
    cells = np.prod(record["inputs"]["cells"])
    seconds = record["timings"]["stepping_seconds"]
    return {
        "seconds": seconds,
        "nanoseconds": 1e9 * seconds / (cells * record["iterations"]["time_steps"] * STAGES),
        "bytes": 1e6 * cost.megabytes * ranks / cells,
    }


def time_channel(
    work: Path, order: int, device: str, threads: int = CORES, ranks: int = 1
) -> Record:
    """Each rank has SIDE^3 cells."""
    settings = [
        f"order={order}",
        *(f"mesh.{axis}.cells={SIDE * (ranks if axis == 'z' else 1)}" for axis in "xyz"),
        f"mesh.z.length={ranks}*2*pi/3",
        f"time={{steps: {STEPS}}}",
        *(f"{key}=false" for key in ("statistics", "spectra", "fields")),
    ]
    flags = (f"--threads={threads}", f"--device={device}")
    return simulate(work, "channel", settings, *flags, ranks=ranks)


def time_cans(work: Path, program: str, layout: str) -> float:
    """By its own clock, for its median step."""
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (most, most))  # at -Ofast it keeps fields there
    (work / "data").mkdir(exist_ok=True)
    (work / "input.nml").write_text(CANS_INPUT % layout)
    measure([*launcher(CORES), "--wdir", work, Path(program).resolve()], work / "cans.log")
    times = re.findall(r"elapsed time: *\n *(\S+)", (work / "cans.log").read_text())
    if len(times) != STEPS:
        raise ProgramError(f"CaNS reports {len(times)} steps; expected {STEPS}")
    return 1e9 * statistics.median(map(float, times)) / (SIDE**3 * STAGES)


def against_cans(work: Path, options: argparse.Namespace) -> Ratios:
    program = os.environ.get("ARENITE_CANS")
    ours: dict[int, list[Record]] = {2: [], 4: []}
    theirs: dict[str, list[float]] = {layout: [] for layout in CANS_LAYOUTS}
    for _ in range(options.repeats):
        for order, records in ours.items():
            records.append(time_channel(work, order, options.device))
        for layout, times in theirs.items():
            times.append(time_cans(work, program, layout) if program else BASELINE)
    peer = min(map(statistics.median, theirs.values()))
    print(f"A channel of {SIDE}^3 cells on {CORES} cores, in nanoseconds for a cell and a stage")
    print(
        f"CaNS     {peer:6.1f}"
        + ("" if program else "  a stated baseline: $ARENITE_CANS is not set")
    )
    costs = {order: median_of(records, "nanoseconds") for order, records in ours.items()}
    for order, cost in costs.items():
        memory = median_of(ours[order], "bytes")
        print(
            f"Order {order}  {cost:6.1f}  {cost / peer:.2f} of that, in {memory:.0f} bytes a cell"
        )
    return {f"order {order}": round(peer / cost, 2) for order, cost in costs.items()}


def run_vortices(work: Path, order: int, side: int, device: str) -> tuple[float, float]:
    """Returns the error and the time for an ABC flow, which only drifts and decays."""
    velocity = "[1 + sin(z) + cos(y), 1 + sin(x) + cos(z), 1 + sin(y) + cos(x)]"
    settings = [f"order={order}", *(f"mesh.{axis}.cells={side}" for axis in "xyz"), "reynolds=20"]
    settings += [f"initial.velocity={velocity}", "time.duration=2", "sample_every=1000"]
    record = simulate(work, "taylor_green", settings, f"--threads={CORES}", f"--device={device}")
    with h5py.File(work / "final.h5") as file:
        z, y, _ = (centres - 2 for centres in np.ix_(file["z"], file["y"], file["x"]))
        exact = np.exp(-2 / 20) * (np.sin(z) + np.cos(y))
        error = np.sqrt(np.mean((file["u"][:] - 1 - exact) ** 2) / np.mean(exact**2))
    return float(error), record["seconds"]


def equal_accuracy(work: Path, device: str) -> None:
    print(f"The time to an error of {ACCURACY:g}, for vortices that drift through a periodic box")
    for order in (2, 4):
        for side in (12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256):
            error, seconds = run_vortices(work, order, side, device)
            if error <= ACCURACY:
                break
        print(f"Order {order}  {seconds:6.3g} s on {side}^3 cells, with an error of {error:.1e}")


def weak_scaling(work: Path, counts: list[int], options: argparse.Namespace) -> None:
    rounds = [
        [time_channel(work, 4, options.device, 1, ranks) for ranks in counts]
        for _ in range(options.repeats)
    ]
    steps = [median_of(records, "seconds") / STEPS for records in zip(*rounds, strict=True)]
    print(f"Weak scaling at order 4, with one thread and {SIDE}^3 cells for each rank")
    print(" Ranks  Seconds a step  Efficiency")
    for ranks, seconds in zip(counts, steps, strict=True):
        print(f"{ranks:6}{seconds:16.3f}{steps[0] / seconds:12.0%}")
    print(
        f"An estimate, not a measurement: 10^9 cells on {BILLION_CORES} such cores would take "
        f"{steps[-1] * 1e9 / SIDE**3 / BILLION_CORES:.2f} s a step and "
        f"{rounds[0][-1]['bytes']:.0f} GB, if the network cost no more than on {counts[-1]} ranks."
    )


def benchmark(work: Path) -> Ratios:
    parser = argparse.ArgumentParser(prog="scripts/bench dns", description=__doc__)
    parser.add_argument("--only", choices=("cans", "accuracy", "ranks"))
    processors = os.sched_getaffinity(0)
    options = start_timing(parser, repeats=3)
    ratios = against_cans(work, options) if options.only in (None, "cans") else {}
    if options.only in (None, "accuracy"):
        equal_accuracy(work, options.device)
    if options.only in (None, "ranks"):
        os.sched_setaffinity(0, processors)
        weak_scaling(work, [2**n for n in range(len(processors).bit_length())], options)
    return ratios


if __name__ == "__main__":
    sys.exit(run_suite(benchmark))
