"""Rules of field decks that Flow 2022.10 lacks or gets wrong, against sums done by hand."""

from program import DECKS, ProgramTest, read_columns

DARCY = 0.00852702  # cP m3 / (day bar), for a millidarcy-metre

# A column of cells of 10 x 10 m, full of incompressible water of 1 cP, without weight.
COLUMN = """RUNSPEC\nDIMENS\n 1 1 3 /\nOIL\nWATER\nEQLDIMS\n 2 /\n{runspec}
GRID\nCOORD\n 0 0 0 0 0 99  10 0 0 10 0 99  0 10 0 0 10 99  10 10 0 10 10 99 /
ZCORN\n 4*0 4*10 4*10 4*11 4*{top} 4*{bottom} /\nPORO\n 3*0.2 /
PERMX\n 3*100 /\nPERMY\n 3*100 /\nPERMZ\n 100 2 100 /\n{grid}
PROPS\nSWOF\n 0 0 1 0\n 1 1 0 0 /\nPVCDO\n 200 1 0 1 /\nPVTW\n 200 1 0 1 /
DENSITY\n 1e-9 1e-9 /\nREGIONS\nEQLNUM\n 1 1 2 /
SOLUTION\nPRESSURE\n 3*100 /\nSWAT\n 3*1 /\n{solution}\nSUMMARY\nBPR\n 1 1 1 /\n 1 1 3 /\n/
SCHEDULE\nWELSPECS\n I G 1 1 1* WATER /\n P G 1 1 1* OIL /\n/
COMPDAT\n I 2* {into} {into} OPEN 1* 50 0.2 /\n P 2* {out} {out} OPEN 1* 50 0.2 /\n/
WCONINJE\n I WATER OPEN RATE 10 1* 200 /\n/\nWCONPROD\n P OPEN BHP 5* 100 /\n/\nTSTEP\n 1 /
"""
INACTIVE = "ACTNUM\n 1 0 1 /\n"
OF_ENDS = 2 * 5 / (DARCY * 100 * 100)  # the resistance of two half cells
OF_MIDDLE = 1 / (DARCY * 2 * 100)


class FieldRules(ProgramTest):
    def simulate(self, text: str, *flags: str) -> dict[str, list[float]]:
        deck = self.work / "CASE.DATA"
        deck.write_text(text.replace("'parts/", f"'{DECKS}/parts/"))
        self.messages = self.arenite("run", deck, "-o", self.out, "--no-report", *flags).stderr
        return read_columns(self.out / "CASE.csv")

    def drop(self, grid="", gap=0, runspec="", solution="", into=1) -> float | None:
        """In pressure, between the column's ends at 10 m3 a day. None if nothing gets through."""
        places = {"top": 11 + gap, "bottom": 21 + gap, "into": into, "out": 4 - into}
        text = COLUMN.format(grid=grid, runspec=runspec, solution=solution, **places)
        run = self.simulate(text, "--cell-tolerance=1e-9")
        drop = abs(run["BPR:1,1,1"][-1] - run["BPR:1,1,3"][-1])
        return drop if run["FWPR"][-1] > 1e-3 else None

    def test_pinch_bridges_thin_inactive_cells(self) -> None:
        self.assertIsNone(self.drop(INACTIVE))
        self.assertIsNone(self.drop(INACTIVE + "PINCH\n 0.9 /"))
        self.assertAlmostEqual(self.drop(INACTIVE + "PINCH\n 1.1 /"), 10 * OF_ENDS, 4)
        through_all = self.drop(INACTIVE + "PINCH\n 1.1 2* ALL /")
        self.assertAlmostEqual(through_all, 10 * (OF_ENDS + OF_MIDDLE), 4)

    def test_pinch_bridges_empty_gaps_up_to_a_width(self) -> None:
        self.assertIsNone(self.drop(gap=2))
        self.assertIsNone(self.drop("PINCH\n 2* 1.9 /", gap=2))
        bridged = self.drop("PINCH\n 2* 2.1 /", gap=2)
        self.assertAlmostEqual(bridged, 10 * (OF_ENDS + OF_MIDDLE), 4)

    def test_a_barrier_all_around_one_region(self) -> None:
        drop = self.drop("FLUXNUM\n 1 1 2 /\nMULTREGT\n 1 1 0.25 /\n/")
        self.assertAlmostEqual(drop, 40 * (OF_ENDS + OF_MIDDLE), 3)

    def test_thresholds_may_differ_each_way(self) -> None:
        options, values = "EQLOPTS\n THPRES IRREVERS /", "THPRES\n 1 2 3 /\n 2 1 7 /\n/"
        for into, threshold in ((1, 3), (3, 7)):
            drop = self.drop(runspec=options, solution=values, into=into)
            self.assertAlmostEqual(drop, 10 * (OF_ENDS + OF_MIDDLE) + threshold, 4)

    def test_a_well_that_cannot_lift_is_shut_until_a_test_revives_it(self) -> None:
        start = (DECKS / "TUBING.DATA").read_text().partition("WCONPROD")[0]
        falling = "WCONPROD\n P1 OPEN THP 5* 60 50 3 /\n P2 OPEN LRAT 3* 200 1* 60 /\n/\n"
        rising = "TSTEP\n 60 /\nWCONINJE\n I1 WATER OPEN RATE 900 1* 300 /\n/\nTSTEP\n 120 /\n"
        for tests, revives in (("", False), ("WTEST\n P1 10 P /\n/\n", True)):
            run = self.simulate(start + falling + tests + rising, "--max-step=1")
            rates, pressures = run["WOPR:P1"], run["WTHP:P1"]
            self.assertAlmostEqual(pressures[0], 50, 5)
            self.assertEqual(rates[run["TIME"].index(60)], 0)
            self.assertEqual(rates[-1] > 100, revives)
            self.assertAlmostEqual(pressures[-1], 50 * revives, 5)

    def test_swatinit_implies_scaling(self) -> None:
        text = (DECKS / "GIVEN_WATER.DATA").read_text()
        self.assertIn("ENDSCALE\n /\n", text)
        self.assertEqual(self.simulate(text.replace("ENDSCALE\n /\n", "")), self.simulate(text))

    def test_imbibition_defaults_to_the_drainage_table(self) -> None:
        text = (DECKS / "IMBIBING_WATER.DATA").read_text().replace("140*1 /", "140*2 /")
        self.assertIn("SATNUM\n 140*2 /\nIMBNUM\n 140*2 /\n", text)
        defaulted = text.replace("IMBNUM\n 140*2 /\n", "")
        self.assertEqual(self.simulate(defaulted), self.simulate(text))

    def test_tracers_and_surveys_get_one_warning_each(self) -> None:
        text = (DECKS / "IMBIBING_WATER.DATA").read_text()
        plain = self.simulate(text)
        text = text.replace("REGIONS", "TRACER\n SEA WAT /\n/\nREGIONS")
        text = text.replace("SUMMARY", "TVDPFSEA\n 0 0\n 5000 0 /\nSUMMARY")
        text = text.replace("TSTEP", "WTRACER\n I1 SEA 1 /\n/\nWRFTPLT\n P1 YES /\n/\nTSTEP")
        self.assertEqual(self.simulate(text), plain)
        self.assertEqual(self.messages.count("is passed over"), 2)
        self.assertRegex(self.messages, "TRACER is passed over.*\n.*WRFTPLT is passed over")
