"""Every spelling of a deck gives the clean one's results, and the reference is current."""

import re

from program import DECKS, ROOT, ProgramTest

NAMES = ("GROUP_INJECTION", "SECOND_FAMILY", "DEW_POINT", "CORNER_POINTS", "EDITED", "BY_REGION")
KEPT_NAMES = r"'(?:[IP][\d*]|G|F|SCISSOR|NORTH|SOUTH|WELLS|INJECT)'"


def in_one_file(name: str) -> str:
    text = (DECKS / f"{name}.DATA").read_text()
    return re.sub(r"INCLUDE\n '(.*)' /\n", lambda found: (DECKS / found[1]).read_text(), text)


def lower_case(text: str) -> str:
    pieces = re.split(f"({KEPT_NAMES})", text)
    return "".join(piece if k % 2 else piece.lower() for k, piece in enumerate(pieces))


SPELLINGS = {
    "lower case": lambda text: lower_case(text).encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "padded names": lambda text: re.sub(r"'([^'\n]*)'", r"'\1   '", text).encode(),
    "byte-order mark and CR LF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Latin-1": lambda text: text.replace("\n", " -- Bråstein, 15 °C\n").encode("latin-1"),
    "Fortran exponents": lambda text: re.sub(r"(\d\.\d+) ", r"\1D+00 ", text).encode(),
    "text after slashes and END": lambda text: (
        text.replace("/\n", "/ it's 3/4 'done\n") + "TSTEP\n 5 /\n"
    ).encode(),
}


class Spellings(ProgramTest):
    def results_of(self, contents: bytes) -> bytes:
        (self.work / "CASE.DATA").write_bytes(contents)
        self.arenite("run", "CASE.DATA", "-o", self.out, "--threads=1", "--time-tolerance=0.5")
        return (self.out / "CASE.csv").read_bytes()

    def test_spellings(self) -> None:
        for name in NAMES:
            text = in_one_file(name)
            clean = self.results_of(text.encode())
            for spelling, respell in SPELLINGS.items():
                with self.subTest(f"{name}, {spelling}"):
                    self.assertTrue(self.results_of(respell(text)) == clean)

    def test_decks_that_say_the_same_in_other_keywords(self) -> None:
        text = in_one_file("GROUP_EXEMPTIONS")
        clean = self.results_of(text.encode())
        for old, new in (
            (" 'RATE' 'NO' /\n/\n", " 'RATE' /\n/\nWGRUPCON\n 'P2' 'NO' /\n/\n"),
            ("\nSOLUTION\n", "\nREGIONS\nEQUALS\n FIPZON 2 /\n FIPNUM 0 1 2 /\n/\nSOLUTION\n"),
            ("'OPEN' 2* 0.2", "'OPEN' 0 -1 0.2"),
            ("'ORAT' 200 4* 100 /\n/\n", "'ORAT' 9 4* 100 /\n/\nWELTARG\n '*' ORAT 200 /\n/\n"),
        ):
            with self.subTest(new):
                self.assertIn(old, text)
                self.assertTrue(self.results_of(text.replace(old, new).encode()) == clean)

    def test_the_keyword_reference_is_the_readers_own(self) -> None:
        page = (ROOT / "docs" / "keywords.md").read_text()
        hint = "write it again with: arenite keywords > docs/keywords.md"
        self.assertTrue(self.arenite("keywords").stdout == page, hint)
