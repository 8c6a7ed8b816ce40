"""Runs each of the simulator's kernels on OpenCL, on the least work that reaches it."""

import subprocess
import tempfile
from pathlib import Path

from agreement import PARAMETERS, write_busy_deck
from program import ARENITE, DECKS

CASES = (
    ((3, 2, 2), True, ("sens", "--obs=obs.csv", "--method=adjoint", "--tol=0.1", PARAMETERS)),
    ((3, 2, 2), True, ("sens", "--obs=obs.csv", "--method=forward", "--tol=0.1", PARAMETERS)),
    ((24, 2, 1), False, ("run", "--pressure-solver=smg")),
    ((36, 24, 1), False, ("run",)),  # enough cells for three algebraic levels
)

for shape, has_gas, (command, *flags) in CASES:
    with tempfile.TemporaryDirectory(prefix="arenite-") as work:
        deck = write_busy_deck(
            Path(work), shape, "0.01 0.05" if command == "run" else "0.01", has_gas
        )
        words = [command, deck, "-o", "out", "--device=opencl", "--quiet", *flags]
        subprocess.run([ARENITE, *words], cwd=work, check=True)

for name in ("FETKOVICH", "CARLSON", "THRESHOLDS", "TUBING"):
    with tempfile.TemporaryDirectory(prefix="arenite-") as work:
        start = (DECKS / f"{name}.DATA").read_text().partition("TSTEP")[0]
        deck = Path(work, "CASE.DATA")
        deck.write_text(start.replace("'parts/", f"'{DECKS}/parts/") + "TSTEP\n 0.01 /\n")
        words = ["run", deck, "-o", "out", "--device=opencl", "--quiet"]
        subprocess.run([ARENITE, *words], cwd=work, check=True)
