"""The command solve, by the WZ methods."""

import random
import re
import subprocess

from program import ProgramTest, read_dense, relative_residual

ORDER = 60
METHODS = ("wz", "wz-tridiagonal", "wz-banded", "wz-toeplitz", "wz-block", "iwz")


def chain(block: int = 1) -> dict[tuple[int, int], float]:
    """Block tridiagonal and Toeplitz, and not symmetric."""
    return {
        (i, j): 8.0 * block if i == j else 1 + (i % block - 2 * (j - i)) / (8 * block)
        for i in range(ORDER)
        for j in range(ORDER)
        if abs(i // block - j // block) <= 1
    }


class SolveByWz(ProgramTest):
    def solve(self, entries, flags: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        lines = [f"{i + 1} {j + 1} {value}\n" for (i, j), value in entries.items()]
        banner = "%%MatrixMarket matrix coordinate real general"
        (self.work / "A.mtx").write_text(
            f"{banner}\n{ORDER} {ORDER} {len(lines)}\n{''.join(lines)}"
        )
        (self.work / "X.mtx").unlink(missing_ok=True)
        ended = self.arenite("solve", "A.mtx", "-o", "X.mtx", *flags.split(), status=status)
        self.assertEqual((self.work / "X.mtx").exists(), status == 0)
        return ended

    def residual(self, entries, b: list[float], column: int = 0) -> float:
        return relative_residual(entries, read_dense(self.work / "X.mtx")[column], b)

    def test_each_method_reports_its_structure_and_backward_error(self) -> None:
        found = {
            "wz-tridiagonal": "1 system of order 60",
            "wz-banded": "bandwidth 19, semibandwidth 9",
            "wz-toeplitz": "Toeplitz, block size 5",
            "wz-block": "tridiagonal, block size 5",
            "iwz": "Converged in 1 iteration",
        }
        for method in METHODS:
            entries = chain(1 if method == "wz-tridiagonal" else 5)
            ended = self.solve(entries, f"--method {method.upper()} --drop-tolerance 1e-30")
            self.assertEqual(ended.stderr, "")
            self.assertIn(found.get(method, "strict, by rows"), ended.stdout)
            (error,) = re.findall(r"Backward error: (\S+)", ended.stdout)
            self.assertLess(float(error), 47 * 2.0**-53)
            self.assertLess(self.residual(entries, [1.0] * ORDER), 1e-14)

    def test_columns_the_transpose_and_other_flags(self) -> None:
        entries, numbers = chain(2), random.Random(1)
        columns = [[numbers.uniform(-1, 1) for _ in range(ORDER)] for _ in range(3)]
        values = "".join(f"{value}\n" for column in columns for value in column)
        banner = "%%MatrixMarket matrix array real general"
        (self.work / "B.mtx").write_text(f"{banner}\n{ORDER} 3\n{values}")
        flags = "--method wz-block --rhs B.mtx --transpose --block 6 --partitions 3"
        self.assertRegex(self.solve(entries, flags).stdout, r"(?s)block size 6.*3 partitions")
        transposed = {(j, i): value for (i, j), value in entries.items()}
        self.assertLess(self.residual(transposed, columns[2], 2), 1e-14)

        self.assertIn("iwz", self.solve(entries, "--method qmr --precond iwz --fill 1").stdout)
        self.assertLess(self.residual(entries, [1.0] * ORDER), 1e-8)
        self.assertIn("not apply", self.solve(entries, "--method wz --precond ilu", 2).stderr)
        self.assertIn("not apply", self.solve(entries, "--method wz --restart 5", 2).stderr)
        self.assertIn("cpu alone", self.solve(entries, "--method wz --device cuda", 2).stderr)
        self.assertIn("tolerance", self.solve(entries, "--method wz --tol 1e-30", 3).stderr)
        ended = self.solve(entries, "--method wz-block --max-iterations 2", 3)
        self.assertIn("out of iterations", ended.stderr)

    def test_a_missing_structure_is_refused(self) -> None:
        for method in ("wz-tridiagonal", "wz-toeplitz", "wz-block"):
            ended = self.solve({**chain(), (2, 57): 0.5, (58, 3): 0.5}, f"--method {method}", 2)
            self.assertRegex(ended.stderr, r"^A\.mtx: .* entry \(3, 58\) is 0\.5")

    def test_a_lack_of_dominance_is_a_warning_and_a_singular_matrix_an_error(self) -> None:
        afloat = {(i, j): -1.0 if i != j else 1.0 + (0 < i < ORDER - 1) for i, j in chain()}
        for method in set(METHODS) - {"wz-toeplitz"}:
            entries = {**chain(), (30, 30): 0.5}
            ended = self.solve(entries, f"--method {method}")
            self.assertRegex(ended.stderr, r"warning: .*not diagonally dominant.* row 31,")
            self.assertLess(self.residual(entries, [1.0] * ORDER), 1e-8)
            self.assertIn("singular", self.solve(afloat, f"--method {method}", 2).stderr)
