"""What `arenite dns` writes, and how it goes on from a checkpoint."""

import xml.etree.ElementTree as ET

import matplotlib.image
import numpy as np
from fields import read_fields
from flow_cases import CASES, CHANNEL, CYLINDER, axis, held
from flows import FlowTest, read_spectra
from program import read_columns, read_record

# A wave that a uniform stream carries once through the box, unchanged.
WAVE = {
    "viscosity": 0,
    "mesh": {"x": axis(48, "2*pi"), "y": axis(4, 2), "z": axis(5, 3)},
    "sides": {"x": "periodic", "y": "periodic", "z": "periodic"},
    "initial": {"velocity": [1, "2*sin(x)", "0.5 + sin(x)"], "temperature": "3 - sin(x)"},
    "time": {"duration": "2*pi", "step": "pi/200"},
    "sample_every": 10,
}


class Results(FlowTest):
    def test_probes_follow_the_wave(self):
        self.simulate(WAVE, probes=[[0.01, 0.3, 2.9], ["2*pi", 0, 0]])
        history = read_columns(self.out / "history.csv")
        times = np.array(history["time"])
        self.assert_close(times, np.linspace(0, 2 * np.pi, 41), 1e-8)
        self.assert_close(history["probe_1_v"], 2 * np.sin(0.01 - times), 1e-3)
        self.assert_close(history["probe_2_T"], 3 + np.sin(times), 1e-3)

    def test_one_probe_needs_no_outer_list(self):
        self.simulate(WAVE, probes=[0.01, 0.3, 2.9])
        history = read_columns(self.out / "history.csv")
        self.assert_close(history["probe_1_v"], 2 * np.sin(0.01 - np.array(history["time"])), 1e-3)
        self.assertNotIn("probe_2_v", history)

    def test_ends_override_an_inflow_for_both(self):
        inflow = {"type": "inflow", "velocity": [0, 1, 0]}
        self.simulate(CHANNEL)
        plain = self.final()["u"]
        self.simulate(CHANNEL, sides={**CHANNEL["sides"], "y": inflow})
        self.assert_close(self.final()["u"], plain, 1e-14)

    def test_a_new_run_removes_snapshots_of_any_number(self):
        self.simulate(CHANNEL)
        names = ("fields_0007.h5", "fields_12345.h5", "fields_12345_slice_1.png", "fields_mine.h5")
        for name in names:
            (self.out / name).write_text("earlier")
        self.simulate(CHANNEL)
        self.assertEqual([name for name in names if (self.out / name).exists()], ["fields_mine.h5"])

    def test_a_hot_obstacle_limits_the_first_step_as_a_hot_wall_does(self):
        def first_step(wall: float, obstacle: float) -> float:
            case = {
                "viscosity": 1e-6,
                "mesh": {"x": axis(16), "y": axis(16)},
                "sides": {"x": "wall", "y": held(wall)},
                "obstacles": [
                    {"from": [0.375, 0.375], "to": [0.625, 0.625], "temperature": obstacle}
                ],
                "heat": {"buoyancy": [0, 1, 0]},
                "time": {"steps": 1},
            }
            self.simulate(case)
            return read_columns(self.out / "history.csv")["time"][-1]

        self.assertAlmostEqual(first_step(0, 1), first_step(1, 0), delta=1e-12)

    def test_statistics_over_time_or_along_any_axes(self):
        wanted = {"u": 1, "w": 0.5, "T": 3, "vv": 2, "ww": 0.5, "vw": 1, "TT": 0.5, "vT": -1}
        for along, shape in (([], (48, 4, 5)), (["y"], (48, 1, 5)), (["z", "x"], (1, 4, 1))):
            self.simulate(WAVE, statistics={"along": along})
            found = read_fields(self.out / "statistics.h5")
            for name in ("v", "p", "uu", "uv", "uw", "uT", *wanted):
                self.assertEqual(found[name].shape, shape)
                self.assert_close(found[name], wanted.get(name, 0), 1e-3, name)
        self.assert_close(read_columns(self.out / "profiles.csv")["vv"], [2] * 4, 1e-3)
        self.assert_close(read_record(self.out)["means"]["over_time"], 2 * np.pi, 1e-9)

    def test_spectra_agree_with_numpy_and_sum_to_the_energy(self):
        results = self.simulate(WAVE, spectra=True, initial={"noise": 1}, time={"steps": 1})
        spectra = read_spectra(self.out / "spectra.csv")
        self.assertEqual(spectra.keys(), {"x", "y", "z", "shell"})
        for wavenumbers, energy, *_ in spectra.values():
            self.assert_close(energy.sum() * wavenumbers[1] / results["energy"], 1, 1e-8)

        stripes = {"velocity": [0, "x*(2*pi - x)^2", 0]}
        self.simulate(WAVE, spectra=True, initial=stripes, time={"steps": 1})
        wanted = np.abs(np.fft.rfft(self.final()["v"][:, 0, 0]) / 48) ** 2
        wanted[[0, -1]] /= 2
        self.assert_close(read_spectra(self.out / "spectra.csv")["x"][3] / wanted, 1, 1e-8)

    def test_the_index_names_each_field_of_each_file(self):
        self.simulate(WAVE, fields={"every": 2.5})
        grids = ET.parse(self.out / "fields.xdmf").findall(".//Grid[Time]")
        times = [float(grid.find("Time").get("Value")) for grid in grids]
        self.assert_close(times, [2.5, 5, 2 * np.pi], 1e-9)
        for grid, time in zip(grids, times, strict=True):
            self.assertEqual([item.get("Name") for item in grid.iter("Attribute")], list("uvwTp"))
            for item in grid.iter("DataItem"):
                file, name = item.text.strip().split(":/")
                found = read_fields(self.out / file)
                self.assertEqual(item.get("Dimensions"), " ".join(map(str, found[name].T.shape)))
            self.assert_close(found["T"][:, 2, 3], 3 - np.sin(found["x"] - time), 1e-3)

    def test_slices_are_drawn_and_a_new_run_removes_them(self):
        self.simulate(CYLINDER, slices=[{"z": 0.5}, {"x": 1}])
        pictures = list(self.out.glob("final_slice_[12]_*.png"))
        self.assertEqual(len(pictures), 8)
        for path in pictures:
            pixels = matplotlib.image.imread(path)
            self.assertGreater(len(np.unique(pixels.reshape(-1, pixels.shape[2]), axis=0)), 20)
        self.assertEqual(self.final()["solid"].sum(), 4 * 4 * 12)
        (self.out / "mine.png").touch()
        self.simulate(CYLINDER, "--no-report", statistics=False, fields=False)
        names = {path.name for path in self.out.iterdir()}
        self.assertEqual(names, {"mine.png", "run.json", "history.csv", "flow.checkpoint"})


class Agreement(FlowTest):
    def test_threads_change_no_digit(self):
        other = self.work / "other"
        for case in CASES.values():
            mesh = {
                name: {**part, "cells": 2 * part["cells"]} for name, part in case["mesh"].items()
            }
            self.simulate(case, "--threads=1", mesh=mesh, time={**case["time"], "steps": 2})
            self.arenite("dns", "case.yaml", "-o", other, "--threads=3")
            self.assert_same_results(other, 0)

    def test_every_solver_gives_the_same_flow(self):
        other = self.work / "other"
        self.simulate(CHANNEL)
        for method, direct, symmetry in (
            ("planes", 1, True),
            ("planes", 5, False),
            ("two-level", 1, True),
        ):
            solver = f"method: {method}, direct: {direct}, symmetry: {symmetry}, tolerance: 1e-13"
            self.arenite("dns", "case.yaml", "-o", other, f"--set=poisson={{{solver}}}")
            self.assertEqual(read_record(other)["settings"]["poisson"], method)
            self.assert_same_results(other)


class Checkpoints(FlowTest):
    def test_a_resumed_run_is_the_whole_one(self):
        for name, case in CASES.items():
            with self.subTest(name):
                other = self.work / name
                self.simulate(case)
                self.arenite("dns", "case.yaml", "-o", other, "--set=time.steps=4")
                self.arenite("dns", "case.yaml", "-o", other, "--resume")
                self.assertEqual(read_record(other)["iterations"]["resumed_at_step"], 4)
                self.assert_same_results(other)

    def test_another_case_or_a_damaged_checkpoint_is_refused_and_kept(self):
        self.simulate(CHANNEL)
        path, words = self.out / "flow.checkpoint", ("dns", "case.yaml", "-o", self.out, "--resume")
        whole = path.read_bytes()
        for setting, cause in (
            ("reynolds=51", "another case"),
            ("statistics.from=1", "other statistics"),
        ):
            self.assertIn(cause, self.arenite(*words, f"--set={setting}", status=2).stderr)
        self.assertEqual(path.read_bytes(), whole)
        for damaged in (whole[:-9], whole[:9000] + b"damage" + whole[9006:]):
            path.write_bytes(damaged)
            self.assertIn("flow.checkpoint", self.arenite(*words, status=2).stderr)
            self.assertEqual(path.read_bytes(), damaged)

    def test_a_flow_that_blows_up_keeps_its_last_good_checkpoint(self):
        for name in ("channel", "cylinder", "cube"):
            time = {"duration": 30, "step": 0.25}
            path = self.write_case(CASES[name], time=time)
            words = ("dns", path, "-o", self.out, "--checkpoint-every=1e-9")
            message = self.arenite(*words, status=3).stderr
            self.assertIn("may be unstable", message)
            self.assertIn("the flow blew up", message)
            self.assertEqual(read_record(self.out)["status"], "no_convergence")
            self.assertLess(self.simulate(CASES[name], "--resume")["energy"], 2)
