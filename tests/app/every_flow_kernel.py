"""Runs each of the flow's kernels on OpenCL, on the least work that reaches it."""

import json
import subprocess
import tempfile
from pathlib import Path

from flow_cases import axis, held
from program import ARENITE

COMMON = {
    "reynolds": 10,
    "initial": {"noise": 1},
    "time": {"steps": 1, "scheme": "one-leg"},
    "statistics": True,
}

CASES = (
    {
        "mesh": {"x": axis(4), "y": axis(4), "z": axis(6)},
        "sides": {"x": "slip", "y": held(1), "z": "periodic"},
        "poisson": {"method": "two-level", "tolerance": 1e-2},
    },
    {
        "mesh": {"x": axis(7, 7), "y": axis(5, 5), "z": axis(2)},
        "sides": {"x": "periodic", "y": "wall", "z": "periodic"},
        "obstacles": [{"from": [0, 0, 0], "to": [1, 1, 1]}],
        "poisson": {"direct": 1, "tolerance": 1e-2},
    },
)

for case in CASES:
    with tempfile.TemporaryDirectory(prefix="arenite-") as work:
        Path(work, "case.yaml").write_text(json.dumps({**COMMON, **case}))
        words = ["dns", "case.yaml", "-o", "out", "--device=opencl", "--quiet"]
        subprocess.run([ARENITE, *words], cwd=work, check=True)
