"""Faulty decks and observations: status 2, the place and the cause, and results left alone."""

import csv
import re

from program import DECKS, EXAMPLES, UNEVEN, ProgramTest

BAD = DECKS / "bad"
CHANNELS = EXAMPLES / "channels" / "CHANNELS.DATA"

# What a message must mention to name the cause.
CAUSES = {
    "MISSING_INCLUDE.DATA": r"no_such_porosity\.inc",
    "SHORT_ARRAY.DATA": r"PORO.*23.*24",
    "SWOF_NOT_MONOTONE.DATA": r"SWOF.*0\.39",
    "UNKNOWN_WELL.DATA": r"\bPl\b",
    "NEGATIVE_PERM.DATA": r"PERMX.*-999\.25",
    "TRUNCATED.DATA": r"COMPDAT",
    "RECURSIVE_INCLUDE.DATA": r"loop_a\.inc",
    "ABSURD_REPEAT.DATA": r"4294967320",
}


class BadInput(ProgramTest):
    def results(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def test_bad_decks_leave_earlier_results_alone(self) -> None:
        with (BAD / "expected.tsv").open() as file:
            faults = list(csv.DictReader(file, delimiter="\t"))
        self.assertEqual({fault["deck"] for fault in faults}, set(CAUSES))
        for fault in faults:
            with self.subTest(fault["deck"]):
                namesake = self.work / fault["deck"]
                namesake.write_bytes(UNEVEN.read_bytes())
                self.arenite("run", namesake, "-o", self.out)
                before = self.results()

                place = rf"{re.escape(fault['file'])}:({fault['line']}|{fault['keyword_line']}): "
                for command in (["check"], ["run", "-o", self.out]):
                    result = self.arenite(*command, BAD / fault["deck"], status=2)
                    self.assertRegex(result.stderr, f"{place}.*{CAUSES[fault['deck']]}")
                self.assertEqual(self.results(), before)

    def test_missing_files_make_no_folder(self) -> None:
        result = self.arenite("run", "NONE.DATA", "-o", self.out, status=2)
        self.assertIn("NONE.DATA", result.stderr)
        result = self.arenite("match", CHANNELS, "--obs", "none.csv", "-o", self.out, status=2)
        self.assertIn("none.csv: cannot open", result.stderr)
        self.assertFalse(self.out.exists())

    def test_bad_observations_are_all_listed(self) -> None:
        (self.work / "obs.csv").write_text(
            "keyword,well,date,value,error\n"
            "WOPR,P9,2021-01-01,50,5\n"
            "WOPR,P1,2021-01-01,50,5\n"
            "WOPR,P1,2031-01-01,50,5\n"
            "WOPR,P1,2021-01-01,50,0\n"
        )
        result = self.arenite("match", CHANNELS, "--obs", "obs.csv", "-o", self.out, status=2)
        self.assertRegex(
            result.stderr,
            r"obs\.csv:2: unknown well.*\nobs\.csv:4: .*outside the run.*\nobs\.csv:5: the error",
        )
        self.assertFalse(self.out.exists())

    def test_control_characters_are_shown_as_text(self) -> None:
        result = self.arenite("Åsgard\x1b[2J\x9b", status=2)
        self.assertIn(r"Åsgard\x1b[2J\xc2\x9b", result.stderr)
