"""Judge the study of examples/ert in its folder, with the Python that has ERT and xtgeo."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import numpy as np
import xtgeo

import arenite

OBSERVED = re.findall(
    r"KEY = (\S+); DATE = (\S+); VALUE = (\S+); ERROR = (\S+);",
    Path("observations.txt").read_text(),
)


def misfit_of(member: Path) -> float:
    summary = arenite.Run(member).summary
    residuals = [
        (summary[key][date] - float(value)) / float(error) for key, date, value, error in OBSERVED
    ]
    return float(np.mean(np.square(residuals)))


def median_misfit(iteration: int) -> float:
    members = Path("simulations").glob(f"realization-*/iter-{iteration}")
    return float(np.median([misfit_of(member) for member in members]))


def open_with_xtgeo(member: Path) -> None:
    run, grid = arenite.Run(member), xtgeo.grid_from_file(member / "LAYERS.EGRID")
    for file, name, when in ("INIT", "PERMX", {}), ("UNRST", "SWAT", {"date": "last"}):
        cells = xtgeo.gridproperty_from_file(
            member / f"LAYERS.{file}", name=name, grid=grid, **when
        )
        np.testing.assert_allclose(cells.values, run.cells(name), rtol=1e-6, equal_nan=False)


if __name__ == "__main__":
    open_with_xtgeo(Path("simulations/realization-0/iter-3"))
    found = {"version": version("ert"), "before": median_misfit(0), "after": median_misfit(3)}
    Path("judged.json").write_text(json.dumps(found))
