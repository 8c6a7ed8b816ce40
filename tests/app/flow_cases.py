"""Small flows that between them reach every solver, side and kernel."""


def axis(cells: int, length: float | str = 1, **stretching: float) -> dict:
    return {"length": length, "cells": cells, **stretching}


def held(temperature: float) -> dict:
    return {"type": "wall", "temperature": temperature}


COMMON = {
    "reynolds": 50,
    "time": {"steps": 6},
    "sample_every": 2,
    "statistics": True,
    "slices": [],
    "poisson": {"tolerance": 1e-13},
    "initial": {"noise": 0.5, "temperature": "x*y"},
}

CHANNEL = {
    **COMMON,
    "mesh": {"x": axis(20, 2), "y": axis(13, tanh=1.2), "z": axis(14)},
    "sides": {
        "x": "periodic",
        "y_low": held(1),
        "y_high": {"type": "wall", "velocity": [0.5, 0, -0.3]},
        "z": "periodic",
    },
    "bulk_velocity": {"x": 1},
    "heat": {"buoyancy": [0, 1, 0], "source": "sin(3*z)"},
    "probes": [[1.99, 0.5, 0.01], [1, 0, 0.5]],
    "spectra": True,
}

PERIODIC_BOX = {
    **COMMON,
    "order": 2,
    "mesh": {"x": axis(12), "y": axis(15), "z": axis(13)},
    "sides": {"x": "periodic", "y": "periodic", "z": "periodic"},
    "time": {"steps": 6, "scheme": "one-leg"},
    "spectra": True,
}

JET = {
    **COMMON,
    "mesh": {"x": axis(24, 3, sine=-0.3), "y": axis(12), "z": axis(13, ratio=2)},
    "sides": {
        "x": "outflow",
        "y_low": held(1),
        "y_high": {"type": "inflow", "velocity": [0.1, "-sin(pi*x/3)^2", 0]},
        "z": "slip",
    },
    "statistics": {"along": ["z"]},
}

CYLINDER = {
    **COMMON,
    "mesh": {"x": axis(21, 2.1), "y": axis(14, 1.4), "z": axis(12)},
    "sides": {
        "x_low": {"type": "inflow", "velocity": [1, 0, 0]},
        "x_high": "outflow",
        "y": "slip",
        "z": "periodic",
    },
    "obstacles": [{"from": [0.7, 0.5, 0], "to": [1.1, 0.9, 1], "temperature": 1}],
    "poisson": {"direct": 3, "tolerance": 1e-13},
    "probes": [[1.12, 0.7, 0.5]],
}

CUBE = {
    **COMMON,
    "mesh": {"x": axis(16, 1.6), "y": axis(12, 1.2), "z": axis(12, 1.2)},
    "sides": {"x": "periodic", "y": held(0), "z": "periodic"},
    "obstacles": [{"from": [0.6, 0, 0.4], "to": [1, 0.5, 0.8], "temperature": 1}],
    "flow_rate": {"x": 1},
    "time": {"steps": 6, "scheme": "one-leg"},
}

FLAT_CAVITY = {
    **COMMON,
    "mesh": {"x": axis(18, 1.8), "y": axis(13, 1.3)},
    "sides": {"x_low": held(0.5), "x_high": held(-0.5), "y": "wall"},
    "obstacles": [{"from": [0.8, 0], "to": [0.9, 0.6]}],
    "heat": {"buoyancy": [0, 1]},
}

CASES = {
    "channel": CHANNEL,
    "periodic box": PERIODIC_BOX,
    "jet": JET,
    "cylinder": CYLINDER,
    "cube": CUBE,
    "flat cavity": FLAT_CAVITY,
}
