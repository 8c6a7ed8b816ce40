"""The keyword options of runs, matches and cases. One that is left out takes its default."""

import datetime
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from ctypes import c_char_p, pointer
from pathlib import Path
from typing import Any, Literal, TypedDict

import numpy as np
import pandas as pd

from arenite import _structs
from arenite._context import Progress
from arenite._library import PathLike, choose, encode, names_of
from arenite.errors import InputError


class MachineOptions(TypedDict, total=False):
    threads: int
    device: str  # "cpu", "opencl" or "cuda", with an index if need be: "cuda:1"


class CaseOptions(MachineOptions, total=False):
    resume: bool
    checkpoint_seconds: float
    progress: Progress  # hears the share that is done; an exception from it stops the work


class RunOptions(CaseOptions, total=False):
    max_step_days: float
    time_tolerance: float
    cell_tolerance: float
    mass_tolerance: float
    linear_solver: Literal["gmres", "bicgstab"]
    pressure_solver: Literal["auto", "amg", "smg"]
    save_jacobians: int


class MatchOptions(RunOptions, total=False):
    observations: PathLike | pd.DataFrame  # by default the deck's history
    config: PathLike
    settings: Mapping[str, Any]  # as in that file, and over it
    parameters: Sequence[str] | Mapping[str, Any]  # short for that key of the settings
    method: Literal["lbfgs", "lm", "esmda", "rml"]
    sensitivity_method: Literal["auto", "adjoint", "forward", "differences"]
    sensitivity_tolerance: float
    max_iterations: int
    target_misfit: float
    prior_deviation: float
    prior_range: tuple[float, float, float]
    ensemble: PathLike  # a pattern, such as PERM*.INC
    members: int
    seed: int
    memory: int  # bytes


def known_options(options: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Without those that are None, and with the device as the structs have it."""
    for name in options:
        if name not in kind.__annotations__:
            raise TypeError(
                f"unexpected option '{name}'; expected {', '.join(kind.__annotations__)}"
            )
    members = {name: value for name, value in options.items() if value is not None}
    members.pop("progress", None)
    if "device" in members:
        name, _, index = members["device"].partition(":")
        if index and not index.isdecimal():
            raise InputError(
                f"device is '{members['device']}'; expected a kind like cuda or cuda:1"
            )
        members["device"] = choose("device", name, names_of("device_kind"))
        members["device_index"] = int(index or 0)
    return members


def plain_value(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a setting cannot be a {type(value).__name__}")


def flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """Texts like `ensemble.size=50`. JSON is YAML too."""
    for key, value in settings.items():
        if "=" in str(key):
            raise InputError(f"the key '{key}' holds an equals sign")
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.") if value else [f"{prefix}{key}="]
        else:
            yield f"{prefix}{key}={json.dumps(value, default=plain_value, ensure_ascii=False)}"


def setting_members(*layers: Mapping[str, Any]) -> dict[str, Any]:
    texts = [encode(text) for layer in layers for text in flatten(layer)]
    return {"setting_count": len(texts), "settings": (c_char_p * len(texts))(*texts)}


def run_struct(members: dict[str, Any]) -> _structs.RunOptions:
    solver = members.pop("linear_solver", "gmres")
    members["linear_method"] = choose("linear_solver", solver, ["gmres", "bicgstab"])
    pressure = members.get("pressure_solver", "auto")
    members["pressure_solver"] = choose("pressure_solver", pressure, names_of("pressure_solver"))
    return _structs.RunOptions(**members)


def observations_file(observations: PathLike | pd.DataFrame, scratch: Path) -> bytes:
    """A table may have its dates as the index, as a summary does."""
    if not isinstance(observations, pd.DataFrame):
        return encode(observations)
    path = scratch / "observations.csv"
    has_dates = isinstance(observations.index, pd.DatetimeIndex)
    table = observations.rename_axis("date") if has_dates else observations
    table.to_csv(path, index=any(table.index.names), date_format="%Y-%m-%d %H:%M:%S")
    return encode(path)


def match_struct(options: Mapping[str, Any], scratch: Path) -> _structs.MatchOptions:
    members = known_options(options, MatchOptions)
    of_runs = {*RunOptions.__annotations__, "device_index"} & set(members)
    members["run"] = pointer(run_struct({name: members.pop(name) for name in of_runs}))
    chosen = {"parameters": members.pop("parameters")} if "parameters" in members else {}
    members |= setting_members(members.get("settings", {}), chosen)
    for name, kind in ("method", "match_method"), ("sensitivity_method", "sensitivity_method"):
        if name in members:
            members[name] = choose(name, members[name], names_of(kind))
    if "observations" in members:
        members["observations_path"] = observations_file(members.pop("observations"), scratch)
    for name, member in ("config", "config"), ("ensemble", "ensemble_files"):
        if name in members:
            members[member] = encode(members.pop(name))
    if "prior_range" in members:
        members["prior_range"] = tuple(members["prior_range"])
    return _structs.MatchOptions(**members, has_seed="seed" in members)
