"""The comparisons behind scripts/validate and scripts/bench can fail."""

import math
import os
import struct
from unittest import mock

from program import DECKS, ProgramTest, read_columns

from bench.accuracy import Deviation, worst_deviation
from bench.cases import Case, Limits
from bench.observations import misfit

CASE = Case("BOX_ORDER", "small", Limits(1, 1, 1, 1))


class Validation(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.arenite("run", DECKS / f"{CASE.name}.DATA", "-o", self.out)
        self.last = {k: v[-1] for k, v in read_columns(self.out / f"{CASE.name}.csv").items()}
        (self.work / "reservoir" / CASE.folder_name).mkdir(parents=True)
        self.enterContext(mock.patch.dict(os.environ, ARENITE_DATA=str(self.work)))

    def deviation(self, key: str, value: float) -> Deviation:
        CASE.reference.write_text(f"TIME,{key}\n{self.last['TIME']},{value}\n")
        return worst_deviation(CASE, self.out)

    def test_limits(self) -> None:
        for key in ("FOPT", "FPR", "WOPR:P1", "WBHP:I1"):
            with self.subTest(key):
                self.assertTrue(self.deviation(key, 1.009 * self.last[key]).acceptable)
                self.assertFalse(self.deviation(key, 1.011 * self.last[key]).acceptable)

    def test_missing_vectors_fail(self) -> None:
        self.assertFalse(self.deviation("WBHP:NONE", 200).acceptable)

    def test_nan_fails(self) -> None:
        rows = self.out / f"{CASE.name}.UNSMRY"
        contents = bytearray(rows.read_bytes())
        first_value = contents.rindex(b"PARAMS  ") + 24
        struct.pack_into(">f", contents, first_value + 4 * list(self.last).index("FPR"), math.nan)
        rows.write_bytes(contents)
        self.assertFalse(self.deviation("FPR", self.last["FPR"]).acceptable)

    def test_misfit_is_the_mean_square_in_errors(self) -> None:
        date = (self.out / f"{CASE.name}.csv").read_text().splitlines()[-1].split(",")[1]
        path = self.work / "observations.csv"
        path.write_text(
            "keyword,well,date,value,error\n"
            f"FPR,,{date},{self.last['FPR'] + 2},2\n"
            f"WBHP,I1,{date},{self.last['WBHP:I1'] - 6},2\n"
        )
        self.assertAlmostEqual(misfit(self.out, path), (1 + 9) / 2, delta=1e-3)
