"""Flags, help, progress and exit statuses."""

import contextlib
import os
import pty
import resource
import subprocess

from program import ARENITE, DECKS, UNEVEN, ProgramTest, read_columns, read_record

USAGE_ERRORS = {
    "": "no command",
    "simulate A": "unknown command 'simulate'",
    "run": "run needs a deck",
    "run A": "-o DIR",
    "run A B -o out": "unexpected 'B'",
    "run A -o": "-o needs a value",
    "run A -o --quiet": "-o needs a value",
    "run A --output=": "expected a path",
    "run A -o out --fast": "unknown option '--fast'",
    "run A -o out --quiet=1": "--quiet takes no value",
    "run A -o out --obs B": "--obs does not apply to run",
    "run A -o out --threads 0": "a whole number above zero",
    "run A -o out --threads 2.5": "a whole number above zero",
    "run A -o out --threads 99999999999": "a whole number above zero",
    "run A -o out --max-step -1": "a number above zero",
    "run A -o out --max-step 1d": "a number above zero",
    "run A -o out --max-step nan": "a number above zero",
    "run A -o out --max-step 0x10": "a number above zero",
    "run A -o out --linear-solver cg": "gmres or bicgstab",
    "run A -o out --device gpu": "cpu, opencl or cuda",
    "match A -o out --set seed": "expected KEY=VALUE",
    "match A -o out --seed -1": "a whole number",
    "sens A -o out --method lm": "expected auto, adjoint, forward or differences",
    "match A -o out --obs B --prior-range 4,4": "three numbers",
    "match A -o out --obs B --method cg": "expected lbfgs, lm, esmda or rml",
    "run A -o out --tol 1e-3": "--tol does not apply to run",
    "match A -o out --obs B --save-jacobians 1": "--save-jacobians does not apply to match",
    "solve -o out": "solve needs a matrix",
    "solve A": "-o FILE",
    "solve A B -o out": "expected one matrix only",
    "solve A -o out --method lbfgs": "expected auto, cg, bicg, bicgstab, qmr, gmres, fgmres",
    "solve A -o out --precond ilut": "ilu, amg, cpr, smg or iwz",
    "solve A -o out --format csc": "bsr or sliced",
    "solve A -o out --precision half": "single or double",
    "solve A -o out --tol 0": "a number above zero",
    "solve A -o out --memory 2X": "a size such as",
    "solve A -o out --memory 1e30G": "a size such as",
    "solve A -o out --device gpu": "cpu, opencl or cuda",
    "solve A -o out --device cuda:": "an index after the colon",
    "info A": "info takes no file",
}


class CommandLine(ProgramTest):
    def test_usage_errors(self) -> None:
        for line, cause in USAGE_ERRORS.items():
            with self.subTest(line):
                result = self.arenite(*line.split(), status=2)
                self.assertIn(cause, result.stderr)
                self.assertIn("--help", result.stderr)
        self.assertFalse(self.out.exists())

    def test_help_and_version(self) -> None:
        self.assertRegex(self.arenite("--help").stdout, r"(?s)run .*check .*match .*solve .*info ")
        self.assertIn("--prior-range", self.arenite("match", "--help").stdout)
        self.assertNotIn("--prior-range", self.arenite("run", "-h").stdout)
        self.assertRegex(self.arenite("--version").stdout, r"^arenite \d+\.\d+\.\d+\n$")

    def test_check_summarises_and_writes_nothing(self) -> None:
        self.assertIn("Uneven", self.arenite("check", UNEVEN).stdout)
        self.assertEqual(list(self.work.iterdir()), [])

    def test_flags_reach_the_simulator(self) -> None:
        flags = "--threads 1 --linear-solver=bicgstab --max-step=2.5 --device cpu --quiet"
        tolerances = "--time-tolerance 0.02 --cell-tolerance=1e-4 --mass-tolerance 1e-9"
        result = self.arenite("run", UNEVEN, "-o", self.out, *flags.split(), *tolerances.split())
        self.assertEqual(result.stdout, "")
        self.assertNotIn("%", result.stderr)
        settings = {
            "threads": 1,
            "linear_solver": "bicgstab",
            "pressure_solver": "amg",
            "max_step_days": 2.5,
            "time_tolerance": 0.02,
            "cell_tolerance": 1e-4,
            "mass_tolerance": 1e-9,
        }
        self.assertEqual(read_record(self.out)["settings"], settings)
        days = read_columns(self.out / "UNEVEN.csv")["TIME"]
        self.assertGreaterEqual(len(days), 40 / 2.5)

    def test_no_convergence_is_status_3(self) -> None:
        self.arenite("run", UNEVEN, "-o", self.out, "--cell-tolerance=1e-200", status=3)
        self.assertEqual(read_record(self.out)["status"], "no_convergence")
        self.assertIn("\nErrors 1\n", (self.out / "UNEVEN.PRT").read_text())

    def test_the_printed_balance_adds_up_with_aquifers(self) -> None:
        self.arenite("run", DECKS / "FETKOVICH.DATA", "-o", self.out, "--mass-tolerance=1e-9")
        table = (self.out / "FETKOVICH.PRT").read_text().partition("Totals at day")[2]
        rows = table.partition("\nMass balance")[0].splitlines()[2:]
        water = {row[:28].strip(): float(row[28:].split()[1]) for row in rows}
        gained = water["Injected"] + water["In from aquifers"] - water["Produced"]
        self.assertGreater(water["In from aquifers"], 1000)
        self.assertAlmostEqual(
            water["In place now"], water["In place at the start"] + gained, delta=1
        )

    def test_unwritable_folder_is_status_1(self) -> None:
        self.out.write_text("a file is in the way")
        self.assertIn(str(self.out), self.arenite("run", UNEVEN, "-o", self.out, status=1).stderr)

    def test_limit_on_file_sizes_is_status_1(self) -> None:
        result = subprocess.run(
            [ARENITE, "run", UNEVEN, "-o", self.out],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, 1)
        self.assertIn(str(self.out), result.stderr)

    def test_progress_is_lines_in_a_pipe(self) -> None:
        shown = self.arenite("run", UNEVEN, "-o", self.out).stderr
        self.assertIn("100%  day 40 of 40\n", shown)
        self.assertNotIn("\x1b", shown)

    def test_progress_is_a_bar_on_a_terminal(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [ARENITE, "run", UNEVEN, "-o", self.out]
        environment = {**os.environ, "TERM": "xterm"}
        shown = b""
        with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
            os.close(terminal)
            with contextlib.suppress(OSError):  # how Linux says that the program has ended
                while chunk := os.read(screen, 4096):
                    shown += chunk
        self.assertRegex(shown, rb"\r\x1b\[K\[#+\.*\] +\d+%")
        self.assertIn(b"\r\x1b[KSimulated", shown)
