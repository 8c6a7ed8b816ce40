"""The public decks, which are read from the folder that $ARENITE_DATA names."""

import lzma
import os
import shutil
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path


def data_folder(*names: str) -> Path:
    data = os.environ.get("ARENITE_DATA")
    if not data:
        sys.exit("Set ARENITE_DATA to the folder that holds reservoir/egg and the other data.")
    folder = Path(data, *names)
    if not folder.is_dir():
        sys.exit(f"{folder} is missing; check ARENITE_DATA.")
    return folder


def unpack_tree(packed: Path, into: Path) -> None:
    with tarfile.open(packed) as archive:
        for member in archive:
            target = (into / member.name).resolve()
            contents = archive.extractfile(member) if member.isfile() else None
            if contents and target.is_relative_to(into.resolve()):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(contents.read())


@dataclass(frozen=True)
class Limits:
    """How far a run may be from its reference, in percent."""

    field_totals: float
    mean_pressure: float
    well_rates: float
    well_pressures: float


@dataclass(frozen=True)
class Case:
    name: str  # of the deck, without .DATA
    folder_name: str
    limits: Limits
    flow_flags: tuple[str, ...] = ()  # the fastest that are known

    @property
    def folder(self) -> Path:
        return data_folder("reservoir", self.folder_name)

    @property
    def reference(self) -> Path:
        return self.folder / f"{self.name}.reference.csv"

    def unpack(self, into: Path) -> Path:
        """Copy the deck and the files that it names, decompressed. Returns the copy's path."""
        into.mkdir(parents=True, exist_ok=True)
        deck = into / f"{self.name}.DATA"
        shutil.copyfile(self.folder / deck.name, deck)
        text = deck.read_text(errors="replace")
        if (self.folder / "INCLUDE.tar.xz").exists():
            unpack_tree(self.folder / "INCLUDE.tar.xz", into)
        for source in self.folder.iterdir():
            name = source.name.removesuffix(".xz")
            if name in text and name != deck.name and source.is_file():
                packed = source.read_bytes()
                (into / name).write_bytes(
                    packed if name == source.name else lzma.decompress(packed)
                )
        return deck


CPR = ("--linear-solver=cprw", "--linear-solver-max-iter=200")
EGG = Case("Egg_Model_ECL", "egg", Limits(0.6, 0.2, 1.5, 0.3), CPR)
# CPR would make Flow somewhat faster on Norne, but leaves a well's pressure 5.5% off.
NORNE = Case("NORNE_ATW2013", "norne", Limits(1.5, 0.75, 2, 5))
CASES = {
    case.name: case
    for case in (
        EGG,
        NORNE,
        Case("SPE1CASE1", "spe1", Limits(1, 2, 1.5, 2)),
        Case("SPE1CASE2", "spe1", Limits(1, 1.5, 1.5, 3)),
        Case("SPE9_CP", "spe9", Limits(1, 0.5, 4, 2)),
        Case(
            "SPE10_MODEL1",
            "spe10model1",
            Limits(1, 4, 1.5, 2),
            (*CPR, "--initial-time-step-in-days=0.05"),
        ),
        Case("SPE1CASE2_2P", "spe1", Limits(1, 2, 2, 2)),
        Case("SPE10_L85_2P", "spe10model2", Limits(2.5, 1.5, 4, 1.5), CPR),
        Case(
            "SPE10_CUT_2P",
            "spe10model2",
            Limits(1, 0.5, 1, 0.5),
            (*CPR, "--initial-time-step-in-days=0.02"),
        ),
    )
}


def unpack_egg(into: Path, realization: int | None) -> Path:
    """The Egg deck with one of its 100 realizations, or with its own permeability."""
    deck = EGG.unpack(into)
    if realization is None:
        return deck
    with tarfile.open(EGG.folder / "realizations.tar.xz") as archive:
        for member in archive:
            contents = archive.extractfile(member)
            if contents and Path(member.name).name == f"PERM{realization}_ECL.INC":
                (into / "mDARCY.INC").write_bytes(contents.read())
                return deck
    sys.exit(f"The Egg model has no realization {realization}; expected 1 to 100.")


def unpack_realizations(into: Path, without: int | None = None) -> Path:
    """The Egg model's realizations, as a pattern that matches them all."""
    into.mkdir(parents=True, exist_ok=True)
    with tarfile.open(EGG.folder / "realizations.tar.xz") as archive:
        for member in archive:
            contents, name = archive.extractfile(member), Path(member.name).name
            if contents and name != f"PERM{without}_ECL.INC":
                (into / name).write_bytes(contents.read())
    return into / "PERM*_ECL.INC"


def ask_for(deck: Path, requests: str) -> None:
    """Add requests at the top of a deck's SUMMARY section."""
    lines = deck.read_text(encoding="latin-1").splitlines()
    section = [line.strip(" \t=") for line in lines].index("SUMMARY")
    lines.insert(section + 1, requests)
    deck.write_text("\n".join(lines) + "\n", encoding="latin-1")
