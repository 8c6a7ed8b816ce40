"""The public decks on OpenCL and across ranks."""

import contextlib
import json
import re
import subprocess
import time
from pathlib import Path

from bench.accuracy import worst_deviation
from bench.cases import CASES
from bench.checks.verdict import report
from bench.programs import ARENITE, Command, ProgramError, launcher, run_arenite
from bench.spe10 import unpack_whole

DECKS = ("Egg_Model_ECL", "SPE9_CP", "SPE10_L85_2P")
LAYOUTS = (("opencl", 1), ("cpu", 2), ("cpu", 3), ("cpu", 4), ("opencl", 2))
MOST_ITERATIONS = 1.5  # on 8 ranks, for one on a single rank
MOST_MEMORY = 0.35  # of each of 4 ranks, as a share of a single one's


def check_references(work: Path) -> list[bool]:
    passed = []
    for case in (CASES[name] for name in DECKS):
        deck = case.unpack(work / case.name)
        for device, ranks in LAYOUTS:
            results = deck.parent / f"{device}-{ranks}"
            run_arenite(deck, results, f"--device={device}", ranks=ranks)
            worst = worst_deviation(case, results)
            text = f"{case.name}, {device}, {ranks} rank(s): at worst, {worst}"
            passed.append(report(worst.acceptable, text))
    return passed


def check_iterations(work: Path) -> bool:
    deck = CASES["SPE10_CUT_2P"].unpack(work)
    counts = {}
    for ranks in (1, 2, 4, 8):
        run_arenite(deck, work / "results", ranks=ranks)
        record = json.loads((work / "results" / "run.json").read_text())
        counts[ranks] = record["iterations"]["linear"]
    text = f"SPE10_CUT_2P, linear iterations by ranks: {counts}"
    return report(counts[8] <= MOST_ITERATIONS * counts[1], text)


def peak_megabytes(process: Path) -> float:
    found = re.search(r"VmHWM:\s*(\d+) kB", (process / "status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0.0


def watch_memory(deck: Path, results: Path, ranks: int) -> tuple[float, float]:
    """The largest rank's peak in megabytes: up to the first time step's row, and from then on."""
    table = results / f"{deck.stem}.csv"
    table.unlink(missing_ok=True)
    command: Command = [*launcher(ranks), ARENITE, "run", deck, "-o", results, "--quiet"]
    with subprocess.Popen(command) as run:
        while run.poll() is None and not (table.exists() and table.stat().st_size > 0):
            time.sleep(0.05)
        lists = Path(f"/proc/{run.pid}/task").glob("*/children") if ranks > 1 else []
        numbers = [word for path in lists for word in path.read_text().split()] or [str(run.pid)]
        processes = [Path("/proc", number) for number in numbers]
        before, after = max(map(peak_megabytes, processes)), 0.0
        for process in processes:
            (process / "clear_refs").write_text("5")  # starts the peak afresh
        while run.poll() is None:
            with contextlib.suppress(OSError):  # it has just ended
                after = max(after, *map(peak_megabytes, processes))
            time.sleep(0.05)
    if run.returncode != 0:
        raise ProgramError(f"{deck.name} on {ranks} rank(s) ended with status {run.returncode}")
    return before, after


def check_memory(work: Path) -> bool:
    deck = unpack_whole(work)
    _, alone = watch_memory(deck, work / "alone", 1)
    starting, split = watch_memory(deck, work / "split", 4)
    return report(
        0 < split <= MOST_MEMORY * alone,
        f"{deck.stem}: the largest of 4 ranks simulates in {split:.0f} MB, and one alone in "
        f"{alone:.0f} MB. It starts in {starting:.0f} MB",
    )


def check_layouts(work: Path) -> list[bool]:
    try:
        return [*check_references(work), check_iterations(work / "cut"), check_memory(work / "all")]
    except ProgramError as error:
        return [report(False, str(error))]
