"""Ensembles under mpirun."""

from program import ARENITE, read_record
from test_matching import SAME_FILES, MatchTest

MATCH = [ARENITE, "match", "CASE.DATA", "--obs=obs.csv", "-o", "out"]


class Ranks(MatchTest):
    def results(self) -> list[bytes]:
        return [(self.out / name).read_bytes() for name in SAME_FILES]

    def test_ensembles_are_those_of_one_process(self) -> None:
        self.write_realizations(5)
        for method, ranks in (("esmda", 2), ("rml", 4)):
            flags = [f"--method={method}", "--ensemble=PERM*.INC", "--max-iterations=2"]
            flags.append("--set=parameters={permeability: {directions: [x]}, wells: }")
            self.match(*flags)
            alone, steps = self.results(), read_record(self.out)["iterations"]
            shown = self.launch("-np", str(ranks), *MATCH, *flags, "--threads=1")
            self.assertEqual(self.results(), alone)
            self.assertEqual(shown.count("Misfit after"), 1)
            self.assertEqual(read_record(self.out)["match"]["ranks"], ranks)
            self.assertEqual(read_record(self.out)["iterations"], steps)

    def test_ranks_without_work_wait(self) -> None:
        shown = self.launch("-np", "3", *MATCH, "--method=rml", "--members=2", "--max-iterations=1")
        self.assertIn("only 2 of the 3 have work", shown)
        self.assertEqual(self.launch("-np", "2", ARENITE, "info").count("cpu 0"), 1)

    def test_a_fault_of_all_ranks_is_told_once(self) -> None:
        for flag, message in (("--what", "unknown option"), ("--set=sead=1", "unknown key")):
            self.assertEqual(self.launch("-np", "3", *MATCH, flag, status=2).count(message), 1)

    def test_a_fault_of_one_rank_ends_all(self) -> None:
        other = self.work / "other"
        other.mkdir()
        both = [
            "-np",
            "1",
            *MATCH,
            "--method=rml",
            ":",
            "-np",
            "1",
            "-wdir",
            other,
            *MATCH,
            "--method=rml",
        ]
        self.assertRegex(self.launch(*both, status=2), r"CASE.DATA.*\nThis was on rank 1")
        for name in ("CASE.DATA", "rock.inc", "obs.csv"):
            (other / name).write_text((self.work / name).read_text().replace("222,5", "223"))
        self.assertEqual(self.launch(*both, status=2).count("differ from those of rank 0"), 1)
        self.assertFalse(self.out.exists())

        # Its states are beyond the budget, and it has no folder for them.
        (other / "obs.csv").write_text((self.work / "obs.csv").read_text())
        self.assertRegex(
            self.launch(*both, "--memory=1K", status=1), r"cannot write.*\(on rank 1\)"
        )
        self.assertEqual(read_record(self.out)["status"], "io_error")

    def test_a_job_that_cannot_write_resumes_on_another_number_of_ranks(self) -> None:
        flags = ["--method=esmda", "--members=4", "--max-iterations=2"]
        self.match(*flags)
        alone, in_the_way = self.results(), self.out / "forecast.csv"
        in_the_way.unlink()
        in_the_way.mkdir()
        self.assertEqual(self.launch("-np", "3", *MATCH, *flags, status=1).count("forecast.csv"), 1)
        in_the_way.rmdir()
        self.launch("-np", "2", *MATCH, *flags, "--resume")
        self.assertEqual(self.results(), alone)
        self.assertEqual(read_record(self.out)["iterations"]["time_steps"], 0)
