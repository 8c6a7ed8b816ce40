"""`arenite dns` beside exact solutions and budgets."""

import numpy as np
from flow_cases import CASES, axis, held
from flows import FlowTest
from program import EXAMPLES, read_columns, read_record

STEADY = {"steady": 1e-9, "scheme": "one-leg"}

PLATES = {
    "viscosity": 0.5,
    "mesh": {"x": axis(4, 3), "y": axis(32, 2, tanh=1.5)},
    "sides": {"x": "periodic", "y": "wall"},
    "time": STEADY,
}


class ExactSolutions(FlowTest):
    def test_couette_flow_and_conduction_are_straight(self):
        sides = {"x": "periodic", "y_low": held(1), "y_high": {**held(5), "velocity": [2, 0, -1]}}
        for order in (2, 4):
            results = self.simulate(PLATES, sides=sides, order=order, prandtl=2)
            field = self.final()
            self.assert_close(field["u"], field["y"], 1e-8)
            self.assert_close(field["w"], -field["y"] / 2, 1e-8)
            self.assert_close(field["T"], 1 + 2 * field["y"], 1e-8)
            wanted = {
                "y_low_force_x": 1.5,
                "y_high_force_z": 0.75,
                "y_high_heat_flux": 0.5,
                "nusselt": 1,
                "dissipation": 0.625,
                "wall_work": 0.625,
            }
            self.assert_close([results[key] for key in wanted], list(wanted.values()), 1e-7)

    def test_each_drive_gives_poiseuille_flow(self):
        drives = {"pressure_gradient": -3, "bulk_velocity": 2, "flow_rate": 4}
        for key, value in drives.items():
            results = self.simulate(PLATES, **{key: {"x": value}})
            field = self.final()
            self.assert_close(field["u"], 3 * field["y"] * (2 - field["y"]), 1e-3)
            self.assert_close(
                [results["pressure_gradient"], results["bulk_velocity"]], [-3, 2], 1e-3
            )
            self.assert_close(results["y_low_force_x"], -3 * results["pressure_gradient"], 1e-7)
            self.assert_close(results["forcing"], results["dissipation"], 1e-7)

    def test_a_heat_source_leaves_through_the_held_wall(self):
        sides = {"x": "periodic", "y_low": held(0), "y_high": "wall"}
        results = self.simulate(PLATES, sides=sides, prandtl=1, heat={"source": 0.25})
        field = self.final()
        self.assert_close(field["T"], field["y"] * (4 - field["y"]) / 4, 1e-4)
        self.assert_close(results["y_low_heat_flux"], -0.5, 1e-8)

    def test_drifting_vortices_converge_at_the_order_in_any_plane(self):
        for a, b, c in ("xyz", "yzx", "zxy"):
            for order in (2, 4):
                errors = [self.vortex_errors(a, b, c, order, cells) for cells in (32, 64)]
                self.assert_close(np.log2(np.divide(*errors)), order, 0.15)

    def vortex_errors(self, a, b, c, order, cells):
        velocity = {a: f"1 + sin({a})*cos({b})", b: f"-cos({a})*sin({b})", c: 0}
        case = {
            "order": order,
            "viscosity": 0.05,
            "mesh": {a: axis(cells, "2*pi"), b: axis(cells // 2, "pi", sine=0.2), c: axis(4, 9)},
            "sides": {a: "periodic", b: "slip", c: "periodic"},
            "initial": {"velocity": [velocity[name] for name in "xyz"]},
            "time": {"duration": 1},
        }
        self.simulate(case)
        field, decay = self.final(), np.exp(-0.1)
        moved = field[a] - 1
        return [
            np.std(field["uvw"["xyz".index(a)]] - decay * np.sin(moved) * np.cos(field[b])),
            np.std(field["p"] - decay**2 * (np.cos(2 * moved) + np.cos(2 * field[b])) / 4),
        ]

    def test_an_inflow_develops_towards_any_outlet(self):
        for along, across in ("xy", "yx"):
            for inlet, outlet, sign in (("low", "high", 1), ("high", "low", -1)):
                inflow = {"type": "inflow", "velocity": [sign * (along == name) for name in "xy"]}
                case = {
                    "reynolds": 10,
                    "mesh": {along: axis(24, 4), across: axis(16, tanh=1)},
                    "sides": {
                        f"{along}_{inlet}": inflow,
                        f"{along}_{outlet}": "outflow",
                        across: "wall",
                    },
                    "time": {**STEADY, "steady": 1e-4},
                }
                results, field = self.simulate(case), self.final()
                error = field["uv"[along == "y"]] - sign * 6 * field[across] * (1 - field[across])
                self.assert_close(error.take(-(sign > 0), "xy".index(along)), 0, 5e-3)
                self.assert_close([results["inflow"], results["outflow"]], 1, 1e-12)


class Obstacles(FlowTest):
    def test_slabs_are_the_same_as_the_sides(self):
        """At order 4 their closures of convection differ, so that flow is a creeping one."""
        for order, size in ((2, 1), (4, 1e-12)):
            rest = {"y": axis(10, sine=0.4), "z": axis(6)}
            case = {
                "order": order,
                "viscosity": 0.01,
                "mesh": {"x": axis(12, 1.2), **rest},
                "sides": {"x_low": held(size), "x_high": "wall", "y": "wall", "z": "periodic"},
                "heat": {"buoyancy": [0.5, 1, 0], "gradient": [1, 0, 0]},
                "initial": {"velocity": [0, 0, f"{size}*sin(2*pi*z + 5*x)*y"]},
                "time": {"duration": 0.5, "step": 0.005},
            }
            walled, wanted = self.simulate(case), self.final()
            results = self.simulate(
                case,
                mesh={"x": axis(17, 1.7, start=-0.2), **rest},
                sides={**case["sides"], "x_low": "slip"},
                obstacles=[
                    {"from": [-0.2, 0, 0], "to": [0, 1, 1], "temperature": size},
                    {"from": [1.2, 0, 0], "to": [1.5, 1, 1]},
                ],
                poisson={"tolerance": 1e-13},
            )
            for name in "uvwpT":
                self.assert_close(self.final()[name][2:14], wanted[name], 1e-10 * size, name)
            for name in ("force_x", "force_y", "force_z", "heat_flux"):
                found = results[f"obstacle_1_{name}"]
                self.assert_close(found, walled[f"x_low_{name}"], 1e-10 * size, name)

    def test_a_uniform_temperature_stirs_nothing(self):
        case = {
            "rayleigh": 1e4,
            "mesh": {"x": axis(10), "y": axis(10)},
            "sides": {"x": "wall", "y": "wall"},
            "obstacles": [{"from": [0.3, 0.4], "to": [0.6, 0.7]}],
            "initial": {"temperature": 300},
            "force": [-9.81, 0],
            "time": {"duration": 1},
        }
        self.assertLess(self.simulate(case)["energy"], 1e-20)

    def test_a_steady_flow_takes_as_much_heat_as_it_is_given(self):
        case = {
            "rayleigh": 1e4,
            "mesh": {"x": axis(16, ratio=1.6), "y": axis(15, 1.5)},
            "sides": {"x_low": held(0.5), "x_high": held(-0.5), "y": "wall"},
            "time": STEADY,
        }
        for obstacles in ([], [{"from": [0.4, 0.3], "to": [0.6, 0.8]}]):
            results = self.simulate(case, obstacles=obstacles)
            self.assertGreater(results["nusselt"], 1.5)
            self.assert_close(results["x_low_heat_flux"] / results["x_high_heat_flux"], -1, 1e-8)

    def test_the_drag_of_a_row_of_rods_holds_the_drive(self):
        case = {
            "viscosity": 0.05,
            "mesh": {"x": axis(32, 2), "y": axis(16)},
            "sides": {"x": "periodic", "y": "periodic"},
            "obstacles": [{"from": [0.5, 0.25], "to": [1, 0.75]}],
            "flow_rate": {"x": 0.2},
            "time": {**STEADY, "steady": 1e-6},
        }
        results = self.simulate(case)
        self.assert_close(
            results["obstacle_1_force_x"] / (-2 * results["pressure_gradient"]), 1, 1e-3
        )
        self.assert_close(results["bulk_velocity"], 0.2 * 2 / 1.75, 1e-12)


class Budgets(FlowTest):
    def test_energy_changes_by_the_sum_of_its_terms(self):
        for name, case in CASES.items():
            with self.subTest(name):
                self.simulate(case, time={"steps": 20, "step": 1e-4}, sample_every=1)
                history = {
                    k: np.array(v) for k, v in read_columns(self.out / "history.csv").items()
                }
                gains = ("wall_work", "convection", "pressure_work", "forcing")
                power = sum(history[key] for key in gains) - history["dissipation"]
                change = history["energy"][-1] - history["energy"][0]
                self.assert_close(np.trapezoid(power, history["time"]) / change, 1, 1e-4)
                self.assert_close(history["divergence"], 0, 1e-12)
                self.assert_close(read_record(self.out)["results"]["energy_budget_error"], 0, 1e-4)


class Examples(FlowTest):
    def run_example(self, name: str, *flags: str) -> dict:
        result = self.arenite("dns", EXAMPLES / "dns" / f"{name}.yaml", "-o", self.out, *flags)
        self.assertNotIn("no face", result.stderr)
        return read_record(self.out)["results"]

    def test_all_start(self):
        paths = list((EXAMPLES / "dns").glob("*.yaml"))
        self.assertEqual(len(paths), 8)
        for path in paths:
            results = self.run_example(path.stem, "--set=time.steps=3")
            self.assertLess(results["divergence"], 1e-6)

    def test_the_cavity_has_hortmanns_nusselt_number(self):
        coarser = ("--set=mesh.x.cells=24", "--set=mesh.y.cells=20")
        results = self.run_example("heated_cavity", "--set=rayleigh=1e5", *coarser)
        self.assertTrue(results["is_steady"])
        self.assert_close(results["nusselt"] / 4.52164, 1, 0.002)

    def test_the_duct_has_shah_and_londons_numbers(self):
        results = self.run_example("square_duct", "--set=mesh.x.cells=24", "--set=mesh.y.cells=24")
        self.assert_close(-50 * results["pressure_gradient"] / 14.22708, 1, 0.001)
        self.assert_close(results["nusselt"] / 3.608, 1, 0.002)
