"""The examples in examples/dns, beside published results."""

import csv
import json
from collections.abc import Callable
from pathlib import Path

import h5py
import numpy as np
from scipy.interpolate import RectBivariateSpline

from bench.cases import data_folder
from bench.checks.verdict import report
from bench.programs import ARENITE, ROOT, measure
from bench.results import Array
from bench.timers import Record

MASS_ERROR = 1e-6  # the divergence beside velocity over width
BUDGET_ERROR = 0.01  # of the energy that is dissipated


def simulate(example: str, work: Path, *settings: str) -> Record:
    case = ROOT / "examples" / "dns" / f"{example}.yaml"
    work.mkdir(parents=True, exist_ok=True)
    flags = [f"--set={setting}" for setting in settings]
    cost = measure([ARENITE, "dns", case, "-o", work, *flags], work / "dns.log")
    print(f"     {' '.join([example, *settings])}: {cost.seconds:.0f} s", flush=True)
    return dict(json.loads((work / "run.json").read_text()))


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def published(name: str) -> list[dict[str, str]]:
    return read_rows(data_folder("flow") / f"{name}.csv")


def column(rows: list[dict[str, str]], key: str) -> Array:
    return np.array([float(row[key]) for row in rows])


def compare(what: str, found: float, wanted: float, percent: float) -> bool:
    off = 100 * (found / wanted - 1)
    text = f"{what} is {found:.6g}, {off:+.3f}% from {wanted:.6g}; {percent}% is allowed"
    return report(bool(abs(off) <= percent), text)


def check_heated_cavity(work: Path) -> list[bool]:
    """The latest source counts for each Rayleigh number."""
    passed = []
    for rayleigh, row in {row["Ra"]: row for row in published("heated_cavity")}.items():
        results = simulate("heated_cavity", work / rayleigh, f"rayleigh={rayleigh}")["results"]
        found = results["nusselt"] if results["is_steady"] else np.nan
        passed.append(compare("the Nusselt number", found, float(row["Nu_mean"]), 0.2))
    return passed


def check_lid_cavity(work: Path) -> list[bool]:
    simulate("lid_cavity", work)
    with h5py.File(work / "final.h5") as file:
        u, v = (RectBivariateSpline(file["x"], file["y"], file[name][0].T) for name in "uv")
    line = np.linspace(0.01, 0.99, 2000)
    found = {"u_min": u(0.5, line).min(), "v_max": v(line, 0.5).max(), "v_min": v(line, 0.5).min()}
    (row,) = (row for row in published("lid_cavity_extrema") if row["Re"] == "1000")
    return [compare(key, value, float(row[key]), 0.5) for key, value in found.items()]


def check_square_duct(work: Path) -> list[bool]:
    record = simulate("square_duct", work)
    wanted = {row["quantity"]: float(row["value"]) for row in published("square_duct_laminar")}
    friction = -record["results"]["pressure_gradient"] / 2 / record["inputs"]["viscosity"]
    return [
        compare("f Re", friction, wanted["fRe_Fanning"], 0.1),
        compare("the Nusselt number", record["results"]["nusselt"], wanted["Nu_H1"], 0.5),
    ]


def check_square_cylinder(work: Path) -> list[bool]:
    """Over the lift's last four periods, against each source's finest grid of this blockage."""
    simulate("square_cylinder", work)
    history = read_rows(work / "history.csv")
    times, lift = column(history, "time"), column(history, "obstacle_1_force_y")
    rises = np.flatnonzero((lift[:-1] < 0) & (lift[1:] >= 0))[[-5, -1]]
    first, last = (np.interp(0, lift[n : n + 2], times[n : n + 2]) for n in rises)
    force = np.interp(np.linspace(first, last, 1000), times, column(history, "obstacle_1_force_x"))
    found = {"St": 4 / (last - first), "Cd_mean": 2 * force.mean()}
    return [
        compare(f"{key}, beside {row['source']},", value, float(row[key]), 3)
        for row in published("square_cylinder_re100")
        for key, value in found.items()
        if row["blockage"] == "0.05" and not row["source"].endswith("standard_grid")
    ]


def check_taylor_green(work: Path) -> list[bool]:
    simulate("taylor_green", work, *(f"mesh.{axis}.cells=128" for axis in "xyz"))
    history, wanted = read_rows(work / "history.csv"), published("taylor_green_re1600")
    times, energy = column(history, "time"), column(history, "energy")
    known = np.interp(times, column(wanted, "t"), column(wanted, "kinetic_energy"))
    worst = np.argmax(np.abs(energy / known - 1))
    peaks = [column(rows, "dissipation").max() for rows in (history, wanted)]
    return [
        compare(
            f"the energy, at its worst at time {times[worst]:.1f},", energy[worst], known[worst], 3
        ),
        compare("the peak of dissipation", peaks[0], peaks[1], 10),
    ]


def check_channel(work: Path) -> list[bool]:
    """In units of the friction velocity, which the mean pressure gradient gives."""
    record = simulate("channel", work)
    friction = np.sqrt(-record["means"]["pressure_gradient"])
    variance, wanted = column(read_rows(work / "profiles.csv"), "uu"), published("channel_retau180")
    bulk = float(np.trapezoid(column(wanted, "U"), column(wanted, "y")))
    peak = np.sqrt(np.max(variance + variance[::-1]) / 2)
    print(f"     the friction Reynolds number is {friction / record['inputs']['viscosity']:.1f}")
    return [
        compare("the bulk velocity", record["means"]["bulk_velocity"] / friction, bulk, 3),
        compare("the peak of u rms", peak / friction, np.sqrt(column(wanted, "uu").max()), 6),
    ]


def check_budgets(work: Path) -> list[bool]:
    error = simulate(work.name, work)["results"]["energy_budget_error"]
    history = read_rows(work / "history.csv")
    rate = column(history, "outflow" if "outflow" in history[0] else "bulk_velocity")
    worst = np.max([*column(history, "divergence"), *np.abs(rate / rate[0] - 1)])
    return [
        report(bool(worst <= MASS_ERROR), f"mass is kept to {worst:.1e}"),
        report(bool(abs(error) <= BUDGET_ERROR), f"the energy budget closes to {error:.1e}"),
    ]


FLOWS: dict[str, Callable[[Path], list[bool]]] = {
    "heated_cavity": check_heated_cavity,
    "lid_cavity": check_lid_cavity,
    "square_duct": check_square_duct,
    "square_cylinder": check_square_cylinder,
    "taylor_green": check_taylor_green,
    "channel": check_channel,
    "wall_cube": check_budgets,
    "impinging_jet": check_budgets,
}
