"""The package's structs, errors, threads and signals, and the examples of its manual."""

import ctypes
import gc
import os
import re
import shutil
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import scipy.sparse
from program import EXAMPLES, ROOT, read_record
from samples import SampleTest

import arenite
from arenite import _structs

ENDLESS = {"time.steps": 2_000_000_000, "sample_every": 500}


class Binding(SampleTest):
    def test_structs_are_laid_out_as_in_the_headers(self):
        checks = ["#include <arenite/arenite.h>"]
        for name, struct in vars(_structs).items():
            if not hasattr(struct, "_fields_"):
                continue
            own = "arn" + re.sub("([A-Z])", r"_\1", name).lower()
            checks.append(f'_Static_assert(sizeof({own}) == {ctypes.sizeof(struct)}, "");')
            for member, kind in struct._fields_:
                place, size = getattr(struct, member).offset, ctypes.sizeof(kind)
                checks.append(f'_Static_assert(offsetof({own}, {member}) == {place}, "");')
                checks.append(f'_Static_assert(sizeof((({own} *)0)->{member}) == {size}, "");')
        self.assertGreater(len(checks), 200)
        Path("layout.c").write_text("\n".join(checks))
        subprocess.run([os.environ["CC"], f"-I{ROOT}/include", "-c", "layout.c"], check=True)

    def test_errors_are_exceptions_with_the_librarys_message(self):
        Path("BAD.DATA").write_text(Path("SAMPLE.DATA").read_text().replace("PORO", "PORRO"))
        with self.assertRaisesRegex(arenite.InputError, r"BAD.DATA:\d+: unknown keyword PORRO"):
            arenite.Model("BAD.DATA")
        model = arenite.Model("SAMPLE.DATA")
        for error, text, options in (
            (TypeError, "unexpected option 'thread'", {"thread": 1}),
            (ValueError, "threads is 4294967297", {"threads": 2**32 + 1}),
            (ValueError, "expected one of cpu, opencl, cuda", {"device": "gpu"}),
            (arenite.UnavailableError, "(?i)cuda", {"device": "cuda:99"}),
            (OSError, "cannot make the folder", {"output": "SAMPLE.DATA/out"}),
            (ValueError, "zero byte", {"output": "out\0side"}),
        ):
            with self.subTest(options), self.assertRaisesRegex(error, text):
                model.run(**options)

    def test_warnings_name_the_callers_line(self):
        Path("A.DATA").write_text(Path("SAMPLE.DATA").read_text().replace("FOPT", "FTPRSEA"))
        with self.assertWarnsRegex(arenite.AreniteWarning, "FTPRSEA") as caught:
            arenite.run("A.DATA")
        self.assertEqual(caught.filename, __file__)

    def test_a_temporary_folder_goes_with_its_results(self):
        run = arenite.run("SAMPLE.DATA")
        folder = run.folder
        self.assertTrue(run.write_report().exists())
        del run
        gc.collect()
        self.assertFalse(folder.exists())

    def test_ctrl_c_stops_a_flow_in_good_order(self):
        sent = threading.Event()

        def interrupt(*_):
            if not sent.is_set():
                sent.set()
                os.kill(os.getpid(), signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt):
            arenite.dns("flow.yaml", "out", ENDLESS, progress=interrupt)
        self.assertEqual(read_record(self.out)["status"], "stopped")

    def test_ctrl_c_stops_a_solve_and_the_solver_lives_on(self):
        """The timer's thread can run only if the call has released the interpreter's lock."""
        size = 2_000_000
        matrix = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (size, size))
        solver = arenite.Solver(matrix, "cg", precond="none", max_iterations=2**31 - 1)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            solver.solve(np.ones(size))
        self.assertFalse(solver.solve(np.zeros(size)).x.any())

    def test_an_exception_in_progress_stops_a_run_that_can_be_resumed(self):
        def fail_half_way(done, _):
            if done > 0.5:
                raise LookupError

        model = arenite.Model("SAMPLE.DATA")
        with self.assertRaises(LookupError):
            model.run("out", progress=fail_half_way)
        self.assertEqual(read_record(self.out)["status"], "stopped")
        self.assertTrue(model.run("out", resume=True).summary.equals(model.run().summary))

    def test_threads_share_a_model(self):
        model = arenite.Model(EXAMPLES / "channels" / "CHANNELS.DATA")
        both_run = threading.Barrier(2, timeout=60)

        def run(step):
            waits = [both_run.wait]
            return model.run(max_step_days=step, progress=lambda *_: waits and waits.pop()())

        with ThreadPoolExecutor(2) as pool:
            for step, result in zip((10, 30), pool.map(run, (10, 30)), strict=True):
                self.assertTrue(result.summary.equals(model.run(max_step_days=step).summary))

    def test_cases_as_files_and_as_mappings(self):
        case = {
            "model": {"velocity": 2000, "shape": np.array([41, 41, 41]), "spacing": 10},
            "time": {"duration": 0.25, "sample": 0.001},
            "absorbing": 8,
            "sources": [{"at": [200, 200, 200], "ricker": 15, "delay": 0.1}],
            "receivers": [{"at": [300, 200, 200]}, {"at": [200, 200, 350]}],
        }
        gather = arenite.wave(case).gather()
        self.assert_all_near(gather.idxmax(), [0.15, 0.175], 1e-9)
        self.assert_all_near(gather.max() * 4 * np.pi * [100, 150], [1, 1], 0.01)

        flow = arenite.dns("flow.yaml", settings={"time": {"steps": 4}})
        self.assertEqual(flow.record["iterations"]["time_steps"], 4)
        self.assertEqual(flow.history["steps"].iloc[-1], 4)
        temperature = flow.slice("T", axis=2, index=0)
        self.assert_all_near(temperature.mean(axis=1), 1 - temperature.index, 0.02)

    def test_the_manuals_examples(self):
        shutil.copytree(EXAMPLES, "examples")
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
        names = {}
        exec("\n".join(blocks), names)
        self.assertLess(names["matched"].final_misfit, names["matched"].initial_misfit / 10)
        self.assertLess(names["found"].fun, names["matched"].initial_misfit / 10)
        self.assertLess(abs(names["A"] @ names["x"] - names["b"]).max(), 1e-6)
