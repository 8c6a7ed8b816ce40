"""`arenite dns` on the kind of device that $ARENITE_DEVICE names."""

import os

from flow_cases import CASES, CYLINDER
from flows import FlowTest
from program import ARENITE, read_record
from test_device import setUpModule  # noqa: F401

DEVICE = f"--device={os.environ['ARENITE_DEVICE']}"


class OnDevice(FlowTest):
    def test_each_case_agrees_with_the_host(self):
        other = self.work / "other"
        for name, case in CASES.items():
            with self.subTest(name):
                self.simulate(case, time={**case["time"], "steps": 2})
                self.arenite("dns", "case.yaml", "-o", other, DEVICE)
                self.assertGreater(read_record(other)["device"]["launches"], 0)
                self.assert_same_results(other)

    def test_it_shares_a_run_with_a_rank_on_the_host(self):
        self.simulate(CYLINDER, time={"steps": 2}, sample_every=1, ranks={"device_weight": 2})
        words = (ARENITE, "dns", "case.yaml", "-o", "other")
        self.arenite(*words[1:], "--set=time.steps=1")
        self.launch("-np", "1", *words, "--resume", DEVICE, ":", "-np", "1", *words, "--resume")
        self.assert_same_results(self.work / "other")
