"""What the tests of `arenite serve` share."""

import http.client
import json
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import quote, urlsplit

from program import ARENITE, EXAMPLES, ProgramTest

MARKUP, FORMULA = "<img src=x onerror=alert(1)>", "=1+1"

# It goes on until it is stopped.
ENDLESS_FLOW = """\
reynolds: 100
mesh: {x: {length: 1, cells: 16}, y: {length: 1, cells: 16}}
sides: {x: wall, y_low: wall, y_high: {type: wall, velocity: [1, 0]}}
time: {steps: 2000000000}
sample_every: 500
"""


def write_hostile_deck(folder: Path) -> Path:
    """The thesis's case, with names that would run in a page, a spreadsheet or a shell."""
    shutil.copytree(EXAMPLES / "thesis", folder)
    wells = (folder / "wells.inc").read_text()
    for name, other in (("P1", MARKUP), ("P2", FORMULA), ("P3", "#3")):
        wells = wells.replace(f"'{name}'", f"'{other}'")
        wells = wells.replace("COMPDAT\n", f"COMPDAT\n '{other}' 2* 1 1 OPEN 2* 0.5 /\n")
    (folder / "wells.inc").write_text(wells)
    text = (folder / "CLOSED.DATA").read_text()
    title = "</script><script>alert(2)</script>"
    deck = folder / "$(touch shell); 'a' <b>.DATA"
    deck.write_text(text.replace("TITLE\n ", f"TITLE\n {title} "))
    return deck


def wait_for(condition, seconds: float = 120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)
    return found


class ServerTest(ProgramTest):
    """Serves `folder`, which lies in `work`."""

    def setUp(self) -> None:
        super().setUp()
        self.folder = self.work / "served"
        self.folder.mkdir()
        self.server = None
        self.addCleanup(self.stop)
        self.start()

    def start(self, *flags: str) -> None:
        self.stop()
        command = [ARENITE, "serve", self.folder, "--port=0", "--quiet", *flags]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        with self.server.stdout as said:
            self.address = said.readline().strip()
        self.port, self.token = urlsplit(self.address).port, self.address.split("token=")[1]

    def stop(self) -> None:
        if self.server and self.server.poll() is None:
            self.server.terminate()
            self.assertEqual(self.server.wait(60), 0)

    def request(self, method: str, path: str, body=None, **headers) -> tuple[int, bytes]:
        """A header of None is left out. The answer's are kept."""
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        sent = {name.replace("_", "-"): text for name, text in headers.items() if text}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, sent)
            answer = connection.getresponse()
            self.headers = answer.headers
            return answer.status, answer.read()
        finally:
            connection.close()

    def call(self, method: str, route: str, body=None, status: int = 200):
        sent = json.dumps(body) if isinstance(body, dict) else body
        found, text = self.request(method, f"/api/v1/{quote(route, safe='/?=&,%')}", sent)
        self.assertEqual(found, status, text)
        return json.loads(text)

    def order(self, kind: str, path: Path | str, **members) -> int:
        name = str((self.folder / path).relative_to(self.folder))
        return self.call("POST", "jobs", {"kind": kind, "input": name, **members}, 201)["id"]

    def job(self, number: int) -> dict:
        return self.call("GET", f"jobs/{number}")

    def ended(self, number: int) -> dict:
        wait_for(lambda: self.job(number)["state"] not in ("waiting", "running"))
        return self.job(number)

    def results_of(self, number: int) -> Path:
        return self.folder / "arenite-jobs" / f"{number:04}" / "results"

    def start_endless_flow(self) -> int:
        (self.folder / "endless.yaml").write_text(ENDLESS_FLOW)
        number = self.order("dns", "endless.yaml")
        wait_for(lambda: "progress" in self.job(number))
        return number
