"""What the tests of the program share."""

import csv
import json
import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ARENITE = os.environ["ARENITE"]
ROOT = Path(__file__).resolve().parents[2]
DECKS = ROOT / "tests" / "decks"
EXAMPLES = ROOT / "examples"
UNEVEN = ROOT / "tests" / "reservoir" / "report" / "UNEVEN.DATA"

MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--timeout", "300"]

# Open MPI keeps memory to the end, and takes a while to find that there is no network for it.
MPI_ENVIRONMENT = {
    **os.environ,
    "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:detect_leaks=0",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}

Entries = dict[tuple[int, int], float]


def read_columns(path: Path) -> dict[str, list[float]]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return {key: [float(row[key]) for row in rows] for key in rows[0] if key != "DATE"}


def read_record(folder: Path) -> dict:
    return json.loads((folder / "run.json").read_text())


def read_dense(path: Path) -> list[list[float]]:
    """The columns of a Matrix Market array that the program wrote."""
    _, sizes, *lines = path.read_text().splitlines()
    rows, columns = map(int, sizes.split())
    assert len(lines) == rows * columns
    return [[float(line) for line in lines[j * rows : (j + 1) * rows]] for j in range(columns)]


def relative_residual(entries: Entries, x: list[float], b: list[float]) -> float:
    residual = list(b)
    for (i, j), value in entries.items():
        residual[i] -= value * x[j]
    return math.hypot(*residual) / math.hypot(*b)


class ProgramTest(unittest.TestCase):
    """Gives each test a scratch folder, `work`, and a folder for results in it, `out`."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="arenite-")
        self.addCleanup(scratch.cleanup)
        self.work = Path(scratch.name)
        self.out = self.work / "out"

    def arenite(self, *words: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([ARENITE, *words], cwd=self.work, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def write_case(self, case: dict, **changes) -> Path:
        """A line for each key, in their order. A change to None takes a key away."""
        path = self.work / "case.yaml"
        items = [item for item in {**case, **changes}.items() if item[1] is not None]
        path.write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in items))
        return path

    def launch(self, *words: str | Path, status: int = 0) -> str:
        """Runs mpirun, and returns all that it prints."""
        result = subprocess.run(
            [*MPIRUN, *words], cwd=self.work, env=MPI_ENVIRONMENT, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout + result.stderr

    def assert_all_near(self, values, expected, delta: float) -> None:
        for value, wanted in zip(values, expected, strict=True):
            self.assertAlmostEqual(value, wanted, delta=delta)
