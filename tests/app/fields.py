"""The program's HDF5 files, as h5py reads them."""

from pathlib import Path

import h5py
import numpy as np


def read_field(path: Path, name: str = "pressure") -> np.ndarray:
    """With the axes x, y and z."""
    with h5py.File(path) as file:
        return file[name][:].T


def read_fields(path: Path) -> dict[str, np.ndarray]:
    with h5py.File(path) as file:
        return {name: file[name][()].T for name in file}


def misfit(found, wanted) -> float:
    return float(np.linalg.norm(found - wanted) / np.linalg.norm(wanted))
