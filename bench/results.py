"""A run's result files, read by resdata and so independently of Arenite."""

import datetime
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from resdata.grid import Grid
from resdata.resfile import ResdataFile
from resdata.summary import Summary

Array = NDArray[np.float64]


def only_file(folder: Path, extension: str) -> str:
    (path,) = folder.glob(f"*.{extension}")
    return str(path)


class Results:
    """The summary of the one case in a folder."""

    def __init__(self, folder: Path) -> None:
        self._summary = Summary(only_file(folder, "SMSPEC"), lazy_load=False)
        self._days = np.asarray(self._summary.numpy_vector("TIME"), dtype=np.float64)
        self.start: datetime.date = self._summary.start_date

    def __contains__(self, key: str) -> bool:
        return key in self._summary

    def report_days(self) -> Array:
        return np.asarray(self._summary.numpy_vector("TIME", report_only=True), dtype=np.float64)

    def at(self, key: str, days: ArrayLike) -> Array:
        """A vector such as WOPR:P1, on days on which time steps end."""
        wanted = np.asarray(days, dtype=np.float64)
        rows = np.abs(self._days - wanted[:, np.newaxis]).argmin(axis=1)
        if not np.allclose(self._days[rows], wanted, rtol=1e-6, atol=1e-3):
            raise LookupError(f"the run has no results on some of the days asked of {key}")
        return np.asarray(self._summary.numpy_vector(key)[rows], dtype=np.float64)


def read_permeability(folder: Path, axis: str = "X") -> Array:
    """By (k, j, i), with NaN in inactive cells."""
    grid = Grid(only_file(folder, "EGRID"))
    is_active = np.array(list(grid.export_actnum()), dtype=bool)
    field = np.full(is_active.size, np.nan)
    field[is_active] = ResdataFile(only_file(folder, "INIT"))[f"PERM{axis}"][0].numpy_view()
    return field.reshape(grid.get_nz(), grid.get_ny(), grid.get_nx())
