"""The server's queue, and what its routes say of results."""

import base64
import csv
import os
import re
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from fields import read_fields
from flow_cases import CYLINDER
from program import DECKS, read_record
from resdata.grid import Grid
from resdata.resfile import ResdataFile
from resdata.summary import Summary
from serving import ServerTest, wait_for
from waves import SMALL, read_traces


def unpack(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


class Queue(ServerTest):
    def child(self):
        tasks = Path(f"/proc/{self.server.pid}/task/{self.server.pid}")
        (found,) = (tasks / "children").read_text().split()
        return int(found)

    def test_jobs_wait_their_turn_and_are_cancelled_and_resumed(self):
        self.call("POST", "examples/thesis")
        first = self.start_endless_flow()
        second, third = (self.order("run", "examples/thesis/OPEN.DATA") for _ in range(2))
        self.assertEqual(self.job(second)["state"], "waiting")
        self.call("DELETE", f"jobs/{first}", status=409)
        for number in (third, first):
            self.call("POST", f"jobs/{number}/cancel")
        self.assertEqual(
            [self.ended(n)["state"] for n in (first, second, third)],
            ["cancelled", "done", "cancelled"],
        )
        self.call("POST", f"jobs/{second}/resume", status=409)

        steps = read_record(self.results_of(first))["iterations"]["time_steps"]
        self.call("POST", f"jobs/{first}/resume")
        wait_for(lambda: "progress" in self.job(first))
        self.assertEqual(
            read_record(self.results_of(first))["iterations"]["resumed_at_step"], steps
        )
        self.call("DELETE", f"jobs/{second}")
        self.assertFalse(self.results_of(second).parent.exists())

    def test_a_job_that_crashes_leaves_the_server_up(self):
        number = self.start_endless_flow()
        os.kill(self.child(), signal.SIGKILL)
        self.assertIn("killed", self.ended(number)["problem"])

    def test_the_list_survives_an_end_and_a_kill(self):
        self.call("POST", "examples/thesis")
        flow = self.start_endless_flow()
        run = self.order("run", "examples/thesis/OPEN.DATA")
        self.start()
        self.assertEqual([self.ended(n)["state"] for n in (flow, run)], ["interrupted", "done"])

        self.call("POST", f"jobs/{flow}/resume")
        wait_for(lambda: "progress" in self.job(flow))
        self.server.kill()
        self.server.wait()
        wait_for(lambda: read_record(self.results_of(flow))["status"] == "stopped")
        self.start()
        self.assertEqual(self.job(flow)["state"], "interrupted")
        self.assertEqual(self.order("run", "examples/thesis/OPEN.DATA"), run + 1)

    def test_an_example_keeps_the_users_changes(self):
        self.call("POST", "examples/thesis")
        self.call("PUT", "files/examples/thesis/grid.inc?replace=true", "DX\n 1 x /\n", 201)
        self.call("POST", "examples/thesis")
        checked = self.call("GET", "check/examples/thesis/OPEN.DATA")
        self.assertFalse(checked["is_sound"])
        self.assertRegex(checked["messages"][0], "^examples/thesis/grid.inc:2: ")

    def test_twenty_clients_cause_no_error_and_no_growth(self):
        self.call("POST", "examples/thesis")
        run = self.ended(self.order("run", "examples/thesis/OPEN.DATA"))["id"]
        flow = self.start_endless_flow()
        routes = ["jobs", f"jobs/{flow}", f"jobs/{flow}/results/catalogue", "files"]
        routes += [
            f"jobs/{run}/results/{own}" for own in ("summary?from=60", "cells?name=SWAT&step=9")
        ]

        def use_after_polling():
            with ThreadPoolExecutor(20) as pool:
                list(pool.map(lambda route: self.call("GET", route), routes * 100))
            process = Path(f"/proc/{self.server.pid}")
            kilobytes = int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1])
            return kilobytes, len(list((process / "fd").iterdir()))

        before, _, after = (use_after_polling() for _ in range(3))
        self.assertLessEqual(after[1], before[1] + 20)
        if (
            "libasan" not in Path(f"/proc/{self.server.pid}/maps").read_text()
        ):  # it keeps what is freed
            self.assertLess(after[0] - before[0], 2000)


class Queries(ServerTest):
    def run_job(self, kind, text, **members):
        (self.folder / "CASE.DATA").write_text(text)
        self.number = self.order(kind, "CASE.DATA", **members)
        self.assertEqual(self.ended(self.number)["state"], "done", self.job(self.number))
        return self.results_of(self.number)

    def faulted_deck(self):
        shutil.copytree(DECKS / "parts", self.folder / "parts")
        text = (DECKS / "FAULTED_FIELD.DATA").read_text()
        return (
            text.replace("\nPROPS", "\nACTNUM\n 45*1 2*0 93*1 /\nPROPS")
            .replace("SCHEDULE", "SCHEDULE\nRPTRST\n BASIC=2 /")
            .replace("SUMMARY", "SUMMARY\nBPR\n 2 3 4 /\n/")
        )

    def ask(self, query, status=200):
        return self.call("GET", f"jobs/{self.number}/results/{query}", status=status)

    def test_vectors_have_the_names_of_the_csv_file(self):
        shutil.copytree(DECKS / "parts", self.folder / "parts")
        text = (DECKS / "FETKOVICH.DATA").read_text()
        folder = self.run_job("run", text.replace("\nSUMMARY", "\nSUMMARY\nRPR\n 1 /"))
        names = [
            ":".join(filter(None, [vector["keyword"], vector["subject"]]))
            for vector in self.ask("summary")["vectors"]
        ]
        with open(folder / "CASE.csv", newline="") as file:
            self.assertEqual(names, [name for name in next(csv.reader(file)) if name != "DATE"])
        self.assertLessEqual({"AAQT:1", "AAQT:2", "RPR:1", "FAQT"}, set(names))

    def test_a_run_agrees_with_resdata(self):
        folder = self.run_job("run", self.faulted_deck())
        summary, found = Summary(str(folder / "CASE")), self.ask("summary?from=2")
        for vector in found["vectors"]:
            name = ":".join(filter(None, [vector["keyword"], vector["subject"]]))
            np.testing.assert_array_equal(
                np.float32(vector["values"]), np.float32(summary.numpy_vector(name)[2:])
            )

        grid = Grid(str(folder / "CASE.EGRID"))
        nx, ny, nz = self.ask("catalogue")["grid"]["shape"]
        box, part = f"box=1,{nx},0,{ny - 1},1,{nz}", np.s_[1:, :-1, 1:]
        is_active = np.array(list(grid.export_actnum()), bool).reshape(nz, ny, nx)
        wanted = np.full(is_active.shape, np.nan, np.float32)
        for query, array in (
            ("name=PERMX", ResdataFile(str(folder / "CASE.INIT"))["PERMX"][0]),
            ("name=PRESSURE&step=1", ResdataFile(str(folder / "CASE.UNRST"))["PRESSURE"][1]),
        ):
            wanted[is_active] = array.numpy_view()
            np.testing.assert_array_equal(
                unpack(self.ask(f"cells?{query}&{box}")["values"]), wanted[part].ravel()
            )
        geometry = self.ask(f"geometry?{box}")
        depths = grid.export_zcorn().numpy_copy().reshape(2 * nz, 2 * ny, 2 * nx)
        pillars = grid.export_coord().numpy_copy().reshape(ny + 1, nx + 1, 6)
        np.testing.assert_array_equal(unpack(geometry["depths"]), depths[2:, :-2, 2:].ravel())
        np.testing.assert_array_equal(unpack(geometry["pillars"]), pillars[:-1, 1:].ravel())
        np.testing.assert_array_equal(unpack(geometry["active"]), is_active[part].ravel())
        self.assertFalse(is_active.all())

        for wrong in (
            "cells?name=SWAT&step=9999",
            "cells?name=NONE",
            "geometry?box=0,0,0,1,0,1",
            "geometry?box=0,9999,0,1,0,1",
            "summary?from=-1",
            "table?name=../job",
            "other",
        ):
            self.ask(wrong, 404)

    def test_files_that_are_being_written_give_their_whole_records(self):
        folder = self.run_job("run", self.faulted_deck())
        rows, steps = (
            len(self.ask("summary")["vectors"][0]["values"]),
            self.ask("catalogue")["grid"]["steps"],
        )
        for name in ("CASE.UNSMRY", "CASE.UNRST"):
            os.truncate(folder / name, (folder / name).stat().st_size - 10)
        self.assertEqual(len(self.ask("summary")["vectors"][0]["values"]), rows - 1)
        self.assertEqual(self.ask("catalogue")["grid"]["steps"], steps[:-1])

    def test_waves_agree_with_segyio_and_h5py(self):
        folder = self.run_job("wave", self.write_case(SMALL, snapshots={"at": 0.1}).read_text())
        gather = self.ask("gather?file=shot_0001.sgy")
        np.testing.assert_array_equal(
            unpack(gather["values"]), read_traces(folder / "shot_0001.sgy").T.ravel()
        )
        self.assert_all_near(gather["row_edges"][:2], [-0.001, 0.001], 1e-12)
        plane = self.ask("slice?file=shot_0001_0001.h5&name=pressure&axis=0&index=7&most=7")
        pressure = read_fields(folder / "shot_0001_0001.h5")["pressure"]
        np.testing.assert_array_equal(unpack(plane["values"]), pressure[7, ::2, ::2].T.ravel())
        self.assertEqual(
            (plane["place"], plane["column_edges"]), (70, [-5, 15, 35, 55, 75, 95, 105])
        )

    def test_a_flow_agrees_with_h5py(self):
        folder = self.run_job("dns", self.write_case(CYLINDER).read_text())
        fields = read_fields(folder / "final.h5")
        self.assertEqual(
            [own["series"] for own in self.ask("catalogue")["fields"]], ["fields", "statistics"]
        )
        plane = self.ask("slice?file=final.h5&name=u&axis=1&index=3")
        np.testing.assert_array_equal(
            unpack(plane["values"]), np.float32(fields["u"][:, 3].T.ravel())
        )
        self.assertEqual(plane["row_edges"], list(fields["z_faces"]))
        self.assertEqual(self.ask("table?name=history")["steps"], [0, 2, 4, 6])
        for wrong in ("name=x", "name=u&axis=3", "name=u&index=99"):
            self.ask(f"slice?file=final.h5&{wrong}", 404)
