"""Arenite: reservoir simulation and history matching, linear solvers, waves and flows."""

from arenite._context import info, version
from arenite.cases import dns, wave
from arenite.errors import (
    AreniteError,
    AreniteWarning,
    ConvergenceError,
    InputError,
    OutOfMemoryError,
    OutputError,
    UnavailableError,
)
from arenite.fit import Fit
from arenite.model import Model, match, run
from arenite.results import Flow, Match, Results, Run, Sensitivities, Survey
from arenite.solvers import Solution, Solver, solve

__all__ = [
    "AreniteError",
    "AreniteWarning",
    "ConvergenceError",
    "Fit",
    "Flow",
    "InputError",
    "Match",
    "Model",
    "OutOfMemoryError",
    "OutputError",
    "Results",
    "Run",
    "Sensitivities",
    "Solution",
    "Solver",
    "Survey",
    "UnavailableError",
    "dns",
    "info",
    "match",
    "run",
    "solve",
    "version",
    "wave",
]


def __getattr__(name: str) -> str:
    """The library is loaded only when it is needed, which for ERT's plugin is never."""
    if name == "__version__":
        return version()
    raise AttributeError(f"module 'arenite' has no attribute '{name}'")
