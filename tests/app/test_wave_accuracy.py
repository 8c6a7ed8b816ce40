"""`arenite wave` against exact solutions."""

import numpy as np
from fields import misfit
from program import read_record
from waves import SMALL, WaveTest, ricker

SPEED, FREQUENCY, DELAY = 2000, 15, 0.1


def point_source(source, receiver, times):
    r = np.linalg.norm(np.subtract(receiver, source))
    return ricker(times - r / SPEED, FREQUENCY, DELAY) / (4 * np.pi * r)


def line_source(source, receiver, times):
    """The point source, summed along y = r sinh(u)."""
    r = np.linalg.norm(np.subtract(receiver, source))
    u = np.linspace(0, 5, 2001)
    values = ricker(times[:, np.newaxis] - r * np.cosh(u) / SPEED, FREQUENCY, DELAY)
    return np.trapezoid(values, u) / (2 * np.pi)


def uniform(shape, source, receivers, spacing=10, **time):
    return {
        "model": {"velocity": SPEED, "shape": shape, "spacing": spacing},
        "time": {"duration": 0.35, "sample": 0.002, **time},
        "pictures": False,
        "sources": [{"at": source, "ricker": FREQUENCY, "delay": DELAY}],
        "receivers": [{"at": place} for place in receivers],
    }


class Exact(WaveTest):
    def errors(self, case, **changes):
        traces = self.shoot(case, **changes)
        times = case["time"]["sample"] * np.arange(traces.shape[1])
        source = case["sources"][0]["at"]
        solution = point_source if len(source) == 3 else line_source
        has_image = changes.get("top") == "free"
        image = [*source[:-1], -source[-1]]
        return [
            misfit(
                trace,
                solution(source, item["at"], times)
                - has_image * solution(image, item["at"], times),
            )
            for trace, item in zip(traces, case["receivers"], strict=True)
        ]

    def assert_within(self, errors, limit):
        print(f"off by {np.max(errors):.2e}", end=" ", flush=True)
        self.assertLess(np.max(errors), limit, errors)

    def test_a_point_source_between_nodes_at_the_chosen_step(self):
        receivers = [
            [395, 205, 155],
            [0, 0, 0],
            [263.3, 37.7, 291.2],
            [205, 204, 151],
            [400, 300, 300],
        ]
        case = uniform([41, 31, 31], [123.4, 155, 147.2], receivers)
        self.assert_within(self.errors(case), 0.01)
        self.assertEqual(self.warnings, "")

    def test_a_point_source_just_under_a_free_surface(self):
        receivers = [[335, 155, 3], [250, 250, 12.5], [120, 160, 245], [0, 300, 26]]
        case = uniform([36, 31, 26], [123.4, 155, 6.5], receivers)
        self.assert_within(self.errors(case, top="free"), 0.01)

    def test_unequal_spacings(self):
        case = uniform([31, 21, 41], [103, 107, 101], [[290, 30, 33], [9, 230, 250]], [10, 12, 7])
        self.assert_within(self.errors(case), 0.01)

    def test_a_line_source_in_2d_at_every_order(self):
        for order in (2, 4, 6, 8, 10, 12, 16):
            spacing = {2: 1, 4: 5}.get(order, 8)
            shape = [320 // spacing + 1, 160 // spacing + 1]
            case = uniform(shape, [52.3, 11.7], [[301, 33], [99.5, 150]], spacing)
            for top in ("free", "absorbing"):
                self.assert_within(self.errors(case, order=order, top=top), 0.01)

    def test_the_error_falls_with_the_square_of_the_step(self):
        def error(step):
            case = uniform([81, 41], [50, 100], [[350, 100]], 5, step=step)
            return self.errors(case, order=16)[0]

        self.assertAlmostEqual(np.log2(error(0.001) / error(0.0005)), 2, delta=0.05)

    def test_traces_are_resampled(self):
        for step, sample in ((0.00037, 0.002), (0.0004, 0.00025)):
            case = uniform([41, 21], [50, 100], [[350, 100]], step=step, sample=sample)
            self.assert_within(self.errors(case), 0.003)

    def test_an_interface_reflects_from_its_true_depth(self):
        def shoot(velocity, spacing):
            case = uniform(
                [200 // spacing + 1, 300 // spacing + 1], [100, 20], [[120, 20]], spacing
            )
            case["model"]["velocity"] = velocity
            return self.shoot(case, time={"duration": 0.4, "sample": 0.002, "step": 0.00025})

        layers = [{"velocity": SPEED}, {"top": 203, "velocity": 2500}]
        coarse, fine = (shoot(layers, spacing) - shoot(SPEED, spacing) for spacing in (5, 2))
        self.assertLess(misfit(coarse, fine), 0.02)


class Symmetries(WaveTest):
    def test_source_and_receiver_may_change_places(self):
        rough = np.random.default_rng(2).uniform(1500, 4000, (30, 24, 26))
        model = {"velocity": self.write_raw(rough), "shape": [30, 24, 26], "spacing": 10}
        a, b = [43.3, 61.9, 7.5], [251, 170.4, 203.6]
        # Under an absorbing top, the first point's weights reach into the layer.
        for top, tolerance in (("free", 1e-5), ("absorbing", 1e-4)):
            there, back = (
                self.shoot(
                    SMALL,
                    model=model,
                    time={"duration": 0.5, "step": 0.001},
                    top=top,
                    absorbing=20,
                    sources=[{"at": source, "ricker": 15}],
                    receivers=[{"at": receiver}],
                )
                for source, receiver in ((a, b), (b, a))
            )
            self.assertLess(misfit(there, back), tolerance)


class Echoes(WaveTest):
    def echo(self, shape, source, receivers, margin, duration, velocity=SPEED, **changes):
        """Beside the same shot in a model so much larger that nothing comes back in time."""
        case = uniform(shape, source, receivers, step=0.001, duration=duration)
        case["model"]["velocity"] = velocity
        wide = {
            **case["model"],
            "shape": [count + 2 * margin for count in shape],
            "origin": [-10 * margin] * len(shape),
        }
        found, wanted = self.shoot(case, **changes), self.shoot(case, model=wide, **changes)
        worst = np.max(np.max(np.abs(found - wanted), axis=1) / np.max(np.abs(wanted), axis=1))
        print(f"an echo of {worst:.1e}", end=" ", flush=True)
        return worst

    def test_from_faces_edges_and_corners(self):
        receivers = [[0, 150, 150], [300, 300, 150], [0, 0, 0], [300, 300, 300], [150, 0, 300]]
        self.assertLess(self.echo([31, 31, 31], [100, 150, 20], receivers, 35, 0.45), 1e-3)

    def test_at_every_order_and_at_grazing_angles(self):
        receivers = [[x, z] for x in (0, 500, 1500) for z in (0, 30, 400)]
        for order in (2, 4, 8, 16):
            self.assertLess(self.echo([151, 41], [50, 20], receivers, 130, 1.2, order=order), 1e-3)

    def test_in_layers_of_other_speeds(self):
        layers = [
            {"velocity": 1500},
            {"top": 150, "velocity": 2500},
            {"top": 300, "velocity": 4000},
        ]
        receivers = [[x, z] for x in (0, 400, 800) for z in (0, 200, 400)]
        self.assertLess(self.echo([81, 41], [300, 50], receivers, 200, 1.0, layers), 1e-3)


class Work(WaveTest):
    def test_none_is_done_ahead_of_the_wave(self):
        self.shoot(uniform([801, 801], [4000, 4000], [[4100, 4000]]))
        done = read_record(self.out)["iterations"]
        self.assertLess(done["node_updates"] / done["time_steps"], 0.05 * 801**2)
