"""The workbench and the reports, as a person uses them. OPM's reader gives the right values."""

import csv
import re
import shutil

from browsing import BrowserTest
from flow_cases import CHANNEL, CYLINDER
from opm.io.ecl import ERst, ESmry
from program import DECKS, EXAMPLES
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from serving import FORMULA, MARKUP, wait_for, write_hostile_deck

INJECTORS = [(1, 1, 550), (10, 1, 850), (20, 1, 550), (1, 20, 550), (10, 20, 850), (20, 20, 550)]
PRODUCERS = [
    (5, 5, 550),
    (15, 5, 600),
    (1, 10, 350),
    (10, 10, 600),
    (20, 10, 650),
    (5, 15, 500),
    (15, 15, 600),
]

THESIS = {
    "Name": "THESIS",
    "Cells along y": 30,
    "Layers": 2,
    "Cell size x": 120,
    "Cell size y": 120,
    "Layer thickness": 25,
    "Depth of the top": 9000,
    "Initial pressure": 5000,
    "Pressure outside": 5000,
}


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


def value_in(readout):
    return float(readout.rsplit(": ", 1)[1].split()[0])


class Workbench(BrowserTest):
    def upload(self, *paths):
        self.labelled("Files").send_keys("\n".join(map(str, paths)))

    def place_wells(self):
        """The keys show where two corners of the map lie, and the mouse then clicks."""
        canvas, corners = self.find("canvas"), []
        for keys in (Keys.HOME + Keys.DOWN * 30, Keys.END + Keys.UP * 30):
            canvas.send_keys(keys)
            marker = self.find(".marker")
            corners.append(
                [float(marker.value_of_css_property(side)[:-2]) for side in ("left", "top")]
            )
        (left, bottom), (right, top) = corners
        for kind, wells in (("An injector", INJECTORS), ("A producer", PRODUCERS)):
            self.choose("A click places", kind)
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", canvas)
            clicks = ActionChains(self.browser, duration=0)
            for i, j, _ in wells:
                x = left + (right - left) * (i - 1) / 19 - canvas.size["width"] / 2
                y = bottom + (top - bottom) * (j - 1) / 29 - canvas.size["height"] / 2
                clicks.move_to_element_with_offset(canvas, round(x), round(y)).click()
            clicks.perform()
        for number, (_, _, rate) in enumerate(INJECTORS + PRODUCERS, 1):
            self.enter(f"rate of well {number}", rate)
            self.enter(f"bottom of well {number}", 1)

    def test_the_thesis_case_from_the_form_to_a_plotted_value(self):
        self.find("p", "no deck or case here yet")
        self.look("home")
        self.press("Open the form")
        self.choose("Units", "FIELD")
        for label, value in THESIS.items():
            self.enter(label, value)
        self.press("Save and open")
        self.find(".error", "Place a well")
        for side in ("Low x", "High x"):
            self.choose(side, "held")
        self.place_wells()
        self.press("Download the deck")
        deck = self.downloaded("THESIS.DATA").read_text()
        self.look("form")
        places = [(int(i), int(j)) for i, j in re.findall(r"'G' (\d+) (\d+)", deck)]
        self.assertEqual(places, [well[:2] for well in INJECTORS + PRODUCERS])

        self.press("Save and open")
        self.find("h3", "The deck is sound")
        self.assertEqual((self.folder / "THESIS" / "THESIS.DATA").read_text(), deck)
        self.look("deck")
        self.press("Start")
        self.find("[role=status]", "Done")
        summary = ESmry(str(self.results_of(1) / "THESIS.SMSPEC"))
        self.assertAlmostEqual(summary["FWIR"][-1], 3900, delta=1)
        self.assertGreater(summary["FWITBC"][-1] + summary["FWPTBC"][-1], 0)
        shown = self.readout("Pressure at the injectors", Keys.DOWN, Keys.END)
        self.assertRegex(shown, "^WBHP:I2 at 1800: ")
        self.assertAlmostEqual(value_in(shown) / summary["WBHP:I2"][-1], 1, delta=1e-6)
        self.look("curves")
        rows = read_rows(self.save_plot("Field totals", "CSV"))
        self.assertEqual(rows[0][:3], ["series", "Time (days)", "Total (STB)"])
        ratios = [
            float(row[2]) / own
            for row, own in zip(
                (row for row in rows if row[0] == "FOPT"), summary["FOPT"], strict=True
            )
        ]
        self.assert_all_near(ratios, [1] * len(ratios), 1e-8)
        self.assertEqual(self.save_plot("Field totals", "PNG").read_bytes()[1:4], b"PNG")

        self.find("[role=tab]", "Curves").send_keys(Keys.RIGHT)
        self.plot("Water saturation")
        self.look("map")
        self.labelled("Time").send_keys(Keys.LEFT)
        shown = self.readout("Water saturation on 2029-11-06", Keys.LEFT * 9, Keys.DOWN * 14)
        i, j, k = map(int, re.match(r"Cell (\d+), (\d+), (\d+)", shown).groups())
        saturations = ERst(str(self.results_of(1) / "THESIS.UNRST"))["SWAT", 59].reshape(2, 30, 20)
        self.assertTrue(i < 10 and j < 15)
        self.assertAlmostEqual(value_in(shown), saturations[k - 1, j - 1, i - 1], delta=1e-6)

    def test_a_deck_and_a_spreadsheet_become_a_matched_deck(self):
        self.upload(
            *(
                EXAMPLES / "channels" / name
                for name in ("CHANNELS.DATA", "permeability.inc", "gauges.csv")
            )
        )
        self.choose("Job", "History match")
        self.enter("Changes", "max_iterations=4")
        self.look("start")
        self.press("Start")
        self.find("[role=status]", "Done")
        before, after = (
            value_in(self.readout("Misfit by iteration", key)) for key in (Keys.HOME, Keys.END)
        )
        self.assertLess(after, before / 2)
        self.plot("Misfit by well")
        self.look("misfit")
        self.press("Curves")
        self.assertIn(
            "observed at 90: 239.54 (238.5 to 240.5)", self.readout("I1: Bottom-hole", Keys.UP)
        )
        self.press("Grid")
        self.plot("Permeability X before")
        self.plot("Permeability X after")
        self.look("before-and-after")

        self.press("Matched deck")
        self.downloaded("MATCHED_PERMEABILITY.INC")
        deck = self.downloaded("CHANNELS.DATA")
        self.assertEqual(deck.read_text(), (self.results_of(1) / "matched" / deck.name).read_text())
        self.arenite("check", deck)
        self.press("Map the sensitivities")
        self.choose("Property", "WWPR:P1 by ln permeability")
        self.plot("WWPR:P1 by ln permeability on 2023-12-11")
        self.look("sensitivities")

    def test_sensitivities_are_named_for_each_direction(self):
        shutil.copytree(EXAMPLES / "channels", self.folder / "channels")
        settings = [
            "parameters.permeability.directions=[xz, y]",
            "observations.file=channels/gauges.csv",
            "observations.until=2020-03-31",
        ]
        self.open_job(self.order("sens", "channels/CHANNELS.DATA", settings=settings))
        for title in ("WBHP:I1 by ln permeability X and Z", "WBHP:I1 by ln permeability Y"):
            self.choose("Property", title)
            self.plot(title)

    def test_an_ensemble_has_fans_and_shares_a_plot_with_a_run(self):
        self.choose("Example", "Waterflood with observations, to match: CHANNELS.DATA")
        self.find("select + button", "Open").click()
        self.find("h3", "The deck is sound")
        self.press("Start")
        self.find("[role=status]", "Done")
        settings = [
            "ensemble.size=8",
            "max_iterations=2",
            "observations=examples/channels/gauges.csv",
        ]
        self.open_job(
            self.order(
                "match", "examples/channels/CHANNELS.DATA", method="esmda", settings=settings
            )
        )
        self.press("Curves")
        shown = self.readout("P1: Oil production rate", Keys.DOWN, Keys.END)
        low, high = (
            ESmry(str(self.results_of(2) / "forecast" / own / "CHANNELS.SMSPEC"))["WOPR:P1"][-1]
            for own in ("P10", "P90")
        )
        self.assertRegex(shown, rf"P10 to P90 at 2160: .* \({low:.4g} to {high:.4g}\)")
        self.look("fans")
        self.find("nav a", "Compare").click()
        self.find("h1", "Compare")
        self.choose("Show", "Overview")
        self.choose("Time", "Dates")
        names = {row[0] for row in read_rows(self.save_plot("Field pressure", "CSV"))}
        self.assertLessEqual({"#1 CHANNELS FPR", "#2 CHANNELS FPR"}, names)
        self.look("compare")

    def test_curves_grow_until_a_run_is_cancelled(self):
        shutil.copytree(EXAMPLES / "thesis", self.folder / "long")
        deck = self.folder / "long" / "CLOSED.DATA"
        deck.write_text(
            deck.read_text().replace("SCHEDULE", "SCHEDULE\nTUNING\n 0.002 0.002 /\n/\n/")
        )
        self.browser.refresh()
        self.find("a", "long/CLOSED.DATA").click()
        self.press("Start")

        def last_day():
            return float(re.search(r"at (\S+):", self.readout("Field pressure", Keys.END))[1])

        first = last_day()
        wait_for(lambda: last_day() > first)
        self.find("[role=status]", "Running: ")
        self.press("Cancel")
        self.find("[role=status]", "Cancelled")
        self.look("cancelled")
        self.press("Resume")
        self.find("[role=status]", "Running")

    def test_a_broken_deck_shows_its_line_and_can_be_mended(self):
        shutil.copytree(EXAMPLES / "channels", self.work / "mine")
        deck = self.work / "mine" / "CHANNELS.DATA"
        line = deck.read_text().splitlines().index(" 2592*0.22 /") + 1
        deck.write_text(deck.read_text().replace("2592*0.22", "2592*O.22"))
        self.upload(deck, deck.with_name("permeability.inc"))
        self.find(".error a", f"CHANNELS/CHANNELS.DATA, line {line}")
        self.assertEqual(self.find(".faulty").text, str(line))
        self.look("broken")
        self.press("Start")
        self.find("[role=status]", "Failed")
        self.look("failed")
        self.find(".error a", f"line {line}").click()
        self.find("h3", "The deck has errors")
        self.browser.switch_to.active_element.send_keys(" 2592*0.22 /")
        self.press("Save")
        self.find("h3", "The deck is sound")

    def test_a_faulted_grid_in_sections_and_in_3d(self):
        shutil.copytree(DECKS / "parts", self.folder / "parts")
        shutil.copy(DECKS / "FAULTED_FIELD.DATA", self.folder)
        self.open_job(self.order("run", "FAULTED_FIELD.DATA"))
        self.press("Grid")
        self.choose("Property", "Depth")
        self.choose("View", "Section along i")
        upper = value_in(self.readout("Depth, j =", Keys.UP))
        self.assertGreater(value_in(self.readout("Depth, j =", Keys.DOWN * 5)), upper)
        self.look("section")
        self.choose("View", "3D")
        self.labelled("Depth scale")
        before = self.save_plot("Depth", "PNG").read_bytes()
        self.look("solid")
        self.plot("Depth").send_keys(Keys.LEFT)
        self.assertNotEqual(self.save_plot("Depth", "PNG").read_bytes(), before)

    def test_waves_and_flows(self):
        self.call("POST", "examples/seismic")
        smaller = ["model.shape=[51, 51, 51]", "model.spacing=20", "snapshots.every=0.1"]
        self.open_job(self.order("wave", "examples/seismic/shot.yaml", settings=smaller))
        self.assertRegex(self.readout("Gather of shot 1", Keys.UP), r"^At 4\d, 0\.2")
        self.look("gather")
        self.press("Snapshots")
        self.plot("Pressure, time 0.3, y = 500")
        self.look("snapshot")
        for case, tab, title in (
            (CYLINDER, "Slices", "Velocity u"),
            (CHANNEL, "Profiles", "Reynolds stress"),
        ):
            shutil.copy(self.write_case(case, time={"steps": 60}), self.folder)
            self.open_job(self.order("dns", "case.yaml"))
            self.plot("Kinetic energy")
            self.look("history")
            self.press(tab)
            self.plot(title)
            self.look(tab.lower())

    def assert_names_stay_text(self):
        self.choose("Show", f"Well {MARKUP}")
        self.assertIn(f"WBHP:{MARKUP} at ", self.readout(f"{MARKUP}: Bottom-hole", Keys.END))
        self.assertEqual(self.browser.find_elements("css selector", "img, b"), [])

    def test_hostile_names_stay_text_in_the_page_and_in_a_report_from_disk(self):
        deck = write_hostile_deck(self.folder / "odd")
        self.open_job(self.order("run", deck))
        self.assert_names_stay_text()
        self.press("Report")
        report = self.downloaded("report.html")
        self.browser.get("about:blank")
        self.stop()
        self.browser.get(report.as_uri())
        self.find("p", "</script><script>alert(2)</script>")
        self.plot("Water saturation")
        self.look("report")
        self.assert_names_stay_text()
        fetched = self.browser.execute_script(
            "return performance.getEntriesByType('resource').map((own) => own.name)"
        )
        self.assertEqual([name for name in fetched if not name.startswith("data:")], [])

    def test_a_match_keeps_formulas_out_of_its_csv(self):
        deck = write_hostile_deck(self.folder / "odd")
        rows = "".join(f"WBHP,{well},2015-03-02,4000,10\n" for well in (FORMULA, MARKUP))
        (self.folder / "obs.csv").write_text(f"keyword,well,date,value,error\n{rows}")
        self.arenite(
            "match", deck, "--obs", self.folder / "obs.csv", "-o", self.out, "--max-iterations=1"
        )
        self.browser.get((self.out / "report.html").as_uri())
        self.assertIn("observed at 60: 4000", self.readout(f"{FORMULA}: Bottom-hole", Keys.UP))
        names = [row[0] for row in read_rows(self.save_plot("Misfit by well", "CSV"))]
        self.assertCountEqual(names, ["Well", f"'{FORMULA}", MARKUP])

    def test_reports_of_waves_and_flows_open_from_disk(self):
        self.arenite("dns", self.write_case(CHANNEL), "-o", self.out)
        self.browser.get((self.out / "report.html").as_uri())
        for title in ("Kinetic energy", "Velocity u", "Mean velocity", "Spectra"):
            self.plot(title)
        smaller = [
            "--set=model.shape=[51, 51, 51]",
            "--set=model.spacing=20",
            "--set=snapshots.at=0.2",
        ]
        self.arenite("wave", EXAMPLES / "seismic" / "shot.yaml", "-o", self.out, *smaller)
        self.browser.refresh()
        self.plot("Gather of shot 1")
        self.plot("Pressure, time 0.2")
