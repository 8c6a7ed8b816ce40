"""Seismic shots and incompressible flows. A case is a YAML file, or a mapping with its keys."""

from collections.abc import Mapping
from ctypes import byref
from typing import Any, TypeAlias, Unpack

from arenite import _structs
from arenite._context import Context
from arenite._library import PathLike, encode
from arenite.options import CaseOptions, known_options, setting_members
from arenite.results import Flow, Folder, Survey

Settings: TypeAlias = Mapping[str, Any]


def run_case(
    function: str,
    case: PathLike | Settings,
    output: PathLike | None,
    settings: Settings | None,
    options: CaseOptions,
) -> Folder:
    path, keys = (None, case) if isinstance(case, Mapping) else (encode(case), {})
    members = known_options(options, CaseOptions) | setting_members(keys, settings or {})
    struct = _structs.CaseOptions(**members)
    folder, context = Folder(output), Context(options.get("progress"))
    context.call_long(function, context.handle, path, byref(struct), encode(folder.path))
    return folder


def wave(
    case: PathLike | Settings,
    output: PathLike | None = None,
    settings: Settings | None = None,
    **options: Unpack[CaseOptions],
) -> Survey:
    """Models the shots of a case. `settings` count over it."""
    return Survey(run_case("arn_wave", case, output, settings, options))


def dns(
    case: PathLike | Settings,
    output: PathLike | None = None,
    settings: Settings | None = None,
    **options: Unpack[CaseOptions],
) -> Flow:
    """Simulates the flow of a case. `settings` count over it."""
    return Flow(run_case("arn_dns", case, output, settings, options))
