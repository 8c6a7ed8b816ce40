"""What the tests of `arenite wave` share. They open its gathers with segyio."""

import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import segyio
from fields import misfit, read_field
from program import ARENITE, MPI_ENVIRONMENT, ProgramTest, read_record

SMALL = {
    "model": {"velocity": 2000, "shape": [24, 11, 14], "spacing": 10},
    "time": {"duration": 0.12, "sample": 0.002, "step": 0.001},
    "absorbing": 5,
    "pictures": False,
    "sources": [{"at": [112, 53, 34], "ricker": 20, "delay": 0.05}],
    "receivers": [{"from": [0, 41, 17], "to": [230, 62, 118], "count": 13}],
}


def ricker(times, frequency, delay):
    a = (np.pi * frequency * (times - delay)) ** 2
    return (1 - 2 * a) * np.exp(-a)


def read_traces(path: Path) -> np.ndarray:
    with segyio.open(path, ignore_geometry=True) as file:
        return file.trace.raw[:].astype(float)


class WaveTest(ProgramTest):
    def write_raw(self, velocity: np.ndarray, name: str = "v.f32", kind: str = "<f4") -> str:
        velocity.astype(kind).tofile(self.work / name)
        return name

    def shoot(self, case: dict, *flags: str, **changes) -> np.ndarray:
        """Returns the first gather, and keeps the warnings."""
        path = self.write_case(case, **changes)
        self.warnings = self.arenite("wave", path, "-o", self.out, "--quiet", *flags).stderr
        return read_traces(self.out / "shot_0001.sgy")

    def rough_case(self) -> dict:
        """Two shots and snapshots, under a free surface and in a rough medium."""
        rough = np.random.default_rng(1).uniform(1800, 3000, SMALL["model"]["shape"])
        return {
            **SMALL,
            "model": {**SMALL["model"], "velocity": self.write_raw(rough)},
            "top": "free",
            "sources": [*SMALL["sources"], {"at": [4, 0, 125], "ricker": 18, "delay": 0.06}],
            "snapshots": {"every": 0.05},
        }

    def assert_same_results(self, folder: Path, other: Path, tolerance: float) -> None:
        names = sorted(path.name for path in folder.iterdir())
        self.assertEqual(sorted(path.name for path in other.iterdir()), names)
        self.assertIn("shot_0001.sgy", names)
        for name in names:
            read = {".sgy": read_traces, ".h5": read_field}.get(Path(name).suffix)
            if read:
                self.assertLessEqual(misfit(read(other / name), read(folder / name)), tolerance)

    def interrupt(self, words: list, checkpoint: Path, number: int = signal.SIGINT) -> None:
        """Runs the program, maybe under a launcher, and signals it once it has a checkpoint."""
        command = [*words, "--checkpoint-every=1e-9", "--quiet"]
        with subprocess.Popen(command, env=MPI_ENVIRONMENT, stderr=subprocess.DEVNULL) as process:
            while not checkpoint.exists() and process.poll() is None:
                time.sleep(0.001)
            process.send_signal(number)
        self.assertNotEqual(read_record(checkpoint.parent)["status"], "ok")

    def stop_at_snapshot(self, launcher: list[str], path: Path, folder: Path, *flags: str) -> None:
        """Leaves a checkpoint: a folder stands where the first shot's second snapshot must go."""
        obstacle = folder / ".shot_0001_0002.h5.partial"
        obstacle.mkdir(parents=True)
        command = [
            *launcher,
            ARENITE,
            "wave",
            path,
            "-o",
            folder,
            "--checkpoint-every=1e-9",
            *flags,
        ]
        ended = subprocess.run(command, env=MPI_ENVIRONMENT, capture_output=True, text=True)
        self.assertEqual(ended.returncode, 1, ended.stderr)
        self.assertIn("shot_0001_0002.h5: cannot write", ended.stderr)
        self.assertEqual(read_record(folder)["status"], "io_error")
        self.assertTrue((folder / "shot_0001.checkpoint").exists())
        obstacle.rmdir()
