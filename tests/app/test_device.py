"""The simulator on the kind of device that $ARENITE_DEVICE names."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

from agreement import PARAMETERS, TIGHT, AgreementTest, write_busy_deck
from program import ARENITE, DECKS, read_columns, read_record

KIND = os.environ["ARENITE_DEVICE"]
SKIPPED = 77


def setUpModule() -> None:
    if f"{KIND} 0:" not in subprocess.check_output([ARENITE, "info"], text=True):
        sys.exit(SKIPPED)


class OnDevice(AgreementTest):
    def elsewhere(self, *words: str | Path) -> None:
        self.arenite(*words, f"--device={KIND}")


class Small(OnDevice):
    """Few enough launches for the mock driver."""

    def test_a_run_agrees_and_counts_its_work(self) -> None:
        self.assert_same_run(write_busy_deck(self.work, (6, 6, 3), days="0.2"))
        device = read_record(self.out)["device"]
        self.assertEqual(device["kind"], KIND)
        self.assertGreater(device["launches"], device["waits"])
        self.assertGreater(min(device[k] for k in ("waits", "bytes_moved", "most_bytes_held")), 0)

    def test_gradients_agree(self) -> None:
        self.assert_same_gradients(write_busy_deck(self.work, (3, 2, 2), days="0.2"))

    def test_a_device_that_is_not_there_is_refused(self) -> None:
        deck = write_busy_deck(self.work, (3, 2, 2))
        refusal = self.arenite("run", deck, "-o", self.out, f"--device={KIND}:99", status=1)
        self.assertIn(f"no {KIND} device number 99", refusal.stderr)
        self.assertFalse(self.out.exists())


class Whole(OnDevice):
    def test_runs_agree(self) -> None:
        names = "CROSSFLOW DEW_POINT OIL_GAS GROUP_VOIDAGE CARLSON THRESHOLDS FETKOVICH TUBING"
        for name in names.split():
            with self.subTest(name):
                self.arenite("run", DECKS / f"{name}.DATA", "-o", f"{name}.here", *TIGHT)
                self.elsewhere("run", DECKS / f"{name}.DATA", "-o", name, *TIGHT)
                wanted = read_columns(self.work / f"{name}.here" / f"{name}.csv")
                for key, found in read_columns(self.work / name / f"{name}.csv").items():
                    self.assert_agree(found, wanted[key], key)

    def test_either_multigrid_serves_two_and_three_phases(self) -> None:
        for has_gas, solver in ((True, "smg"), (False, "amg")):
            deck = write_busy_deck(self.work, (26, 5, 3), days="2", has_gas=has_gas)
            self.assert_same_run(deck, f"--pressure-solver={solver}")

    def test_both_sweeps_agree_with_states_beyond_the_budget(self) -> None:
        deck = write_busy_deck(self.work, (7, 5, 4))
        self.assert_same_gradients(deck, "--method=adjoint", "--memory=30K")
        if has_settings():
            for method in ("adjoint", "forward"):
                self.assert_same_gradients(deck, f"--method={method}", PARAMETERS)

    def test_members_run_side_by_side(self) -> None:
        if not has_settings():
            raise unittest.SkipTest("this build cannot match")
        deck = write_busy_deck(self.work, (4, 3, 2), days="10")
        words = ("match", deck, "--obs=obs.csv", "--method=esmda", "--members=4", *TIGHT)
        words += ("--max-iterations=1", "--set=ensemble.side_by_side=2")
        self.arenite(*words, "-o", "here")
        self.elsewhere(*words, "-o", self.out)
        found, wanted = (
            read_record(folder)["results"]["final_misfit"]
            for folder in (self.out, self.work / "here")
        )
        self.assert_agree([found], [wanted], "misfit")


def has_settings() -> bool:
    return os.environ["ARENITE_MATCHES"] == "1"
