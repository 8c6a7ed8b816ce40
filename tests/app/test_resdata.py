"""resdata, which ERT uses, finds in our files what UNEVEN.DATA says."""

import datetime

from program import DECKS, UNEVEN, ProgramTest
from resdata.grid import Grid
from resdata.resfile import ResdataFile
from resdata.summary import Summary
from resdata.well import WellInfo, WellType

START = datetime.datetime(2021, 3, 2, 6)
PRODUCER = "NORTH-PRODUCER-1"


class Resdata(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.arenite("run", UNEVEN, "-o", self.out)
        self.case = self.out / "UNEVEN"

    def test_summary(self) -> None:
        summary = Summary(str(self.case))
        self.assertEqual(summary.start_date, START.date())
        self.assertEqual(summary.end_date, START.date() + datetime.timedelta(40))
        self.assertEqual(summary.unit("FOPR"), "STB/DAY")

        reports = [list(summary.days).index(day) for day in (10, 30.5, 40)]
        expected = {
            f"WOPR:{PRODUCER}": [100, 100, 0],
            f"WOPRH:{PRODUCER}": [100, 100, 0],
            "WOPR:LATE": [0, 0, 90],
            "FWIT": [1200, 3660, 4800],
        }
        for key, values in expected.items():
            with self.subTest(key):
                self.assert_all_near(summary.numpy_vector(key)[reports], values, 0.1)
        last = summary.last_value
        self.assertAlmostEqual(last("CWIR:I1:1,1,1") + last("CWIR:I1:1,1,2"), 120, delta=0.1)
        self.assertAlmostEqual(last("BOSAT:1,1,1") + last("BWSAT:1,1,1"), 1, delta=1e-6)

    def test_grid(self) -> None:
        grid = Grid(f"{self.case}.EGRID")
        self.assertEqual(grid.get_dims(), (4, 3, 2, 23))
        self.assertFalse(grid.active(ijk=(1, 1, 0)))
        self.assert_all_near(grid.get_xyz(ijk=(3, 2, 1)), [800, 145, 5020], 1e-3)
        self.assertAlmostEqual(grid.cell_volume(ijk=(3, 2, 1)), 400 * 70 * 20, delta=1)
        self.assertEqual(len(ResdataFile(f"{self.case}.INIT")["PORO"][0]), 23)

    def test_restart_dates(self) -> None:
        restart = ResdataFile(f"{self.case}.UNRST")
        days = [(START + datetime.timedelta(day)).date() for day in (0, 10, 30.5, 40)]
        self.assertEqual([time.date() for time in restart.dates], days)
        self.assertEqual(restart.iget_restart_sim_days(2), 30.5)

    def test_wells(self) -> None:
        wells = WellInfo(Grid(f"{self.case}.EGRID"), f"{self.case}.UNRST")
        injector = wells["I1"][0]
        self.assertEqual(injector.wellType(), WellType.WATER_INJECTOR)
        connections = injector.globalConnections()
        self.assertEqual([one.ijk() for one in connections], [(0, 0, 0), (0, 0, 1)])
        self.assertAlmostEqual(connections[0].connectionFactor(), 2.5, delta=1e-5)
        self.assertEqual([state.isOpen() for state in wells[PRODUCER]], [True, True, False])
        self.assertEqual([state.reportNumber() for state in wells["LATE"]], [3])
        self.assertAlmostEqual(wells["LATE"][0].oilRate(), 90, delta=0.1)

    def test_black_oil_on_corner_points(self) -> None:
        self.arenite("run", DECKS / "FAULTED_FIELD.DATA", "-o", self.out)
        case = self.out / "FAULTED_FIELD"
        grid, rock = Grid(f"{case}.EGRID"), ResdataFile(f"{case}.INIT")
        self.assertEqual(grid.get_dims(), (7, 5, 4, 130))
        for active, depth in enumerate(rock["DEPTH"][0]):
            pores = rock["PORV"][0][grid.get_global_index(active_index=active)]
            self.assertAlmostEqual(0.2 * grid.cell_volume(active_index=active) / pores, 1, 3)
            self.assertAlmostEqual(grid.get_xyz(active_index=active)[2], depth, delta=1e-3)
        summary = Summary(str(case))
        self.assertEqual(summary.unit("FGOR"), "SM3/SM3")
        restart = ResdataFile(f"{case}.UNRST")
        self.assertGreater(max(restart["SGAS"][-1]), 0.01)
        self.assertLess(max(restart["RS"][-1]), 105)

    def test_groups_regions_and_gas_wells(self) -> None:
        for name in ("GROUP_PRODUCTION", "GAS_CAP", "OIL_GAS"):
            self.arenite("run", DECKS / f"{name}.DATA", "-o", self.out)
        groups = Summary(str(self.out / "GROUP_PRODUCTION")).last_value
        self.assertAlmostEqual(groups("GOPT:SOUTH"), groups("WOPT:P2"), delta=0.01)
        regions = Summary(str(self.out / "GAS_CAP")).last_value
        self.assertAlmostEqual(sum(regions(f"RGIP:{k}") for k in (1, 2, 3)) / regions("FGIP"), 1, 5)

        case = self.out / "OIL_GAS"
        summary = Summary(str(case))
        self.assertEqual(summary.unit("WGIR:I2"), "MSCF/DAY")
        self.assertAlmostEqual(summary.last_value("WGIR:I2"), 2200, delta=0.01)
        injector = WellInfo(Grid(f"{case}.EGRID"), f"{case}.UNRST")["I2"][-1]
        self.assertEqual(injector.wellType(), WellType.GAS_INJECTOR)
