"""`arenite CASE.DATA`, with Flow's flags, and what it must not destroy beside the deck."""

import itertools
import re
import shutil

from program import UNEVEN, ProgramTest, read_columns, read_record


class LikeFlow(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.folder = self.work / "model"
        self.folder.mkdir()
        shutil.copy(UNEVEN, self.folder / "CASE.DATA")

    def test_results_lie_beside_the_deck_however_it_is_named(self):
        for word in "model/CASE.DATA", "model/CASE", "--ecl-deck-file-name=model/CASE.DATA":
            (self.folder / "CASE.PRT").unlink(missing_ok=True)
            self.arenite(word)
            text = (self.folder / "CASE.PRT").read_text()
            self.assertEqual(re.findall(r"^\s*(?:Errors|Bugs)\s+(\d+)\s*$", text, re.M), ["0", "0"])
        self.assertEqual(list(self.folder.glob("*.1")), [])
        shutil.copy(UNEVEN, self.work / "lower.data")
        self.arenite("lower")
        self.assertTrue((self.work / "lower.UNSMRY").exists())

    def test_flows_flags(self):
        result = self.arenite(
            "--output-dir=out",
            "--threads-per-process=1",
            "--solver-max-time-step-in-days=2",
            "--enable-terminal-output=false",
            "--linear-solver=cprw",
            "--tolerance-cnv=0.1",
            "model/CASE.DATA",
        )
        self.assertEqual(result.stdout, "")
        self.assertIn("passed over: --linear-solver --tolerance-cnv\n", result.stderr)
        self.assertEqual(read_record(self.out)["settings"]["threads"], 1)
        days = read_columns(self.out / "CASE.csv")["TIME"]
        self.assertLessEqual(max(b - a for a, b in itertools.pairwise(days)), 2 + 1e-6)
        self.arenite("model/CASE.DATA", "--enable-dry-run=true", "--threads-per-process=-1")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["CASE.DATA"])

    def test_refusals(self):
        for words, text in (
            (["model/CASE.DATA", "--ignore-keywords=PORO"], "unknown option '--ignore-keywords'"),
            (["run", "model/CASE.DATA", "-o", "out", "--tolerance-cnv=1"], "unknown option"),
            (["run", "model/CASE.DATA", "-o", "out", "--linear-solver=cprw"], "expected gmres"),
            (["model/NONE.DATA"], "model/NONE.DATA: cannot"),
            (["rnu"], "unknown command 'rnu'"),
        ):
            with self.subTest(words):
                self.assertIn(text, self.arenite(*words, status=2).stderr)

    def test_users_files_of_the_same_names_are_kept(self):
        names = ["CASE.csv", "run.json", "report.html"]
        for name in names:
            (self.folder / name).write_text("mine")
        said = self.arenite("model/CASE.DATA").stderr
        for name in names:
            self.assertIn(f"kept as model/{name}.1", said)
            self.assertEqual((self.folder / f"{name}.1").read_text(), "mine")
