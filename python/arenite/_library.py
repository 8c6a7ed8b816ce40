"""Loading libarenite, and the signatures of the functions that the package calls."""

import functools
import importlib.metadata
import itertools
import os
import sys
from ctypes import CDLL, CFUNCTYPE, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arenite.errors import InputError, UnavailableError

PathLike: TypeAlias = str | os.PathLike[str]
Array: TypeAlias = NDArray[np.float64]

LOG_FUNCTION = CFUNCTYPE(None, c_void_p, c_int, c_char_p)
PROGRESS_FUNCTION = CFUNCTYPE(None, c_void_p, c_double, c_char_p)
TEXT_FUNCTION = CFUNCTYPE(None, c_void_p, c_void_p, c_size_t)

TYPES = {"void": None, "int": c_int, "text": c_char_p, "pointer": c_void_p}

# The result, and then the arguments.
SIGNATURES = {
    "version": "text",
    "describe_devices": "void pointer",
    "describe_missing_parts": "int pointer",
    "context_create": "pointer",
    "context_destroy": "void pointer",
    "context_set_logger": "void pointer pointer pointer",
    "context_set_progress": "void pointer pointer pointer",
    "context_stop": "void pointer",
    "context_cancel_stop": "void pointer",
    "context_message": "text pointer",
    "model_read": "int pointer text pointer",
    "model_destroy": "void pointer",
    "model_describe": "void pointer pointer",
    "model_shape": "void pointer pointer",
    "model_property": "int pointer pointer text pointer",
    "model_write": "int pointer pointer int pointer pointer text",
    "run": "int pointer pointer pointer text",
    "match": "int pointer pointer pointer pointer text pointer",
    "sensitivities": "int pointer pointer pointer pointer text",
    "fit_create": "int pointer pointer pointer text pointer",
    "fit_destroy": "void pointer",
    "fit_parameter_count": "int pointer",
    "fit_observation_count": "int pointer",
    "fit_noise_count": "int pointer",
    "fit_describe_parameter": "int pointer int pointer",
    "fit_describe_observation": "int pointer int pointer",
    "fit_evaluate": "int pointer pointer pointer pointer pointer",
    "fit_apply_prior": "void pointer pointer pointer",
    "fit_apply_prior_transposed": "void pointer pointer pointer",
    "fit_write_deck": "int pointer pointer text",
    "matrix_create": "int pointer pointer pointer",
    "matrix_destroy": "void pointer",
    "solver_create": "int pointer pointer pointer pointer",
    "solver_destroy": "void pointer",
    "solver_solve": "int pointer int int pointer pointer pointer",
    "solver_precondition": "int pointer int int pointer pointer",
    "wz_factor_matrix": "int pointer pointer int pointer pointer",
    "wz_destroy": "void pointer",
    "wz_solve": "int pointer int pointer pointer pointer",
    "wave": "int pointer text pointer text",
    "dns": "int pointer text pointer text",
    "view_query": "int pointer text text pointer pointer",
    "view_write_report": "int pointer text",
}

# Each has a function arn_KIND_name(), which gives NULL beyond the last value.
NAMED_KINDS = (
    "device_kind format match_method method precision precond pressure_solver property "
    "sensitivity_method wz_method"
)


@functools.cache
def library() -> CDLL:
    """Its calls release the interpreter's lock. ARENITE_LIBRARY may name another build."""
    folders = sys.modules["arenite"].__path__  # an editable install has two
    built = (file for folder in folders for file in Path(folder).glob("libarenite.so"))
    path = os.environ.get("ARENITE_LIBRARY") or str(next(built, "libarenite.so.0"))
    try:
        loaded = CDLL(path)
    except OSError as error:
        raise UnavailableError(
            f"cannot load Arenite's library ({error}); install what it names, or install Arenite "
            "from its source, which takes only the libraries that this machine has"
        ) from error
    namers = {f"{kind}_name": "text int" for kind in NAMED_KINDS.split()}
    for name, signature in (SIGNATURES | namers).items():
        function = getattr(loaded, f"arn_{name}")
        function.restype, *function.argtypes = (TYPES[word] for word in signature.split())
    return loaded


def program_path() -> str:
    """The `arenite` command that was installed with this package."""
    for file in importlib.metadata.files("arenite") or []:
        if file.name == "arenite" and file.parent.name == "bin":
            return os.path.normpath(str(file.locate()))
    raise UnavailableError("the arenite command was not installed with this package")


def names_of(kind: str) -> list[str]:
    names = map(getattr(library(), f"arn_{kind}_name"), itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


def choose(option: str, name: str, names: list[str]) -> int:
    if name.lower() not in names:
        raise InputError(f"{option} is '{name}'; expected one of {', '.join(names)}")
    return names.index(name.lower())


def encode(text: PathLike) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError(f"{text!r} holds a zero byte")
    return encoded


def real_array(name: str, values: ArrayLike) -> Array:
    """With the first axis fastest. NumPy alone would drop an imaginary part, or a mask."""
    if np.iscomplexobj(values):
        raise InputError(f"{name} is complex; expected real numbers")
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(np.float64), np.nan)
    return np.asarray(values, dtype=np.float64, order="F")


def pointer_to(array: NDArray[np.generic] | None) -> c_void_p | None:
    """It keeps the array alive."""
    return None if array is None else array.ctypes.data_as(c_void_p)
