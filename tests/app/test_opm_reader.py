"""OPM's reader finds in our files what UNEVEN.DATA says."""

import datetime

from opm.io.ecl import EclFile, EGrid, ERst, ESmry
from program import DECKS, UNEVEN, ProgramTest, read_columns


class OpmReader(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.arenite("run", UNEVEN, "-o", self.out)
        self.case = self.out / "UNEVEN"

    def test_summary_is_the_same_as_the_csv_file(self) -> None:
        summary = ESmry(f"{self.case}.SMSPEC")
        self.assertEqual(summary.start_date, datetime.datetime(2021, 3, 2, 6))
        self.assertEqual(list(summary["TIME", True]), [10, 30.5, 40])
        for key, values in read_columns(self.out / "UNEVEN.csv").items():
            with self.subTest(key):
                self.assert_all_near(summary[key], values, 1e-6 * max(map(abs, values)))

    def test_grid(self) -> None:
        grid = EGrid(f"{self.case}.EGRID")
        self.assertEqual(list(grid.dimension), [4, 3, 2])
        self.assertEqual(grid.active_cells, 23)
        self.assertEqual(grid.active_index(1, 1, 0), -1)
        x, y, z = grid.xyz_from_ijk(2, 1, 1)
        self.assert_all_near(x, [300, 600] * 4, 1e-3)
        self.assert_all_near(y, [50, 50, 110, 110] * 2, 1e-3)
        self.assert_all_near(z, [5010] * 4 + [5030] * 4, 1e-3)

    def test_rock(self) -> None:
        rock = EclFile(f"{self.case}.INIT")
        self.assert_all_near(rock["PERMX"], [100] * 11 + [300] * 12, 1e-3)
        self.assertAlmostEqual(rock["PORV"][0], 100 * 50 * 10 * 0.25 / 5.614583, delta=0.01)
        self.assertEqual(rock["PORV"][5], 0)
        darcy = 0.00112712  # cP rb/day/psi in one mD ft
        along_first_row = [darcy * 100 * 50 * 10 / distance for distance in (150, 250, 350)]
        self.assert_all_near(rock["TRANX"][:5], [*along_first_row, 0, 0], 1e-5)

    def test_offset_columns_have_non_neighbour_connections(self) -> None:
        deck = self.work / "OFFSET.DATA"
        deck.write_text(UNEVEN.read_text().replace("12*5000 /", "5000 5000 5000 5005 8*5000 /"))
        self.arenite("run", deck, "-o", self.out)
        grid = EclFile(str(self.out / "OFFSET.EGRID"))
        pairs = sorted(zip(grid["NNC1"], grid["NNC2"], strict=True))
        self.assertEqual(pairs, [(4, 15), (4, 20)])
        self.assertEqual(len(EclFile(str(self.out / "OFFSET.INIT"))["TRANNNC"]), 2)

    def test_corner_points(self) -> None:
        """The figures are those of Flow's own files for this deck."""
        self.arenite("run", DECKS / "CORNER_POINTS.DATA", "-o", self.out)
        case = self.out / "CORNER_POINTS"
        geometry, rock = EclFile(f"{case}.EGRID"), EclFile(f"{case}.INIT")
        self.assertEqual(list(geometry["MAPAXES"]), [500, 1100, 500, 1000, 600, 1000])
        self.assertEqual(EGrid(f"{case}.EGRID").active_cells, 130)
        self.assertEqual(len(geometry["NNC1"]), 46)
        sums = {
            "PORV": 570677.9,
            "DX": 7938.585,
            "DY": 7287.389,
            "TRANX": 774.1227,
            "TRANY": 810.1636,
            "TRANZ": 3168.974,
            "TRANNNC": 43.35035,
        }
        for name, expected in sums.items():
            self.assertAlmostEqual(sum(map(float, rock[name])) / expected, 1, 5, name)

    def test_restarts(self) -> None:
        restart = ERst(f"{self.case}.UNRST")
        self.assertEqual(list(restart.report_steps), [0, 1, 2, 3])
        self.assertAlmostEqual(restart["PRESSURE", 0][0], 3000, delta=0.01)
        names = EclFile(f"{self.case}.UNRST")["ZWEL", 2]  # the initial state has no wells
        self.assertEqual(list(names[::3]), ["I1", "NORTH-PRODUCER-1", "LATE"])
        run = read_columns(self.out / "UNEVEN.csv")
        self.assertAlmostEqual(restart["PRESSURE", 3][-1], run["BPR:4,3,2"][-1], delta=0.01)
        self.assertAlmostEqual(restart["SWAT", 3][0], run["BWSAT:1,1,1"][-1], delta=1e-6)
