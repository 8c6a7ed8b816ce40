"""What the server refuses. All that lies outside its folder here is the test's own."""

import json
import shutil
import socket
from pathlib import Path

from program import EXAMPLES
from serving import ENDLESS_FLOW, FORMULA, MARKUP, ServerTest, write_hostile_deck

SECRET = "SECRETWORD"
OUTSIDE = "outside the folder that may be read"

ROUTES = [
    ("GET", "/"),
    ("GET", "/nothing"),
    ("OPTIONS", "/api/v1/jobs"),
    *(("GET", f"/api/v1/{name}") for name in ("server", "examples", "files", "files/a", "check/a")),
    *(("GET", f"/api/v1/jobs{rest}") for rest in ("", "/1", "/1/files", "/1/results/record")),
    *(
        ("POST", f"/api/v1/{name}")
        for name in ("examples/dns", "jobs", "jobs/1/cancel", "jobs/1/resume")
    ),
    ("PUT", "/api/v1/files/a"),
    ("DELETE", "/api/v1/jobs/1"),
]


class Callers(ServerTest):
    def test_it_listens_on_loopback_alone_and_its_token_is_new(self):
        self.assertRegex(self.address, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}$")
        lines = Path(f"/proc/{self.server.pid}/net/tcp").read_text().splitlines()
        places = {line.split()[1] for line in lines}
        self.assertEqual(
            {place for place in places if place.endswith(f":{self.port:04X}")},
            {f"0100007F:{self.port:04X}"},
        )
        earlier = self.token
        self.start()
        self.assertNotEqual(self.token, earlier)

    def test_every_route_needs_the_token(self):
        for method, path in ROUTES:
            for wrong in ("", self.token[:-1], self.token + "0", "0" * 32):
                header = wrong and f"Bearer {wrong}"
                self.assertEqual(self.request(method, path, Authorization=header)[0], 401)
                asked = self.request(method, f"{path}?token={wrong}", Authorization=None)
                self.assertEqual(asked[0], 401)
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["arenite-jobs"])
        self.assertEqual(self.request("GET", f"/?token={self.token}", Authorization=None)[0], 200)

    def test_host_and_origin_must_be_its_own(self):
        for host in ("site.test", "localhost.site.test", "127.0.0.1:80@site.test", "127.0.0.10"):
            self.assertEqual(self.request("GET", "/", Host=host)[0], 403)
        for origin in ("http://site.test", "null", f"http://127.0.0.1:{self.port + 1}"):
            self.assertEqual(self.request("PUT", "/api/v1/files/a", "a", Origin=origin)[0], 403)
        tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
        self.assertEqual(self.request("PUT", "/api/v1/files/a", "a", **tunnel)[0], 201)

    def test_a_file_is_never_shown_as_a_page(self):
        (self.folder / "page.html").write_text(MARKUP)
        self.assertEqual(self.request("GET", "/api/v1/files/page.html"), (200, MARKUP.encode()))
        self.assertEqual(self.headers["Content-Disposition"], "attachment")
        self.assertEqual(self.headers["X-Content-Type-Options"], "nosniff")
        self.assertIn("default-src 'none'", self.headers["Content-Security-Policy"])
        self.assertEqual(self.request("GET", "/page.html")[0], 404)

    def test_a_second_server_is_refused_the_folder(self):
        self.assertIn("another workbench", self.arenite("serve", self.folder, status=1).stderr)


class Paths(ServerTest):
    def setUp(self):
        super().setUp()
        self.outside = self.work / "served-too"
        self.outside.mkdir()
        (self.outside / "secret").write_text(f"{SECRET}\n")
        (self.folder / "link").symlink_to(self.outside)
        (self.folder / "file_link").symlink_to(self.outside / "secret")
        (self.folder / "dangling").symlink_to(self.outside / "absent")
        (self.folder / ".hidden").write_text(SECRET)

    def test_no_address_or_upload_leaves_the_folder(self):
        names = ["../served-too/secret", "..%2Fserved-too%2Fsecret", "%2e%2e/served-too/secret"]
        names += [f"{self.outside}/secret", "..%5Cserved-too%5Csecret", "a/../../served-too/secret"]
        names += [
            "link/secret",
            "link/new/file",
            "file_link",
            "dangling",
            ".hidden",
            "a%0Ab",
            "%FF",
        ]
        for name in names:
            for method, route in (("GET", "files"), ("PUT", "files"), ("GET", "check")):
                status, text = self.request(method, f"/api/v1/{route}/{name}?replace=true", "")
                self.assertEqual(status, 403, name)
                self.assertNotIn(SECRET.encode(), text)
            self.call("POST", "jobs", {"kind": "run", "input": name}, 400)
        self.call("PUT", "files/arenite-jobs/0001/job.json", "", 403)
        (self.folder / "examples").symlink_to(self.outside)
        self.call("POST", "examples/dns", status=403)
        self.assertEqual(self.call("GET", "files")["files"], [])
        self.assertEqual([path.read_text() for path in self.outside.iterdir()], [f"{SECRET}\n"])

    def assert_kept_in(self, kind, name, cause=OUTSIDE, **members):
        job = self.ended(self.order(kind, name, **members))
        self.assertEqual((job["state"], job["exit_status"]), ("failed", 2), job)
        self.assertIn(cause, "".join(job["messages"]))
        self.assertNotIn(SECRET, "".join(job["messages"]))

    def test_no_deck_reads_outside_or_learns_what_is_there(self):
        paths = [self.outside / "secret", self.outside / "absent", "../served-too/secret"]
        for path in (*paths, "link/secret", "file_link", "../served-too/../served/A.DATA"):
            (self.folder / "A.DATA").write_text(f"RUNSPEC\nINCLUDE\n '{path}' /\n")
            self.assertIn(OUTSIDE, self.call("GET", "check/A.DATA")["messages"][0])
        (self.folder / "A.DATA").write_text(
            f"RUNSPEC\nPATHS\n 'A' '{self.outside}' /\n/\nINCLUDE\n '$A/secret' /\n"
        )
        self.assert_kept_in("run", "A.DATA")

    def test_no_setting_of_a_match_reads_outside(self):
        shutil.copytree(EXAMPLES / "channels", self.folder / "in")
        shutil.copytree(EXAMPLES / "channels", self.outside / "out")
        deck, own = "in/CHANNELS.DATA", {"observations": "in/gauges.csv"}
        self.assert_kept_in("match", deck, settings=["observations=link/out/gauges.csv"])
        for pattern, cause in (("link/out/*.inc", OUTSIDE), ("*nk/out/*.inc", "no file matches")):
            self.assert_kept_in(
                "match", deck, cause, settings=[f"ensemble.files='{pattern}'"], **own
            )
        (self.folder / "obs.txt").write_text("include link/secret;\n")
        job = self.ended(self.order("match", deck, observations="obs.txt"))
        self.assertEqual(job["state"], "failed")
        self.assertNotIn(SECRET, "".join(job["messages"]))

    def test_no_wave_case_reads_outside(self):
        shutil.copy(EXAMPLES / "seismic" / "shot.yaml", self.folder)
        (self.folder / "linked.EGRID").symlink_to(self.outside / "secret")
        for setting in (
            "model.velocity=link/secret",
            "model.velocity=link/secret.sgy",
            "sources={at: [0, 0, 0], wavelet: file_link}",
            "timelapse={run: link, base: 0, monitor: 1}",
            "timelapse={run: linked.EGRID, base: 0, monitor: 1}",
        ):
            self.assert_kept_in("wave", "shot.yaml", settings=[setting])

    def test_no_link_among_the_results_leads_out(self):
        number = self.start_endless_flow()
        self.call("POST", f"jobs/{number}/cancel")
        self.ended(number)
        history = self.results_of(number) / "history.csv"
        history.unlink()
        history.symlink_to(self.outside / "secret")
        self.assertIn(
            OUTSIDE,
            self.call("GET", f"jobs/{number}/results/table?name=history", status=404)["error"],
        )
        self.call("GET", f"jobs/{number}/results/slice?file=../../../link/secret", status=404)
        self.call("POST", f"jobs/{number}/resume")
        self.assertIn("holds a link", self.ended(number)["problem"])
        self.call("DELETE", f"jobs/{number}")
        self.assertEqual((self.outside / "secret").read_text(), f"{SECRET}\n")


class Texts(ServerTest):
    def test_names_reach_no_shell_and_stay_text(self):
        number = self.order("run", write_hostile_deck(self.folder / "--help"))
        self.assertEqual(self.ended(number)["state"], "done")
        self.assertEqual(list(self.work.rglob("shell")), [])
        wells = self.call("GET", f"jobs/{number}/results/table?name=wells")["well"]
        self.assertLessEqual({MARKUP, FORMULA, "#3"}, set(wells))
        (table,) = self.results_of(number).glob("*.WELLS.csv")
        self.assertIn(f"\n'{FORMULA},producer,15,5,1\n", table.read_text())
        report = (self.results_of(number) / "report.html").read_text()
        self.assertNotRegex(report, "<img|<b>|<script>alert")

    def test_an_order_cannot_add_flags(self):
        (self.folder / "a.yaml").write_text(ENDLESS_FLOW)
        order = {"kind": "dns", "input": "a.yaml"}
        for changes in (
            {"kind": "serve"},
            {"output": "x"},
            {"device": 1},
            {"settings": "a=1"},
            {"input": "b"},
        ):
            self.call("POST", "jobs", {**order, **changes}, 400)
        for body in ("[]", "{", json.dumps(order)[:-1] + ', "kind": "run"}'):
            self.call("POST", "jobs", body, 400)
        job = self.ended(self.order("dns", "a.yaml", device="cpu --confine=.."))
        self.assertIn("--device is", job["messages"][0])


class Limits(ServerTest):
    def test_uploads(self):
        self.start("--largest-upload=1000")
        self.call("PUT", "files/a/b", "x" * 1001, 413)
        self.call("PUT", "files/a/b", "x" * 1000, 201)
        self.call("PUT", "files/a/b", "y", 409)
        self.assertEqual(
            self.request("PUT", "/api/v1/files/c", Transfer_Encoding="chunked")[0], 411
        )
        self.assertEqual(self.request("POST", "/api/v1/jobs", Content_Length="70000")[0], 413)

        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            head = f"PUT /api/v1/files/a/b?replace=true&token={self.token} HTTP/1.1\r\n"
            connection.sendall(f"{head}Host: localhost\r\nContent-Length: 9\r\n\r\ncut".encode())
            connection.shutdown(socket.SHUT_WR)
            self.assertIn(b" 409 ", connection.recv(4096))
        self.assertEqual([path.read_text() for path in (self.folder / "a").iterdir()], ["x" * 1000])

    def test_the_queue(self):
        self.start_endless_flow()
        limit = self.call("GET", "server")["limits"]["waiting_jobs"]
        for _ in range(limit):
            self.order("dns", "endless.yaml")
        self.call("POST", "jobs", {"kind": "dns", "input": "endless.yaml"}, 429)
        self.assertEqual(len(self.call("GET", "jobs")["jobs"]), limit + 1)
