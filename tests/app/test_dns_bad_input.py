"""What `arenite dns` refuses, and what it warns of."""

from flow_cases import axis
from flows import FlowTest

INFLOW = {"type": "inflow", "velocity": [1, 0]}

# On the lines from 1 on. A key that is new comes on line 5.
CASE = {
    "reynolds": 10,
    "mesh": {"x": axis(20, 2), "y": axis(10)},
    "sides": {"x_low": INFLOW, "x_high": "outflow", "y": "wall"},
    "time": {"steps": 1},
}


def block(left, right, bottom=0, top=0.5):
    return {"from": [left, bottom], "to": [right, top]}


class Refusals(FlowTest):
    def refusal(self, line: int, cause: str, **changes) -> None:
        path = self.write_case(CASE, **changes)
        message = self.arenite("dns", path.name, "-o", self.out, status=2).stderr
        self.assertIn(f"case.yaml:{line}: ", message)
        self.assertIn(cause, message)
        self.assertFalse(self.out.exists())

    def test_meshes(self):
        for y, cause in (
            (axis(10, tanh=4), "stretched too hard"),
            (axis(10, tanh=1e9), "stretched too hard"),
            (axis(10, sine=1.5), "stretched too hard"),
            (axis(10, ratio=1e300), "stretched too hard"),
            ([axis(10), axis(30)], "stretched too hard"),
            (axis(3), "expected 4 or more"),
            (axis(10, tanh=1, sine=0.1), "only one of"),
            (axis(10, -1), "length is"),
            (axis(10, "1,5"), "the decimal mark is a point"),
            (axis(10, "1 + x"), "the same everywhere"),
            (axis(10.5), "cells is"),
            ({"cells": 10}, "length"),
        ):
            self.refusal(2, cause, mesh={"x": axis(20, 2), "y": y})
        mesh = {"x": axis(20, ratio=5), "y": axis(10)}
        self.refusal(2, "stretched too hard", mesh=mesh, sides={"x": "periodic", "y": "wall"})
        mesh = {name: axis(20000) for name in "xyz"}
        self.refusal(2, "too large for memory", mesh=mesh, sides=dict.fromkeys("xyz", "periodic"))

    def test_obstacles(self):
        for obstacles, cause in (
            ([block(0.4, 0.6), block(0.8, 1)], "obstacle 2 is too close"),
            ([block(0.4, 0.6, 0.1)], "obstacle 1 is too close"),
            ([block(0.4, 0.6, top=1)], "part the inflow from an outlet"),
            ([block(0, 2, top=1)], "leave no fluid"),
            ([block(0.4, 2.5)], "outside the mesh"),
            ([block(0.4, 0.41)], "no cell between"),
        ):
            self.refusal(5, cause, obstacles=obstacles)
        closed = {"sides": {"x": "periodic", "y": "wall"}, "obstacles": [block(0.4, 0.6, top=1)]}
        self.refusal(6, "no way through", **closed, flow_rate={"x": 1})
        self.refusal(6, "takes no obstacles", obstacles=[block(0.4, 0.6)], poisson="separable")

    def test_sides(self):
        for changes, cause in (
            ({"x_high": "wall"}, "an inflow with no outlet"),
            ({"x_low": "slip"}, "an outflow with no inflow"),
            ({"x_low": {**INFLOW, "velocity": [-1, 0]}}, "points into the box"),
            ({"x_low": {**INFLOW, "velocity": ["sqrt(y - 0.5)", 0]}}, "is not finite at"),
            ({"x_low": "inflow"}, "velocity"),
            ({"y_low": "periodic"}, "only one end of y is periodic"),
            ({"y": {"type": "wall", "velocity": [0, 1]}}, "cannot move along y"),
            ({"y": "sticky"}, "sticky"),
        ):
            self.refusal(3, cause, sides={**CASE["sides"], **changes})
        self.refusal(3, "sides has no y_low", sides={"x": "wall"})

    def test_unknown_keys(self):
        self.refusal(5, "reynold", reynold=10)
        self.refusal(4, "lenght", time={"steps": 1, "lenght": 2})
        self.refusal(2, "cell", mesh={"x": {**axis(20), "cell": 3}, "y": axis(10)})

    def test_other_values(self):
        self.refusal(1, "just one of", viscosity=0.1)
        self.refusal(1, "reynolds is", reynolds=0)
        self.refusal(4, "time has no end", time={"step": 0.1})
        self.refusal(5, "order is", order=3)
        self.refusal(5, "not periodic", flow_rate={"x": 1})
        self.refusal(5, "outside the mesh", probes=[[1, 1.5]])
        self.refusal(5, "periodic and uniform", spectra=True)
        self.refusal(5, "no number or formula", initial={"temperature": "sine(x)"})
        self.refusal(5, "is not finite at", initial={"temperature": "log(1 - x)"})
        self.refusal(5, "one for each of the 1 ranks", ranks={"blocks": [2, 1]})


class Warnings(FlowTest):
    def test_an_obstacle_between_faces(self):
        self.simulate(CASE, obstacles=[block(0.43, 0.6)])
        self.assertRegex(self.warnings, r"case.yaml:6: no face lies at x = 0.43, .* ends at 0.4\n")

    def test_an_end_before_steadiness_or_the_statistics(self):
        results = self.simulate(CASE, time={"steps": 2, "steady": True}, statistics={"from": 9})
        self.assertFalse(results["is_steady"])
        self.assertIn("not steady", self.warnings)
        self.assertIn("no statistics", self.warnings)
