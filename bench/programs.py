"""Running Arenite and OPM Flow as whole processes."""

import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ARENITE = ROOT / "build" / "arenite"

Command = Sequence[str | Path]


class ProgramError(Exception):
    """A program ended with a status other than 0."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # peak resident memory of the largest process


@dataclass(frozen=True)
class FlowLayout:
    ranks: int = 1
    threads: int = 1

    def __str__(self) -> str:
        return f"{self.ranks} rank(s) of {self.threads} thread(s)"


def launcher(ranks: int) -> list[str]:
    """The words before a program that is to run on so many ranks."""
    words = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-np", str(ranks)]
    return words if ranks > 1 else []


def flow_command(deck: Path, results: Path, flags: Sequence[str], layout: FlowLayout) -> Command:
    return [
        *launcher(layout.ranks),
        "flow",
        deck,
        f"--output-dir={results}",
        f"--threads-per-process={layout.threads}",
        *flags,
    ]


def measure(command: Command, log: Path) -> Cost:
    """Run a command to its end, with its output in `log`."""
    # A child of this process would count Python's memory as its own, so GNU time starts it.
    memory = log.with_suffix(".kilobytes")
    timed: Command = ["/usr/bin/time", "--format=%M", f"--output={memory}", *command]
    with log.open("w") as output:
        started = time.perf_counter()
        status = subprocess.call(timed, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        seconds = time.perf_counter() - started
    if status != 0:
        ending = "\n".join(log.read_text(errors="replace").splitlines()[-10:])
        raise ProgramError(f"{' '.join(map(str, command))} ended with status {status}:\n{ending}")
    return Cost(seconds, int(memory.read_text()) * 1024 / 1e6)


def run_arenite(deck: Path, results: Path, *flags: str, ranks: int = 1) -> Cost:
    command: Command = [*launcher(ranks), ARENITE, "run", deck, "-o", results, *flags]
    return measure(command, results.with_suffix(".log"))


def run_match(deck: Path, observed: Path, results: Path, *flags: str) -> Cost:
    command: Command = [ARENITE, "match", deck, "--obs", observed, "-o", results, *flags]
    return measure(command, results.with_suffix(".log"))


def run_flow(deck: Path, results: Path, flags: Sequence[str], layout: FlowLayout) -> Cost:
    return measure(flow_command(deck, results, flags, layout), results.with_suffix(".log"))
