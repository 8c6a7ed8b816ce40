"""`arenite wave` on the kind of device that $ARENITE_DEVICE names."""

import os

from program import ARENITE, read_record
from test_device import setUpModule  # noqa: F401
from waves import SMALL, WaveTest

DEVICE = f"--device={os.environ['ARENITE_DEVICE']}"

FLAT = {
    **SMALL,
    "model": {"velocity": 2000, "shape": [24, 10], "spacing": 10},
    "time": {"duration": 0.12, "step": 0.002},
    "top": "free",
    "sources": {"from": [112, 14], "to": [5, 80], "count": 2, "ricker": 20, "delay": 0.05},
    "receivers": {"from": [0, 17], "to": [230, 88], "count": 13},
    "snapshots": {"every": 0.05},
}


class OnDevice(WaveTest):
    def test_ranks_with_devices_resume_and_agree_with_the_host(self):
        other = self.work / "other"
        self.shoot(FLAT)
        path = self.write_case(FLAT)
        self.stop_at_snapshot([], path, other, DEVICE)
        self.launch("-np", "2", ARENITE, "wave", path, "-o", other, DEVICE, "--resume")
        self.assert_same_results(self.out, other, 1e-5)
        self.assertGreater(read_record(other)["device"]["launches"], 0)

    def test_a_grid_too_large_for_it_is_refused(self):
        path = self.write_case(SMALL, model={**SMALL["model"], "shape": [9000] * 3})
        refusal = self.arenite("wave", path, "-o", self.out, DEVICE, status=2).stderr
        self.assertIn("the device has", refusal)
