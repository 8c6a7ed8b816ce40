"""What `arenite wave` reads and writes."""

import signal
import xml.etree.ElementTree as ElementTree

import h5py
import matplotlib.image
import numpy as np
import segyio
from fields import misfit, read_field
from program import ARENITE, read_record
from waves import SMALL, WaveTest, read_traces, ricker

FIELD = segyio.TraceField
SHAPE = SMALL["model"]["shape"]


def write_segy(path, volume, code=5, endian="big", sorting=2, extended=0):
    """A volume with numbered lines, or a section."""
    spec = segyio.spec()
    spec.format, spec.endian, spec.ext_headers = code, endian, extended
    spec.samples, spec.tracecount = range(volume.shape[-1]), volume.size // volume.shape[-1]
    places = list(np.ndindex(volume.shape[:-1]))
    if sorting == 1:
        places.sort(key=lambda place: place[::-1])
    with segyio.create(path, spec) as file:
        for number, place in enumerate(places):
            if len(place) == 2:
                lines = {FIELD.INLINE_3D: 100 + 2 * place[0], FIELD.CROSSLINE_3D: 7 + place[1]}
                file.header[number] = lines
            file.trace[number] = volume[place].astype(file.dtype)
    return path.name


class Velocities(WaveTest):
    def with_velocity(self, velocity, **keys):
        return self.shoot(SMALL, model={**SMALL["model"], "velocity": velocity, **keys})

    def test_every_form_of_a_volume_gives_the_same_shot(self):
        volume = np.random.default_rng(3).integers(1500, 3000, SHAPE)
        wanted, path = self.with_velocity(self.write_raw(volume)), self.work / "v.SEGY"
        self.assertGreater(misfit(self.shoot(SMALL), wanted), 0.1)
        for code, endian, sorting, extended in (
            (1, "big", 2, 0),
            (1, "little", 1, 0),
            (5, "big", 1, 2),
            (5, "little", 2, 0),
            (2, "big", 2, 0),
            (3, "little", 2, 0),
        ):
            name = write_segy(path, volume, code, endian, sorting, extended)
            np.testing.assert_array_equal(self.with_velocity(name, shape=None), wanted)
        turned = write_segy(path, volume.transpose(1, 0, 2))
        np.testing.assert_array_equal(self.with_velocity(turned, x_axis="crossline"), wanted)
        swapped = self.write_raw(volume, kind=">f4")
        np.testing.assert_array_equal(self.with_velocity(swapped, byte_order="big"), wanted)
        for units, metres in (("km/s", 1000), ("ft/s", 0.3048)):
            found = self.with_velocity(self.write_raw(volume / metres), units=units)
            self.assertLess(misfit(found, wanted), 1e-5)

    def test_a_section_holds_for_every_y(self):
        section = np.random.default_rng(4).integers(1500, 3000, SHAPE[::2])
        wanted = self.with_velocity(self.write_raw(np.repeat(section[:, None], SHAPE[1], axis=1)))
        for name in (self.write_raw(section), write_segy(self.work / "v.sgy", section)):
            np.testing.assert_array_equal(self.with_velocity(name), wanted)

    def test_layers_are_their_nodes(self):
        depths = 10 * np.arange(SHAPE[2])
        column = np.where(depths < 45, 1500, 2000 + 3 * (depths - 45))
        wanted = self.with_velocity(self.write_raw(np.broadcast_to(column, SHAPE)))
        layers = [{"velocity": 1500}, {"top": 45, "velocity": 2000, "gradient": 3}]
        self.assertLess(misfit(self.with_velocity(layers), wanted), 1e-6)


class Wavelets(WaveTest):
    def test_a_file_gives_the_shot_of_its_formula(self):
        wanted = self.shoot(SMALL, sources={**SMALL["sources"][0], "delay": 0.08})
        times = np.arange(-0.08, 0.0801, 0.004)
        values = ricker(times, 20, 0)

        def table(form):
            return "".join(form.format(t, w) for t, w in zip(times, values, strict=True))

        write_segy(self.work / "w.sgy", values[np.newaxis])
        for text, keys in (
            ("time,value\n" + table("{:.3f},{:.8g}\n"), {"delay": 0.08}),
            ("# a note\n" + table("  {:.3f}   {:.8e}\r\n"), {"delay": 0.08}),
            (table("{:.3f};{:.8f}\n").replace(".", ","), {"delay": 0.08}),
            (table("{1:.8f}\n"), {"interval": 0.004}),
            ("", {"wavelet": "w.sgy", "interval": 0.004}),
        ):
            (self.work / "w.txt").write_text(text)
            source = {"at": SMALL["sources"][0]["at"], "wavelet": "w.txt", "amplitude": -2, **keys}
            self.assertLess(misfit(self.shoot(SMALL, sources=source), -2 * wanted), 1e-4)


class Gathers(WaveTest):
    def test_the_headers_hold_the_geometry(self):
        origin = np.array([620000, 6074000, 0])
        self.shoot(
            SMALL,
            model={**SMALL["model"], "origin": origin.tolist()},
            sources={
                "from": (origin + np.array([50.25, 40, 15.5])).tolist(),
                "to": (origin + np.array([150.25, 40, 15.5])).tolist(),
                "count": 3,
                "ricker": 25,
            },
            receivers=[
                {"from": [620000, 6074010, 20], "to": [620200, 6074090, 20], "count": [3, 2]},
                {"at": [30, -5, 12.25], "follows": True},
            ],
        )
        with segyio.open(self.out / "shot_0003.sgy", ignore_geometry=True) as file:
            self.assertEqual((len(file.samples), segyio.tools.dt(file)), (61, 2000))
            self.assertIn(b"END TEXTUAL HEADER", file.text[0])

            def column(field):
                return file.attributes(field)[:]

            self.assertEqual(set(column(FIELD.SourceGroupScalar)), {-100})
            self.assertEqual(set(column(FIELD.ElevationScalar)), {-100})
            self.assertEqual(set(column(FIELD.FieldRecord)), {3})
            self.assertEqual(set(column(FIELD.SourceX)), {62015025})
            self.assertEqual(set(column(FIELD.SourceDepth)), {1550})
            self.assertEqual(
                list(column(FIELD.GroupX) / 100 - origin[0]), [0, 100, 200] * 2 + [180.25]
            )
            self.assertEqual(
                list(column(FIELD.GroupY) / 100 - origin[1]), [10] * 3 + [90] * 3 + [35]
            )
            self.assertEqual(list(column(FIELD.ReceiverGroupElevation)), [-2000] * 6 + [-1225])
            self.assertEqual(column(FIELD.offset)[0], 153)

    def test_each_of_many_shots_is_as_if_alone(self):
        case = self.rough_case()
        self.shoot(case)
        second = read_traces(self.out / "shot_0002.sgy")
        np.testing.assert_array_equal(self.shoot(case, sources=case["sources"][1]), second)
        self.assertEqual(list(self.out.glob("shot_0002*")), [])

    def test_the_picture_is_red_where_the_pressure_is_high(self):
        traces = self.shoot(SMALL, pictures=True)
        picture = matplotlib.image.imread(self.out / "shot_0001.png")
        trace, sample = np.unravel_index(np.argmax(traces), traces.shape)
        x, y = 100 + int(800 * (trace + 0.5) / 13), 60 + 599 * sample // 60
        self.assertEqual(list(picture[y, x]), [1, 0, 0])
        self.assertEqual(list(picture[62, 110]), [1, 1, 1])

    def test_snapshots_are_what_receivers_record(self):
        traces = self.shoot(SMALL, snapshots={"at": [0.04, 0.1]}, receivers={"at": [150, 30, 70]})
        grids = ElementTree.parse(self.out / "shot_0001.xdmf").findall(".//Grid/Grid")
        self.assertEqual([float(grid.find("Time").get("Value")) for grid in grids], [0.04, 0.1])
        for grid, sample in zip(grids, (20, 50), strict=True):
            item = grid.find("Attribute/DataItem")
            name, dataset = item.text.split(":")
            with h5py.File(self.out / name) as file:
                self.assertEqual(" ".join(map(str, file[dataset].shape)), item.get("Dimensions"))
                self.assertAlmostEqual(file[dataset].attrs["time"], 0.002 * sample)
            self.assertEqual(read_field(self.out / name)[15, 3, 7], traces[0, sample])
        self.assertNotEqual(traces[0, 50], 0)

    def test_a_setting_counts_over_the_case(self):
        self.assertEqual(self.shoot(SMALL, "--set", "time.duration=0.05").shape, (13, 26))
        record = read_record(self.out)
        self.assertEqual((record["command"], record["status"]), ("wave", "ok"))
        self.assertEqual(record["settings"]["duration"], 0.05)


class Resuming(WaveTest):
    def test_a_resumed_run_is_one_left_alone(self):
        case, other = self.rough_case(), self.work / "other"
        self.shoot(case)
        path = self.write_case(case)
        self.stop_at_snapshot([], path, other)
        self.arenite("wave", path, "-o", other, "--resume", "--threads=3")
        self.assert_same_results(self.out, other, 0)
        updates = [
            read_record(folder)["iterations"]["node_updates"] for folder in (other, self.out)
        ]
        self.assertLess(updates[0], 0.7 * updates[1])
        self.assertIn("complete", self.arenite("wave", path, "-o", other, "--resume").stdout)

    def test_signals_lose_nothing(self):
        case = {**SMALL, "time": {"duration": 2, "step": 0.001}}
        self.shoot(case)
        for number in (signal.SIGINT, signal.SIGKILL):
            other = self.work / number.name
            words = ["wave", self.write_case(case), "-o", other]
            self.interrupt([ARENITE, *words], other / "shot_0001.checkpoint", number)
            self.arenite(*words, "--resume")
            wanted = (self.out / "shot_0001.sgy").read_bytes()
            self.assertEqual((other / "shot_0001.sgy").read_bytes(), wanted)

    def test_another_case_and_a_damaged_checkpoint_are_refused(self):
        path = self.write_case(self.rough_case())
        self.stop_at_snapshot([], path, self.out)
        words = ["wave", path, "-o", self.out, "--resume"]
        self.assertIn("another case", self.arenite(*words, "--set=order=4", status=2).stderr)
        checkpoint = self.out / "shot_0001.checkpoint"
        checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
        self.assertIn("damaged", self.arenite(*words, status=2).stderr)
        self.write_raw(np.full(SHAPE, 3000))
        self.assertIn("another case", self.arenite(*words, status=2).stderr)
