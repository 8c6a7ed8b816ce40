"""Models from Python: their arrays, summaries, matches and gradients."""

from pathlib import Path

import numpy as np
import pandas as pd
import scipy.optimize
from program import DECKS, UNEVEN
from resdata.summary import Summary
from samples import SampleTest

import arenite

EVERYTHING = ["permeability", "porosity", "wells"]


class Arrays(SampleTest):
    def test_they_are_the_decks_in_its_units(self):
        model = arenite.Model(UNEVEN)
        self.assertEqual(model.shape, (4, 3, 2))
        self.assert_all_near(model["PERMX"][3, 2], [100, 300], 1e-9)
        self.assertEqual(np.argwhere(model["ACTNUM"] == 0).tolist(), [[1, 1, 0]])
        self.assertAlmostEqual(model["DEPTH"][0, 0, 1], 5020)
        self.assertAlmostEqual(model["PORV"][3, 2, 1], 400 * 70 * 20 * 0.25 / 5.614583, delta=0.01)
        self.assertIn("NTG", list(model))

    def test_changing_them_is_editing_the_deck(self):
        text = UNEVEN.read_text().replace("24*10 /", "24*0 /")
        Path("BEFORE.DATA").write_text(text)
        for old, new in (
            ("12*100 12*300", "7 11*100 12*600"),
            ("24*0 ", "24*5 "),
            ("24*0.25", "12*0.25 12*0.2"),
        ):
            text = text.replace(old, new)
        Path("AFTER.DATA").write_text(text)
        model = arenite.Model("BEFORE.DATA")
        before = model.run().summary
        model["PERMX"][:, :, 1] *= 2
        model["permx"][0, 0, 0] = 7
        model["PERMZ"] = 5
        model["PORO"] = [0.25] * 12 + [0.2] * 12
        expected = arenite.run("AFTER.DATA").summary
        self.assertFalse(before.equals(expected))
        pd.testing.assert_frame_equal(model.run().summary, expected)
        pd.testing.assert_frame_equal(arenite.run(model.write("copy")).summary, expected)

        for name in "PERMX", "PERMZ", "PORO":
            model[name] = arenite.Model("BEFORE.DATA")[name]
        pd.testing.assert_frame_equal(model.run().summary, before)

    def test_porosity_reaches_pore_volumes_that_the_deck_edits(self):
        model = arenite.Model(DECKS / "EDITED.DATA")
        before = model["PORV"]
        model["PORO"] *= 1.25
        np.testing.assert_allclose(model["PORV"], 1.25 * before, rtol=1e-8, equal_nan=False)

    def test_bad_changes_are_refused(self):
        model = arenite.Model("SAMPLE.DATA")
        with self.assertRaisesRegex(ValueError, "read-only"):
            model["NTG"][0] = 0.5
        for name, values, text in (
            ("NTG", 1, "cannot be changed"),
            ("PORO", np.ones((2, 3, 4)), r"expected \(4, 3, 2\)"),
            ("PORO", 1j, "complex"),
        ):
            with self.assertRaisesRegex(arenite.InputError, text):
                model[name] = values
        with self.assertRaisesRegex(arenite.InputError, "expected a new or empty folder"):
            model.write(".")
        model["PERMY"][2, 1, 0] = np.nan
        with self.assertRaisesRegex(arenite.InputError, "PERMY is nan in cell 3,2,1"):
            model.run()
        model["PERMY"] = 50
        with open("SAMPLE.DATA", "a") as deck:
            deck.write("-- edited\n")
        with self.assertRaisesRegex(arenite.InputError, "has changed since it was read"):
            model.run()


class Results(SampleTest):
    def test_the_summary_is_what_resdata_reads(self):
        run = arenite.run("SAMPLE.DATA", "out")
        theirs = Summary("out/SAMPLE")
        self.assertEqual(run.summary.index[-1], pd.Timestamp("2022-02-10"))
        for key in "FOPT", "WBHP:I1", "WGOR:P1":
            np.testing.assert_allclose(
                run.summary[key], theirs.numpy_vector(key), rtol=1e-6, equal_nan=False
            )

    def test_cells(self):
        run = arenite.run(UNEVEN)
        self.assertEqual(run.cells("PERMX")[0, 0].tolist(), [100, 300])
        self.assertTrue(np.isnan(run.cells("SWAT")[1, 1, 0]))
        self.assertAlmostEqual(run.cells("SWAT", 0)[0, 0, 0], 0.2, delta=1e-6)
        self.assertAlmostEqual(
            run.cells("SWAT")[0, 0, 0], run.summary["BWSAT:1,1,1"].iloc[-1], delta=1e-6
        )

    def test_a_match_is_the_commands(self):
        self.arenite("match", "SAMPLE.DATA", "-o", "out", "--config=match.yaml")
        own = arenite.match(
            "SAMPLE.DATA",
            observations=pd.read_csv("observations.csv", parse_dates=["date"]),
            max_iterations=3,
            parameters={
                "permeability": {"deviation": 0.5},
                "porosity": {"per": "layer"},
                "wells": {},
            },
        )
        self.assertLess(own.final_misfit, own.initial_misfit / 2)
        self.assertEqual(own.final_misfit, arenite.Match("out").final_misfit)
        pd.testing.assert_frame_equal(own.forecast, arenite.Match("out").forecast)
        self.assertTrue(own.deck.is_file())

    def test_a_summary_serves_as_observations_and_names_stay_text(self):
        text = Path("SAMPLE.DATA").read_text().replace("'P1'", "'=1'").replace("'P*'", "'=1'")
        Path("A.DATA").write_text(text.replace("'I1'", "'NA'"))
        model = arenite.Model("A.DATA")
        observed = model.run().summary.loc[["2022-01-11", "2022-01-21"], ["WOPR:=1", "WBHP:NA"]]
        matched = model.match(
            observations=observed, method="esmda", members=3, seed=0, max_iterations=1
        )
        self.assertEqual(set(matched.fit["well"]), {"=1", "NA"})
        self.assertLess(model.fit(observations=observed).misfit(np.zeros(24)), 1e-6)


class Gradients(SampleTest):
    def fit(self, **options):
        return arenite.Model("SAMPLE.DATA").fit(observations="observations.csv", **options)

    def test_against_differences(self):
        fit = self.fit(
            parameters=EVERYTHING,
            cell_tolerance=1e-9,
            mass_tolerance=1e-11,
            max_step_days=0.25,
            time_tolerance=1e3,
        )
        random = np.random.default_rng(1)
        for function, size in (
            (fit.misfit_and_gradient, fit.size),
            (fit.posterior_and_gradient, fit.noise_size),
        ):
            x, step = 0.1 * random.normal(size=size), 1e-5 * random.normal(size=size)
            difference = (function(x + step)[0] - function(x - step)[0]) / 2
            self.assertAlmostEqual(function(x)[1] @ step / difference, 1, delta=1e-3)

    def test_against_the_sensitivities(self):
        fit = self.fit(parameters=EVERYTHING)
        found = arenite.Model("SAMPLE.DATA").sensitivities(
            observations="observations.csv", parameters=EVERYTHING
        )
        zeros, rows = np.zeros(fit.size), found.rows
        residuals = (rows["simulated"] - rows["observed"]) / rows["error"]
        self.assert_all_near(fit.residuals(zeros), residuals, 1e-5)
        expected = 2 * (residuals / rows["error"]).to_numpy() @ found.matrix / len(rows)
        self.assert_all_near(
            fit.misfit_and_gradient(zeros)[1], expected, 1e-4 * abs(expected).max()
        )
        self.assertEqual(list(fit.parameters["subject"]), list(found.columns["of"]))
        self.assertEqual(fit.observations.iloc[1].tolist(), ["WBHP:I1", 10, 236.25, 0.5])

    def test_scipy_fits_and_the_written_deck_agrees(self):
        fit = self.fit(parameters=EVERYTHING)
        start = np.zeros(fit.size)
        found = scipy.optimize.minimize(
            fit.misfit_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 15}
        )
        self.assertLess(found.fun, fit.misfit(start) / 10)
        written = arenite.Model(fit.write(found.x, "found")).fit(observations="observations.csv")
        self.assertAlmostEqual(
            written.misfit(np.zeros(24)), found.fun, delta=1e-3 * (1 + found.fun)
        )

    def test_bad_parameters_are_refused(self):
        fit = self.fit()
        with self.assertRaisesRegex(arenite.InputError, r"expected \(24,\)"):
            fit.misfit(np.zeros(23))
        with self.assertRaisesRegex(arenite.InputError, "parameter 0 is inf"):
            fit.misfit(np.full(24, np.inf))
