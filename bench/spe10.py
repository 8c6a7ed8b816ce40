"""SPE10 model 2: its rock, and water floods in boxes that are cut from it."""

import lzma
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from bench.cases import data_folder
from bench.results import Array

SHAPE = (85, 220, 60)  # by (k, j, i)
NAME = "SPE10_MODEL2_2P"


def read_text(name: str) -> str:
    plain = data_folder("reservoir", "spe10model2") / name
    packed = plain.with_name(f"{name}.xz")
    return (plain.read_bytes() if plain.exists() else lzma.decompress(packed.read_bytes())).decode()


@cache
def read_rock() -> dict[str, Array]:
    text = read_text("SPE10MODEL2_PERM.INC") + read_text("SPE10MODEL2_PHI.INC")
    found = re.findall(r"^(PERM[XZ]|PORO)\b([^/]*)/", text, re.MULTILINE)
    rock = {name: np.array(words.split(), dtype=np.float64).reshape(SHAPE) for name, words in found}
    return {**rock, "PERMY": rock["PERMX"]}


def unpack_whole(into: Path) -> Path:
    into.mkdir(parents=True, exist_ok=True)
    for name in (f"{NAME}.DATA", "SPE10MODEL2_PERM.INC", "SPE10MODEL2_PHI.INC"):
        (into / name).write_text(read_text(name))
    return into / f"{NAME}.DATA"


@dataclass(frozen=True)
class Cut:
    """A box in the middle of the model, with an injector and a producer at opposite corners."""

    nx: int
    ny: int
    nz: int
    is_uniform: bool = False  # with the mean of each property in every cell

    def __str__(self) -> str:
        return f"{self.nx} x {self.ny} x {self.nz}{', uniform' if self.is_uniform else ''}"

    def take(self, values: Array) -> Array:
        sizes = (self.nz, self.ny, self.nx)
        box = [
            slice((n - size) // 2, (n + size) // 2) for n, size in zip(SHAPE, sizes, strict=True)
        ]
        own = values[tuple(box)].ravel()
        return np.full_like(own, own.mean()) if self.is_uniform else own

    def write_deck(self, path: Path) -> None:
        """It has the fluids of the whole model, and floods as large a share of its pores a day."""
        cells = self.nx * self.ny * self.nz
        whole = read_text(f"{NAME}.DATA")
        fluids = whole[whole.index("\nPROPS") : whole.index("\nSUMMARY")]
        rock = "".join(
            f"{name}\n" + "\n".join(map(str, self.take(values))) + "\n/\n"
            for name, values in read_rock().items()
        )
        path.write_text(
            f"RUNSPEC\nDIMENS\n {self.nx} {self.ny} {self.nz} /\nOIL\nWATER\nFIELD\n"
            f"WELLDIMS\n 2 {self.nz} 1 2 /\nSTART\n 1 JAN 2000 /\n"
            f"GRID\nDX\n {cells}*20 /\nDY\n {cells}*10 /\nDZ\n {cells}*2 /\n"
            f"TOPS\n {self.nx * self.ny}*12000 /\n{rock}{fluids}\nSUMMARY\nFOPT\nSCHEDULE\n"
            f"WELSPECS\n I G 1 1 1* WATER /\n P G {self.nx} {self.ny} 1* OIL /\n/\n"
            f"COMPDAT\n '*' 2* 1 {self.nz} OPEN 2* 2 /\n/\n"
            f"WCONINJE\n I WATER OPEN RESV 1* {5000 * cells / np.prod(SHAPE):.4g} 10000 /\n/\n"
            "WCONPROD\n P OPEN BHP 5* 4000 /\n/\nTSTEP\n 5*100 /\nEND\n"
        )
