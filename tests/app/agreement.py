"""Holding runs on devices and on ranks to those of one process on the host."""

import array
import struct
from pathlib import Path

from program import DECKS, ProgramTest, read_columns

TIGHT = ("--cell-tolerance=1e-9", "--mass-tolerance=1e-12", "--threads=1", "--quiet")
AGREEMENT = 1e-6

LIVE_FLUIDS = "".join(
    f"INCLUDE\n '{DECKS}/parts/{name}.inc' /\n"
    for name in ("live_oil", "dry_gas", "water_and_rock", "water_oil", "gas_oil")
)
RIGID_FLUIDS = (
    "PVCDO\n 200 1 0 2 /\nPVTW\n 200 1 0 1 /\nDENSITY\n 800 1000 /\nROCK\n 200 0 /\n"
    f"INCLUDE\n '{DECKS}/parts/water_oil.inc' /\n"
)
PARAMETERS = (
    "--set=parameters="
    "{permeability: {per: region}, porosity: {per: region}, wells: , water_exponent: }"
)


def write_busy_deck(
    folder: Path, shape: tuple[int, int, int], days: str = "3*10", has_gas: bool = True
) -> Path:
    """Some of everything: two wells in one cell, a group's limit, a held side, regions and DRSDT.

    It comes with observations, in obs.csv.
    """
    nx, ny, nz = shape
    cells = nx * ny * nz
    rock = " ".join(str(50 + 37 * k % 200) for k in range(cells))
    deck = folder / "BUSY.DATA"
    deck.write_text(f"""\
RUNSPEC
DIMENS
 {nx} {ny} {nz} /
OIL
WATER
{"GAS" if has_gas else ""}
{"DISGAS" if has_gas else ""}
START
 1 JAN 2022 /
GRID
DX
 {cells}*{400 / nx} /
DY
 {cells}*{300 / ny} /
DZ
 {cells}*{20 / nz} /
TOPS
 {nx * ny}*2000 /
PORO
 {cells}*0.2 /
PERMX
 {rock} /
COPY
 PERMX PERMY /
 PERMX PERMZ /
/
BCCON
 1 1 1 1 {ny} 1 {nz} X- /
 2 1 1 1 1 1 {nz} Y- /
/
PROPS
{LIVE_FLUIDS if has_gas else RIGID_FLUIDS}
REGIONS
FIPNUM
 {cells // 2}*1 {cells - cells // 2}*2 /
SOLUTION
EQUIL
 2010 200 2100 0 1950 0 {int(has_gas)} 0 0 /
{"RSVD" if has_gas else ""}
{" 2000 40 2040 90 /" if has_gas else ""}
SUMMARY
RPR
/
ROIP
/
BPR
 1 1 1 /
 {nx} {ny} {nz} /
/
BODEN
 {nx} 1 1 /
/
SCHEDULE
WELSPECS
 I G 1 {ny} 1* WATER /
 P1 G {nx} {ny} 1* OIL /
 P2 G {nx} {ny} 1* OIL /
/
COMPDAT
 I 2* 1 {nz} OPEN 2* 0.2 /
 P1 2* 1 {nz} OPEN 2* 0.2 /
 P2 2* 1 1 OPEN 2* 0.2 /
/
WCONPROD
 P1 OPEN BHP 5* 120 /
 P2 OPEN BHP 5* 140 /
/
GCONPROD
 G ORAT 300 3* RATE /
/
WCONINJE
 I {"GAS OPEN RATE 40000" if has_gas else "WATER OPEN RATE 200"} 1* 400 /
/
BCPROP
 1 DIRICHLET WATER 1* 200 /
 2 FREE /
/
{"DRSDT" if has_gas else ""}
{" 0.05 /" if has_gas else ""}
TSTEP
 {days} /
END
""")
    first = days.split("*")[-1]
    (folder / "obs.csv").write_text(
        "keyword,well,days,value,error\n"
        f"WBHP,I,{first},210,1\nWOPR,P1,{first},200,5\nFPR,,{first},200,1\n"
        f'BPR,"{nx},1,1",{first},190,1\n'
    )
    return deck


def read_arrays(path: Path) -> list[tuple[bytes, list[float]]]:
    """The arrays of numbers in one of Eclipse's binary files."""
    contents, start, arrays = path.read_bytes(), 0, []
    name, kind = b"", b""
    while start < len(contents):
        (size,) = struct.unpack_from(">i", contents, start)
        record = contents[start + 4 : start + 4 + size]
        start += size + 8
        if size == 16 and record[12:] in (b"INTE", b"REAL", b"DOUB", b"LOGI", b"CHAR", b"MESS"):
            name, kind = record[:8], record[12:]
        elif code := {b"INTE": "i", b"REAL": "f", b"DOUB": "d"}.get(kind):
            count = size // struct.calcsize(code)
            arrays.append((name, list(struct.unpack(f">{count}{code}", record))))
    return arrays


def read_matrix_rows(folder: Path, rows: int) -> list[list[float]]:
    contents = (folder / "sensitivity.npy").read_bytes()
    numbers = array.array("d", contents[10 + int.from_bytes(contents[8:10], "little") :]).tolist()
    length = len(numbers) // rows
    return [numbers[row * length : (row + 1) * length] for row in range(rows)]


class AgreementTest(ProgramTest):
    def elsewhere(self, *words: str | Path) -> None:
        """Runs the program in the way that is under test."""
        raise NotImplementedError

    def assert_agree(self, found: list[float], wanted: list[float], name: object) -> None:
        self.assertEqual(len(found), len(wanted), name)
        allowed = AGREEMENT * max(*map(abs, wanted), 1e-3)
        for value, expected in zip(found, wanted, strict=True):
            self.assertLessEqual(abs(value - expected), allowed, name)

    def assert_same_files(self, deck: Path) -> None:
        here, there = self.work / "here", self.out
        self.assertEqual(*({path.name for path in folder.iterdir()} for folder in (here, there)))
        wanted = read_columns(here / f"{deck.stem}.csv")
        for key, found in read_columns(there / f"{deck.stem}.csv").items():
            self.assert_agree(found, wanted[key], key)
        restarts = (read_arrays(folder / f"{deck.stem}.UNRST") for folder in (there, here))
        for (name, found), (_, expected) in zip(*restarts, strict=True):
            self.assert_agree(found, expected, name)
        for end in ("EGRID", "INIT", "SMSPEC"):
            self.assertEqual(*((f / f"{deck.stem}.{end}").read_bytes() for f in (here, there)))

    def assert_same_run(self, deck: Path, *flags: str) -> None:
        self.arenite("run", deck, "-o", "here", *TIGHT, *flags)
        self.elsewhere("run", deck, "-o", self.out, *TIGHT, *flags)
        self.assert_same_files(deck)

    def assert_same_gradients(self, deck: Path, *flags: str) -> None:
        words = ("sens", deck, "--obs=obs.csv", "--tol=1e-11", *TIGHT, *flags)
        self.arenite(*words, "-o", "here")
        self.elsewhere(*words, "-o", self.out)
        matrices = (read_matrix_rows(folder, 4) for folder in (self.out, self.work / "here"))
        for row, (found, wanted) in enumerate(zip(*matrices, strict=True)):
            self.assertGreater(max(map(abs, wanted)), 1e-3)
            self.assert_agree(found, wanted, f"row {row}")
