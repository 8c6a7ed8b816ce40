"""Simulate the Egg model with open-DARTS: peer.py ROCK.npz SETTINGS. Only its steps are timed."""

import json
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from darts.engines import redirect_darts_output, well_control_iface
from darts.linear_solvers import CPRSolverSpec, GMRESSolverSpec
from darts.models.darts_model import DartsModel
from darts.physics.base.physics import PhysicsBase
from darts.physics.dead_oil import DeadOilProperties
from darts.physics.properties.basic import ConstFunc
from darts.physics.properties.density import DensityBasic
from darts.reservoirs.struct_reservoir import StructReservoir
from numpy.typing import NDArray

Array = NDArray[np.float64]

# In metres, bars, days and kilograms.
PHASES = ["oil", "water"]
DENSITY, VISCOSITY = {"oil": 900.0, "water": 1000.0}, {"oil": 5.0, "water": 1.0}
COMPRESSIBILITY, DATUM_PRESSURE, DATUM_DEPTH = 1e-5, 400.0, 4000.0
CELL, POROSITY, DIAMETER = (8.0, 8.0, 4.0), 0.2, 0.2
INJECTION_RATE, INJECTION_LIMIT, PRODUCER_PRESSURE = 79.5, 420.0, 395.0
REPORT_DAYS, REPORTS = 30.0, 120
TRACE = 1e-10


@dataclass(frozen=True)
class Curve:
    saturations: Array
    values: Array

    def evaluate(self, saturation: float) -> float:
        return float(np.interp(saturation, self.saturations, self.values))


def density_of(phase: str) -> Any:
    return DensityBasic(dens0=DENSITY[phase], compr=COMPRESSIBILITY, p0=DATUM_PRESSURE)


def oil_share(water: float) -> float:
    """Of the mass, at a water saturation."""
    oil = (1 - water) * DENSITY["oil"]
    return oil / (oil + water * DENSITY["water"])


def make_physics(table: Array, timer: Any) -> Any:
    water, water_permeability, oil_permeability = table.T[:3]
    fluids = DeadOilProperties(PHASES, PHASES, np.ones(2), TRACE, rock_comp=0, temperature=1.0)
    fluids.density_ev = {phase: density_of(phase) for phase in PHASES}
    fluids.viscosity_ev = {phase: ConstFunc(VISCOSITY[phase]) for phase in PHASES}
    fluids.rel_perm_ev = {
        "water": Curve(water, water_permeability),
        "oil": Curve(1 - water[::-1], oil_permeability[::-1]),
    }
    physics = PhysicsBase(PHASES, PHASES, timer, [20, 0.005], [300, TRACE], epsilon_z=TRACE)
    physics.add_property_region(fluids)
    return physics


class Egg(DartsModel):  # type: ignore[misc]
    def __init__(self, given: dict[str, Array], settings: dict[str, Any]) -> None:
        super().__init__()
        self.given, self.settings, self.verbose = given, settings, 0
        nz, ny, nx = given["PERMX"].shape
        rock = [np.nan_to_num(given[f"PERM{axis}"], nan=1).ravel() for axis in "XYZ"]
        self.reservoir = StructReservoir(
            *(self.timer, nx, ny, nz, *CELL, *rock, POROSITY),
            depth=np.repeat(DATUM_DEPTH + CELL[2] * (np.arange(nz) + 0.5), nx * ny),
            actnum=np.isfinite(given["PERMX"]).astype(int).ravel(),
        )
        self.physics = make_physics(given["SWOF"], self.timer)

    def set_wells(self) -> None:
        for kind in ("INJECT", "PROD"):
            for number, (i, j) in enumerate(self.given[kind].tolist()):
                self.reservoir.add_well(f"{kind}{number}")
                for k in range(1, self.reservoir.nz + 1):
                    self.reservoir.add_perforation(
                        f"{kind}{number}", (i, j, k), well_diameter=DIAMETER, ms_epm=True
                    )

    def set_well_controls(self) -> None:
        control, pressure = self.physics.set_well_controls, well_control_iface.BHP
        for well in self.reservoir.wells:
            if well.name.startswith("PROD"):
                control(well.control, pressure, False, PRODUCER_PRESSURE)
                continue
            rate = INJECTION_RATE * DENSITY["water"]
            control(well.control, well_control_iface.MASS_RATE, True, rate, "water", [10 * TRACE])
            control(well.constraint, pressure, True, INJECTION_LIMIT, None, [10 * TRACE])

    def set_initial_conditions(self) -> None:
        mesh = self.reservoir.mesh
        fall = np.asarray(mesh.depth)[: mesh.n_res_blocks] - DATUM_DEPTH
        state = {
            "pressure": DATUM_PRESSURE + 9.80665e-5 * DENSITY["oil"] * fall,
            "oil": oil_share(self.given["SWOF"][0, 0]),
        }
        self.physics.set_initial_conditions_from_array(mesh, state)

    def set_solver(self) -> None:
        self.ts_control.dt_first, self.ts_control.dt_max = 0.1, self.settings["longest_step"]
        stages = CPRSolverSpec(**self.settings["cpr"])
        self.linear_solver.spec = GMRESSolverSpec(self.settings["linear"], restart=50, prec=stages)
        super().set_solver()
        self.nonlinear_solver.spec.tolerance = self.settings["newton"]

    def oil_in_place(self) -> float:
        """In surface m3."""
        cells = self.reservoir.mesh.n_res_blocks
        pressure, share = np.asarray(self.physics.engine.X).reshape(-1, 2)[:cells].T
        oil, water = (density_of(phase).evaluate(pressure) for phase in PHASES)
        mass = POROSITY * np.prod(CELL) * share / (share / oil + (1 - share) / water)
        return float(mass.sum() / DENSITY["oil"])


def main() -> None:
    redirect_darts_output("")
    model = Egg(dict(np.load(sys.argv[1])), json.loads(sys.argv[2]))
    model.init()
    with tempfile.TemporaryDirectory() as folder:
        model.set_output(folder, save_initial=False)
        at_first, produced, seconds = model.oil_in_place(), [], 0.0
        for _ in range(REPORTS):
            started = time.perf_counter()
            model.run(REPORT_DAYS, 0, False, False, False)  # it writes nothing
            seconds += time.perf_counter() - started
            produced.append(at_first - model.oil_in_place())
    counts = model.nonlinear_solver.stats
    iterations = [counts.n_timesteps_total, counts.n_newton_total, counts.n_linear_total]
    print(json.dumps({"seconds": seconds, "iterations": iterations, "FOPT": produced}), flush=True)


if __name__ == "__main__":
    main()
