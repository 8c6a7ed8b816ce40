"""The small decks against OPM Flow's answers, as tests/decks/README.md describes."""

from pathlib import Path

from program import DECKS, ProgramTest, read_columns

TOLERANCE = 0.02  # of a column's scale
LIQUID_TOTALS = ("FOPT", "FWPT", "FWIT")
GAS_TOTALS = ("FGPT", "FGIT")


def scale_of(key: str, reference: dict[str, list[float]]) -> float:
    """The column's peak; for a volume, at least a tenth of the field's largest."""
    peaks = [max(map(abs, reference[key]))]
    if key[2:4] in ("PT", "IT"):
        totals = GAS_TOTALS if key[1] == "G" else LIQUID_TOTALS
        peaks += [0.1 * max(reference[total]) for total in totals if total in reference]
    return max(peaks)


class References(ProgramTest):
    def check_deck(self, deck: Path) -> None:
        self.arenite("run", deck, "-o", self.out, "--max-step", "1")
        run = read_columns(self.out / f"{deck.stem}.csv")
        reference = read_columns(deck.with_suffix(".reference.csv"))
        for place, day in enumerate(reference.pop("TIME")):
            gap, row = min((abs(time - day), row) for row, time in enumerate(run["TIME"]))
            self.assertLess(gap, 1e-3, f"no results on day {day}")
            for key, expected in reference.items():
                allowed = TOLERANCE * scale_of(key, reference)
                self.assertAlmostEqual(
                    run[key][row], expected[place], delta=allowed, msg=f"{key} on day {day}"
                )

    def test_small_decks(self) -> None:
        decks = sorted(DECKS.glob("*.DATA"))
        self.assertGreaterEqual(len(decks), 18)
        for deck in decks:
            with self.subTest(deck.stem):
                self.check_deck(deck)
