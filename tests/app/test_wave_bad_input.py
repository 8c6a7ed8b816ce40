"""What `arenite wave` refuses, and what it warns of."""

import re

import numpy as np
import segyio
from waves import SMALL, WaveTest

MODEL, TIME, SOURCE = SMALL["model"], SMALL["time"], SMALL["sources"][0]


class Refusals(WaveTest):
    def refusal(self, *parts: str, **changes) -> str:
        path = self.write_case(SMALL, **changes)
        message = self.arenite("wave", path.name, "-o", self.out, status=2).stderr
        for part in parts:
            self.assertIn(part, message)
        self.assertFalse(self.out.exists())
        return message

    def test_an_unstable_step_with_the_largest_stable_one(self):
        message = self.refusal("case.yaml:2:", "unstable", time={**TIME, "step": 0.00227})
        limit = float(re.search(r"largest stable one is (\S+) s", message)[1])
        self.assertAlmostEqual(limit, 0.4529 * 10 / 2000, delta=1e-6)
        self.assertLess(np.max(np.abs(self.shoot(SMALL, time={"duration": 1, "step": limit}))), 1)

    def test_velocities_that_are_not_above_zero(self):
        for value in (0, -2000, "nan", ".NaN", "2,5"):
            self.refusal(
                "case.yaml:1: velocity is", "above zero", model={**MODEL, "velocity": value}
            )
        for value in (0, -1, np.nan, np.inf):
            volume = np.full(MODEL["shape"], 2000.0)
            volume[7, 3, 5] = value
            model = {**MODEL, "velocity": self.write_raw(volume)}
            self.refusal(f"v.f32: the velocity is {value:g} at node (7, 3, 5)", model=model)
        layers = [{"velocity": 1500, "gradient": -20}]
        self.refusal("layer 1", "above zero", model={**MODEL, "velocity": layers})

    def test_files_of_the_wrong_size(self):
        model = {**MODEL, "velocity": self.write_raw(np.ones(3695))}
        self.refusal("case.yaml:1: v.f32: its size is 14780 bytes; expected 14784", model=model)
        self.refusal("absent.f32: cannot read", model={**MODEL, "velocity": "absent.f32"})
        path, model = self.work / "v.sgy", {**MODEL, "velocity": "v.sgy"}
        for shape, cause in (((24, 11, 15), "264 traces of 15"), ((11, 24, 14), "11 inlines")):
            segyio.tools.from_array3D(path, np.full(shape, 2000, np.float32))
            self.refusal(cause, model=model)
        whole = path.read_bytes()
        for content, cause in (
            (whole[:-3], "cut short"),
            (whole[:99], "too short"),
            (b"x" * 9000, "code"),
        ):
            path.write_bytes(content)
            self.refusal(cause, model=model)

    def test_points_outside_the_grid(self):
        source = {**SOURCE, "at": [112, 53, -1]}
        self.refusal(
            "case.yaml:5: source 1 is outside the grid, at z = -1; expected 0 to 130",
            sources=source,
        )
        line = {"from": [0, 0, 0], "to": [240, 0, 0], "count": 3}
        self.refusal("case.yaml:6: receiver 3 is outside the grid, at x = 240", receivers=line)
        self.refusal("receiver 1 of shot 1", receivers={"at": [120, 0, 0], "follows": True})

    def test_a_grid_too_large_for_memory(self):
        for side in (30000, 1000000):
            self.refusal(
                "case.yaml:1:", "too large for memory", model={**MODEL, "shape": [side] * 3}
            )

    def test_faults_of_the_case(self):
        for changes, cause in (
            ({"order": 7}, "order is '7'; expected 2, 4, 6, 8, 10, 12 or 16"),
            ({"top": "rigid"}, "expected absorbing or free"),
            ({"recievers": []}, "unknown key 'recievers'; the nearest valid one is 'receivers'"),
            ({"sources": []}, "sources is empty"),
            ({"time": {"sample": 0.001}}, "duration is missing"),
            ({"time": 0.5}, "expected a section"),
            ({"time": {**TIME, "sample": 0.0003333}}, "whole microseconds"),
            ({"time": {**TIME, "duration": 100}}, "as SEG-Y holds"),
            ({"model": {**MODEL, "shape": [24, 10.5, 14]}}, "whole numbers"),
            ({"model": {**MODEL, "spacing": 0}}, "spacing is '0'"),
            ({"sources": {"at": [1, 2], "ricker": 9}}, "of 3 numbers"),
            ({"sources": {"at": [1, 2, 3]}}, "either ricker"),
            ({"receivers": {"from": [1, 2, 3], "count": 2}}, "all of from, to and count"),
            ({"snapshots": {"at": [0.1, 0.05]}}, "times that rise"),
        ):
            self.refusal("case.yaml:", cause, **changes)

    def test_text_that_the_parser_would_misread(self):
        path = self.write_case(SMALL)
        case = path.read_bytes()
        line = len(case.splitlines()) + 1
        for added, cause in (
            ("# côté".encode("cp1252"), "not UTF-8"),
            (b"\x1a", "control character"),
            ("% côté".encode(), "starts a directive"),
            (b"top: 'free''''x'", "four single quotes"),
        ):
            path.write_bytes(case.rstrip() + b"\n" + added + b"\norder: 4\n")
            message = self.arenite("wave", path.name, "-o", self.out, status=2).stderr
            self.assertRegex(message, f"case.yaml:{line}: .*{cause}")

    def test_faults_of_a_wavelet(self):
        for text, cause in (
            ("0 0\n0.001 1\n0.004 0\n", "w.txt:2: the time is 0.001"),
            ("0 0\n0.001 one\n", "w.txt:2: 'one' is not a number"),
            ("0\n1\n0\n", "w.txt:1: there are 1 numbers"),
            ("0 0\n0.001 0\n", "zero throughout"),
        ):
            (self.work / "w.txt").write_text(text)
            self.refusal(cause, sources={"at": SOURCE["at"], "wavelet": "w.txt"})

    def test_no_input_is_replaced(self):
        self.shoot(SMALL, receivers={"at": [50, 50, 50]})
        before = (self.out / "shot_0001.sgy").read_bytes()
        path = self.write_case(SMALL, sources={"at": SOURCE["at"], "wavelet": "out/shot_0001.sgy"})
        self.assertIn("replaced", self.arenite("wave", path, "-o", self.out, status=2).stderr)
        self.assertEqual((self.out / "shot_0001.sgy").read_bytes(), before)


class Warnings(WaveTest):
    def test_each_has_its_cause(self):
        self.shoot(SMALL)
        self.assertEqual(self.warnings, "")
        (self.work / "w.txt").write_text("time value\nn/a 0\n0.02 0\n0.04 1\n0.06 0\n")
        for changes, cause in (
            (
                {"sources": {"at": SOURCE["at"], "wavelet": "w.txt"}},
                "w.txt:2: 'n/a 0' is taken for",
            ),
            ({"order": 2}, "nodes per wavelength"),
            ({"model": {**MODEL, "velocity": 2.5}}, "look like km/s"),
            ({"time": {**TIME, "sample": 0.02}}, "the traces are filtered"),
            ({"sources": {**SOURCE, "delay": 0.01}}, "cut off"),
            ({"top": "free", "receivers": {"at": [50, 50, 0]}}, "on the free surface"),
        ):
            self.assertTrue(np.isfinite(self.shoot(SMALL, **changes)).all())
            self.assertIn(cause, self.warnings)
