"""Linear systems in SciPy's or NumPy's forms, by the library's Krylov and WZ methods."""

from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arenite import _structs
from arenite._context import Context
from arenite._library import Array, choose, names_of, pointer_to, real_array
from arenite.errors import InputError
from arenite.options import MachineOptions, known_options

TRANSPOSED, FROM_GUESS = 1, 2


class SolverOptions(MachineOptions, total=False):
    """As for `arenite solve`. One that is left out takes its default."""

    precond: Literal["auto", "none", "jacobi", "block-jacobi", "ilu", "amg", "cpr", "smg", "iwz"]
    format: Literal["auto", "coo", "csr", "ell", "hyb", "dia", "bsr", "sliced"]
    precision: Literal["auto", "single", "double"]
    tolerance: float
    max_iterations: int
    restart: int
    block_size: int
    grid: tuple[int, int, int]
    memory_budget: int  # bytes
    drop_tolerance: float
    fill: int
    partitions: int


@dataclass(frozen=True)
class Solution:
    x: Array
    iterations: NDArray[np.int_]  # by column
    residuals: Array  # |b - A x| / |b|, by column


def matrix_struct(matrix: Any, block_size: int) -> tuple[_structs.MatrixArrays, list[Any]]:
    """Also returns the arrays that it points to."""
    import scipy.sparse  # slow to import, and of no use to a reservoir

    rows = scipy.sparse.csr_array(matrix)
    if rows.ndim != 2 or rows.shape[0] != rows.shape[1]:
        raise InputError(f"the matrix has the shape {rows.shape}; expected a square one")
    arrays: list[NDArray[Any]] = [
        np.ascontiguousarray(rows.indptr, np.intc),
        np.ascontiguousarray(rows.indices, np.intc),
        real_array("the matrix", rows.data),
    ]
    start, column, value = (array.ctypes.data for array in arrays)
    struct = _structs.MatrixArrays(
        format=names_of("format").index("csr"),
        order=rows.shape[0],
        count=rows.nnz,
        block_size=block_size,
        start=start,
        column=column,
        value=value,
    )
    return struct, arrays


def krylov_struct(method: int, members: dict[str, Any]) -> _structs.SolverOptions:
    for name in "precond", "format", "precision":
        members[name] = choose(name, members.get(name, "auto"), names_of(name))
    members["grid"] = tuple(members.get("grid", ()))
    if not all(0 <= cells <= _structs.INT_MAX for cells in members["grid"]):
        raise InputError(f"grid is {members['grid']}; expected three counts of cells")
    return _structs.SolverOptions(method=method, **members)


class Solver:
    """A square matrix with its preconditioner or its factors, for any number of solves.

    `method` is cg, bicg, bicgstab, qmr, gmres, fgmres or richardson; or one of the WZ methods wz,
    wz-tridiagonal, wz-banded, wz-toeplitz, wz-block and iwz. The matrix is copied.
    """

    def __init__(self, matrix: Any, method: str = "auto", **options: Unpack[SolverOptions]) -> None:
        members = known_options(options, SolverOptions)
        krylov_methods = names_of("method")
        choice = choose("method", method, krylov_methods + names_of("wz_method"))
        self._is_wz = choice >= len(krylov_methods)
        arrays, _kept = matrix_struct(matrix, 0 if self._is_wz else members.pop("block_size", 0))
        self.order: int = arrays.order
        self._context = context = Context()
        own = context.create("arn_matrix_create", "arn_matrix_destroy", byref(arrays))
        if self._is_wz:
            arguments = choice - len(krylov_methods), byref(_structs.WzOptions(**members))
            self._handle = context.create("arn_wz_factor_matrix", "arn_wz_destroy", own, *arguments)
        else:
            struct = byref(krylov_struct(choice, members))
            self._handle = context.create("arn_solver_create", "arn_solver_destroy", own, struct)

    def solve(
        self, b: ArrayLike, guess: ArrayLike | None = None, transposed: bool = False
    ) -> Solution:
        """For a vector b, or for each of its columns. Raises ConvergenceError if one fails."""
        sides = self._columns("b", b)
        x = np.zeros_like(sides) if guess is None else self._columns("guess", guess).copy("F")
        if x.shape != sides.shape:
            raise InputError(f"guess has the shape {x.shape}; expected {sides.shape}")
        flags = TRANSPOSED * bool(transposed) | FROM_GUESS * (guess is not None)
        count = sides.size // self.order
        results = ((_structs.WzResult if self._is_wz else _structs.SolveResult) * count)()
        arguments = count, pointer_to(sides), pointer_to(x), results
        if not self._is_wz:
            self._context.call_long("arn_solver_solve", self._handle, flags, *arguments)
        elif not flags:
            self._context.call_long("arn_wz_solve", self._handle, *arguments)
        else:
            raise InputError("a WZ method takes no guess, and needs the transpose as its matrix")
        iterations, residuals = zip(*((r.iterations, r.residual) for r in results), strict=True)
        return Solution(x, np.array(iterations), np.array(residuals))

    def precondition(self, r: ArrayLike, transposed: bool = False) -> Array:
        """M^-1 r, as for the M of SciPy's own methods. A WZ method solves."""
        if self._is_wz:
            return self.solve(r, transposed=transposed).x
        sides = self._columns("r", r)
        z = np.empty_like(sides)
        arguments = sides.size // self.order, pointer_to(sides), pointer_to(z)
        flags = TRANSPOSED * bool(transposed)
        self._context.call("arn_solver_precondition", self._handle, flags, *arguments)
        return z

    def _columns(self, name: str, values: ArrayLike) -> Array:
        columns = real_array(name, values)
        if columns.ndim not in (1, 2) or len(columns) != self.order or columns.size == 0:
            expected = f"{self.order} rows, and a column or more"
            raise InputError(f"{name} has the shape {columns.shape}; expected {expected}")
        return columns


def solve(
    matrix: Any, b: ArrayLike, method: str = "auto", **options: Unpack[SolverOptions]
) -> Array:
    """The x of A x = b, as `Solver` finds it."""
    return Solver(matrix, method, **options).solve(b).x
