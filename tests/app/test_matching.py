"""Matches as a user makes them: settings, ensembles, interruptions and the tables of results."""

import csv
import random
import shutil
import signal
import statistics
import subprocess
import time
from pathlib import Path

from program import ARENITE, ProgramTest, read_columns, read_record

DECK = """\
RUNSPEC
DIMENS
 6 4 1 /
OIL
WATER
START
 1 JAN 2021 /
GRID
DX
 24*40 /
DY
 24*40 /
DZ
 24*10 /
TOPS
 24*2000 /
PORO
 24*0.2 /
INCLUDE
 'rock.inc' /
COPY
 PERMX PERMY /
 PERMX PERMZ /
/
PROPS
SWOF
 0.1 0 0.9 0
 0.5 0.2 0.2 0
 0.9 0.7 0 0 /
PVCDO
 200 1.1 1E-4 2 0 /
PVTW
 200 1.02 5E-5 0.5 0 /
DENSITY
 800 1000 1 /
ROCK
 200 5E-5 /
SOLUTION
EQUIL
 2000 200 2100 0 /
SCHEDULE
WELSPECS
 I G 1 1 1* WATER /
 P G 6 4 1* OIL /
/
COMPDAT
 I 2* 1 1 OPEN 2* 0.2 /
 P 2* 1 1 OPEN 2* 0.2 /
/
WCONINJH
 I WATER OPEN 100 225 /
/
WCONHIST
 P OPEN LRAT 92 0 4* 170 /
/
TSTEP
 3*30 /
WCONINJE
 I WATER OPEN BHP 2* 225 /
/
WCONPROD
 P OPEN BHP 5* 180 /
/
TSTEP
 2*60 /
"""
OBSERVED = (
    "Gauges\nDate;WBHP:I;Error;WBHP:P;Error\n20 Jan 2021;222,5;0,5;;\n2 Mar 2021;225;0,5;180;0,5\n"
)
SAME_FILES = ("fit.csv", "forecast.csv", "fields.csv", "matched/MATCHED_PERMEABILITY.INC")

FAULTY_SETTINGS = {
    "method: lm\nsead: 3": ":2: unknown key 'sead'; the nearest valid one is 'seed'",
    "parameters:\n  porosity:\n    devation: 1": (
        ":3: unknown key 'devation'; the nearest valid one is 'deviation'"
    ),
    "parameters:\n  well:": ":2: unknown key 'well'; the nearest valid one is 'wells'",
    "parameters:\n  - wells\n  - porosty": ":3: unknown key 'porosty'",
    "\nmethod: enkf": ":2: method is 'enkf'; expected lbfgs, lm, esmda or rml",
    "seed: 1\nseed: 2": ":2: ",
    "seed: 1\nensemble: [1, 2\n": "match.yml:",
    "memory: lots": ":1: memory is 'lots'; expected a size",
    "ensemble:\n  size: 2.5": ":2: size is '2.5'; expected a whole number",
    "ensemble:\n  files: none*.inc": ":2: no file matches",
    "parameters:\n  faults:": ":2: the deck has no faults to change",
    "parameters:\n  wells: {names: [Q*]}": ":2: the deck has no well 'Q*'",
    "parameters:\n  wells:\n    bounds: [2, 5]": ":3: bounds are on the multiplier",
    "observations:\n  until: 02/03/2021": ":2: until is '02/03/2021'",
}


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


class MatchTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.work / "CASE.DATA").write_text(DECK)
        (self.work / "rock.inc").write_text("PERMX\n 24*200 /\n")
        (self.work / "obs.csv").write_text(OBSERVED)

    def match(self, *flags: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.arenite(
            "match", "CASE.DATA", "--obs=obs.csv", "-o", "out", *flags, status=status
        )

    def write_realizations(self, count: int) -> None:
        draw = random.Random(1)
        for number in range(1, count + 1):
            level = draw.lognormvariate(5, 0.5)
            values = " ".join(f"{level * draw.lognormvariate(0, 0.3):.2f}" for _ in range(24))
            (self.work / f"PERM{number}.INC").write_text(f"PERMX\n {values} /\n")


class Settings(MatchTest):
    def test_each_fault_has_its_line_and_nothing_is_written(self) -> None:
        for text, message in FAULTY_SETTINGS.items():
            with self.subTest(text):
                (self.work / "match.yml").write_text(text)
                self.assertIn(message, self.match("--config=match.yml", status=2).stderr)
                self.assertFalse(self.out.exists())

    def test_flags_count_over_the_file(self) -> None:
        (self.work / "match.yml").write_text("method: lm\nseed: 4\nensemble: {size: 9}")
        self.match("--config=match.yml", "--method=rml", "--seed=0", "--set", "ensemble.size=2")
        settings = read_record(self.out)["match"]
        self.assertEqual([settings[key] for key in ("method", "seed", "members")], ["rml", 0, 2])

    def test_short_forms_mean_the_same(self) -> None:
        results = []
        for text in (
            "observations: obs.csv\nparameters: [wells, porosity]\nwavelets: haar",
            "observations: {file: obs.csv}\nparameters: {porosity: , wells: }\n"
            "wavelets: {kind: haar}",
        ):
            (self.work / "match.yml").write_text(text)
            self.arenite("match", "CASE.DATA", "--config=match.yml", "--method=lm", "-o", "out")
            results.append([read_record(self.out)[key] for key in ("parameters", "match")])
        self.assertEqual(results[0], results[1])

    def test_what_the_method_has_no_use_for_gets_a_warning(self) -> None:
        warnings = self.match("--members=5", "--set=wavelets.keep=2").stderr
        self.assertIn("lbfgs gives one model", warnings)
        self.assertIn("only lm uses wavelets", warnings)

    def test_without_observations_the_decks_history_is_matched(self) -> None:
        self.arenite("match", "CASE.DATA", "-o", "out")
        rows = {
            (row["keyword"], row["well"]): row
            for row in read_rows(self.out / "misfit_by_vector.csv")
        }
        self.assertEqual(set(rows), {("WOPR", "P"), ("WWIR", "I"), ("WBHP", "I"), ("WBHP", "P")})
        self.assertLess(float(rows["WBHP", "P"]["after"]), float(rows["WBHP", "P"]["before"]) / 4)

    def test_no_value_leaves_its_bounds_or_limits(self) -> None:
        self.match(
            "--set=parameters.permeability.limits=[190, 215]",
            "--set=parameters.wells.bounds=[0.95, 1.05]",
        )
        field = read_columns(self.out / "fields.csv")["KX_MEAN"]
        wells = [float(row["P50"]) for row in read_rows(self.out / "parameters.csv")]
        self.assertTrue(all(190 <= value <= 215 for value in field), field)
        self.assertTrue(all(0.95 <= value <= 1.05 for value in wells), wells)
        self.assertGreater(max(abs(value - 1) for value in wells), 0.04)


class Ensembles(MatchTest):
    def test_realizations_are_the_start_and_a_broken_one_is_dropped(self) -> None:
        self.write_realizations(12)
        (self.work / "PERM10.INC").write_text("PERMX\n 23*100 /\n")
        result = self.match("--method=esmda", "--ensemble=PERM*.INC")
        self.assertRegex(result.stderr, r"member 10 \(PERM10.INC\) is dropped: .*PERM10.INC:\d")
        members = read_rows(self.out / "members.csv")
        self.assertEqual([row["source"] for row in members], [f"PERM{k}.INC" for k in range(1, 13)])
        self.assertEqual([row["member"] for row in members if row["status"] != "kept"], ["10"])
        self.assertEqual(len(list((self.out / "members").iterdir())), 11)

        (self.work / "rock.inc").write_text((self.work / "PERM11.INC").read_text())
        self.arenite("match", "CASE.DATA", "--obs=obs.csv", "-o", "alone", "--max-iterations=1")
        alone = read_record(self.work / "alone")["results"]["initial_misfit"]
        self.assertAlmostEqual(float(members[10]["before"]) / alone, 1, delta=1e-5)

    def test_realizations_may_be_whole_decks_or_several_files(self) -> None:
        deck = DECK.replace("PORO\n 24*0.2 /", "INCLUDE\n 'pores.inc' /")
        for number, name in enumerate([".", "a", "b"]):
            (self.work / name).mkdir(exist_ok=True)
            (self.work / name / "CASE.DATA").write_text(deck)
            (self.work / name / "rock.inc").write_text(f"PERMX\n 24*{100 + 100 * number} /\n")
            (self.work / name / "pores.inc").write_text(f"PORO\n 24*{0.1 + 0.05 * number} /\n")
        for files in ("'?/CASE.DATA'", "{rock.inc: '?/rock.inc', pores.inc: '?/pores.inc'}"):
            self.match("--method=esmda", "--max-iterations=1", f"--set=ensemble.files={files}")
            fields = read_columns(self.out / "fields.csv")
            self.assert_all_near(fields["KZ_MEAN0"], [250] * 24, 1e-4)
            self.assert_all_near(fields["PO_MEAN"], [0.175] * 24, 1e-7)

        refusal = self.match("--method=esmda", "--ensemble=?/rock.inc", status=2).stderr
        self.assertIn("more than one INCLUDE file", refusal)
        (self.work / "b" / "CASE.DATA").write_text(deck.replace("24*10 /", "24*11 /"))
        refusal = self.match("--method=esmda", "--ensemble=?/CASE.DATA", status=2).stderr
        self.assertIn("differs from the deck at DZ", refusal)

        derived = deck.replace("'pores.inc' /", "'pores.inc' /\nCOPY\n PORO NTG /\n/")
        for name in (".", "a", "b"):
            (self.work / name / "CASE.DATA").write_text(derived)
        refusal = self.match("--method=esmda", "--ensemble=?/CASE.DATA", status=2).stderr
        self.assertIn("works out its NTG from the rock", refusal)

    def test_percentiles_are_those_of_the_members_whose_decks_give_them_again(self) -> None:
        steps = "--max-step=1"  # so that the stops at observations change no step
        self.match("--method=rml", "--members=12", steps)
        folders = sorted((self.out / "members").iterdir())
        totals = [read_columns(folder / "CASE.csv")["FOPT"][-1] for folder in folders]
        deciles = statistics.quantiles(totals, n=10)
        last = [row for row in read_rows(self.out / "forecast.csv") if row["vector"] == "FOPT"][-1]
        self.assertEqual(float(last["days"]), 210)
        self.assert_all_near(
            [float(last[key]) for key in ("P10", "P50", "P90")], deciles[::4], 1e-3
        )
        self.assertLess(
            deciles[8] - deciles[0], (float(last["prior_P90"]) - float(last["prior_P10"])) / 3
        )
        self.arenite("run", folders[4] / "CASE.DATA", "-o", "again", steps)
        again = read_columns(self.work / "again" / "CASE.csv")["FOPT"][-1]
        self.assertAlmostEqual(again / totals[4], 1, delta=1e-4)

    def test_the_seed_decides_and_the_threads_do_not(self) -> None:
        results = []
        for flags in (["--threads=1"], ["--threads=3"], ["--seed=1"]):
            self.match("--method=esmda", "--members=8", "--max-iterations=2", *flags)
            results.append((self.out / "forecast.csv").read_text())
        self.assertEqual(results[0], results[1])
        self.assertNotEqual(results[0], results[2])


class Interruptions(MatchTest):
    def results(self) -> list[bytes]:
        return [(self.out / name).read_bytes() for name in SAME_FILES]

    def interrupt(self, flags: list[str], record: str, how: signal.Signals) -> None:
        """Sends the signal once the checkpoint has that record, and tries again if too late."""
        command = [ARENITE, "match", "CASE.DATA", "--obs=obs.csv", "-o", "out", "-q", *flags]
        checkpoint = self.out / "match.checkpoint"
        for _ in range(50):
            shutil.rmtree(self.out)
            with subprocess.Popen(command, cwd=self.work, stderr=subprocess.DEVNULL) as run:
                while run.poll() is None and not (checkpoint / record).exists():
                    time.sleep(1e-4)
                run.send_signal(how)
            if read_record(self.out)["status"] != "ok":
                return
        self.fail("the match could not be interrupted")

    def check_resumes(self, record: str, how: signal.Signals, *flags: str) -> None:
        slow = [*flags, "--max-step=1.5", "--threads=2", "--set=ensemble.side_by_side=2"]
        self.match(*slow)
        whole, steps = self.results(), read_record(self.out)["iterations"]["time_steps"]
        self.interrupt(slow, record, how)
        self.assertIn("other settings", self.match(*slow, "--resume", "--seed=7", status=2).stderr)
        self.match(*slow, "--resume")
        self.assertEqual(self.results(), whole)
        self.assertLess(read_record(self.out)["iterations"]["time_steps"], 0.9 * steps)
        self.assertIn("complete already", self.match(*slow, "--resume").stdout)

    def test_lbfgs(self) -> None:
        self.check_resumes("gradient-0-2", signal.SIGKILL)

    def test_lm(self) -> None:
        flags = ("--target-misfit=1e-6", "--max-iterations=3", "--set=wavelets.keep=2")
        self.check_resumes("iteration-0-1", signal.SIGKILL, "--method=lm", *flags)

    def test_esmda(self) -> None:
        flags = ("--members=4", "--max-iterations=3")
        self.check_resumes("run-2-1", signal.SIGINT, "--method=esmda", *flags)

    def test_rml(self) -> None:
        flags = ("--members=3", "--max-iterations=2")
        self.check_resumes("member-0-0", signal.SIGKILL, "--method=rml", *flags)
