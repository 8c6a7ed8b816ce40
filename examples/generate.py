"""Make the examples' permeability fields, and observe the true channels with OPM Flow."""

import datetime
import itertools
import shutil
import tempfile
from pathlib import Path

import numpy as np

from bench.observations import Gauges, Observation, write_observations
from bench.programs import FlowLayout, run_flow
from bench.results import Array, Results

EXAMPLES = Path(__file__).resolve().parent
CHANNELS = EXAMPLES / "channels"
CHANNELS_SHAPE = (2, 36, 36)  # k, j, i

OBSERVED_DAYS = range(90, 1441, 90)
OBSERVED_VECTORS = [("WBHP", f"I{number}") for number in range(1, 6)] + [
    (keyword, f"P{number}") for keyword in ("WOPR", "WWPR") for number in range(1, 5)
]
GAUGES = Gauges(pressure_error=1.0, least_rate_error=3.0)


def correlated_noise(random: np.random.Generator, shape: tuple[int, ...], cells: float) -> Array:
    """Unit variance: white noise under a Gaussian blur of `cells` along i and j."""
    field = random.normal(size=shape)
    for axis in (1, 2):
        index = np.arange(shape[axis])
        blur = np.exp(-0.5 * (np.subtract.outer(index, index) / cells) ** 2)
        blur /= np.linalg.norm(blur, axis=1, keepdims=True)
        field = np.moveaxis(np.tensordot(blur, field, axes=(1, axis)), 0, axis)
    return field


def channel_field(seed: int) -> Array:
    """In mD: three sinuous channels along j, some 12 times as permeable as the plain."""
    random = np.random.default_rng(seed)
    _, j, i = np.indices(CHANNELS_SHAPE)
    in_channel = np.zeros(CHANNELS_SHAPE)
    for lane in (6, 18, 30):
        bend = np.sin(2 * np.pi * (j / random.uniform(24, 44) + random.uniform()))
        middle = lane + random.uniform(-4, 4) + random.uniform(3, 6) * bend
        in_channel = np.maximum(in_channel, np.exp(-0.5 * ((i - middle) / 2.2) ** 2))
    texture = correlated_noise(random, CHANNELS_SHAPE, 2)
    return np.asarray(80 * np.exp(2.5 * in_channel + 0.3 * texture))


def write_permeability(path: Path, field: Array) -> None:
    rows = (" ".join(f"{value:.0f}" for value in row) for row in field.reshape(-1, field.shape[2]))
    path.write_text("-- Made by examples/generate.py.\nPERMX\n" + "\n".join(rows) + "\n/\n")


def observe_truth() -> list[Observation]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        shutil.copy(CHANNELS / "CHANNELS.DATA", work)
        shutil.copy(CHANNELS / "true_permeability.inc", work / "permeability.inc")
        short_steps = ["--solver-max-time-step-in-days=10"]
        run_flow(work / "CHANNELS.DATA", work / "results", short_steps, FlowLayout())
        truth = Results(work / "results")
        noise = np.random.default_rng(4)
        dates = [truth.start + datetime.timedelta(day) for day in OBSERVED_DAYS]
        return [
            GAUGES.measure(Observation(keyword, well, date), truth, noise)
            for date in dates
            for keyword, well in OBSERVED_VECTORS
        ]


def write_spreadsheet(path: Path, observations: list[Observation]) -> None:
    """The same as a spreadsheet in much of Europe saves it, with a column for each vector."""
    titles = (f"{keyword}:{well};Error" for keyword, well in OBSERVED_VECTORS)
    lines = ["Gauges of the Channels field", ";".join(["Date", *titles])]
    for date, items in itertools.groupby(observations, lambda item: item.date):
        cells = (f"{item.value:g};{item.error:g}".replace(".", ",") for item in items)
        lines.append(";".join([f"{date.day} {date:%b %Y}", *cells]))
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    thesis_field = 120 * np.exp(0.7 * correlated_noise(np.random.default_rng(1), (2, 30, 20), 2))
    write_permeability(EXAMPLES / "thesis" / "permeability.inc", thesis_field)
    write_permeability(CHANNELS / "permeability.inc", channel_field(seed=2))
    write_permeability(CHANNELS / "true_permeability.inc", channel_field(seed=3))
    observations = observe_truth()
    write_observations(CHANNELS / "observations.csv", observations)
    write_spreadsheet(CHANNELS / "gauges.csv", observations)


if __name__ == "__main__":
    main()
