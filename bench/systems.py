"""Linear systems for the sparse solvers: Jacobians from our own runs, and public matrices."""

import lzma
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench.cases import EGG, data_folder
from bench.programs import ROOT, run_arenite
from bench.timers import LAUNCHER, Record, record_of

TIMERS = ROOT / "build" / "bench" / "sparse"

PUBLIC_MATRICES = ("orsreg_1", "sherman1", "sherman5", "steam2", "jpwh_991")
THESIS = ROOT / "examples" / "thesis"


@dataclass(frozen=True)
class System:
    name: str
    matrix: Path
    rhs: Path | None = None  # without one, b = A x for x_i = 1 + sin(i)


def public_systems(into: Path) -> list[System]:
    folder = data_folder("matrices")
    systems = [System(name, into / f"{name}.mtx") for name in PUBLIC_MATRICES]
    into.mkdir(parents=True, exist_ok=True)
    for system in systems:
        plain = folder / system.matrix.name
        packed = plain.with_suffix(".mtx.xz")
        contents = plain.read_bytes() if plain.exists() else lzma.decompress(packed.read_bytes())
        system.matrix.write_bytes(contents)
    return systems


def saved_jacobians(name: str, deck: Path, every: int) -> list[System]:
    results = deck.parent / "results"
    run_arenite(deck, results, f"--save-jacobians={every}")
    return [
        System(name, rhs.with_name(rhs.name.replace("_rhs", "")), rhs)
        for rhs in sorted((results / "jacobians").glob("*_rhs.mtx"))
    ]


def egg_systems(into: Path) -> list[System]:
    """Time steps 16 and 151, of about 160."""
    saved = saved_jacobians("Egg", EGG.unpack(into), 15)
    return [
        System("Egg, early", saved[1].matrix, saved[1].rhs),
        System("Egg, late", saved[-1].matrix, saved[-1].rhs),
    ]


def write_five_spot(folder: Path, side: int) -> Path:
    """Two layers of side x side cells, with the thesis case's fluids and a log-normal rock."""
    cells = 2 * side * side
    waves = np.fft.fftfreq(side)
    smoothing = np.exp(-200 * (waves[:, np.newaxis] ** 2 + waves**2))
    noise = np.random.default_rng(1).standard_normal((2, side, side))
    field = np.fft.ifft2(np.fft.fft2(noise) * smoothing).real
    permeability = "\n".join(f"{k:.4g}" for k in 100 * np.exp(field / field.std()).ravel())
    corners = [(1, 1), (side, 1), (1, side), (side, side)]
    producers = "".join(f"'P{n}' 'G' {i} {j} 1* OIL /\n" for n, (i, j) in enumerate(corners))

    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(THESIS / "model.inc", folder / "model.inc")
    deck = folder / "FIVESPOT.DATA"
    deck.write_text(
        f"RUNSPEC\nDIMENS\n{side} {side} 2 /\nOIL\nWATER\nFIELD\nSTART\n1 JAN 2015 /\n"
        f"GRID\nDX\n{cells}*15 /\nDY\n{cells}*15 /\nDZ\n{cells}*25 /\nTOPS\n{cells // 2}*9000 /\n"
        f"PORO\n{cells}*0.2 /\nPERMX\n{permeability} /\nCOPY\nPERMX PERMY /\nPERMX PERMZ /\n/\n"
        f"INCLUDE\n'model.inc' /\nSCHEDULE\n"
        f"WELSPECS\n'I' 'G' {side // 2} {side // 2} 1* WATER /\n{producers}/\n"
        "COMPDAT\n'I' 2* 1 2 OPEN 2* 0.5 /\n'P*' 2* 1 2 OPEN 2* 0.5 /\n/\n"
        "WCONINJE\n'I' WATER OPEN RATE 4000 1* 7000 /\n/\n"
        "WCONPROD\n'P*' OPEN BHP 5* 4000 /\n/\nTSTEP\n10*30 /\nEND\n"
    )
    return deck


def five_spot_system(into: Path, side: int = 240) -> System:
    return saved_jacobians(f"{side} x {side} x 2", write_five_spot(into, side), 20)[-1]


def time_arenite(measurement: str, system: System | None, **settings: object) -> Record:
    files = {"matrix": system.matrix, "rhs": system.rhs} if system else {}
    words = [f"{key}={value}" for key, value in {**files, **settings}.items() if value]
    return record_of([TIMERS / "bench_sparse", measurement, *words])


def time_petsc(system: System, options: Sequence[str]) -> Record:
    files = ["-matrix", str(system.matrix), *(["-rhs", str(system.rhs)] if system.rhs else [])]
    return record_of([*LAUNCHER, TIMERS / "bench_petsc", *files, *options])
