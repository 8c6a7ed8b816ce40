"""What the tests of `arenite dns` share."""

import csv
from pathlib import Path

import numpy as np
from fields import read_fields
from program import ProgramTest, read_columns, read_record

AGREEMENT = 1e-9  # of values that are about 1
CSV_DIGITS = 1e-8


def read_spectra(path: Path) -> dict[str, np.ndarray]:
    """The wavenumbers, the energy and its three parts, by what they are along."""
    with path.open(newline="") as file:
        _, *rows = csv.reader(file)
    return {
        name: np.array([row[1:] for row in rows if row[0] == name], float).T
        for name in {row[0] for row in rows}
    }


def read_results(folder: Path) -> dict[str, np.ndarray]:
    readers = {"*.h5": read_fields, "[hp]*.csv": read_columns, "spectra.csv": read_spectra}
    return {
        f"{path.name}: {name}": np.array(values)
        for pattern, read in readers.items()
        for path in folder.glob(pattern)
        for name, values in read(path).items()
    }


class FlowTest(ProgramTest):
    def simulate(self, case: dict, *flags: str, **changes) -> dict:
        """Returns the results in run.json, and keeps the warnings."""
        path = self.write_case({"slices": [], **case}, **changes)
        self.warnings = self.arenite("dns", path, "-o", self.out, "--quiet", *flags).stderr
        return read_record(self.out)["results"]

    def final(self) -> dict[str, np.ndarray]:
        """With the centres shaped so that they broadcast."""
        fields = read_fields(self.out / "final.h5")
        return {**fields, **dict(zip("xyz", np.ix_(*map(fields.get, "xyz")), strict=True))}

    def assert_close(self, found, wanted, tolerance: float, what: str = "") -> None:
        self.assertLessEqual(np.max(np.abs(np.subtract(found, wanted))), tolerance, what)

    def assert_same_results(self, other: Path, tolerance: float = AGREEMENT) -> None:
        wanted, found = read_results(self.out), read_results(other)
        self.assertEqual(found.keys(), wanted.keys())
        self.assertIn("final.h5: p", wanted)
        for name, values in wanted.items():
            self.assertEqual(found[name].shape, values.shape, name)
            allowed = max(tolerance, CSV_DIGITS) if tolerance and ".csv" in name else tolerance
            self.assert_close(found[name], values, allowed * max(1, np.abs(values).max()), name)
