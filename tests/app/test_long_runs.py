"""Runs that are cut short, and resumed."""

import random
import resource
import signal
import subprocess
import time
from pathlib import Path

from program import ARENITE, DECKS, ProgramTest, read_columns, read_record

DECK = DECKS / "GROUP_INJECTION.DATA"
FLAGS = ("--max-step=0.5", "--threads=1", "--checkpoint-every=1e-6", "--quiet")
GROWING = ("UNSMRY", "UNRST", "csv", "PRT")


def results_in(folder: Path, deck: Path = DECK) -> dict[str, bytes]:
    return {end: (folder / f"{deck.stem}.{end}").read_bytes() for end in GROWING}


def size_of(path: Path) -> int:
    """A run that starts afresh removes its files, at any moment."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return -1


class LongRuns(ProgramTest):
    def run_whole(self, deck: Path = DECK) -> dict[str, bytes]:
        self.arenite("run", deck, "-o", self.work / "whole", *FLAGS)
        return results_in(self.work / "whole", deck)

    def interrupt(self, how: signal.Signals, size: float, deck: Path = DECK) -> int:
        """Sends the signal once the summary has `size` bytes, and returns the exit status."""
        summary = self.out / f"{deck.stem}.UNSMRY"
        command = [ARENITE, "run", deck, "-o", self.out, "--resume", *FLAGS]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and size_of(summary) <= size:
                time.sleep(1e-4)
            run.send_signal(how)
        return run.returncode

    def run_until_the_disk_is_full(self, size: int, deck: Path = DECK) -> None:
        result = subprocess.run(
            [ARENITE, "run", deck, "-o", self.out, "--resume", *FLAGS],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, f"{self.out}/.*cannot write")

    def resume(self, deck: Path = DECK) -> dict[str, bytes]:
        self.arenite("run", deck, "-o", self.out, "--resume", *FLAGS)
        self.assertEqual(read_record(self.out)["status"], "ok")
        self.assertFalse((self.out / f"{deck.stem}.checkpoint").exists())
        return results_in(self.out, deck)

    def test_a_run_killed_at_random_moments_ends_the_same(self) -> None:
        whole = self.run_whole()
        shares = sorted(random.uniform(0, 0.9) for _ in range(4))
        for share in shares:
            self.interrupt(signal.SIGKILL, share * len(whole["UNSMRY"]))
        self.assertTrue(self.resume() == whole, f"after kills at {shares}")
        counts = [read_record(folder)["iterations"] for folder in (self.out, self.work / "whole")]
        self.assertEqual(*counts)

    def test_signals_stop_it_cleanly(self) -> None:
        for how in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(how.name):
                self.out = self.work / how.name
                endless = self.work / "ENDLESS.DATA"
                text = DECK.read_text().replace("'parts/", f"'{DECKS}/parts/")
                endless.write_text(text.replace("\nEND\n", "\nTSTEP\n 1000*365 /\n"))
                self.assertEqual(self.interrupt(how, 1e5, endless), 1)
                self.assertEqual(read_record(self.out)["status"], "stopped")
                self.assertIn("\nErrors 1\n", (self.out / "ENDLESS.PRT").read_text())
                self.assertGreater(read_columns(self.out / "ENDLESS.csv")["FOPT"][-1], 0)

    def test_a_full_disk_leaves_results_to_read_and_to_resume(self) -> None:
        names = "GROUP_INJECTION SLOW_DISSOLVING OIL_GAS CROSSFLOW CARLSON RELUCTANT CARTER_TRACY"
        for name in (*names.split(), "TUBING", "ECONOMIC"):
            with self.subTest(name):
                deck, self.out = DECKS / f"{name}.DATA", self.work / name
                whole = self.run_whole(deck)
                self.run_until_the_disk_is_full(len(whole["csv"]) * 3 // 4, deck)
                self.assertTrue((self.out / f"{name}.checkpoint").exists())
                kept = results_in(self.out, deck)["csv"]
                self.assertTrue(whole["csv"].startswith(kept) and kept.endswith(b"\n"))
                self.assertTrue(self.resume(deck) == whole)

    def test_what_does_not_fit_is_refused_and_nothing_is_lost(self) -> None:
        self.run_until_the_disk_is_full(400_000)
        before = results_in(self.out)
        command = ("run", DECK, "-o", self.out, "--resume", *FLAGS)
        self.assertIn("other settings", self.arenite(*command, "--max-step=1", status=2).stderr)

        checkpoint = self.out / f"{DECK.stem}.checkpoint"
        sound = checkpoint.read_bytes()
        middle = len(sound) // 2
        for damaged in (sound[:middle], sound[:middle] + b"damaged!" + sound[middle + 8 :]):
            checkpoint.write_bytes(damaged)
            self.assertIn("checkpoint: damaged", self.arenite(*command, status=2).stderr)
        self.assertTrue(results_in(self.out) == before)

        checkpoint.write_bytes(sound)
        (self.out / f"{DECK.stem}.UNSMRY").write_bytes(b"")
        self.assertIn("UNSMRY: missing or cut short", self.arenite(*command, status=2).stderr)

    def test_a_complete_run_is_left_alone(self) -> None:
        self.resume()
        record = (self.out / "run.json").read_bytes()
        result = self.arenite("run", DECK, "-o", self.out, "--resume", *FLAGS[:-1])
        self.assertIn("complete already", result.stdout)
        self.arenite("run", DECK, "-o", self.out, "--resume", status=2)
        self.assertEqual((self.out / "run.json").read_bytes(), record)
