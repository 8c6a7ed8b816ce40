"""Time Devito on the problem of bench/wave/main.c, and print the same record.

Devito pins its own NumPy, so this runs in an environment of its own.
"""

import argparse
import json
from typing import Any

import numpy as np
from devito import Buffer, Eq, Function, Grid, Operator, TimeFunction, configuration

SPACING, TIME_STEP = 10.0, 1e-3
PROBES = 8
TUNING_STEPS = 20


def build(order: int, side: int, levels: int) -> tuple[Any, Any]:
    """With two time levels a step overwrites the oldest, as ours does. The default is three."""
    grid = Grid(shape=(side,) * 3, extent=(SPACING * (side - 1),) * 3, dtype=np.float32)
    pressure = TimeFunction(
        name="p", grid=grid, time_order=2, space_order=order, save=Buffer(levels)
    )
    factor = Function(name="factor", grid=grid, space_order=0)
    nodes = np.arange(side)
    for i in range(side):
        velocity = 2000 + (i + 2 * nodes[:, np.newaxis] + 3 * nodes) % 1000
        factor.data[i] = (TIME_STEP * velocity) ** 2
    step = Eq(pressure.forward, 2 * pressure - pressure.backward + factor * pressure.laplace)
    return Operator(step, subs=grid.spacing_map), pressure


def fill(pressure: Any, side: int) -> None:
    counts = np.arange(1, side + 1)
    plane = np.outer(np.sin(0.4 * counts), np.sin(0.5 * counts))
    for i in range(side):
        pressure.data[:, i] = np.sin(0.3 * (i + 1)) * plane


def tune(operator: Any) -> dict[str, int]:
    """Compiles too."""
    operator.apply(time_m=0, time_M=TUNING_STEPS, autotune=("aggressive", "destructive"))
    return {name: int(size) for name, size in operator._state["autotuning"][-1]["tuned"].items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("order", "side", "steps", "levels"):
        parser.add_argument(name, type=int)
    parser.add_argument("blocks", nargs="?", type=json.loads, help="as an earlier run tuned them")
    options = parser.parse_args()
    configuration["language"] = "openmp"
    configuration["log-level"] = "ERROR"

    operator, pressure = build(options.order, options.side, options.levels)
    fill(pressure, options.side)
    blocks = tune(operator) if options.blocks is None else options.blocks
    operator.apply(time_m=0, time_M=0, **blocks)
    fill(pressure, options.side)
    summary = operator.apply(time_m=0, time_M=options.steps - 1, **blocks)
    seconds = sum(section.time for section in summary.values())

    last = pressure.data[options.steps % options.levels]
    places = [
        tuple((options.side - 1) * ((n + 3 * axis) % PROBES) // (PROBES - 1) for axis in range(3))
        for n in range(PROBES)
    ]
    probes = [float(last[place]) for place in places]
    print(json.dumps({"seconds": seconds, "blocks": blocks, "probes": probes}))


if __name__ == "__main__":
    main()
