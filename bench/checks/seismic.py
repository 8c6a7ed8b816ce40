"""A shot beside one from Devito, and the public SEG-Y and Marmousi files."""

import json
from pathlib import Path

import numpy as np
import segyio

from bench.cases import data_folder
from bench.checks.verdict import report
from bench.programs import ARENITE, ROOT, measure
from bench.results import Array
from bench.timers import record_of

READER = ROOT / "build" / "bench" / "wave" / "bench_samples"
DIGITS = 2e-6  # to which the statistics are published

# Traces, samples, interval, least, largest and sum.
SMALL = (25, 50, 4000, 1.2, 5.24049, 4025.30585)
F3 = (414, 75, 4000, -10239, 10827, 780251)
STATISTICS = {
    "small_ibm_be": SMALL,
    "small_ibm_le": SMALL,
    "extended_text": (1, 1, 4000, 0, 0, 0),
    "f3_int16_be": F3,
    "f3_ibm_be": F3,
    "f3_ieee_be": F3,
    "f3_ieee_le": F3,
    "shot_model_vp": (161, 101, 15000, 1500, 3550, 34628700.3),
    "shot_reference": (61, 601, 2000, -3.17136e-4, 3.516367e-4, 6.91297e-4),
}


def check_file(name: str) -> bool:
    found = record_of([READER, data_folder("seismic") / f"{name}.sgy"])["statistics"]
    return report(np.allclose(found, STATISTICS[name], rtol=DIGITS, atol=0), f"{name}: {found}")


def shoot(case: dict[str, object], work: Path) -> Path:
    work.mkdir(parents=True, exist_ok=True)
    (work / "case.yaml").write_text(json.dumps(case))
    measure([ARENITE, "wave", work / "case.yaml", "-o", work], work / "wave.log")
    return work / "shot_0001.sgy"


def read_traces(path: Path) -> Array:
    with segyio.open(path, ignore_geometry=True) as file:
        return np.array(file.trace.raw[:], dtype=float)


def check_reference_shot(work: Path) -> list[bool]:
    velocity = str(data_folder("seismic") / "shot_model_vp.sgy")
    case: dict[str, object] = {
        "model": {"velocity": velocity, "shape": [161, 121, 101], "spacing": 15},
        "time": {"duration": 1.2, "sample": 0.002, "step": 0.001},
        "top": "free",
        "sources": [{"at": [1200, 900, 30], "ricker": 10, "delay": 0.15}],
        "receivers": [{"from": [300, 1050, 45], "to": [2100, 1050, 45], "count": 61}],
    }
    found = read_traces(shoot(case, work))
    wanted = read_traces(data_folder("seismic") / "shot_reference.sgy")
    passed = []
    for samples, limit in ((501, 1e-3), (601, 1e-2)):
        misfit = np.linalg.norm((found - wanted)[:, :samples]) / np.linalg.norm(wanted[:, :samples])
        text = f"the reference shot's first {samples} samples are off by {misfit:.2e}"
        passed.append(report(bool(misfit <= limit), text))
    return passed


def check_marmousi(work: Path) -> bool:
    """A raw file in km/s, in 2D."""
    velocity = str(data_folder("seismic") / "marmousi_vp_1601x401.f32")
    case: dict[str, object] = {
        "model": {"velocity": velocity, "units": "km/s", "shape": [1601, 401], "spacing": 7.5},
        "time": {"duration": 3},
        "top": "free",
        "sources": [{"at": [6000, 15], "ricker": 10}],
        "receivers": [{"from": [0, 15], "to": [12000, 15], "count": 801}],
    }
    is_finite = np.isfinite(read_traces(shoot(case, work))).all()
    results = json.loads((work / "run.json").read_text())["results"]
    extremes = [results["least_velocity"], results["largest_velocity"]]
    return report(
        bool(is_finite and np.allclose(extremes, [1028, 4700], rtol=DIGITS, atol=0)),
        f"Marmousi has velocities in {extremes}",
    )


def check_seismic(work: Path) -> list[bool]:
    return [
        *map(check_file, STATISTICS),
        *check_reference_shot(work / "reference"),
        check_marmousi(work / "marmousi"),
    ]
