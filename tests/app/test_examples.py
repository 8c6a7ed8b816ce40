"""The examples run, and do what their README says."""

import re

from program import EXAMPLES, ProgramTest, read_columns, read_record


class Examples(ProgramTest):
    def run_thesis_case(self, name: str) -> dict[str, list[float]]:
        result = self.arenite("run", EXAMPLES / "thesis" / f"{name}.DATA", "-o", self.out)
        self.assertNotIn("warning", result.stderr)
        results = read_record(self.out)["results"]
        self.assertEqual(results["days"], 1800)
        self.assertLess(abs(results["oil_mass_error"]), 1e-4)
        self.assertLess(abs(results["water_mass_error"]), 1e-4)
        return read_columns(self.out / f"{name}.csv")

    def test_closed_case_keeps_its_rates(self) -> None:
        run = self.run_thesis_case("CLOSED")
        self.assertAlmostEqual(run["FWIR"][-1], 3900, delta=1)
        self.assertAlmostEqual(run["FLPR"][-1], 3850, delta=1)
        self.assertNotIn("FWITBC", run)

    def test_open_case_is_held_up_by_its_sides(self) -> None:
        run = self.run_thesis_case("OPEN")
        self.assertAlmostEqual(run["FPR"][-1], 5000, delta=100)
        self.assertGreater(run["FWITBC"][-1], 0)

    def test_match_lowers_the_misfit(self) -> None:
        example = EXAMPLES / "channels"
        inputs = [example / "CHANNELS.DATA", "--obs", example / "observations.csv"]
        shown = self.arenite("match", *inputs, "-o", self.out, "--max-iterations=5").stdout
        before, after = map(float, re.findall(r"Misfit (?:before|after): +([\d.]+)", shown))
        self.assertLess(after, before / 2)
        self.assertEqual(read_record(self.out)["command"], "match")
        for path in (self.out / "matched" / "CHANNELS.DATA", self.out / "misfit.csv"):
            self.assertIn(str(path), shown)
            self.assertTrue(path.is_file())
        self.arenite("check", self.out / "matched" / "CHANNELS.DATA")
