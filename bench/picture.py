"""Permeability fields side by side."""

from pathlib import Path

import numpy as np
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from bench.results import Array


def draw_fields(path: Path, fields: dict[str, Array]) -> None:
    """A column for each field, and a row each for the top, middle and bottom layers."""
    depth = len(next(iter(fields.values())))
    layers = sorted({0, depth // 2, depth - 1})
    low, high = np.nanpercentile(list(fields.values()), [0.5, 99.5])
    colours = LogNorm(low, high)

    figure = Figure(figsize=(3.2 * len(fields) + 1, 3.2 * len(layers)), layout="constrained")
    panels = figure.subplots(len(layers), len(fields), squeeze=False)
    for row, layer in zip(panels, layers, strict=True):
        for panel, (title, field) in zip(row, fields.items(), strict=True):
            image = panel.imshow(field[layer], norm=colours, origin="lower")
            panel.set_title(f"{title}, layer {layer + 1}")
            panel.set_axis_off()
    figure.colorbar(image, ax=panels, label="PERMX (mD)", shrink=0.6)
    figure.savefig(path, dpi=100)
