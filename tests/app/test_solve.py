"""The commands solve and info."""

import math
import re
import subprocess
from pathlib import Path

from program import ARENITE, Entries, ProgramTest, read_dense, relative_residual

SIDE = 6
ORDER = SIDE * SIDE
ONES = [1.0] * ORDER
GENERAL = "%%MatrixMarket matrix coordinate real general\n"
ARRAY = "%%MatrixMarket matrix array real general\n"

BAD_MATRICES = {
    "": "A.mtx:1: the file is empty",
    GENERAL + "2 2 2\n1 1 1\n": "A.mtx:3: the file ends early",
    GENERAL + "2 2 2\n1 1 1\n3 2 1\n": "A.mtx:4: the row index is '3'",
    GENERAL + "2 2 2\n1 1 nan\n2 2 1\n": "A.mtx:3: the value is 'nan'",
    GENERAL + "2 3 2\n1 1 1\n2 2 1\n": "A.mtx:2: the matrix is 2 x 3, not square",
    GENERAL + "2 2 1000000000000\n1 1 1\n": "A.mtx:2: the number of entries is '1000000000000'",
}


def grid_matrix(wind: float) -> Entries:
    """Diffusion on a square, which a wind makes unsymmetric."""
    entries = {(i, i): 4.5 for i in range(ORDER)}
    for i in range(ORDER):
        for j in [i + SIDE] + ([i + 1] if (i + 1) % SIDE else []):
            if j < ORDER:
                entries[i, j], entries[j, i] = -1 + wind, -1 - wind
    return entries


class Solve(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.x = self.work / "X.mtx"
        self.write_matrix(grid_matrix(wind=0.3))

    def write_matrix(self, entries: Entries) -> None:
        self.entries = entries
        lines = [f"{i + 1} {j + 1} {value}\n" for (i, j), value in entries.items()]
        (self.work / "A.mtx").write_text(f"{GENERAL}{ORDER} {ORDER} {len(lines)}\n{''.join(lines)}")

    def write_columns(self, columns: list[list[float]]) -> None:
        values = "".join(f"{value}\n" for column in columns for value in column)
        (self.work / "B.mtx").write_text(f"{ARRAY}{len(columns[0])} {len(columns)}\n{values}")

    def solve(self, flags: str = "", status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.arenite("solve", "A.mtx", "-o", "X.mtx", *flags.split(), status=status)

    def residual(self) -> float:
        (x,) = read_dense(self.x)
        self.x.unlink()
        return relative_residual(self.entries, x, ONES)

    def test_report_has_choices_history_and_true_residual(self) -> None:
        shown = self.solve().stdout
        self.assertIn(f"order {ORDER}, entries {len(self.entries)}, block size 1", shown)
        self.assertRegex(shown, r"(?s)all ones.*bicgstab.*ilu.*cpu.*Set-up took")
        self.assertNotIn("auto", shown)
        history = re.findall(r"(?m)^ +(\d+)  (\S+)$", shown)
        self.assertEqual(history[0], ("0", "1.000e+00"))
        ((iterations, printed),) = re.findall(r"Converged in (\d+) .*: (\S+)", shown)
        self.assertEqual(history[-1][0], iterations)
        self.assertLessEqual(float(printed), 1e-8)
        self.assertAlmostEqual(self.residual() / float(printed), 1, delta=0.01)
        self.assertEqual([path.name for path in self.work.iterdir()], ["A.mtx"])

    def test_a_grid_brings_semicoarsening_or_a_refusal(self) -> None:
        self.assertIn("smg", self.solve(f"--grid {SIDE},1,{SIDE}").stdout)
        self.assertLessEqual(self.residual(), 1e-8)
        self.assertIn("entry (1, 7)", self.solve("--precond smg --grid 4,3,3", status=2).stderr)
        self.assertIn("whole numbers", self.solve("--grid 6,6,1.5", status=2).stderr)
        self.assertIn("no grid", self.solve("--precond smg", status=2).stderr)

    def test_choices_reach_the_solver(self) -> None:
        self.write_matrix(grid_matrix(wind=0))
        choices = {
            "Method": "cg bicg bicgstab qmr gmres fgmres",
            "Precond": "none jacobi block-jacobi ilu amg cpr",
            "Format": "coo csr ell hyb dia bsr sliced",
        }
        for title, names in choices.items():
            for name in names.split():
                with self.subTest(name):
                    shown = self.solve(f"--block 2 --{title.lower()} {name.upper()}").stdout
                    self.assertRegex(shown, rf"{title}\w*: +{name}\b")
                    self.assertLessEqual(self.residual(), 1e-8)

    def test_other_flags_reach_the_solver(self) -> None:
        flags = "--precond bjacobi --block 3 --precision double --tol 1e-12 --threads 1"
        shown = self.solve(flags + " --device CPU --memory 1.5g").stdout
        self.assertRegex(shown, r"(?s)block size 3.*block-jacobi, in double.*cpu, 1 thread\n")
        self.assertLessEqual(self.residual(), 1e-12)
        self.assertEqual(self.solve("--precond ilu0 --quiet").stdout, "")
        gmres = "--method gmres --precond none --max-iterations 30"
        self.solve(gmres)
        self.solve(gmres + " --restart 1", status=3)

    def test_flags_may_precede_the_command(self) -> None:
        self.assertIn("qmr", self.arenite("--method=qmr", "-o", self.x, "solve", "A.mtx").stdout)

    def test_transpose(self) -> None:
        self.solve("--transpose")
        self.entries = {(j, i): value for (i, j), value in self.entries.items()}
        self.assertLessEqual(self.residual(), 1e-8)

    def test_many_columns_have_a_line_each(self) -> None:
        columns = [[math.sin(i * j) for i in range(ORDER)] for j in range(1, 12)]
        self.write_columns([*columns, [0.0] * ORDER])
        self.assertEqual(len(re.findall(r"\d  converged\n", self.solve("--rhs B.mtx").stdout)), 12)
        *solutions, last = read_dense(self.x)
        for x, b in zip(solutions, columns, strict=True):
            self.assertLessEqual(relative_residual(self.entries, x, b), 1e-8)
        self.assertEqual(last, [0.0] * ORDER)

    def test_no_convergence_is_status_3_and_keeps_the_older_file(self) -> None:
        self.x.write_text("old")
        flags = "--precond none --max-iterations 2 --quiet"
        self.assertRegex(self.solve(flags, status=3).stderr, r"out of iterations.*residual of \d")
        self.write_columns([[0.0] * ORDER, ONES])
        shown = self.solve(flags + " --rhs B.mtx", status=3).stderr
        self.assertIn("1 of 2 columns, worst in column 2", shown)
        self.assertEqual(self.x.read_text(), "old")

    def test_bad_input_is_status_2(self) -> None:
        self.write_columns([ONES[1:]])
        self.assertRegex(self.solve("--rhs B.mtx", status=2).stderr, r"^B.mtx:2: .*wrong length")
        self.assertIn("block size is 5", self.solve("--block 5", status=2).stderr)
        for text, cause in BAD_MATRICES.items():
            with self.subTest(cause):
                (self.work / "A.mtx").write_text(text)
                self.assertIn(cause, self.solve(status=2).stderr)
        self.assertFalse(self.x.exists())

    def test_a_last_line_that_may_be_cut_short_gives_a_warning(self) -> None:
        (self.work / "A.mtx").write_text(GENERAL + "1 1 1\n1 1 2")
        self.assertIn("warning: A.mtx:3:", self.solve().stderr)

    def test_an_input_is_never_overwritten(self) -> None:
        self.write_columns([ONES])
        for name in "A.mtx", "B.mtx":
            self.x.symlink_to(name)
            self.assertIn("same file", self.solve("--rhs B.mtx", status=2).stderr)
            self.x.unlink()

    def test_unwritable_output_is_found_before_the_solve(self) -> None:
        for path in Path("absent/X.mtx"), Path("A.mtx/X.mtx"), self.work:
            result = self.arenite("solve", "A.mtx", "-o", path, status=1)
            self.assertIn(f"{path}: cannot write", result.stderr)
            self.assertEqual(result.stdout, "")

    def test_pipes_carry_the_files_alone(self) -> None:
        result = subprocess.run(
            [ARENITE, "solve", "/dev/stdin", "-o", "/dev/stdout"],
            input=(self.work / "A.mtx").read_bytes(),
            capture_output=True,
            check=True,
        )
        self.assertIn(b"Converged", result.stderr)
        self.x.write_bytes(result.stdout)
        self.assertLessEqual(self.residual(), 1e-8)

    def test_absent_device_is_status_1(self) -> None:
        for kind in "opencl", "cuda":
            self.assertIn(kind, self.solve(f"--device {kind}:99", status=1).stderr.lower())
        self.assertFalse(self.x.exists())

    def test_info_lists_every_kind_of_device(self) -> None:
        self.assertRegex(self.arenite("info").stdout, r"(?si)^arenite \d.*cpu.*opencl.*cuda")
