"""Folders of results, as pandas tables and NumPy arrays. Values are in the deck's units."""

import base64
import ctypes
import json
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arenite._context import Context
from arenite._library import TEXT_FUNCTION, Array, PathLike, encode
from arenite._structs import INT_MAX
from arenite.errors import InputError

TEXT_COLUMNS = ("keyword", "well", "of", "parameter", "unit", "source")
DATE_COLUMNS = ("DATE", "date")


class Folder:
    """The one that the user named, or else a temporary one, which goes with this object."""

    def __init__(self, path: PathLike | None = None) -> None:
        if path is None:
            path = tempfile.mkdtemp(prefix="arenite-")
            weakref.finalize(self, shutil.rmtree, path, ignore_errors=True)
        if not str(path):
            raise InputError("the folder has no name")
        self.path = Path(path).absolute()


def unpack(text: str, shape: list[int]) -> NDArray[np.float32]:
    return np.frombuffer(base64.b64decode(text), "<f4").reshape(shape, order="F").copy()


def as_written(cell: str) -> str:
    """The files put an apostrophe before text that a spreadsheet would take for a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip(" ")[:1] in tuple("=+-@\t\r\n") else cell


class Results:
    """Any command's results. `Run(folder)` and its like open those that exist already."""

    def __init__(self, folder: PathLike | Folder) -> None:
        self._folder = folder if isinstance(folder, Folder) else Folder(folder)
        self.folder = self._folder.path
        self.record: dict[str, Any] = self.query("record")  # run.json

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.folder)!r})"

    def query(self, query: str) -> dict[str, Any]:
        """Answers one of the queries of the workbench, such as "catalogue"."""
        answers = []
        receive = TEXT_FUNCTION(lambda _, text, size: answers.append(ctypes.string_at(text, size)))
        context = Context()
        context.call_long(
            "arn_view_query", context.handle, encode(self.folder), encode(query), receive, None
        )
        answer: dict[str, Any] = json.loads(answers[0])
        return answer

    def table(self, name: str) -> pd.DataFrame:
        """One of the folder's CSV files, such as "fit". A well called NA or 007 keeps its name."""
        table = pd.read_csv(
            self.folder / f"{name}.csv",
            converters=dict.fromkeys(TEXT_COLUMNS, as_written),
            keep_default_na=False,
            na_values=[""],
            encoding_errors="backslashreplace",
        )
        for column in table.columns.intersection(list(DATE_COLUMNS)):
            table[column] = pd.to_datetime(table[column], format="ISO8601")
        return table

    def write_report(self) -> Path:
        """Writes report.html, with the main plots."""
        context = Context()
        context.call_long("arn_view_write_report", context.handle, encode(self.folder))
        return self.folder / "report.html"

    def _raster(self, query: str) -> pd.DataFrame:
        answer = self.query(f"{query}&most={INT_MAX}")
        columns, rows = (
            np.convolve(answer[key], [0.5, 0.5], "valid") for key in ("column_edges", "row_edges")
        )
        return pd.DataFrame(unpack(answer["values"], [len(columns), len(rows)]).T, rows, columns)


class Run(Results):
    """The results of a simulation."""

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each date, and a column for each vector, such as FOPT or WBHP:P1."""
        return self.table(self.record["inputs"]["case"]).set_index("DATE").astype(float)

    def cells(self, name: str, step: int | None = None) -> NDArray[np.float32]:
        """An array such as SWAT or TRANX by [i, j, k], with NaN in inactive cells.

        `step` counts the restart file's steps as a list's index does, and is the last by default.
        """
        grid = self.query("catalogue")["grid"]
        query = f"cells?name={name}"
        if step is not None or name not in grid["names"]:
            query += f"&step={range(len(grid['steps']))[-1 if step is None else step]}"
        return unpack(self.query(query)["values"], grid["shape"])


class Match(Results):
    """The results of a history match. An ensemble's misfits are the medians of its members'."""

    @property
    def deck(self) -> Path:
        """The matched deck, of the member that fits best."""
        return self.folder / "matched" / Path(self.record["inputs"]["deck"]).name

    @property
    def initial_misfit(self) -> float:
        return float(self.record["results"]["initial_misfit"])

    @property
    def final_misfit(self) -> float:
        return float(self.record["results"]["final_misfit"])

    @property
    def misfits(self) -> pd.DataFrame:
        """By iteration."""
        return self.table("misfit").set_index("iteration")

    @property
    def fit(self) -> pd.DataFrame:
        """Each observation, with its simulated value before and after."""
        return self.table("fit")

    @property
    def forecast(self) -> pd.DataFrame:
        """P10, P50 and P90 of every vector at every date, after the match and before it."""
        return self.table("forecast")


class Sensitivities(Results):
    """The derivative of every observed value by every parameter."""

    @property
    def matrix(self) -> Array:
        return np.asarray(np.load(self.folder / "sensitivity.npy"))

    @property
    def rows(self) -> pd.DataFrame:
        return self.table("rows").set_index("row")

    @property
    def columns(self) -> pd.DataFrame:
        return self.table("columns").set_index("column")


class Survey(Results):
    """The shots of a wave case."""

    def gather(self, shot: int = 1, vintage: str | None = None) -> pd.DataFrame:
        """Seconds by receiver. A time-lapse `vintage` is base, monitor or difference."""
        part = f"{vintage}/" if vintage else ""
        gather = self._raster(f"gather?file={part}shot_{shot:04d}.sgy")
        gather.index = pd.Index(np.round(gather.index, 9), name="seconds")
        gather.columns = pd.RangeIndex(1, gather.shape[1] + 1, name="receiver")
        return gather


class Flow(Results):
    """The results of a flow case."""

    @property
    def history(self) -> pd.DataFrame:
        """Energies, fluxes and probes over time."""
        return self.table("history")

    def slice(self, name: str, axis: int, index: int, file: str = "final.h5") -> pd.DataFrame:
        """A plane of u, v, w, p or T across axis 0, 1 or 2. The columns are the earlier axis."""
        return self._raster(f"slice?file={file}&name={name}&axis={axis}&index={index}")
