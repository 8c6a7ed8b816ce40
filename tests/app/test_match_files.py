"""The binary files of `sens` and `match`, read by NumPy and resdata."""

import numpy as np
from program import read_columns, read_record
from resdata.grid import Grid
from resdata.resfile import ResdataFile
from resdata.summary import Summary
from test_matching import MatchTest, read_rows

# Not in the order of time.
OBSERVED = """\
keyword,well,date,value,error
FOPT,,2021-07-30,1,7
WBHP,I,2021-01-20,1,2
WBHP,P,2021-03-02,1,3
WBHP,I,2021-03-02,1,5
"""
STEADY = ("--time-tolerance=1e6", "--max-step=5", "--cell-tolerance=1e-9", "--mass-tolerance=1e-9")


class Files(MatchTest):
    def sens(self, *flags: str):
        (self.work / "obs.csv").write_text(OBSERVED)
        self.arenite("sens", "CASE.DATA", "--obs=obs.csv", "-o", "out", *STEADY, *flags)
        values = [float(row["simulated"]) for row in read_rows(self.out / "rows.csv")]
        return np.load(self.out / "sensitivity.npy"), np.array(values)

    def test_the_matrix_predicts_a_changed_deck_in_its_units_and_order(self) -> None:
        matrix, _ = self.sens()
        self.assertEqual((matrix.shape, matrix.dtype), ((4, 24), np.float64))
        self.assertEqual(read_record(self.out)["sensitivity"]["method"], "adjoint")
        keywords = [row["keyword"] for row in read_rows(self.out / "rows.csv")]
        self.assertEqual(keywords, ["FOPT", "WBHP", "WBHP", "WBHP"])
        self.assertEqual(read_rows(self.out / "columns.csv")[7]["of"], "2,2,1")

        change, values = 1e-3 * np.random.default_rng(1).uniform(size=24), []
        for sign in (1, -1):
            field = " ".join(map(str, 200 * np.exp(sign * change)))
            (self.work / "rock.inc").write_text(f"PERMX\n{field} /\n")
            values.append(self.sens()[1])
        np.testing.assert_allclose((values[0] - values[1]) / 2, matrix @ change, rtol=1e-3)

    def test_few_parameters_go_forward_and_sum_their_cells(self) -> None:
        by_cell, _ = self.sens()
        by_field, _ = self.sens("--set=parameters.permeability.per=field")
        self.assertEqual(read_record(self.out)["sensitivity"]["method"], "forward")
        np.testing.assert_allclose(by_field[:, 0], by_cell.sum(axis=1), rtol=1e-6)

    def test_each_row_is_on_the_grid_at_its_date(self) -> None:
        matrix, _ = self.sens()
        self.assertEqual(Grid(str(self.out / "grid" / "CASE.EGRID")).get_num_active(), 24)
        restart = ResdataFile(str(self.out / "grid" / "CASE.UNRST"))
        dates = [str(date.date()) for date in restart.report_dates]
        for values, row in zip(matrix, read_rows(self.out / "rows.csv"), strict=True):
            step = restart.restart_view(seqnum_index=dates.index(row["date"]))
            shown = step[f"K{row['grid_number']}"][0].numpy_view()
            np.testing.assert_allclose(shown, values, rtol=1e-6)

    def test_fields_and_percentiles_are_those_of_the_members(self) -> None:
        self.match("--method=esmda", "--members=5", "--max-iterations=1")
        fields, totals = [], []
        for member in (self.out / "members").iterdir():
            self.arenite("run", member / "CASE.DATA", "-o", "again")
            fields.append(
                ResdataFile(str(self.work / "again" / "CASE.INIT"))["PERMX"][0].numpy_copy()
            )
            totals.append(Summary(str(member / "CASE")).numpy_vector("FOPT"))
        table = read_columns(self.out / "fields.csv")
        np.testing.assert_allclose(table["KX_MEAN"], np.mean(fields, axis=0), rtol=1e-5)
        np.testing.assert_allclose(table["KX_SD"], np.std(fields, axis=0, ddof=1), rtol=1e-4)
        shown = ResdataFile(str(self.out / "grid" / "CASE.UNRST"))["KX_LNSD"][0].numpy_copy()
        np.testing.assert_allclose(shown, np.std(np.log(fields), axis=0, ddof=1), rtol=1e-4)
        median = Summary(str(self.out / "forecast" / "P50" / "CASE")).numpy_vector("FOPT")
        np.testing.assert_allclose(median, np.median(totals, axis=0), rtol=1e-6)
