"""The structs of the public headers, member by member."""

from ctypes import POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p, sizeof

from arenite.errors import InputError

INT_MAX = 2**31 - 1
LARGEST: dict[type, int] = {c_int: INT_MAX, c_size_t: 2**63}


class Sized(Structure):
    """A struct that starts with its size. ctypes would take any member, and wrap any number."""

    def __init__(self, **members: object) -> None:
        super().__init__(size=sizeof(self))
        types = {field[0]: field[1] for field in self._fields_}
        for name, value in members.items():
            if name not in types or name == "size":
                raise TypeError(f"unexpected option '{name}'")
            most = LARGEST.get(types[name])
            if most and hasattr(value, "__index__") and not 0 <= value.__index__() <= most:
                raise InputError(f"{name} is {value}; expected a whole number from 0 to {most}")
            if value is not None:
                setattr(self, name, value)


class RunOptions(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("threads", c_int),
        ("linear_method", c_int),
        ("max_step_days", c_double),
        ("time_tolerance", c_double),
        ("cell_tolerance", c_double),
        ("mass_tolerance", c_double),
        ("save_jacobians", c_int),
        ("pressure_solver", c_int),
        ("checkpoint_seconds", c_double),
        ("resume", c_bool),
        ("device", c_int),
        ("device_index", c_int),
    )


class MatchOptions(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("run", POINTER(RunOptions)),
        ("max_iterations", c_int),
        ("target_misfit", c_double),
        ("prior_deviation", c_double),
        ("prior_range", c_double * 3),
        ("config", c_char_p),
        ("setting_count", c_int),
        ("settings", POINTER(c_char_p)),
        ("observations_path", c_char_p),
        ("method", c_int),
        ("sensitivity_method", c_int),
        ("sensitivity_tolerance", c_double),
        ("ensemble_files", c_char_p),
        ("members", c_int),
        ("seed", c_int),
        ("has_seed", c_bool),
        ("memory", c_size_t),
    )


class MatchResult(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("initial_misfit", c_double),
        ("final_misfit", c_double),
        ("iterations", c_int),
        ("simulations", c_int),
        ("members", c_int),
        ("dropped_members", c_int),
    )


class FitParameter(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("kind", c_char_p),
        ("subject", c_char_p),
        ("low", c_double),
        ("high", c_double),
        ("deviation", c_double),
        ("is_shift", c_bool),
    )


class FitObservation(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("vector", c_char_p),
        ("days", c_double),
        ("value", c_double),
        ("error", c_double),
    )


class CaseOptions(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("threads", c_int),
        ("device", c_int),
        ("device_index", c_int),
        ("setting_count", c_int),
        ("settings", POINTER(c_char_p)),
        ("checkpoint_seconds", c_double),
        ("resume", c_bool),
    )


class MatrixArrays(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("format", c_int),
        ("order", c_int),
        ("block_size", c_int),
        ("count", c_int),
        ("start", c_void_p),
        ("row", c_void_p),
        ("column", c_void_p),
        ("value", c_void_p),
        ("width", c_int),
        ("padded_column", c_void_p),
        ("offset", c_void_p),
        ("padded_value", c_void_p),
    )


class SolverOptions(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("method", c_int),
        ("precond", c_int),
        ("format", c_int),
        ("precision", c_int),
        ("tolerance", c_double),
        ("max_iterations", c_int),
        ("restart", c_int),
        ("device", c_int),
        ("device_index", c_int),
        ("threads", c_int),
        ("memory_budget", c_size_t),
        ("monitor", c_void_p),
        ("monitor_user", c_void_p),
        ("grid", c_int * 3),
        ("across_ranks", c_bool),
        ("drop_tolerance", c_double),
        ("fill", c_int),
        ("partitions", c_int),
    )


class SolveResult(Structure):
    _fields_ = (("outcome", c_int), ("iterations", c_int), ("residual", c_double))


class WzOptions(Sized):
    _fields_ = (
        ("size", c_size_t),
        ("threads", c_int),
        ("partitions", c_int),
        ("across_ranks", c_bool),
        ("device", c_int),
        ("device_index", c_int),
        ("block_size", c_int),
        ("max_iterations", c_int),
        ("fill", c_int),
        ("tolerance", c_double),
        ("drop_tolerance", c_double),
    )


class WzResult(Structure):
    _fields_ = (
        ("outcome", c_int),
        ("iterations", c_int),
        ("refinements", c_int),
        ("residual", c_double),
        ("backward_error", c_double),
    )
