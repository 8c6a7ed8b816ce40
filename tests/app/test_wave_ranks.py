"""`arenite wave` under mpirun, beside one process."""

import numpy as np
from program import ARENITE, MPIRUN, read_record
from waves import SMALL, WaveTest

ROUNDING = 1e-6


class Ranks(WaveTest):
    def assert_agreement(self, case, ranks, tolerance=ROUNDING, **changes):
        other = self.work / f"on-{ranks}"
        self.shoot(case, **changes)
        path = self.write_case(case, **changes)
        said = self.launch("-np", str(ranks), ARENITE, "wave", path, "-o", other)
        self.assert_same_results(self.out, other, tolerance)
        return said, read_record(other)

    def test_slabs_agree(self):
        for ranks, order in ((2, 12), (3, 2), (4, 8)):
            _, record = self.assert_agreement(self.rough_case(), ranks, order=order)
            self.assertEqual(
                (record["settings"]["share"], record["split"]["ranks"]), ("slabs", ranks)
            )

    def test_a_wave_enters_slabs_that_have_been_idle(self):
        case = {
            **SMALL,
            "model": {"velocity": 2000, "shape": [200, 20], "spacing": 10},
            "time": {"duration": 1, "sample": 0.004, "step": 0.0013},
            "sources": {"at": [1955, 55], "ricker": 15},
            "receivers": {"from": [0, 100], "to": [1990, 100], "count": 301},
        }
        _, record = self.assert_agreement(case, 4)
        whole = read_record(self.out)["results"]["field_bytes"]
        self.assertLess(record["results"]["field_bytes"], 0.4 * whole)

    def test_shots_are_dealt_on_request_or_if_slabs_would_be_too_thin(self):
        _, record = self.assert_agreement(self.rough_case(), 2, 0, share="shots")
        self.assertEqual(record["split"]["exchanges"], 0)
        said, _ = self.assert_agreement(self.rough_case(), 3, 0, order=16)
        self.assertIn("ranks take whole shots", said)

    def test_a_run_resumes_on_other_ranks(self):
        case, other = self.rough_case(), self.work / "other"
        self.shoot(case)
        path = self.write_case(case)
        self.stop_at_snapshot([*MPIRUN, "-np", "3"], path, other)
        self.launch("-np", "2", ARENITE, "wave", path, "-o", other, "--resume")
        self.assert_same_results(self.out, other, ROUNDING)

    def test_a_fault_in_one_slab_ends_all(self):
        volume = np.full(SMALL["model"]["shape"], 2000.0)
        volume[23, 0, 0] = np.nan
        path = self.write_case(SMALL, model={**SMALL["model"], "velocity": self.write_raw(volume)})
        said = self.launch("-np", "3", ARENITE, "wave", path, "-o", self.out, status=2)
        self.assertEqual(said.count("at node (23, 0, 0)"), 1)
        self.assertFalse(self.out.exists())
