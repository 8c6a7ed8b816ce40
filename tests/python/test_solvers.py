"""SciPy's matrices by every method, against SuperLU."""

import unittest

import numpy as np
import scipy.sparse as sparse
from scipy.sparse.linalg import LinearOperator, gmres, spsolve

import arenite

RANDOM = np.random.default_rng(1)


def line(size, lower=-1.0):
    return sparse.diags_array([lower, 2.5, -1.0], offsets=[-1, 0, 1], shape=(size, size))


SYMMETRIC = sparse.kronsum(line(12), line(20), "csr")
SKEWED = sparse.kronsum(line(12, -1.4), line(20, -0.3), "csr")
SIDES = RANDOM.normal(size=(240, 3))


class Solvers(unittest.TestCase):
    def assert_solves(self, matrix, x, b=SIDES):
        expected = spsolve(sparse.csc_array(matrix, dtype=float), b)
        self.assertEqual(x.shape, expected.shape)
        self.assertLess(abs(x - expected).max(), 1e-6)

    def test_every_method(self):
        methods = (
            "auto bicg bicgstab qmr gmres fgmres richardson wz wz-banded wz-toeplitz wz-block iwz"
        )
        cases = [
            *((m, SKEWED) for m in methods.split()),
            ("cg", SYMMETRIC),
            ("wz-tridiagonal", line(240, -0.5)),
        ]
        for method, matrix in cases:
            with self.subTest(method):
                self.assert_solves(matrix, arenite.solve(matrix, SIDES, method))

    def test_every_preconditioner(self):
        extras = {"smg": {"grid": (12, 20, 1)}, "cpr": {"block_size": 2}}
        for name in "none", "jacobi", "block-jacobi", "ilu", "amg", "cpr", "smg", "iwz":
            with self.subTest(name):
                x = arenite.solve(SKEWED, SIDES, "gmres", precond=name, **extras.get(name, {}))
                self.assert_solves(SKEWED, x)

    def test_every_form_of_input(self):
        whole = (10 * SKEWED).astype(np.int64)
        wide = sparse.csr_array(
            (whole.data, whole.indices.astype(np.int64), whole.indptr.astype(np.int64))
        )
        halves = sparse.coo_array(whole / 2)
        twice = sparse.coo_array((np.tile(halves.data, 2), np.tile(halves.coords, 2)))
        forms = [whole.asformat(name) for name in ("csc", "coo", "dia", "lil", "dok", "bsr")]
        for matrix in (*forms, sparse.csr_matrix(whole), whole.toarray(), wide, twice):
            for b in SIDES[:, 1], SIDES[::-1], SIDES[:, 0].tolist():
                self.assert_solves(whole, arenite.solve(matrix, b), np.array(b))

    def test_transposes_guesses_and_preconditioning(self):
        solver = arenite.Solver(SKEWED, tolerance=1e-10)
        self.assert_solves(SKEWED.T, solver.solve(SIDES, transposed=True).x)
        first = solver.solve(SIDES)
        self.assertLess(first.residuals.max(), 1e-10)
        self.assertEqual(solver.solve(SIDES, guess=first.x).iterations.tolist(), [0, 0, 0])

        exact = arenite.Solver(SKEWED, precond="ilu", precision="double")
        x, failed = gmres(
            SKEWED,
            SIDES[:, 0],
            M=LinearOperator(SKEWED.shape, exact.precondition),
            rtol=1e-9,
            restart=15,
            maxiter=2,
        )
        self.assertEqual(failed, 0)
        self.assert_solves(SKEWED, x, SIDES[:, 0])

    def test_faults(self):
        for error, text, arguments, options in (
            (
                arenite.ConvergenceError,
                "after 2 iterations",
                (SKEWED, SIDES),
                {"max_iterations": 2},
            ),
            (arenite.InputError, "square", (SKEWED[:5], SIDES), {}),
            (arenite.InputError, "240 rows", (SKEWED, SIDES.T), {}),
            (arenite.InputError, "a column or more", (SKEWED, SIDES[:, :0]), {}),
            (arenite.InputError, "complex", (SKEWED * 1j, SIDES), {}),
            (arenite.InputError, "finite", (SKEWED * np.nan, SIDES), {}),
            (arenite.InputError, "expected one of", (SKEWED, SIDES, "lu"), {}),
            (arenite.InputError, "tridiagonal", (SKEWED, SIDES, "wz-tridiagonal"), {}),
            (TypeError, "precond", (SKEWED, SIDES, "wz"), {"precond": "ilu"}),
        ):
            with self.subTest(text), self.assertRaisesRegex(error, text):
                arenite.solve(*arguments, **options)
