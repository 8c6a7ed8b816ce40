"""The thesis's water flood of examples/thesis, on finer grids of the same field."""

import re
from dataclasses import dataclass
from pathlib import Path

from bench.programs import ROOT

EXAMPLE = ROOT / "examples" / "thesis"
SHAPE = (20, 30, 2)
FEET = (2400, 3600, 50)


def holder(index: int, cells: int, other_cells: int) -> int:
    """The cell of another grid that holds the centre of this one. Both count from 0."""
    return (2 * index + 1) * other_cells // (2 * cells)


@dataclass(frozen=True)
class Refinement:
    nx: int
    ny: int
    nz: int

    def __str__(self) -> str:
        return f"{self.nx} x {self.ny} x {self.nz}"

    @property
    def cells(self) -> int:
        return self.nx * self.ny * self.nz

    def grid(self) -> str:
        shape = (self.nx, self.ny, self.nz)
        coarse = (EXAMPLE / "permeability.inc").read_text().partition("PERMX")[2].split()
        along_i, along_j, along_k = (
            [holder(index, fine, own) for index in range(fine)]
            for fine, own in zip(shape, SHAPE, strict=True)
        )
        rows = (
            " ".join(coarse[i + SHAPE[0] * (j + SHAPE[1] * k)] for i in along_i)
            for k in along_k
            for j in along_j
        )
        sizes = "".join(
            f"D{axis}\n {self.cells}*{feet / count} /\n"
            for axis, feet, count in zip("XYZ", FEET, shape, strict=True)
        )
        return (
            f"{sizes}TOPS\n {self.nx * self.ny}*9000 /\nPORO\n {self.cells}*0.2 /\n"
            "PERMX\n" + "\n".join(rows) + "\n/\nCOPY\n PERMX PERMY /\n PERMX PERMZ /\n/\n"
        )

    def wells(self) -> str:
        """They keep their places, and are open in the upper half."""

        def move(found: re.Match[str]) -> str:
            i = holder(int(found[1]) - 1, SHAPE[0], self.nx)
            j = holder(int(found[2]) - 1, SHAPE[1], self.ny)
            return f"'G' {i + 1} {j + 1}"

        text = re.sub(r"'G' +(\d+) +(\d+)", move, (EXAMPLE / "wells.inc").read_text())
        return text.replace("2* 1 1 OPEN", f"2* 1 {self.nz // 2} OPEN")

    def write_deck(self, folder: Path) -> Path:
        runspec = (EXAMPLE / "runspec.inc").read_text()
        files = {
            "CLOSED.DATA": (EXAMPLE / "CLOSED.DATA").read_text(),
            "runspec.inc": runspec.replace("20 30 2 /", f"{self.nx} {self.ny} {self.nz} /"),
            "grid.inc": self.grid(),
            "model.inc": (EXAMPLE / "model.inc").read_text(),
            "wells.inc": self.wells().removeprefix("RPTRST\n BASIC=2 /\n"),
        }
        for name, text in files.items():
            (folder / name).write_text(text)
        return folder / "CLOSED.DATA"
