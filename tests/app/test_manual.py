"""The commands of the README run as they are written, and the manual's links hold.

`scripts/validate` tries those that install, in a bare system.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from program import ARENITE, EXAMPLES, MPI_ENVIRONMENT, ROOT, ProgramTest

INSTALLING = ("scripts/", "pip install")
ANY_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
}


def blocks_of(page: str, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


class InCheckout(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(EXAMPLES, self.work / "examples")
        (self.work / "build").mkdir()
        os.symlink(ARENITE, self.work / "build" / "arenite")

    def shell(self, script: str) -> str:
        result = subprocess.run(
            ["bash", "-ec", script],
            cwd=self.work,
            env=MPI_ENVIRONMENT | ANY_MACHINE,
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout


class Manual(InCheckout):
    def test_links_lead_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")]:
            for name, anchor in re.findall(r"\]\(([^:#)]*)#?([^:)]*)\)", page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page}: {name}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), page)

    def test_readme(self):
        lines = "".join(blocks_of("README.md", "sh")).splitlines()
        *commands, serving = (line for line in lines if not line.startswith(INSTALLING))
        self.shell("\n".join(commands))
        reports = list(self.work.glob("out/*/report.html"))
        self.assertEqual(len(reports), sum("out/" in command for command in commands))

        words = serving.partition("#")[0].split()
        with subprocess.Popen(words, cwd=self.work, stdout=subprocess.PIPE, text=True) as server:
            has_address = any("token=" in line for line in server.stdout)
            server.terminate()
        self.assertTrue(has_address)
