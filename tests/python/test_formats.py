"""What earlier releases stored opens whole, and what later ones store is refused by name."""

import json
import subprocess
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np
import pandas as pd
from program import ARENITE, read_record
from resdata.summary import Summary
from samples import SampleTest

import arenite

COMMANDS = {
    "run": ["run", "SAMPLE.DATA", "--max-step=0.15"],
    "match": ["match", "SAMPLE.DATA", "--config=match.yaml"],
    "wave": ["wave", "wave.yaml"],
    "flow": ["dns", "flow.yaml"],
}
CHECKPOINTS = {
    "run": "SAMPLE.checkpoint",
    "wave": "shot_0001.checkpoint",
    "flow": "flow.checkpoint",
}


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def assert_close(values, expected, share):
    assert np.max(np.abs(values - expected)) <= share * np.max(np.abs(expected))


class Formats(SampleTest):
    def resume(self, name, status=0):
        result = self.arenite(*COMMANDS[name], "-o", f"stopped/{name}", "--resume", status=status)
        return result.stdout + result.stderr

    def test_results_open(self):
        run = arenite.Run("run")
        assert_close(run.summary["FOPT"], Summary("run/SAMPLE").numpy_vector("FOPT"), 1e-6)
        self.assertEqual(run.cells("PERMX")[0, 0].tolist(), [150, 60])
        self.assertEqual(arenite.Sensitivities("sens").matrix.shape, (4, 24))
        self.assertEqual(arenite.Match("match").fit["observed"].iloc[0], 150.5)
        self.assertEqual(arenite.Survey("wave").gather().shape, (31, 3))
        self.assertEqual(arenite.Flow("flow").slice("u", 2, 0).shape, (12, 12))
        self.assertEqual(arenite.Model(arenite.Match("match").deck).shape, (4, 3, 2))
        for name in "run", "match", "sens", "wave", "flow":
            self.assertIn("catalogue", arenite.Results(name).write_report().read_text())
        self.arenite("wave", "timelapse.yaml", "-o", "out")

    def test_complete_work_is_known_as_such(self):
        for name in "run", "match", "wave":
            words = [word for word in COMMANDS[name] if "--max-step" not in word]
            said = self.arenite(*words, "-o", name, "--resume").stdout

            self.assertIn("complete already", said)

    def test_a_run_resumes(self):
        kept = arenite.Run("stopped/run").summary.iloc[:2]
        self.assertIn("going on from the checkpoint", self.resume("run"))
        summary, expected = (
            arenite.Run("stopped/run").summary,
            arenite.run("SAMPLE.DATA", max_step_days=0.15).summary,
        )
        pd.testing.assert_frame_equal(summary.iloc[:2], kept)
        for key in "FOPT", "FGPT", "FWIT", "FPR", "WOPT:P2":
            assert_close(summary[key].iloc[-1], expected[key].iloc[-1], 0.005)

    def test_a_match_resumes(self):
        self.assertNotIn("afresh", self.resume("match"))
        own, expected = arenite.Match("stopped/match"), arenite.Match("match")
        self.assertLess(
            own.record["results"]["sensitivity_columns"],
            expected.record["results"]["sensitivity_columns"],
        )
        assert_close(own.misfits["misfit"], expected.misfits["misfit"], 0.005)

    def test_a_survey_resumes(self):
        self.resume("wave")
        own, expected = arenite.Survey("stopped/wave"), arenite.Survey("wave")
        self.assertLess(*(s.record["iterations"]["node_updates"] for s in (own, expected)))
        assert_close(own.gather().to_numpy(), expected.gather().to_numpy(), 1e-5)

    def test_a_flow_resumes(self):
        self.resume("flow")
        own, expected = arenite.Flow("stopped/flow"), arenite.Flow("flow")
        self.assertGreater(own.record["iterations"]["resumed_at_step"], 0)
        assert_close(*(flow.slice("u", 2, 0).to_numpy() for flow in (own, expected)), 1e-6)

    def test_the_workbench_finds_its_jobs(self):
        command = [ARENITE, "serve", "workbench", "--port=0", "--quiet"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address, token = server.stdout.readline().strip().split("token=")
                route = f"http://{address.split('/')[2]}/api/v1/jobs/1"
                with urlopen(Request(route, headers={"Authorization": f"Bearer {token}"})) as reply:
                    job = json.load(reply)
            finally:
                server.terminate()
        self.assertEqual((job["state"], job["order"]["input"]), ("done", "SAMPLE.DATA"))

    def test_a_later_format_is_refused_by_name(self):
        for name, file in CHECKPOINTS.items():
            path = Path("stopped", name, file)
            path.write_bytes(path.read_bytes().replace(b"format 1", b"format 12", 1))
            self.assertIn("in format 12, of a later Arenite", self.resume(name, status=2))
        Path("run/run.json").write_text(
            json.dumps({**read_record(Path("run")), "format_version": 2})
        )
        with self.assertRaisesRegex(arenite.InputError, "run.json: it is in format 2"):
            arenite.Run("run")
        with self.assertRaisesRegex(arenite.InputError, "it is in format 2"):
            arenite.dns("flow.yaml", settings={"format_version": 2})

    def test_a_damaged_checkpoint_is_refused_and_nothing_changes(self):
        random = np.random.default_rng(1)
        for name, file in CHECKPOINTS.items():
            path = Path("stopped", name, file)
            whole = path.read_bytes()
            for place in [0, len(whole) - 1, *random.integers(len(whole), size=8)]:
                flipped = whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]
                for damaged in flipped, whole[:place], whole + whole[: place + 1]:
                    path.write_bytes(damaged)
                    before = contents(path.parent)
                    self.assertIn(f"{file}: damaged", self.resume(name, status=2))
                    after = contents(path.parent)
                    if name == "wave":  # which reads a checkpoint only when it comes to that shot
                        del before[path.parent / "run.json"], after[path.parent / "run.json"]
                    self.assertTrue(after == before, name)

    def test_a_checkpoint_of_changed_input_is_refused(self):
        for file, old, new in (
            ("SAMPLE.DATA", "12*60", "12*61"),
            ("wave.yaml", "2600", "2601"),
            ("flow.yaml", "reynolds: 50", "reynolds: 51"),
        ):
            Path(file).write_text(Path(file).read_text().replace(old, new))
        before = contents("stopped")
        for name in COMMANDS:
            self.assertIn("another", self.resume(name, status=2))
        self.assertTrue(contents("stopped") == before)
