"""Time-lapse seismic from reservoir runs, which resdata reads for the check."""

import numpy as np
from fields import read_field
from program import DECKS, EXAMPLES
from resdata.grid import Grid
from resdata.resfile import ResdataFile
from waves import WaveTest, read_traces

FOOT, PSI = 0.3048, 6894.757
AROUND = 2400


def soft_sand(porosity, depth, pressure, water, gas):
    """After The Rock Physics Handbook, with the usual constants and Gassmann's implicit form."""
    k, g, critical, contacts = 37e9, 44e9, 0.4, 9
    nu, stress = (3 * k - 2 * g) / (6 * k + 2 * g), 22600 * depth - pressure
    common = (contacts * (1 - critical) * g / (np.pi * (1 - nu))) ** 2 * stress
    k_pack = (common / 18) ** (1 / 3)
    g_pack = (5 - 4 * nu) / (5 * (2 - nu)) * (3 * common / 2) ** (1 / 3)
    share, z = porosity / critical, g_pack / 6 * (9 * k_pack + 8 * g_pack) / (k_pack + 2 * g_pack)
    k_dry = (
        1 / (share / (k_pack + 4 / 3 * g_pack) + (1 - share) / (k + 4 / 3 * g_pack))
        - 4 / 3 * g_pack
    )
    g_dry = 1 / (share / (g_pack + z) + (1 - share) / (g + z)) - z
    oil = 1 - water - gas
    k_fluid = 1 / (water / 2.6e9 + oil / 1e9 + gas / (1.3 * pressure))
    ratio = k_dry / (k - k_dry) + k_fluid / (porosity * (k - k_fluid))
    fluid = 1020 * water + 800 * oil + gas * 0.65 * pressure / (287.05 * 350)
    density = (1 - porosity) * 2650 + porosity * fluid
    return np.sqrt((k * ratio / (1 + ratio) + 4 / 3 * g_dry) / density)


class TimeLapse(WaveTest):
    def case_around(self, origin, shape, spacing, **timelapse):
        middle = np.add(origin, np.multiply(np.subtract(shape, 1), spacing) / 2).tolist()
        return {
            "model": {"velocity": AROUND, "shape": shape, "spacing": spacing, "origin": origin},
            "time": {"duration": 0.002},
            "absorbing": 0,
            "pictures": False,
            "sources": {"at": middle, "ricker": 10},
            "receivers": {"at": middle},
            "timelapse": {"run": "run", **timelapse},
        }

    def cell_velocities(self, name, step, metres, pascals):
        init, restart = (
            ResdataFile(str(self.work / "run" / f"{name}.{x}")) for x in ("INIT", "UNRST")
        )

        def state(key):
            return np.array(restart[key][step], float) if key in restart else 0

        porosity, depth = (np.array(init[key][0], float) for key in ("PORO", "DEPTH"))
        return soft_sand(
            porosity, metres * depth, pascals * state("PRESSURE"), state("SWAT"), state("SGAS")
        )

    def test_nodes_in_the_cells_of_a_field_deck_have_their_velocity(self):
        self.arenite("run", EXAMPLES / "thesis" / "CLOSED.DATA", "-o", "run")
        spacing = [120 * FOOT, 120 * FOOT, 25 * FOOT]
        origin = [1000 + 60 * FOOT, 60 * FOOT, 8987.5 * FOOT - 2000]
        dates = {"base": "2015-01-31", "monitor": 900, "shift": [1000, 0, -2000]}
        path = self.write_case(self.case_around(origin, [21, 30, 4], spacing, **dates))
        self.arenite("wave", path, "-o", self.out)
        for vintage, step in (("base", 0), ("monitor", 29)):
            wanted = np.full((21, 30, 4), float(AROUND))
            wanted[:20, :, 1:3] = (
                self.cell_velocities("CLOSED", step, FOOT, PSI).reshape(2, 30, 20).T
            )
            found = read_field(self.out / vintage / "velocity.h5", "velocity")
            np.testing.assert_allclose(found, wanted, rtol=1e-5)

    def test_thin_and_faulted_cells_with_gas_keep_their_slowness(self):
        for name in ("FAULTED_FIELD", "GAS_CAP"):
            self.arenite("run", DECKS / f"{name}.DATA", "-o", "run")
            grid = Grid(str(self.work / "run" / f"{name}.EGRID"))
            init = ResdataFile(str(self.work / "run" / f"{name}.INIT"))
            metres, pascals = (1, 1e5) if init["INTEHEAD"][0][2] == 1 else (FOOT, PSI)
            corners = metres * grid.export_corners(grid.export_index(active_only=True)).reshape(
                -1, 3
            )
            low, high = corners.min(axis=0), corners.max(axis=0)
            spacing = (high - low) / [97, 89, 5]
            day = ResdataFile(str(self.work / "run" / f"{name}.UNRST"))["DOUBHEAD"][0][0]
            dates = {"run": f"run/{name}.UNRST", "base": day, "monitor": day}
            case = self.case_around(
                (low - spacing).tolist(), [100, 92, 8], spacing.tolist(), **dates
            )
            self.arenite("wave", self.write_case(case), "-o", self.out)

            volumes = metres**3 * grid.export_volume(grid.export_index(active_only=True))
            cells = self.cell_velocities(name, 0, metres, pascals) ** -2 - AROUND**-2
            nodes = read_field(self.out / "base" / "velocity.h5", "velocity") ** -2.0 - AROUND**-2
            wanted = np.sum(volumes * np.array(init["NTG"][0]) * cells)
            self.assertAlmostEqual(np.sum(nodes) * np.prod(spacing) / wanted, 1, delta=0.01)
            self.assertEqual(
                np.max(np.abs(read_traces(self.out / "difference" / "shot_0001.sgy"))), 0
            )

    def test_the_example_shows_the_water_at_the_reservoir_s_time(self):
        self.arenite("run", EXAMPLES / "channels" / "CHANNELS.DATA", "-o", "run")
        case = EXAMPLES / "seismic" / "timelapse.yaml"
        flat = [
            "timelapse.run=run",
            "timelapse.shift=[140, -350, 0]",
            "model.shape=[81, 173]",
            "sources={at: [490, 10], ricker: 16}",
            "receivers={from: [200, 10], to: [800, 10], count: 5}",
        ]
        words = ["wave", case, "-o", self.out, *(f"--set={setting}" for setting in flat)]
        self.assertEqual(self.arenite(*words, "--quiet").stderr, "")
        base, monitor, difference = (
            read_traces(self.out / name / "shot_0001.sgy")
            for name in ("base", "monitor", "difference")
        )
        np.testing.assert_allclose(difference, monitor - base, rtol=1e-6, atol=1e-30)
        down_and_up = 2 * (290 / 1800 + 900 / 2400 + 800 / 2800) + 1.5 / 16
        trace, interval = np.abs(difference[2]), 0.004
        self.assertAlmostEqual(interval * np.argmax(trace), down_and_up, delta=0.04)
        self.assertLess(np.max(trace[: int((down_and_up - 0.12) / interval)]), 0.01 * np.max(trace))

    def test_faults_name_their_cause(self):
        self.arenite("run", EXAMPLES / "channels" / "CHANNELS.DATA", "-o", "run")

        def refusal(**keys):
            keys = {"base": 0, "monitor": 60, **keys}
            path = self.write_case(self.case_around([0, 0, 1990], [9, 9, 9], [10] * 3, **keys))
            return self.arenite("wave", path, "-o", self.out, status=2).stderr

        self.assertIn("the nearest is at 2020-03-01, which is day 60", refusal(base="2020-03-05"))
        self.assertIn("expected a date like", refusal(base="01/03/2020"))
        self.assertIn("outside the grid", refusal(shift=[0, 0, 500]))
        self.assertIn("bulk is '2.2'", refusal(water={"bulk": 2.2}))
        self.assertIn("0 EGRID files", refusal(run="."))
        restart = self.work / "run" / "CHANNELS.UNRST"
        restart.write_bytes(restart.read_bytes()[:9000])
        self.assertIn("cut short", refusal())
        self.assertFalse(self.out.exists())
